/**
 * Trigonometry and powers from plain arithmetic. The `Math` versions differ between browsers in
 * their last digits, which is enough to derail a replay. These agree with them to about 14 digits.
 *
 *     const angle = atan2(target.y - hero.y, target.x - hero.x);
 *     shot.vx = cos(angle) * speed;
 */

/** A full turn, in radians. */
export const TAU = 2 * Math.PI;

// A quarter turn in two parts, so that taking many of them off an angle loses no digits.
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_LOW = 6.077100506506192e-11;

function sineAfter(angle: number, extraQuarters: number): number {
  const quarters = Math.round(angle / (TAU / 4));
  const rest = angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW;
  const quadrant = (quarters + extraQuarters) & 3;
  const isCosine = (quadrant & 1) === 1;
  // The Taylor series, from its highest power down.
  let sum = 1;
  for (let n = isCosine ? 16 : 17; n > 1; n -= 2) sum = 1 - (sum * rest * rest) / (n * (n - 1));
  if (!isCosine) sum *= rest;
  return quadrant & 2 ? -sum : sum;
}

/** The sine of an angle in radians. */
export function sin(angle: number): number {
  return sineAfter(angle, 0);
}

/** The cosine of an angle in radians. */
export function cos(angle: number): number {
  return sineAfter(angle, 1);
}

/** x (1 + square/3 + square²/5 + …): the series of both arctangent and logarithm. */
function oddSeries(x: number, square: number): number {
  let sum = 0;
  for (let n = 41; n > 0; n -= 2) sum = 1 / n + sum * square;
  return x * sum;
}

/** The angle of the vector (x, y), from -π to π. */
export function atan2(y: number, x: number): number {
  const steep = Math.abs(y) > Math.abs(x);
  const slope = y === 0 ? 0 : Math.abs(steep ? x / y : y / x);
  const halfSlope = slope / (1 + Math.sqrt(1 + slope * slope));
  let angle = 2 * oddSeries(halfSlope, -halfSlope * halfSlope);
  if (steep) angle = Math.PI / 2 - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}

/** e to the power of `x`. */
export function exp(x: number): number {
  if (Math.abs(x) > 746) return x > 0 ? Infinity : 0;
  const doublings = Math.trunc(x / Math.LN2) || 0;
  const rest = x - doublings * Math.LN2;
  let sum = 1;
  for (let n = 18; n > 0; n--) sum = 1 + (sum * rest) / n;
  return sum * pow(2, doublings);
}

/** The natural logarithm. */
export function log(x: number): number {
  if (x === 0) return -Infinity;
  if (x === Infinity) return Infinity;
  if (!(x > 0)) return NaN;
  let doublings = 0;
  while (x > 1.5) {
    x /= 2;
    doublings++;
  }
  while (x < 0.75) {
    x *= 2;
    doublings--;
  }
  const ratio = (x - 1) / (x + 1);
  return doublings * Math.LN2 + 2 * oddSeries(ratio, ratio * ratio);
}

/** `base` to the power of `exponent`. */
export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  let result = 1;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2) result *= base;
    base *= base;
  }
  return exponent < 0 ? 1 / result : result;
}
