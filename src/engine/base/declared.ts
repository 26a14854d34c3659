/**
 * A game that declares its scenes and actions has `tsc` check every use of their names.
 *
 *     declare global {
 *       interface PixelfitGame {
 *         scenes: typeof scenes;
 *         actions: typeof actions;
 *       }
 *     }
 */
declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface PixelfitGame {}
}

/** The type that the game has declared for this part, if it has. */
export type Declared<Part extends string, Otherwise> = Part extends keyof PixelfitGame
  ? PixelfitGame[Part]
  : Otherwise;

/** `Strict` in a game that has declared anything, and `Loose` in one that has not. */
export type IfDeclared<Strict, Loose> = [keyof PixelfitGame] extends [never] ? Loose : Strict;
