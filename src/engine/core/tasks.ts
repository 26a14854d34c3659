/**
 * Timers and coroutines on ticks. They belong to their scene: they run just before its `update`,
 * stand still while it is covered, and end with it.
 *
 *     ctx.after(60, () => ctx.go('title'));
 *     ctx.run(cutscene());
 */
import { check, checkFinite, checkFunction } from '../base/checks';
import { BLANK, declareClass } from '../base/kinds';
import { mustRun, watch } from '../base/watch';

/** What a generator function gives. `yield` waits one tick, and `yield* other` until that ends. */
export type Coroutine = Generator<Coroutine | Task | void, void, void>;

/** A running timer or coroutine. In a coroutine, `yield* task` waits until it is done. */
export interface Task extends Iterable<void> {
  /** Whether it has ended or been cancelled. */
  readonly done: boolean;
  /** Ends it. A coroutine's `finally` runs at once or, if it cancels itself, at its next `yield`. */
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
  return mustRun('wait(…)', waitFor(ticks));
}

function* untilDone(task: Task): Generator<void, void, void> {
  while (!task.done) yield;
}

function isCoroutine(value: unknown): value is Coroutine {
  return typeof Object(value).next === 'function' && Symbol.iterator in Object(value);
}

export function isWaitable(value: unknown): boolean {
  return value instanceof Timer || value instanceof Script || isCoroutine(value);
}

/** Ends a coroutine where it stands, which runs each `finally` that it is in. */
export function close(steps: Iterator<unknown> | undefined): void {
  if (steps?.return?.().done === false) {
    throw new Error(
      'A coroutine has been ended, so its finally cannot yield. Do that work at once.',
    );
  }
}

/** Makes `yield other` wait for the other, as `yield* other` does. The star is easily forgotten. */
export function* flatten(coroutine: Iterable<unknown>): Generator<void> {
  const outer = coroutine[Symbol.iterator]();
  let inner: Generator<void> | undefined;
  try {
    for (let step = outer.next(); !step.done; step = outer.next()) {
      const { value } = step;
      if (value === undefined || value === null) {
        yield;
        continue;
      }
      check(isWaitable(value), 'yield', 'given nothing, or a coroutine such as wait(30)', value);
      inner = flatten(value as Coroutine);
      // One tick even if it ends at once, so that no loop with a yield in it can hang.
      inner.next();
      yield;
      yield* inner;
    }
  } finally {
    close(inner);
    close(outer);
  }
}

/** What `after` and `every` make. It is plain data but for its action, so a hot reload can carry it. */
export class Timer implements Task {
  done = false;
  /** Ticks since it was made, or last fired. */
  elapsed = 0;

  constructor(
    readonly action: () => unknown,
    readonly ticks: number,
    readonly repeats: boolean,
  ) {}

  readonly cancel = (): void => {
    this.done = true;
  };

  [Symbol.iterator](): Iterator<void> {
    return untilDone(this);
  }

  step(): void {
    const { action } = this;
    this.elapsed++;
    if (this.elapsed < this.ticks) return;
    this.elapsed = 0;
    if (isCoroutine(action())) {
      throw new Error('"action" gave a coroutine, which a timer does not run. Pass it to ctx.run.');
    }
    if (!this.repeats) this.done = true;
  }
}

declareClass('Timer', () => new Timer(BLANK, 0, false), {
  shown: ['done'],
  drop: (timer: Timer) => timer.cancel(),
});

/** What `run` makes. */
export class Script implements Task {
  done = false;
  /** A generator cannot be closed while its own code runs. */
  private isStepping = false;

  constructor(private readonly steps: Iterator<void>) {}

  readonly cancel = (): void => {
    if (this.done) return;
    this.done = true;
    if (!this.isStepping) close(this.steps);
  };

  [Symbol.iterator](): Iterator<void> {
    return untilDone(this);
  }

  step(): void {
    this.isStepping = true;
    try {
      if (this.steps.next().done) this.done = true;
    } catch (cause) {
      // No type of error is the same in all browsers.
      if (!/call stack size|too much recursion/.test(String(cause))) throw cause;
      const advice = 'Each yield* nests one deeper, so to repeat a coroutine, use a loop.';
      throw new Error(`The stack has overflowed in a coroutine. ${advice}`, { cause });
    } finally {
      this.isStepping = false;
    }
    if (this.done) close(this.steps);
  }
}

// No generator can be copied.
declareClass('Script', () => new Script([].values()), {
  shown: ['done'],
  uncopied: ['steps', 'isStepping'],
  drop: (script: Script) => script.cancel(),
  isDropped: true,
});

/** A coroutine that is data and no generator, as a tween is, so that a reload can carry it. */
export abstract class Steps {
  abstract readonly next: () => IteratorResult<void, void>;

  return(): IteratorResult<void, void> {
    return { done: true, value: undefined };
  }

  throw(error: unknown): never {
    throw error;
  }

  [Symbol.iterator](): this {
    return this;
  }
}

/** What `run` makes of those. */
class Stepper extends Script {}

declareClass('Stepper', () => new Stepper([].values()), { shown: ['done'] });

/** A scene's timers, coroutines and looping sounds that have not ended. */
export type Running = { done: boolean; step(): void; cancel?(): void }[];

export function stepTasks(running: Running): void {
  // Those that start meanwhile wait for the next tick.
  for (let at = 0, count = running.length; at < count; at++) {
    if (!running[at].done) running[at].step();
  }
  for (let at = running.length - 1; at >= 0; at--) if (running[at].done) running.splice(at, 1);
}

export function createTimers(running: Running, checkNotDrawing: (call: string) => void): Timers {
  function start(task: Timer | Script): Task {
    checkNotDrawing('A timer');
    running.push(task);
    return task;
  }

  function startTimer(ticks: number, action: () => void, repeats: boolean): Task {
    checkFinite('ticks', ticks);
    checkFunction('action', action);
    return start(new Timer(action, ticks, repeats));
  }

  return {
    after: (ticks, action) => startTimer(ticks, action, false),
    every: (ticks, action) => startTimer(ticks, action, true),
    run(coroutine) {
      const wanted = 'the result of calling a generator function';
      check(isCoroutine(coroutine), 'coroutine', wanted, coroutine);
      watch.onUse?.(coroutine);
      return start(
        coroutine instanceof Steps ? new Stepper(coroutine) : new Script(flatten(coroutine)),
      );
    },
  };
}
