/** Lines and polygons, as runs of whole pixels. */
import { magnitude, type Point } from '../base/geometry';
import { positionAt, type Frame } from './frame';
import type { Quads } from './quads';

/** By how many pixels a line may grow between two ticks, and still be blended. */
export const MAX_STRETCH = 8;

/** Fills each pixel whose centre the edges wind around. One on a left or top edge is in. */
export function addPolygonQuads(quads: Quads, points: readonly Point[], color: number): void {
  const rows = new Map<number, { x: number; way: number }[]>();
  points.forEach((from, at) => {
    const to = points[(at + 1) % points.length];
    const way = Math.sign(to.y - from.y);
    const [top, bottom] = way > 0 ? [from, to] : [to, from];
    for (let y = Math.ceil(top.y - 0.5); y + 0.5 < bottom.y; y++) {
      const x = top.x + ((y + 0.5 - top.y) * (bottom.x - top.x)) / (bottom.y - top.y);
      if (!rows.has(y)) rows.set(y, []);
      rows.get(y)!.push({ x: Math.ceil(x - 0.5), way });
    }
  });
  for (const [y, crossings] of rows) {
    let winding = 0;
    let left = 0;
    for (const { x, way } of crossings.sort((a, b) => a.x - b.x)) {
      if (winding === 0) left = x;
      winding += way;
      if (winding === 0) quads.solid(left, y, x - left, 1, color);
    }
  }
}

/** A rectangle along the line, from the far side of one end's pixel to that of the other's. */
function addThickLine(quads: Quads, from: Point, to: Point, color: number, width: number): void {
  const length = magnitude(to.x - from.x, to.y - from.y);
  const x = length ? (to.x - from.x) / length : 1;
  const y = length ? (to.y - from.y) / length : 0;
  const beyond = length ? 0.5 : width / 2;
  const corner = (end: Point, along: number, aside: number): Point => ({
    x: end.x + 0.5 + x * along - y * aside,
    y: end.y + 0.5 + y * along + x * aside,
  });
  const corners = [
    corner(from, -beyond, -width / 2),
    corner(to, beyond, -width / 2),
    corner(to, beyond, width / 2),
    corner(from, -beyond, width / 2),
  ];
  addPolygonQuads(quads, corners, color);
}

/** A thin line has one quad for each step along the shorter axis. */
export function addLineQuads(
  quads: Quads,
  from: Point,
  to: Point,
  color: number,
  width: number,
): void {
  if (width > 1) return addThickLine(quads, from, to, color, width);
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const steep = Math.abs(dy) > Math.abs(dx);
  const long = steep ? dy : dx;
  const short = steep ? dx : dy;
  // Always drawn in one direction, so that swapping its ends gives the same pixels.
  if (long < 0) return addLineQuads(quads, to, from, color, width);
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

/** Draws the lines whose ends moved differently as they were `lag` ticks ago, in the quads kept for them. */
export function redrawLines({ quads, lines }: Frame, lag: number): void {
  if (lines.length === 0) return;
  const { count } = quads;
  for (const { from, to, color, width, firstQuad, endQuad } of lines) {
    quads.count = firstQuad;
    addLineQuads(quads, positionAt(from, lag), positionAt(to, lag), color, width);
    padLine(quads, endQuad);
  }
  quads.count = count;
  quads.finish();
}

/** Adds empty quads up to `end`: room for the line to be drawn again between ticks. */
export function padLine(quads: Quads, end: number): void {
  while (quads.count < end) quads.solid(0, 0, 0, 0, 0);
}
