/**
 * Some calls do nothing by themselves: a coroutine must be run, and a shaken camera must follow.
 * They report here, and the dev server tells the maker of one that was left at that.
 */
export const watch: {
  onCoroutine?(call: string, coroutine: Iterator<unknown>): void;
  onShake?(camera: object): void;
  /** A coroutine has been handed over to be run, or a camera has followed. */
  onUse?(thing: object): void;
  /** What an object is, if a copy of it in a save would be a mistake. */
  ownerOf?(object: object): string | undefined;
} = {};

/** Returns the coroutine. `call` is how a note names it. */
export function mustRun<Steps extends Iterator<unknown>>(call: string, coroutine: Steps): Steps {
  watch.onCoroutine?.(call, coroutine);
  return coroutine;
}
