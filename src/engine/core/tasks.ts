/**
 * Timers and coroutines on ticks. They belong to their scene: they run just before its `update`,
 * stand still while it is covered, and end with it.
 *
 *     ctx.after(60, () => ctx.go('title'));
 *     ctx.run(cutscene());
 */
import { check, checkFinite, checkFunction } from '../base/checks';

/** What a generator function gives. `yield` waits one tick, and `yield* other` until that ends. */
export type Coroutine = Generator<Coroutine | void, void, void>;

/** A running timer or coroutine. */
export interface Task {
  /** Whether it has ended or been cancelled. */
  readonly done: boolean;
  cancel(): void;
}

/** The timers of a scene. */
export interface Timers {
  /** Calls `action` once, this many ticks from now. */
  after(ticks: number, action: () => void): Task;
  /** Calls `action` each time this many ticks have passed. */
  every(ticks: number, action: () => void): Task;
  /** Runs a coroutine, starting on the next tick. */
  run(coroutine: Coroutine): Task;
}

function* waitFor(ticks: number): Coroutine {
  for (let left = ticks; left > 0; left--) yield;
}

/** Waits within a coroutine: `yield* wait(30)`. */
export function wait(ticks: number): Coroutine {
  checkFinite('ticks', ticks);
  return waitFor(ticks);
}

function* timer(ticks: number, action: () => unknown, repeats: boolean): Coroutine {
  yield* waitFor(ticks - 1);
  for (;;) {
    if (isCoroutine(action())) {
      throw new Error('"action" gave a coroutine, which a timer does not run. Pass it to ctx.run.');
    }
    if (!repeats) return;
    yield* waitFor(Math.max(1, ticks));
  }
}

function isCoroutine(value: unknown): value is Coroutine {
  return typeof Object(value).next === 'function' && Symbol.iterator in Object(value);
}

/** Makes `yield other` wait for the other, as `yield* other` does. The star is easily forgotten. */
function* flatten(coroutine: Coroutine): Generator<void> {
  for (const yielded of coroutine) {
    if (yielded === undefined || yielded === null) {
      yield;
      continue;
    }
    check(isCoroutine(yielded), 'yield', 'given nothing, or a coroutine such as wait(30)', yielded);
    const steps = flatten(yielded);
    // One tick even if it ends at once, so that no loop with a yield in it can hang.
    steps.next();
    yield;
    yield* steps;
  }
}

/** `step` runs them for one tick. */
export function createTimers(
  checkNotDrawing: (call: string) => void,
): [timers: Timers, step: () => void] {
  const running: { done: boolean; coroutine: Generator<void> }[] = [];

  function run(coroutine: Coroutine): Task {
    checkNotDrawing('A timer');
    check(
      isCoroutine(coroutine),
      'coroutine',
      'the result of calling a generator function',
      coroutine,
    );
    const task = {
      coroutine: flatten(coroutine),
      done: false,
      cancel() {
        task.done = true;
      },
    };
    running.push(task);
    return task;
  }

  function startTimer(ticks: number, action: () => void, repeats: boolean): Task {
    checkFinite('ticks', ticks);
    checkFunction('action', action);
    return run(timer(ticks, action, repeats));
  }

  function step(): void {
    // Those that start meanwhile wait for the next tick.
    for (let at = 0, count = running.length; at < count; at++) {
      const task = running[at];
      if (!task.done && task.coroutine.next().done) task.done = true;
    }
    for (let at = running.length - 1; at >= 0; at--) if (running[at].done) running.splice(at, 1);
  }

  const after: Timers['after'] = (ticks, action) => startTimer(ticks, action, false);
  const every: Timers['every'] = (ticks, action) => startTimer(ticks, action, true);
  return [{ after, every, run }, step];
}
