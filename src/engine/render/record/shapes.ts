/** Rectangles, lines and circles, as runs of whole pixels: no edge is ever soft. */
import { checkPoint, checkRange, checkRect } from '../../base/checks';
import { packColor } from '../../base/color';
import type { Point, Rect } from '../../base/geometry';
import type { PaintOptions } from '../../draw/draw';
import { addLineQuads, MAX_STRETCH, padLine } from '../line';
import type { Batch } from './batch';

/** Longer lines and wider circles are a slip in the game's sums, and would stall the frame. */
const MAX_LENGTH = 65536;

/** What every shape begins with. Returns the paint for `batch.quads.solid`. */
function beginShape(batch: Batch, color: number, options: PaintOptions | undefined): number {
  batch.use(undefined, options?.blend);
  return packColor(color, options?.alpha);
}

/** What every shape ends with: its quads, from `first` on, are blended between ticks as `at` moves. */
function endShape(batch: Batch, at: Point, color: number, first: number): void {
  // Below zero, so that no sprite is of the same kind.
  batch.track(at, ~color, Math.round(at.x), Math.round(at.y), first);
}

export function addRect(batch: Batch, rect: Rect, color: number, options?: PaintOptions): void {
  checkRect('rect', rect);
  const width = Math.round(rect.width);
  const height = Math.round(rect.height);
  if (width <= 0 || height <= 0) return;
  const first = batch.quads.count;
  const paint = beginShape(batch, color, options);
  batch.quads.solid(Math.round(rect.x), Math.round(rect.y), width, height, paint);
  batch.trackSpan({ kind: 'rect', x: width, y: height });
  endShape(batch, rect, color, first);
}

export function addLine(
  batch: Batch,
  from: Point,
  to: Point,
  color: number,
  options?: PaintOptions,
): void {
  checkPoint('from', from);
  checkPoint('to', to);
  const { quads } = batch;
  const start = { x: Math.round(from.x), y: Math.round(from.y) };
  const end = { x: Math.round(to.x), y: Math.round(to.y) };
  checkRange('to.x - from.x', end.x - start.x, -MAX_LENGTH, MAX_LENGTH);
  checkRange('to.y - from.y', end.y - start.y, -MAX_LENGTH, MAX_LENGTH);
  const first = quads.count;
  const paint = beginShape(batch, color, options);
  addLineQuads(quads, start, end, paint);
  // Room for the line to be drawn longer between ticks.
  if (batch.blending) padLine(quads, quads.count + MAX_STRETCH);
  batch.trackSpan({ kind: 'line', x: end.x - start.x, y: end.y - start.y, color: paint });
  endShape(batch, from, color, first);
}

/** How many pixels a row reaches to either side of the centre; -1 beyond the circle. */
function reach(radius: number, row: number): number {
  // A little over the radius, or each side of the circle would end in a single pixel.
  return row > radius ? -1 : Math.floor(Math.sqrt(radius * (radius + 0.8) - row * row));
}

export function addCircle(
  batch: Batch,
  center: Point,
  exactRadius: number,
  color: number,
  options?: PaintOptions & { hollow?: boolean },
): void {
  checkPoint('center', center);
  checkRange('radius', exactRadius, -MAX_LENGTH, MAX_LENGTH);
  const { quads } = batch;
  const x = Math.round(center.x);
  const y = Math.round(center.y);
  const radius = Math.round(exactRadius);
  const first = quads.count;
  const paint = beginShape(batch, color, options);
  for (let row = -radius; row <= radius; row++) {
    const outer = reach(radius, Math.abs(row));
    const inner = options?.hollow ? Math.min(outer, reach(radius, Math.abs(row) + 1) + 1) : 0;
    if (inner === 0) quads.solid(x - outer, y + row, 2 * outer + 1, 1, paint);
    else {
      quads.solid(x - outer, y + row, outer - inner + 1, 1, paint);
      quads.solid(x + inner, y + row, outer - inner + 1, 1, paint);
    }
  }
  endShape(batch, center, color, first);
}
