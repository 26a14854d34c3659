/**
 * Eases numbers to new values over some ticks. A tween is a coroutine.
 *
 *     ctx.run(tween(banner, { y: 40 }, 30, 'back')); // by itself
 *     yield* tween(hero, { x: door.x }, 60); // within a cutscene
 */
import { unknownName } from '../base/errors';
import type { Coroutine } from '../core/tasks';
import { lerp } from '../base/geometry';
import { cos } from '../base/portable';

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

/** Moves each field of `to` from its value at the start, and ends exactly on it. */
export function* tween<Field extends string>(
  target: Record<NoInfer<Field>, number>,
  to: Record<Field, number>,
  ticks: number,
  easing: Easing = 'inOut',
): Coroutine {
  const ease = typeof easing === 'function' ? easing : EASINGS[easing];
  if (!ease) throw unknownName('easing', easing, Object.keys(EASINGS));
  const from = { ...target };
  for (let tick = 1; tick < ticks; tick++) {
    for (const field in to) target[field] = lerp(from[field], to[field], ease(tick / ticks));
    yield;
  }
  Object.assign(target, to);
  yield;
}
