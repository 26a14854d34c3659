/** A line one pixel wide, as runs of whole pixels. */
import type { Point } from '../base/geometry';
import type { Quads } from './quads';

/** By how many pixels a line may grow between two ticks, and still be blended. */
export const MAX_STRETCH = 8;

/** One quad for each step along the shorter axis. */
export function addLineQuads(quads: Quads, from: Point, to: Point, color: number): void {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const steep = Math.abs(dy) > Math.abs(dx);
  const long = steep ? dy : dx;
  const short = steep ? dx : dy;
  // Always drawn in one direction, so that swapping its ends gives the same pixels.
  if (long < 0) return addLineQuads(quads, to, from, color);
  const steps = Math.abs(short);
  let start = 0;
  for (let step = 0; step <= steps; step++) {
    const end = step === steps ? long + 1 : Math.ceil(((step + 0.5) * long) / steps);
    const aside = step * Math.sign(short);
    if (steep) quads.solid(from.x + aside, from.y + start, 1, end - start, color);
    else quads.solid(from.x + start, from.y + aside, end - start, 1, color);
    start = end;
  }
}

/** Adds empty quads up to `end`: room for the line to be drawn again between ticks. */
export function padLine(quads: Quads, end: number): void {
  while (quads.count < end) quads.solid(0, 0, 0, 0, 0);
}
