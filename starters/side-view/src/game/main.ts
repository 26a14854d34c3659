import { startGame } from '../engine/browser';
import { game } from './game';

// On `window`, for the browser's console.
Object.assign(window, { game: await startGame(game) });
