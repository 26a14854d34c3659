/**
 * Finds the first solid thing on a straight line.
 *
 *     const canSee = !raycast(guard, hero, { tiles: walls });
 */
import { checkPoint } from '../../base/checks';
import { contains, distance, magnitude, type Point, type Rect } from '../../base/geometry';
import type { TileLayer } from '../../assets/tiles';
import { dot, HAIR as TOUCH, nearest, sweep, unitOf } from '../../shapes/convex';
import { boxAround, type Shape } from '../../shapes/shape';
import { obstaclesIn, type Obstacle } from './obstacles';
import { reachOf } from './tile-shapes';
import { checkSolids, layersOf, tilePiecesIn, type Solids } from './solids';

/** Where a ray stopped. */
export interface RayHit extends Point {
  /** From the ray's start. */
  distance: number;
  /** Points out of the face that was hit; (0, 0) if the ray started inside. */
  normal: Point;
  /** The same, but of a slope itself, and not of its pixels. */
  trueNormal: Point;
  /** The box or the shape that was hit, unless it was a tile. */
  box?: Rect;
  shape?: Shape;
}

/** `share` is how far along the ray, from 0 to 1. There is no face if the ray starts inside. */
interface Crossing {
  share: number;
  face: 'x' | 'y' | undefined;
  /** Where that face is. */
  edge?: number;
  box?: Rect;
  /** Whether it is of a tile's slope or shapes. */
  isShaped?: boolean;
  shape?: Shape;
  /** Of a shape, which has no face. */
  normal?: Point;
}

interface Ray {
  from: Point;
  way: Point;
  solids: Solids;
}

/** Far less than a pixel: how far from a corner to feel for what meets there. */
const HAIR = 1e-5;

/** The shares at which a ray enters and leaves a span of one axis. */
function passage(from: number, way: number, start: number, size: number): [number, number] {
  if (way === 0) {
    return from >= start && from < start + size ? [-Infinity, Infinity] : [Infinity, -Infinity];
  }
  const near = (start - from) / way;
  const far = (start + size - from) / way;
  return way > 0 ? [near, far] : [far, near];
}

function isSolidAt(solids: Solids, x: number, y: number): boolean {
  const pieces = tilePiecesIn(solids, { x, y, width: HAIR, height: HAIR });
  return [...pieces, ...(solids.boxes ?? [])].some((box) => !box.oneWay && contains(box, { x, y }));
}

/** At a corner on a ray: whether it is solid one hair further across, and one hair further down. */
function flanks({ from, way, solids }: Ray, share: number): { x: boolean; y: boolean } {
  const x = from.x + way.x * share;
  const y = from.y + way.y * share;
  const across = HAIR * Math.sign(way.x);
  const down = HAIR * Math.sign(way.y);
  return { x: isSolidAt(solids, x + across, y - down), y: isSolidAt(solids, x - across, y + down) };
}

/** Tiles and their shapes come here as boxes too, so the two always agree. */
function crossBox(ray: Ray, box: Rect, oneWay = false): Crossing | undefined {
  const { from, way } = ray;
  const [entersX, leavesX] = passage(from.x, way.x, box.x, box.width);
  const [entersY, leavesY] = passage(from.y, way.y, box.y, box.height);
  const enters = Math.max(entersX, entersY);
  const leaves = Math.min(leavesX, leavesY);
  if (enters > leaves || enters >= 1 || leaves <= 0) return;
  if (enters < 0) return oneWay ? undefined : { share: 0, face: undefined };

  let face: Crossing['face'] = entersX > entersY ? 'x' : 'y';
  if (enters === leaves) {
    // It only grazes a corner, and passes unless another solid closes the gap.
    const { x, y } = flanks(ray, enters);
    if (!x || !y) return;
    face = 'y';
  } else if (entersX === entersY && !oneWay) {
    // On the seam of a wall, the face is the wall's.
    const { x, y } = flanks(ray, enters);
    if (x && !y) face = 'x';
  }
  if (oneWay && !(face === 'y' && way.y > 0)) return;
  const edge = box[face] + (way[face] < 0 ? box[face === 'x' ? 'width' : 'height'] : 0);
  return { share: Math.abs(enters), face, edge };
}

function nearer(first: Crossing | undefined, other: Crossing | undefined): Crossing | undefined {
  return other && (!first || other.share < first.share) ? other : first;
}

