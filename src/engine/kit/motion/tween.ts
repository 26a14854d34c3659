/**
 * Eases numbers to new values over some ticks. A tween is a coroutine.
 *
 *     ctx.run(tween(banner, { y: 40 }, 30, 'back')); // by itself
 *     yield* tween(hero, { x: door.x }, 60); // within a cutscene
 */
import { check, checkFinite, checkOneOf } from '../../base/checks';
import { lerp } from '../../base/geometry';
import { cos } from '../../base/portable';
import type { Coroutine } from '../../core/tasks';

const EASINGS = {
  linear: (t: number): number => t,
  in: (t: number): number => t * t,
  out: (t: number): number => t * (2 - t),
  inOut: (t: number): number => t * t * (3 - 2 * t),
  back: (t: number): number => 1 + (t - 1) * (t - 1) * (2.7 * t - 1),
  bounce: (t: number): number => 1 - (1 - t) * (1 - t) * Math.abs(cos(3.5 * Math.PI * t * t)),
};

/** A named curve, or your own from 0 to 1. `back` overshoots, and `bounce` rebounds. */
export type Easing = keyof typeof EASINGS | ((t: number) => number);

/** For each field being tweened, the tween that started on it last. Only that one moves it. */
const owners = new WeakMap<object, Map<string, symbol>>();

type Numbers = Record<string, number>;

function* run(target: Numbers, to: Numbers, ticks: number, ease: (t: number) => number): Coroutine {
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
      if (ownerOf.get(field) === self) target[field] = lerp(from[field], to[field], amount);
    }
    yield;
  }
  for (const field in to) if (ownerOf.get(field) === self) target[field] = to[field];
  yield;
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
  if (typeof easing !== 'function') checkOneOf('easing', easing, Object.keys(EASINGS));
  return run(target, to, ticks, typeof easing === 'function' ? easing : EASINGS[easing]);
}
