/** Turns a tile's shapes or its slope into rectangles of whole pixels, which bodies and rays meet; and into convex parts, for balls. */
import type { TileShape } from '../../assets/sprite';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, flipsOf, tileOf, type TileLayer } from '../../assets/tiles';
import { checkRange } from '../../base/checks';
import { clamp, type Point, type Rect } from '../../base/geometry';
import { rotate } from '../../shapes/angles';
import type { Convex } from '../../shapes/convex';
import { partsOfObject, partsOfPolygon } from '../../shapes/editor-shapes';

/** A floor that is this many pixels high at its cell's left and right edges. What lies beyond the cell is cut off. */
export interface Slope {
  left: number;
  right: number;
  /** It hangs from the top of the cell instead. */
  ceiling?: boolean;
  oneWay?: boolean;
}

export const TILE_KINDS = ['solid', 'oneWay', 'ladder', 'open'] as const;

/** With `undefined`, a tile is its shapes from Tiled, or else a full square. */
export type TileKind = (typeof TILE_KINDS)[number] | Slope | undefined;

type Part = Pick<Convex, 'points' | 'radius'>;
type Shaped = NonNullable<TileLayer['shapes']>[number];
type Covers = (x: number, y: number) => boolean;

/** A pixel is solid if its middle is in a shape. These make one that is just on the edge count, whichever way it faces. */
const NUDGES = [
  [1e-6, 0],
  [-1e-6, 0],
  [0, 1e-6],
  [0, -1e-6],
];
const MAX_KNOWN_SLOPES = 4096;
/** How far shapes may stick out of a smaller tile, in pixels. Every move looks that far around. */
const MAX_SPARE = 256;

// Worked out once each, for each of the ways to flip it. They depend on nothing else.
const knownShapes = new WeakMap<Shaped, Rect[][]>();
const knownSlopes = new Map<string, Rect[]>();
const knownReaches = new WeakMap<object, number>();

function hasArea({ shape, width, height }: TileShape): boolean {
  return shape !== 'polyline' && width > 0 && height > 0;
}

/** On whole pixels, so that a slope that was drawn a little off is still no steeper than 45 degrees. */
function cornersOf({ x, y, width, height, points, pivot, rotation }: TileShape): Point[] {
  const box = [0, 1, 3, 2].map((at) => ({ x: width * (at & 1), y: height * (at >> 1) }));
  return (points ?? box)
    .map((point) => rotate({ x: x + point.x, y: y + point.y }, rotation, pivot))
    .map((point) => ({ x: Math.round(point.x), y: Math.round(point.y) }));
}

function coverOf(shape: TileShape): Covers {
  if (shape.shape === 'ellipse') {
    return (x, y) => {
      const point = rotate({ x, y }, -shape.rotation, shape.pivot);
      const across = (2 * (point.x - shape.x)) / shape.width - 1;
      const down = (2 * (point.y - shape.y)) / shape.height - 1;
      return across * across + down * down <= 1;
    };
  }
  const corners = cornersOf(shape);
  return (x, y) => {
    let isInside = false;
    corners.forEach((a, at) => {
      const b = corners.at(at - 1)!;
      const crosses = a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
      if (crosses) isInside = !isInside;
    });
    return isInside;
  };
}

/**
 * The solid pixels of a picture once it is flipped, as runs along its rows, from its top-left corner.
 * Shapes may stick out by `spare`. Of a one-way shape, only the top pixel of each column is there.
 */
function trace(covers: Covers, size: Point, spare: number, flips: number, oneWay: boolean): Rect[] {
  const [width, height] = flips & FLIP_DIAGONAL ? [size.y, size.x] : [size.x, size.y];
  function isSolid(column: number, row: number): boolean {
    const x = flips & FLIP_X ? width - column - 0.5 : column + 0.5;
    const y = flips & FLIP_Y ? height - row - 0.5 : row + 0.5;
    return NUDGES.some(([a, b]) =>
      flips & FLIP_DIAGONAL ? covers(y + a, x + b) : covers(x + a, y + b),
    );
  }
  const rects: Rect[] = [];
  for (let y = -spare; y < height + spare; y++) {
    const isThere = (x: number): boolean => isSolid(x, y) && !(oneWay && isSolid(x, y - 1));
    for (let x = -spare; x < width + spare; x++) {
      const start = x;
      while (x < width + spare && isThere(x)) x++;
      if (x === start) continue;
      const above = rects.find(
        (one) => one.x === start && one.width === x - start && one.y + one.height === y,
      );
      if (above) above.height++;
      else rects.push({ x: start, y, width: x - start, height: 1 });
    }
  }
  return rects;
}

/** How far a tile's shapes stick out of its picture. */
function spareOf({ shapes, width, height }: Shaped): number {
  const corners = shapes.filter(hasArea).flatMap(cornersOf);
  return corners.reduce((far, { x, y }) => Math.max(far, -x, -y, x - width, y - height), 0);
}

function isInReach(tile: Shaped): boolean {
  return spareOf(tile) <= Math.max(MAX_SPARE, tile.width, tile.height);
}

