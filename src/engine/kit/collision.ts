/**
 * Moves boxes by whole pixels against tiles and other boxes, keeping the fractions for later.
 *
 *     const contact = move(hero, hero.vx, hero.vy, { tiles: walls });
 *     if (contact.y) hero.vy = 0;
 *     const onGround = contact.y > 0;
 */
import { tileAt, type TileLayer } from '../core/tiles';
import type { Point, Rect } from '../base/geometry';

/** A box that moves. `move` adds the remainders, and keeps `x` and `y` whole. */
export interface Body extends Rect {
  restX?: number;
  restY?: number;
}

/** What is in the way. A one-way platform stops only what comes down on it from above. */
export interface Solids {
  tiles?: TileLayer;
  /** What each tile other than 0 is; all are solid by default. */
  kindOf?(tile: number): 'solid' | 'oneWay' | 'open';
  /** A body is never in its own way. */
  boxes?: readonly (Rect & { oneWay?: boolean })[];
}

/** The side on which a body was stopped along each axis: -1, 1, or 0 for neither. */
export type Contact = Readonly<Point>;

/** All nine, so that moving allocates nothing. */
const CONTACTS: Contact[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
/** A diagonal move is a staircase with steps this small, so it cannot go round a corner. */
const STAIR = 4;
const NO_BOXES: readonly never[] = [];

/** Whether a cell stops something that is, or is not, on its way down. */
export function blocks(solids: Solids, column: number, row: number, falling: boolean): boolean {
  const tile = tileAt(solids.tiles!, column, row);
  const kind = tile === 0 ? 'open' : (solids.kindOf?.(tile) ?? 'solid');
  return kind === 'solid' || (falling && kind === 'oneWay');
}

/** How far the body can go along one axis before a tile, up to `reach`. */
function roomInTiles(
  body: Rect,
  vertical: boolean,
  way: number,
  reach: number,
  solids: Solids,
): number {
  const { x, y, tileWidth, tileHeight, extent } = solids.tiles!;
  const size = vertical ? tileHeight : tileWidth;
  const breadth = vertical ? tileWidth : tileHeight;
  const side = vertical ? body.x - x : body.y - y;
  const first = Math.floor(side / breadth);
  const last = Math.ceil((side + (vertical ? body.width : body.height)) / breadth) - 1;
  const edge =
    (vertical ? body.y - y : body.x - x) + (way < 0 ? 0 : vertical ? body.height : body.width);
  const low = vertical ? extent.top : extent.left;
  const high = (vertical ? extent.bottom : extent.right) - 1;

  let line =
    way > 0 ? Math.max(low, Math.ceil(edge / size)) : Math.min(high, Math.floor(edge / size) - 1);
  for (; line >= low && line <= high; line += way) {
    const room = way > 0 ? line * size - edge : edge - (line + 1) * size;
    if (room >= reach) break;
    for (let cell = first; cell <= last; cell++) {
      if (blocks(solids, vertical ? cell : line, vertical ? line : cell, vertical && way > 0))
        return room;
    }
  }
  return reach;
}

/** Whole pixels, up to `reach`. What the body already overlaps is ignored, so it can get out. */
function room(body: Rect, vertical: boolean, way: number, reach: number, solids: Solids): number {
  if (solids.tiles) reach = roomInTiles(body, vertical, way, reach, solids);
  for (const box of solids.boxes ?? NO_BOXES) {
    if (box === body || (box.oneWay && !(vertical && way > 0))) continue;
    const right = box.x - body.x - body.width;
    const left = body.x - box.x - box.width;
    const below = box.y - body.y - body.height;
    const above = body.y - box.y - box.height;
    const inLine = vertical ? right < 0 && left < 0 : below < 0 && above < 0;
    const gap = vertical ? (way > 0 ? below : above) : way > 0 ? right : left;
    if (inLine && gap >= 0) reach = Math.min(reach, gap);
  }
  return Math.floor(reach);
}

/** Returns the side on which it was stopped, or 0. */
function slide(body: Rect, vertical: boolean, pixels: number, solids: Solids): number {
  const way = Math.sign(pixels);
  const free = way && room(body, vertical, way, Math.abs(pixels), solids);
  if (vertical) body.y += way * free;
  else body.x += way * free;
  return free < Math.abs(pixels) ? way : 0;
}

/** Moves a body by (dx, dy) or until something stops it, at any speed. It slides along walls. */
export function move(body: Body, dx: number, dy: number, solids: Solids): Contact {
  if (!Number.isFinite(dx + dy)) throw new Error(`A body cannot move by (${dx}, ${dy}).`);
  body.x = Math.round(body.x);
  body.y = Math.round(body.y);
  const restX = body.restX ?? 0;
  // On an exact diagonal both axes step on the same ticks, or the path would be a judder of Ls.
  const restY = dx !== 0 && Math.abs(dx) === Math.abs(dy) ? restX * (dy / dx) : (body.restY ?? 0);
  let leftX = Math.trunc(restX + dx + Math.sign(dx) * 1e-9);
  let leftY = Math.trunc(restY + dy + Math.sign(dy) * 1e-9);
  body.restX = restX + dx - leftX;
  body.restY = restY + dy - leftY;

  let x = 0;
  let y = 0;
  const stairs = Math.max(1, Math.ceil(Math.min(Math.abs(leftX), Math.abs(leftY)) / STAIR));
  for (let left = stairs; left > 0; left--) {
    const stepX = Math.trunc(leftX / left);
    const stepY = Math.trunc(leftY / left);
    leftX -= stepX;
    leftY -= stepY;
    x = slide(body, false, stepX, solids);
    y = slide(body, true, stepY, solids);
    if (x && y) break;
  }
  // Leaning on something counts too, so a body on the ground is on it on every tick.
  if (!x && dx && room(body, false, Math.sign(dx), 1, solids) === 0) x = Math.sign(dx);
  if (!y && dy && room(body, true, Math.sign(dy), 1, solids) === 0) y = Math.sign(dy);
  if (x) body.restX = 0;
  if (y) body.restY = 0;
  return CONTACTS[4 + 3 * y + x];
}
