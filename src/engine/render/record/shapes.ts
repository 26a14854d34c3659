/** Shapes, as runs of whole pixels: no edge is ever soft. */
import { checkFinite, checkList, checkPoint, checkRange, checkRect } from '../../base/checks';
import { packColor } from '../../base/color';
import type { Point, Rect } from '../../base/geometry';
import { cos, sin, TAU } from '../../base/portable';
import type { LineOptions, PaintOptions, RoundOptions, ShapeOptions } from '../../draw/draw';
import { addLineQuads, addPolygonQuads, MAX_STRETCH, padLine } from '../line';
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

/** A line or an edge is at least one pixel thick. */
function thicknessOf(options: LineOptions | undefined): number {
  const width = options?.width ?? 1;
  checkRange('width', width, 0, MAX_LENGTH);
  return Math.max(1, Math.round(width));
}

export function addRect(batch: Batch, rect: Rect, color: number, options?: ShapeOptions): void {
  checkRect('rect', rect);
  const width = Math.round(rect.width);
  const height = Math.round(rect.height);
  if (width <= 0 || height <= 0) return;
  const first = batch.quads.count;
  const paint = beginShape(batch, color, options);
  const { quads } = batch;
  const x = Math.round(rect.x);
  const y = Math.round(rect.y);
  const edge = options?.hollow ? thicknessOf(options) : Infinity;
  const isFull = 2 * edge >= Math.min(width, height);
  if (isFull) quads.solid(x, y, width, height, paint);
  else {
    for (const top of [y, y + height - edge]) quads.solid(x, top, width, edge, paint);
    for (const left of [x, x + width - edge]) {
      quads.solid(left, y + edge, edge, height - 2 * edge, paint);
    }
  }
  batch.trackSpan({ kind: isFull ? 'rect' : 'sprite', x: width, y: height });
  endShape(batch, rect, color, first);
}

export function addLine(
  batch: Batch,
  from: Point,
  to: Point,
  color: number,
  options?: LineOptions,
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
  const width = thicknessOf(options);
  addLineQuads(quads, start, end, paint, width);
  // Room for the line to be drawn longer between ticks.
  if (batch.blending) padLine(quads, quads.count + MAX_STRETCH + 2 * (width - 1));
  batch.trackSpan({ kind: 'line', x: end.x - start.x, y: end.y - start.y, color: paint, width });
  endShape(batch, from, color, first);
}

export function addPolygon(
  batch: Batch,
  points: readonly Point[],
  color: number,
  options?: PaintOptions,
): void {
  checkList('points', points);
  const corners = points.map((point) => {
    checkPoint('points[]', point);
    checkRange('points[].y - points[0].y', point.y - points[0].y, -MAX_LENGTH, MAX_LENGTH);
    return { x: Math.round(point.x), y: Math.round(point.y) };
  });
  if (corners.length < 3) return;
  const first = batch.quads.count;
  addPolygonQuads(batch.quads, corners, beginShape(batch, color, options));
  endShape(batch, points[0], color, first);
}

/** How many pixels a row reaches to either side of the centre; -1 beyond the ellipse. */
function reach(across: number, down: number, row: number): number {
  if (across < 0 || row > down) return -1;
  // A little over each radius, or each side would end in a single pixel.
  const wide = across * (across + 0.8);
  const tall = down * (down + 0.8);
  return Math.floor(Math.sqrt(row === 0 ? wide : wide - row * row * (wide / tall)));
}

/** The parts of a row, from `left` up to `end`, that lie within an arc. All is relative to its centre. */
function withinArc(
  { from, to }: NonNullable<RoundOptions['arc']>,
  y: number,
  left: number,
  end: number,
): number[][] {
  checkFinite('arc.from', from);
  checkFinite('arc.to', to);
  if (Math.abs(to - from) >= TAU) return [[left, end]];
  // A hair back, so that no pixel lies on a ray, and slices that meet share none.
  const rays = [from, to].map((angle) => ({ x: cos(angle - 1e-7), y: sin(angle - 1e-7) }));
  const isWide = (to - from + TAU) % TAU > TAU / 2;
  const crossings = rays.map((ray) => Math.ceil((y * ray.x) / ray.y));
  const cuts = [left, end, ...[0, 1, ...crossings].filter((x) => x > left && x < end)].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).flatMap((cut, at) => {
    // The centre goes with the pixel to its right.
    const x = y === 0 ? cuts[at] || 1 : cuts[at];
    const [isPastFrom, isPastTo] = rays.map((ray) => ray.x * y > ray.y * x);
    const isIn = isWide ? isPastFrom || !isPastTo : isPastFrom && !isPastTo;
    return isIn ? [[cuts[at], cut]] : [];
  });
}

export function addEllipse(
  batch: Batch,
  center: Point,
  radii: Point,
  color: number,
  options?: RoundOptions,
): void {
  checkPoint('center', center);
  checkRange('radius', radii?.x, -MAX_LENGTH, MAX_LENGTH);
  checkRange('radius', radii.y, -MAX_LENGTH, MAX_LENGTH);
  const { quads } = batch;
  const [x, y, across, down] = [center.x, center.y, radii.x, radii.y].map(Math.round);
  const edge = thicknessOf(options);
  const first = quads.count;
  const paint = beginShape(batch, color, options);

  function addRun(row: number, left: number, end: number): void {
    if (!options?.arc) return quads.solid(x + left, y + row, end - left, 1, paint);
    for (const [from, to] of withinArc(options.arc, row, left, end)) {
      quads.solid(x + from, y + row, to - from, 1, paint);
    }
  }

  for (let row = -down; row <= down && across >= 0; row++) {
    const away = Math.abs(row);
    const outer = reach(across, down, away);
    // The inside of the thin edge of an ellipse that is smaller by the rest of the thickness.
    const rim = (at: number): number => reach(across - edge + 1, down - edge + 1, at);
    const inner = options?.hollow ? Math.min(rim(away), rim(away + 1) + 1) : 0;
    if (inner <= 0) addRun(row, -outer, outer + 1);
    else {
      addRun(row, -outer, 1 - inner);
      addRun(row, inner, outer + 1);
    }
  }
  endShape(batch, center, color, first);
}
