/** A line one pixel wide, as runs of whole pixels. */
import type { Quads } from './quads';

/** By how many pixels a line may grow between two ticks, and still be blended. */
export const MAX_STRETCH = 8;

/** One quad for each step along the shorter axis. */
export function addLine(
  quads: Quads,
  x: number,
  y: number,
  dx: number,
  dy: number,
  color: number,
): void {
  const steep = Math.abs(dy) > Math.abs(dx);
  const long = steep ? dy : dx;
  const short = steep ? dx : dy;
  // Always drawn in one direction, so that swapping its ends gives the same pixels.
  if (long < 0) return addLine(quads, x + dx, y + dy, -dx, -dy, color);
  const steps = Math.abs(short);
  for (let step = 0, from = 0; step <= steps; step++) {
    const to = step === steps ? long + 1 : Math.ceil(((step + 0.5) * long) / steps);
    const aside = step * Math.sign(short);
    if (steep) quads.solid(x + aside, y + from, 1, to - from, color);
    else quads.solid(x + from, y + aside, to - from, 1, color);
    from = to;
  }
}

/** Adds empty quads up to `end`: room for the line to be drawn again between ticks. */
export function padLine(quads: Quads, end: number): void {
  while (quads.count < end) quads.solid(0, 0, 0, 0, 0);
}
