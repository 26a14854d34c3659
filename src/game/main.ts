import { startGame } from '../engine/browser';
import { game } from './game';

// On `window`, for the browser's console and for tests.
Object.assign(window, { game: await startGame(game) });
