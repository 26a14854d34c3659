// A game that plays whatever music it is told to.
import assets from 'virtual:assets';
import { startGame } from '../../../src/engine/browser';

const scene = (ctx) => ({ state: ctx, draw() {} });
globalThis.game = await startGame({ id: 'music', assets, scenes: { scene } });
globalThis.ready = true;
