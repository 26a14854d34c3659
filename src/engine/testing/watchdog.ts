/** Stops a game that is in an endless loop. Only Node can. */

/** No tick takes this long. */
const MILLISECONDS = 2500;
const SLICE_MILLISECONDS = 100;

let sandbox: { context: object; script: { runInContext(...args: object[]): void } } | undefined;

export class Endless extends Error {}

/** Runs `work` to its end, in slices. It must yield at least once a tick. */
export function watched(work: Iterator<unknown>): void {
  const vm = Object(globalThis).process.getBuiltinModule('node:vm');
  let isDone = false;
  function slice(): void {
    const end = performance.now() + SLICE_MILLISECONDS;
    while (!isDone && performance.now() < end) isDone = Boolean(work.next().done);
  }
  sandbox ??= { context: vm.createContext(), script: new vm.Script('slice()') };
  Object.assign(sandbox.context, { slice });
  try {
    while (!isDone) {
      sandbox.script.runInContext(sandbox.context, { timeout: MILLISECONDS, displayErrors: false });
    }
  } catch (error) {
    if (Object(error).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Endless(
      `A tick has not ended after ${MILLISECONDS / 1000} seconds. Look for an endless loop.`,
    );
  }
}
