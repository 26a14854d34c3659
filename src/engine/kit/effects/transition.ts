/**
 * Covers the current view with a colour, for fades, flashes and changes of scene.
 *
 *     transition(g, 'iris', 1 - age / 30); // opens over a scene's first half second
 *     flash(g, hurt / 10, 0xff0000);
 */
import { checkColor, checkFinite, checkOneOf } from '../../base/checks';
import type { Draw } from '../../draw/draw';
import { effect } from '../../draw/shader/effect';
import { DITHER } from './dither';

export const SHAPES = ['fade', 'dissolve', 'iris', 'wipe', 'diamonds'] as const;

/** How a transition covers the view. */
export type TransitionShape = (typeof SHAPES)[number];

const TRANSITION = effect({
  name: 'transition',
  uniforms: { shape: 'int', amount: 'float', paint: 'color' },
  fragment: `${DITHER}
  void main() {
    vec2 p = viewPosition(), size = viewSize(), cell = abs(fract(p / 16.) - .5);
    float turn = dither(p);
    if (shape == 2) turn = 1. - length(2. * p - size) / length(size);
    if (shape == 3) turn = .8 * p.x / size.x + .2 * turn;
    if (shape == 4) turn = .5 * p.x / size.x + .5 * (cell.x + cell.y);
    color = vec4(paint, 1) * (shape == 0 ? amount : step(turn, amount));
  }`,
});

/** `amount` runs from 0, which draws nothing, to 1, which covers all. */
export function transition(g: Draw, shape: TransitionShape, amount: number, color = 0): void {
  checkOneOf('transition', shape, SHAPES);
  checkFinite('amount', amount);
  checkColor('color', color);
  if (amount <= 0) return;
  g.effect(TRANSITION, { shape: SHAPES.indexOf(shape), amount: Math.min(1, amount), paint: color });
}

const FLASH = { ...TRANSITION, isFlash: true };

/** As a fade, but not shown to a player who has switched flashes off. */
export function flash(g: Draw, amount: number, color = 0xffffff): void {
  checkFinite('amount', amount);
  checkColor('color', color);
  if (amount > 0) g.effect(FLASH, { shape: 0, amount: Math.min(1, amount), paint: color });
}
