/**
 * Moves boxes by whole pixels against tiles and other boxes, keeping the fractions for later.
 *
 *     const contact = move(hero, hero.vx, hero.vy, { tiles: walls });
 *     if (contact.y) hero.vy = 0;
 *     const onGround = contact.y > 0;
 */
import { cellAt, checkLayer, tileOf, type TileLayer } from '../../assets/tiles';
import {
  check,
  checkBox,
  checkFunction,
  checkList,
  checkOneOf,
  checkRange,
} from '../../base/checks';
import type { Point, Rect } from '../../base/geometry';

/** A box that moves. `move` adds the remainders, and keeps `x` and `y` whole. */
export interface Body extends Rect {
  restX?: number;
  restY?: number;
}

const TILE_KINDS = ['solid', 'oneWay', 'open'] as const;

type TileKind = (typeof TILE_KINDS)[number];

/** What is in the way. A one-way platform stops only what comes down on it from above. */
export interface Solids {
  tiles?: TileLayer;
  /** What each tile other than 0 is; all are solid by default. */
  kindOf?(tile: number): TileKind;
  /** A body is never in its own way. */
  boxes?: readonly (Rect & { oneWay?: boolean })[];
}

/** The side on which a body was stopped along each axis: -1, 1, or 0 for neither. */
export type Contact = Readonly<Point>;

/** All nine, so that moving allocates nothing. */
const CONTACTS: Contact[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
/** A diagonal move is a staircase with steps this small, so it cannot go round a corner. */
const STAIR = 4;
/** In pixels a call. A move is walked, so a longer one would stall the frame. */
const MAX_MOVE = 1e6;
const NO_BOXES: readonly never[] = [];

export function checkSolids(solids: Solids): void {
  const isObject = Object(solids) === solids && !Array.isArray(solids);
  const isSolids =
    isObject && ('tiles' in solids || 'boxes' in solids || Object.keys(solids).length === 0);
  check(isSolids, 'solids', 'an object such as { tiles } or { boxes }', solids);
  if (solids.tiles !== undefined) checkLayer('solids.tiles', solids.tiles);
  if (solids.kindOf !== undefined) checkFunction('solids.kindOf', solids.kindOf);
  if (solids.boxes === undefined) return;
  checkList('solids.boxes', solids.boxes);
  for (const box of solids.boxes) checkBox('solids.boxes[]', box);
}

export function kindAt(solids: Solids, column: number, row: number): TileKind {
  const tile = tileOf(cellAt(solids.tiles!, column, row));
  if (tile === 0) return 'open';
  const kind = solids.kindOf?.(tile) ?? 'solid';
  checkOneOf('kind of tile', kind, TILE_KINDS);
  return kind;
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
  const first = Math.max(vertical ? extent.left : extent.top, Math.floor(side / breadth));
  const end = Math.ceil((side + (vertical ? body.width : body.height)) / breadth);
  const last = Math.min(vertical ? extent.right : extent.bottom, end) - 1;
  const start = vertical ? body.y - y : body.x - x;
  const length = vertical ? body.height : body.width;
  const edge = way < 0 ? start : start + length;
  const low = vertical ? extent.top : extent.left;
  const high = (vertical ? extent.bottom : extent.right) - 1;

  let line =
    way > 0 ? Math.max(low, Math.ceil(edge / size)) : Math.min(high, Math.floor(edge / size) - 1);
  for (; line >= low && line <= high; line += way) {
    const room = way > 0 ? line * size - edge : edge - (line + 1) * size;
    if (room >= reach) break;
    for (let cell = first; cell <= last; cell++) {
      const kind = vertical ? kindAt(solids, cell, line) : kindAt(solids, line, cell);
      if (kind === 'solid' || (kind === 'oneWay' && vertical && way > 0)) return room;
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
    const ahead = vertical ? below : right;
    const behind = vertical ? above : left;
    const gap = way > 0 ? ahead : behind;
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

function contactOf(x: number, y: number): Contact {
  return CONTACTS[4 + 3 * y + x];
}

/** One pixel along both axes at once, with neither going first. */
function stepDiagonally(body: Rect, wayX: number, wayY: number, solids: Solids): Contact {
  const stopsX = room(body, false, wayX, 1, solids) === 0;
  const stopsY = room(body, true, wayY, 1, solids) === 0;
  if (!stopsX) body.x += wayX;
  if (!stopsX && !stopsY && room(body, true, wayY, 1, solids) === 0) {
    // Corner meets corner, and neither way round is the nearer.
    body.x -= wayX;
    return contactOf(wayX, wayY);
  }
  if (!stopsY) body.y += wayY;
  return contactOf(stopsX ? wayX : 0, stopsY ? wayY : 0);
}

/** Moves by whole pixels. `lean` is above 0 if the move is mostly across, and 0 on a diagonal. */
function walk(body: Rect, leftX: number, leftY: number, lean: number, solids: Solids): Contact {
  const shorter = Math.min(Math.abs(leftX), Math.abs(leftY));
  let contact = contactOf(0, 0);
  const stairs = lean === 0 ? shorter : Math.max(1, Math.ceil(shorter / STAIR));
  for (let left = stairs; left > 0 && !(contact.x && contact.y); left--) {
    const stepX = Math.trunc(leftX / left);
    const stepY = Math.trunc(leftY / left);
    leftX -= stepX;
    leftY -= stepY;
    if (lean === 0) contact = stepDiagonally(body, stepX, stepY, solids);
    else if (lean > 0) {
      const x = slide(body, false, stepX, solids);
      contact = contactOf(x, slide(body, true, stepY, solids));
    } else {
      const y = slide(body, true, stepY, solids);
      contact = contactOf(slide(body, false, stepX, solids), y);
    }
  }
  return contact;
}

/** Moves a body by (dx, dy) or until something stops it. It slides along walls, alike in every direction. */
export function move(body: Body, dx: number, dy: number, solids: Solids): Contact {
  checkBox('body', body);
  checkRange('dx', dx, -MAX_MOVE, MAX_MOVE);
  checkRange('dy', dy, -MAX_MOVE, MAX_MOVE);
  checkSolids(solids);
  let { restX = 0, restY = 0 } = body;
  checkRange('body.restX', restX, -1, 1);
  checkRange('body.restY', restY, -1, 1);
  const wayX = Math.sign(dx);
  const wayY = Math.sign(dy);
  const lean = Math.abs(dx) - Math.abs(dy);
  if (lean === 0 && dx !== 0) {
    // Both axes step on the same ticks, or the path would be a judder of Ls. A wall clears the
    // remainder of its own axis, so the one that is further along leads.
    const along = Math.max(restX * wayX, restY * wayY);
    restX = along * wayX;
    restY = along * wayY;
  }
  const pixelsX = Math.trunc(restX + dx + wayX * 1e-9);
  const pixelsY = Math.trunc(restY + dy + wayY * 1e-9);
  body.x = Math.round(body.x);
  body.y = Math.round(body.y);
  let { x, y } = walk(body, pixelsX, pixelsY, lean, solids);

  // Leaning on something counts too, so a body on the ground is on it on every tick.
  if (!x && dx && room(body, false, wayX, 1, solids) === 0) x = wayX;
  if (!y && dy && room(body, true, wayY, 1, solids) === 0) y = wayY;
  body.restX = x ? 0 : restX + dx - pixelsX;
  body.restY = y ? 0 : restY + dy - pixelsY;
  return contactOf(x, y);
}
