/** Curves from 0 to 1, which give the same numbers in every browser. */
import { checkFinite, checkOneOf } from '../../base/checks';
import { clamp } from '../../base/geometry';
import { cos, pow, sin, TAU } from '../../base/portable';

type Curve = (t: number) => number;

/** A ball that drops from 0 to 1: four parabolas, each a quarter as high as the last. */
function bounceOut(t: number): number {
  const time = 2.75 * t;
  if (time < 1) return time * time;
  const [middle, half] = [
    [1.5, 0.5],
    [2.25, 0.25],
    [2.625, 0.125],
  ].findLast(([at, half]) => time >= at - half)!;
  return 1 + (time - middle) * (time - middle) - half * half;
}

/** The standard families, as each starts. */
const FAMILIES = {
  sine: (t) => 1 - cos((t * TAU) / 4),
  quad: (t) => t * t,
  cubic: (t) => t * t * t,
  quart: (t) => t * t * t * t,
  quint: (t) => t * t * t * t * t,
  expo: (t) => pow(2, 10 * t - 10),
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t) => t * t * (2.70158 * t - 1.70158),
  elastic: (t) => -pow(2, 10 * t - 10) * sin(((10 * t - 10.75) * TAU) / 3),
  bounce: (t) => 1 - bounceOut(1 - t),
} satisfies Record<string, Curve>;

const SHORT = {
  linear: (t) => t,
  in: (t) => t * t,
  out: (t) => t * (2 - t),
  inOut: (t) => t * t * (3 - 2 * t),
  back: (t) => 1 + (t - 1) * (t - 1) * (2.7 * t - 1),
  bounce: (t) => 1 - (1 - t) * (1 - t) * Math.abs(cos(3.5 * Math.PI * t * t)),
} satisfies Record<string, Curve>;

/** A named curve, such as `'out'` or `'elasticOut'`, or your own from 0 to 1. */
export type Easing =
  keyof typeof SHORT | `${keyof typeof FAMILIES}${'In' | 'Out' | 'InOut'}` | Curve;

function namedCurves(): Record<string, Curve> {
  const curves: Record<string, Curve> = { ...SHORT };
  for (const [name, start] of Object.entries<Curve>(FAMILIES)) {
    curves[`${name}In`] = start;
    curves[`${name}Out`] = (t) => 1 - start(1 - t);
    curves[`${name}InOut`] = (t) => (t < 0.5 ? start(2 * t) / 2 : 1 - start(2 - 2 * t) / 2);
  }
  return curves;
}

const CURVES = /* @__PURE__ */ namedCurves();

export function curveOf(easing: Easing): Curve {
  if (typeof easing === 'function') return easing;
  if (!Object.hasOwn(CURVES, easing)) checkOneOf('easing', easing, Object.keys(CURVES));
  return CURVES[easing];
}

/** How far along a curve is at `t`, which is held to between 0 and 1. */
export function ease(easing: Easing, t: number): number {
  const curve = curveOf(easing);
  checkFinite('t', t);
  return t > 0 && t < 1 ? curve(t) : clamp(t, 0, 1);
}
