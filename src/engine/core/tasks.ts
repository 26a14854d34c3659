/**
 * Timers and coroutines on ticks. They belong to their scene: they run just before its `update`,
 * stand still while it is covered, and end with it.
 *
 *     ctx.after(60, () => ctx.go('title'));
 *     ctx.run(cutscene());
 */
import { checkOption } from '../base/errors';

/** What a generator function gives. Each `yield` waits one tick. */
export type Coroutine = Generator<void, void, void>;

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

/** Waits within a coroutine: `yield* wait(30)`. */
export function* wait(ticks: number): Coroutine {
  for (let left = ticks; left > 0; left--) yield;
}

function* timer(ticks: number, action: () => void, repeats: boolean): Coroutine {
  yield* wait(ticks - 1);
  for (action(); repeats; action()) yield* wait(Math.max(1, ticks));
}

/** `step` runs them for one tick. */
export function createTimers(): [timers: Timers, step: () => void] {
  const running: (Task & { done: boolean; coroutine: Coroutine })[] = [];

  function run(coroutine: Coroutine): Task {
    const wanted = 'the result of calling a generator function';
    checkOption(typeof coroutine?.next === 'function', 'coroutine', wanted, typeof coroutine);
    const task = { coroutine, done: false, cancel: () => void (task.done = true) };
    running.push(task);
    return task;
  }

  function step(): void {
    // Those that start meanwhile wait for the next tick.
    for (let at = 0, count = running.length; at < count; at++) {
      const task = running[at];
      if (!task.done && task.coroutine.next().done) task.done = true;
    }
    for (let at = running.length - 1; at >= 0; at--) if (running[at].done) running.splice(at, 1);
  }

  const after: Timers['after'] = (ticks, action) => run(timer(ticks, action, false));
  const every: Timers['every'] = (ticks, action) => run(timer(ticks, action, true));
  return [{ after, every, run }, step];
}
