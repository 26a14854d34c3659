/**
 * Finds the first solid thing on a straight line.
 *
 *     const canSee = !raycast(guard, hero, { tiles: walls });
 */
import { distance, type Point, type Rect } from '../base/geometry';
import { blocks, type Solids } from './collision';

/** Where a ray stopped. */
export interface RayHit extends Point {
  /** From the ray's start. */
  distance: number;
  /** Points out of the face that was hit; (0, 0) if the ray started inside. */
  normal: Point;
  /** The box that was hit, unless it was a tile. */
  box?: Rect;
}

/** `share` is how far along the ray, from 0 to 1. */
interface Crossing {
  share: number;
  face: 'x' | 'y' | undefined;
  box?: Rect;
}

function crossBox(from: Point, way: Point, box: Rect): Crossing | undefined {
  const crossing: Crossing = { share: 0, face: undefined, box };
  let leaves = 1;
  for (const [axis, side] of [
    ['x', 'width'],
    ['y', 'height'],
  ] as const) {
    const near = box[axis] - from[axis];
    const far = near + box[side];
    if (way[axis] === 0) {
      if (near > 0 || far <= 0) return;
      continue;
    }
    const enters = (way[axis] > 0 ? near : far) / way[axis];
    if (enters >= crossing.share) Object.assign(crossing, { share: enters, face: axis });
    leaves = Math.min(leaves, (way[axis] > 0 ? far : near) / way[axis]);
  }
  return crossing.share < leaves ? crossing : undefined;
}

/** Walks from cell to cell along the ray. */
function crossTiles(from: Point, dx: number, dy: number, solids: Solids): Crossing | undefined {
  const { x, y, tileWidth, tileHeight, extent } = solids.tiles!;
  let column = Math.floor((from.x - x) / tileWidth);
  let row = Math.floor((from.y - y) / tileHeight);
  let share = 0;
  let face: Crossing['face'];
  while (share < 1) {
    if (blocks(solids, column, row, face === 'y' && dy > 0)) return { share, face };
    if (dx > 0 ? column >= extent.right : dx < 0 && column < extent.left) return;
    if (dy > 0 ? row >= extent.bottom : dy < 0 && row < extent.top) return;
    const across = dx ? (x + (column + (dx > 0 ? 1 : 0)) * tileWidth - from.x) / dx : Infinity;
    const down = dy ? (y + (row + (dy > 0 ? 1 : 0)) * tileHeight - from.y) / dy : Infinity;
    face = across < down ? 'x' : 'y';
    share = Math.min(across, down);
    if (face === 'x') column += Math.sign(dx);
    else row += Math.sign(dy);
  }
}

/** The first hit between two points, or undefined if the way is clear. */
export function raycast(from: Point, to: Point, solids: Solids): RayHit | undefined {
  const way = { x: to.x - from.x, y: to.y - from.y };
  let first = solids.tiles && crossTiles(from, way.x, way.y, solids);
  for (const box of solids.boxes ?? []) {
    const crossing = crossBox(from, way, box);
    if (!crossing || (box.oneWay && !(crossing.face === 'y' && way.y > 0))) continue;
    if (!first || crossing.share < first.share) first = crossing;
  }
  if (!first) return;
  const { share, face, box } = first;
  return {
    x: from.x + way.x * share,
    y: from.y + way.y * share,
    distance: share * distance(from, to),
    normal: { x: face === 'x' ? -Math.sign(way.x) : 0, y: face === 'y' ? -Math.sign(way.y) : 0 },
    box,
  };
}
