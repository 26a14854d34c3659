import { startGame } from '../engine/browser';
import { game } from './game';

await startGame(game);
