/**
 * Smooth noise, the same in every browser.
 *
 *     const height = 40 * noise(column / 16, 0, 'hills');
 */
import { checkRange } from '../../base/checks';
import { lerp } from '../../base/geometry';
import { nextRandom, seedOf } from '../../base/random';

function valueAt(x: number, y: number, seed: number): number {
  const mix = (bits: number): number => nextRandom({ seed: bits }) * 0x100000000;
  return nextRandom({ seed: mix(mix(seed) ^ x) ^ y });
}

const smooth = (t: number): number => t * t * t * (t * (6 * t - 15) + 10);

/** From 0 to 1. It has a random value at each whole `x` and `y`, and is smooth in between. */
export function noise(x: number, y = 0, seed: number | string = 0): number {
  checkRange('x', x);
  checkRange('y', y);
  const start = seedOf(seed);
  const left = Math.floor(x);
  const top = Math.floor(y);
  const along = (row: number): number =>
    lerp(valueAt(left, row, start), valueAt(left + 1, row, start), smooth(x - left));
  return lerp(along(top), along(top + 1), smooth(y - top));
}
