/** The engine's entry for the page. Only `main.ts` needs it. */
export { startGame, type Game, type StartOptions } from './start';
export type { GameViewport } from './viewport';
