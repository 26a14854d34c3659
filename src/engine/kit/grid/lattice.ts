/**
 * Gives the cells of every orientation two straight axes, so that one search and one line serve all.
 * A cell's edges are a step along either. A hexagon has two more, at (1, -1) and (-1, 1).
 */
import { cellOfSpot, isStaggered, spotOf, type CellLayout } from '../../assets/cells';
import type { Point } from '../../base/geometry';

const EDGES = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];
/** Each lies between the edge of its own index and the next. */
const CORNERS = [
  { x: 1, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: -1 },
  { x: 1, y: -1 },
];

export const isHexagonal = (layout: CellLayout): boolean => layout.orientation === 'hexagonal';

const upright = (layout: CellLayout, spot: Point): Point =>
  isStaggered(layout) && layout.staggerAxis === 'x' ? { x: spot.y, y: spot.x } : spot;

/** From one cell to another, along the two axes. */
export function stepsBetween(layout: CellLayout, from: Point, to: Point): Point {
  if (!isStaggered(layout)) return { x: to.x - from.x, y: to.y - from.y };
  const a = upright(layout, spotOf(layout, from));
  const b = upright(layout, spotOf(layout, to));
  return { x: (b.x - a.x + b.y - a.y) / 2, y: (b.y - a.y - b.x + a.x) / 2 };
}

export function stepFrom(layout: CellLayout, cell: Point, steps: Point): Point {
  const spot = spotOf(layout, cell);
  const { x, y } = upright(layout, { x: steps.x - steps.y, y: steps.x + steps.y });
  return cellOfSpot(layout, { x: spot.x + x, y: spot.y + y });
}

/** The four edges, and then a hexagon's other two or, with `diagonal`, the corners. */
export function directionsOf(layout: CellLayout, diagonal: boolean): Point[] {
  if (isHexagonal(layout)) return [...EDGES, CORNERS[1], CORNERS[3]];
  return diagonal ? [...EDGES, ...CORNERS] : EDGES;
}

/** The length of the shortest way over open ground, where a corner costs `diagonal`. */
export function lengthOf(isHex: boolean, x: number, y: number, diagonal = 1): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (isHex) return Math.max(across, down, Math.abs(x + y));
  return Math.max(across, down) + (diagonal - 1) * Math.min(across, down);
}
