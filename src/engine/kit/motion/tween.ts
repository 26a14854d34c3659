/**
 * Eases numbers to new values over some ticks. A tween is a coroutine.
 *
 *     ctx.run(tween(banner, { y: 40 }, 30, 'back')); // by itself
 *     yield* tween(hero, { x: door.x }, 60); // within a cutscene
 */
import { check, checkFinite } from '../../base/checks';
import { mixColors } from '../../base/color';
import { lerp } from '../../base/geometry';
import { mustRun } from '../../base/watch';
import { close, flatten, isWaitable, type Coroutine, type Task } from '../../core/tasks';
import { curveOf, type Easing } from './easing';

/** For each field being tweened, the tween that started on it last. Only that one moves it. */
const owners = new WeakMap<object, Map<string, symbol>>();

type Numbers = Record<string, number>;

function* run(
  target: Numbers,
  to: Numbers,
  ticks: number,
  ease: (t: number) => number,
  mix: typeof lerp,
): Coroutine {
  const self = Symbol();
  const ownerOf = owners.get(target) ?? new Map<string, symbol>();
  owners.set(target, ownerOf);
  const from: Numbers = {};
  for (const field in to) {
    from[field] = target[field];
    ownerOf.set(field, self);
  }
  for (let tick = 1; tick < ticks; tick++) {
    const amount = ease(tick / ticks);
    checkFinite('easing(t)', amount);
    for (const field in to) {
      if (ownerOf.get(field) === self) target[field] = mix(from[field], to[field], amount);
    }
    yield;
  }
  for (const field in to) if (ownerOf.get(field) === self) target[field] = to[field];
  yield;
}

function checkTween(target: Numbers, to: Numbers, ticks: number): void {
  check(Object(target) === target, 'target', 'an object', target);
  check(
    Object(to) === to && Object.keys(to).length > 0,
    'to',
    'an object of numbers, such as { x: 40 }',
    to,
  );
  for (const field in to) {
    checkFinite(`to.${field}`, to[field]);
    check(
      Number.isFinite(target[field]),
      `target.${field}`,
      'a finite number, since "to" has that field',
      target[field],
    );
  }
  checkFinite('ticks', ticks);
}

/**
 * Moves each field of `to` from its value at the start, and ends exactly on it. A later tween of
 * the same field takes it over.
 */
export function tween<Field extends string>(
  target: Record<NoInfer<Field>, number>,
  to: Record<Field, number>,
  ticks: number,
  easing: Easing = 'inOut',
): Coroutine {
  checkTween(target, to, ticks);
  return mustRun('tween(…)', run(target, to, ticks, curveOf(easing), lerp));
}

/** As `tween`, for fields that are colours. */
export function tweenColor<Field extends string>(
  target: Record<NoInfer<Field>, number>,
  to: Record<Field, number>,
  ticks: number,
  easing: Easing = 'inOut',
): Coroutine {
  checkTween(target, to, ticks);
  return mustRun('tweenColor(…)', run(target, to, ticks, curveOf(easing), mixColors));
}

function* runAll(all: Iterator<void>[]): Coroutine {
  let running = all;
  try {
    for (;;) {
      running = running.filter((steps) => !steps.next().done);
      if (running.length === 0) return;
      yield;
    }
  } finally {
    running.forEach(close);
  }
}

/** Runs coroutines side by side, until all of them have ended. */
export function together(...all: (Coroutine | Task)[]): Coroutine {
  for (const one of all) check(isWaitable(one), 'together(…)', 'given coroutines or tasks', one);
  return mustRun('together(…)', runAll(all.map(flatten)));
}