/** From the bottom-left corner of the cell. Nothing if the tile has only lines and points. */
function rectsOfShapes(tile: Shaped, flips: number, oneWay: boolean): Rect[] | undefined {
  if (!tile.shapes.some(hasArea)) return;
  const known = knownShapes.get(tile) ?? [];
  knownShapes.set(tile, known);
  const index = 2 * flips + Number(oneWay);
  if (!known[index]) {
    if (!isInReach(tile)) {
      throw new Error(
        `A tile's collision shape sticks out of it by ${spareOf(tile)} pixels, and the most is ${MAX_SPARE}. Move the shape in Tiled's tile collision editor.`,
      );
    }
    const all = tile.shapes.filter(hasArea).map(coverOf);
    const covers: Covers = (x, y) => all.some((one) => one(x, y));
    const top = tile.y + (flips & FLIP_DIAGONAL ? tile.height - tile.width : 0);
    const rects = trace(covers, { x: tile.width, y: tile.height }, spareOf(tile), flips, oneWay);
    known[index] = rects.map((rect) => ({ ...rect, x: rect.x + tile.x, y: rect.y + top }));
  }
  return known[index];
}

/** From the bottom-left corner of the cell. */
function rectsOfSlope(slope: Slope, layer: TileLayer, flips: number): Rect[] {
  const { left, right, ceiling = false, oneWay = false } = slope;
  const { tileWidth: width, tileHeight: height } = layer;
  checkRange("kindOf's left", left);
  checkRange("kindOf's right", right);
  const key = `${left} ${right} ${ceiling} ${oneWay} ${width} ${height} ${flips}`;
  if (knownSlopes.size > MAX_KNOWN_SLOPES) knownSlopes.clear();
  if (!knownSlopes.has(key)) {
    const covers: Covers = (x, y) =>
      y === clamp(y, 0, height) && (ceiling ? y : height - y) < left + ((right - left) * x) / width;
    const rise = flips & FLIP_DIAGONAL ? width : height;
    const rects = trace(covers, { x: width, y: height }, 0, flips, oneWay);
    knownSlopes.set(
      key,
      rects.map((rect) => ({ ...rect, y: rect.y - rise })),
    );
  }
  return knownSlopes.get(key)!;
}

function shapedOf(kind: TileKind, layer: TileLayer, cell: number): Shaped | undefined {
  return kind === undefined || kind === 'oneWay' ? layer.shapes?.[tileOf(cell)] : undefined;
}

/** From the bottom-left corner of the cell. Nothing for a full square. */
export function rectsOfTile(kind: TileKind, layer: TileLayer, cell: number): Rect[] | undefined {
  if (typeof kind === 'object') return rectsOfSlope(kind, layer, flipsOf(cell));
  const shaped = shapedOf(kind, layer, cell);
  return shaped && rectsOfShapes(shaped, flipsOf(cell), kind === 'oneWay');
}

function partsOfSlope({ left, right, ceiling }: Slope, { width, height }: Rect): Part[] {
  // The cell's edges, and where the slope leaves its bottom or its top.
  const exits = [0, height].map((rise) => (rise - left) / (right - left));
  const points = [0, 1, ...exits.filter((share) => share > 0 && share < 1)].flatMap((share) => {
    const rise = left + (right - left) * share;
    const rises = rise < -1e-9 ? [] : [0, clamp(rise, 0, height)];
    return rises.map((one) => ({ x: share * width, y: ceiling ? one : height - one }));
  });
  return Math.max(left, right) > 0 ? [{ points, radius: 0 }] : [];
}

/** As `rectsOfTile`, but the true outline. */
export function partsOfTile(kind: TileKind, layer: TileLayer, cell: number): Part[] | undefined {
  // It checks them too.
  if (!rectsOfTile(kind, layer, cell)) return;
  const { tileWidth, tileHeight } = layer;
  const shaped = shapedOf(kind, layer, cell);
  const picture = shaped ?? { x: 0, y: -tileHeight, width: tileWidth, height: tileHeight };
  const parts =
    shaped?.shapes
      .filter(hasArea)
      .flatMap((one) =>
        one.shape === 'ellipse' ? partsOfObject(one) : partsOfPolygon(cornersOf(one)),
      ) ?? partsOfSlope(kind as Slope, picture);
  const isTurned = cell & FLIP_DIAGONAL;
  const [width, height] = isTurned
    ? [picture.height, picture.width]
    : [picture.width, picture.height];
  function flipped(point: Point): Point {
    const [x, y] = isTurned ? [point.y, point.x] : [point.x, point.y];
    return {
      x: picture.x + (cell & FLIP_X ? width - x : x),
      y: picture.y + picture.height - (cell & FLIP_Y ? y : height - y),
    };
  }
  return parts.map(({ points, radius }) => ({ points: points.map(flipped), radius }));
}

/** How many cells beyond its own any tile's shapes can reach. */
export function reachOf({ shapes, tileWidth, tileHeight }: TileLayer): number {
  if (!shapes) return 0;
  if (!knownReaches.has(shapes)) {
    const cell = Math.min(tileWidth, tileHeight);
    const overhang = (tile: Shaped): number =>
      Math.max(tile.width, tile.height) -
      cell +
      spareOf(tile) +
      Math.max(Math.abs(tile.x), Math.abs(tile.y + tile.height));
    const most = Object.values(shapes)
      .filter(isInReach)
      .reduce((far, tile) => Math.max(far, overhang(tile)), 0);
    knownReaches.set(shapes, Math.ceil(most / cell));
  }
  return knownReaches.get(shapes)!;
}
