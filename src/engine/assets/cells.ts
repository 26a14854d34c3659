/**
 * Where the cells of a layer lie. Isometric, staggered and hexagonal cells all sit on the black
 * squares of a chessboard whose squares are about half a tile wide. A cell's square is its spot.
 */
import type { Point } from '../base/geometry';

export const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'] as const;

/** How cells fit together, in Tiled's words. */
export interface CellLayout {
  tileWidth: number;
  tileHeight: number;
  /** `'orthogonal'` by default. */
  orientation?: (typeof ORIENTATIONS)[number];
  /** Of staggered and hexagonal cells: every other row (`'y'`, the default) or column is shifted, the odd ones by default. */
  staggerAxis?: 'x' | 'y';
  staggerIndex?: 'odd' | 'even';
  /** The length of a hexagon's two straight sides. */
  hexSide?: number;
  /** Added to a cell's place before it is rounded down. With odd sizes, Tiled rounds either way. */
  rounding?: Point;
}

export function isOrthogonal({ orientation = 'orthogonal' }: CellLayout): boolean {
  return orientation === 'orthogonal';
}

export function isStaggered({ orientation }: CellLayout): boolean {
  return orientation === 'staggered' || orientation === 'hexagonal';
}

/** 1 if this row or column is shifted, else 0. */
function shiftOf({ staggerIndex }: CellLayout, line: number): number {
  return (line & 1) ^ Number(staggerIndex === 'even');
}

/** In pixels, from one spot to the next. */
export function spotSize(layout: CellLayout): Point {
  const { tileWidth: width, tileHeight: height, hexSide = 0 } = layout;
  const size = { x: width / 2, y: height / 2 };
  if (!isStaggered(layout)) return size;
  const axis = layout.staggerAxis ?? 'y';
  return { ...size, [axis]: Math.trunc(size[axis] - hexSide / 2) + hexSide };
}

/** Square cells count as an isometric layer's, which have the same neighbours. */
export function spotOf(layout: CellLayout, { x, y }: Point): Point {
  if (!isStaggered(layout)) return { x: x - y, y: x + y };
  if (layout.staggerAxis === 'x') return { x, y: 2 * y + shiftOf(layout, x) };
  return { x: 2 * x + shiftOf(layout, y), y };
}

/** For a spot between cells, one of its numbers is not whole. */
export function cellOfSpot(layout: CellLayout, { x, y }: Point): Point {
  if (!isStaggered(layout)) return { x: (x + y) / 2, y: (y - x) / 2 };
  if (layout.staggerAxis === 'x') return { x, y: (y - shiftOf(layout, x)) / 2 };
  return { x: (x - shiftOf(layout, y)) / 2, y };
}

/** The top-left corner of the box around a cell, in the layer's own pixels. */
export function cornerOf(layout: CellLayout, cell: Point): Point {
  const { tileWidth, tileHeight, rounding } = layout;
  if (isOrthogonal(layout)) return { x: cell.x * tileWidth, y: cell.y * tileHeight };
  const spot = spotOf(layout, cell);
  const size = spotSize(layout);
  return {
    x: Math.floor(spot.x * size.x + (rounding?.x ?? 0)),
    y: Math.floor(spot.y * size.y + (rounding?.y ?? 0)),
  };
}