/** Walks from cell to cell along the ray. */
function crossTiles(ray: Ray, tiles: TileLayer): Crossing | undefined {
  const { from, way } = ray;
  const { x, y, tileWidth: width, tileHeight: height } = tiles;
  const alone = { tiles, kindOf: ray.solids.kindOf };
  const { left, top, right, bottom } = tiles.extent;
  if (left >= right) return;
  // Only the part of the ray that is near the layer's tiles.
  const spare = 1 + reachOf(tiles);
  const spanX = passage(
    from.x,
    way.x,
    x + (left - spare) * width,
    (right - left + 2 * spare) * width,
  );
  const spanY = passage(
    from.y,
    way.y,
    y + (top - spare) * height,
    (bottom - top + 2 * spare) * height,
  );
  const end = Math.min(1, spanX[1], spanY[1]);
  let share = Math.max(0, spanX[0], spanY[0]);
  let column = Math.floor((from.x + way.x * share - x) / width);
  let row = Math.floor((from.y + way.y * share - y) / height);
  let first: Crossing | undefined;
  // A shape that reaches into this cell may be hit further on than one in the next.
  while (share < Math.min(end, first?.share ?? end)) {
    const cell = { x: x + column * width, y: y + row * height, width, height };
    const middle = { x: cell.x + width / 2, y: cell.y + height / 2, width: 0, height: 0 };
    for (const piece of tilePiecesIn(alone, middle)) {
      const crossing = crossBox(ray, piece, piece.oneWay);
      first = nearer(first, crossing && { ...crossing, isShaped: piece.isShaped });
    }
    const across = way.x ? (cell.x + (way.x > 0 ? width : 0) - from.x) / way.x : Infinity;
    const down = way.y ? (cell.y + (way.y > 0 ? height : 0) - from.y) / way.y : Infinity;
    share = Math.min(across, down);
    if (across < down) column += Math.sign(way.x);
    else row += Math.sign(way.y);
  }
  return first;
}

function crossObstacle({ from, way }: Ray, { part, struck }: Obstacle): Crossing | undefined {
  const { shape } = struck;
  if (nearest(part, from).distance < -TOUCH) return { share: 0, face: undefined, shape };
  const length = magnitude(way.x, way.y);
  const entry = length > 0 ? sweep(part, from, unitOf(way)) : undefined;
  return entry && { share: entry.distance / length, face: undefined, shape, normal: entry.normal };
}

/** Of the tiles around a hit on their pixels: the surface that the ray meets, or else the nearest, if that faces it. */
function trueNormalAt(ray: Ray, hit: Point): Point | undefined {
  const { tiles, kindOf } = ray.solids;
  const near = obstaclesIn({ tiles, kindOf }, boxAround([{ points: [hit], radius: 2 }]))
    .map((obstacle) => ({ obstacle, ...nearest(obstacle.part, hit) }))
    .sort((a, b) => a.distance - b.distance);
  const met = near
    .filter(({ distance }) => distance < 1)
    .map(({ obstacle }) => crossObstacle(ray, obstacle))
    .reduce(nearer, undefined);
  const normal = met?.normal ?? near[0].normal;
  return dot(normal, ray.way) < 0 ? normal : undefined;
}

/** The first hit between two points, or undefined if the way is clear. */
export function raycast(from: Point, to: Point, solids: Solids): RayHit | undefined {
  checkPoint('from', from);
  checkPoint('to', to);
  checkSolids(solids);
  const way = { x: to.x - from.x, y: to.y - from.y };
  const ray = { from, way, solids };
  let first: Crossing | undefined;
  for (const layer of layersOf(solids)) first = nearer(first, crossTiles(ray, layer));
  for (const box of solids.boxes ?? []) {
    const crossing = crossBox(ray, box, box.oneWay);
    first = nearer(first, crossing && { ...crossing, box });
  }
  const area = boxAround([{ points: [from, to], radius: 0 }]);
  for (const obstacle of obstaclesIn({ shapes: solids.shapes }, area)) {
    const crossing = crossObstacle(ray, obstacle);
    if (crossing && crossing.share < 1) first = nearer(first, crossing);
  }
  if (!first) return;
  const { share, face, box, shape, isShaped } = first;
  const hit = { x: from.x + way.x * share, y: from.y + way.y * share };
  // Exactly, or a ray that goes on from here might start inside.
  if (face) hit[face] = first.edge!;
  const normal = first.normal ?? {
    x: face === 'x' ? -Math.sign(way.x) : 0,
    y: face === 'y' ? -Math.sign(way.y) : 0,
  };
  const trueNormal = (isShaped && face && trueNormalAt(ray, hit)) || { ...normal };
  return { ...hit, distance: share * distance(from, to), normal, trueNormal, box, shape };
}
