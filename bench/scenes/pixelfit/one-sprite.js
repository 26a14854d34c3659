import assets from 'virtual:assets';
import { startGame } from '../../../src/engine/browser';

const play = () => ({ draw: (g) => g.sprite('dot', { x: 240, y: 160 }) });

await startGame({ id: 'one-sprite', assets, scenes: { play } });
globalThis.spriteDrawn();
