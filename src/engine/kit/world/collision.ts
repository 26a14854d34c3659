/**
 * Moves boxes by whole pixels against tiles and other boxes, keeping the fractions for later.
 *
 *     const contact = move(hero, hero.vx, hero.vy, { tiles: walls });
 *     if (contact.y) hero.vy = 0;
 *     const onGround = contact.y > 0;
 */
import { checkBox, checkRange, MAX_PIXELS } from '../../base/checks';
import type { Point, Rect } from '../../base/geometry';
import { checkSolids, type Solids } from './solids';
import { surround, type Surroundings } from './surroundings';

/** A box that moves. `move` adds the remainders, and keeps `x` and `y` whole. */
export interface Body extends Rect {
  restX?: number;
  restY?: number;
}

/** The side on which a body was stopped along each axis: -1, 1, or 0 for neither. */
export type Contact = Readonly<Point>;

/** All nine, so that moving allocates nothing. */
const CONTACTS: Contact[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
/** A diagonal move is a staircase with steps this small, so it cannot go round a corner. */
const STAIR = 4;
/** In pixels a call. A move is walked, so a longer one would stall the frame. */
const MAX_MOVE = 1e6;

function contactOf(x: number, y: number): Contact {
  return CONTACTS[4 + 3 * y + x];
}

/** Whether a move surely needs no checking or rounding, as nearly all do. This is a third of the cost of checking. */
function isSound(body: Body, dx: number, dy: number): boolean {
  if (!body) return false;
  const { x, y, width, height, restX, restY } = body;
  if (
    typeof dx !== 'number' ||
    typeof dy !== 'number' ||
    typeof restX !== 'number' ||
    typeof restY !== 'number'
  ) {
    return false;
  }
  if (typeof width !== 'number' || typeof height !== 'number' || (x | 0) !== x || (y | 0) !== y) {
    return false;
  }
  const isSmall =
    Math.abs(x) + Math.abs(y) + width + height <= MAX_PIXELS &&
    Math.abs(dx) + Math.abs(dy) <= MAX_MOVE;
  return isSmall && width >= 0 && height >= 0 && Math.abs(restX) <= 1 && Math.abs(restY) <= 1;
}

/** Checks a move, and readies the body for it: on whole pixels, and with both remainders. */
export function beginMove(
  name: string,
  body: Body,
  dx: number,
  dy: number,
): asserts body is Required<Body> {
  if (!isSound(body, dx, dy)) {
    checkBox(name, body);
    checkRange('dx', dx, -MAX_MOVE, MAX_MOVE);
    checkRange('dy', dy, -MAX_MOVE, MAX_MOVE);
    checkRange('body.restX', body.restX ?? 0, -1, 1);
    checkRange('body.restY', body.restY ?? 0, -1, 1);
    body.x = Math.round(body.x);
    body.y = Math.round(body.y);
    body.restX ??= 0;
    body.restY ??= 0;
  }
  if (dx === 0 || Math.abs(dx) !== Math.abs(dy)) return;
  // Both axes step on the same ticks, or the path would be a judder of Ls. A wall clears the
  // remainder of its own axis, so the one that is further along leads.
  const along = Math.max(body.restX! * Math.sign(dx), body.restY! * Math.sign(dy));
  body.restX = along * Math.sign(dx);
  body.restY = along * Math.sign(dy);
}

/** Ten moves of 0.1 make a pixel, though their sum is a hair short. */
export function wholePixels(rest: number, speed: number): number {
  return (rest + speed + Math.sign(speed) * 1e-9) | 0;
}

/** One pixel along both axes at once, with neither going first. */
function stepDiagonally(body: Rect, around: Surroundings, wayX: number, wayY: number): Contact {
  const stopsX = around.touches('x', wayX);
  const stopsY = around.touches('y', wayY);
  if (!stopsX) body.x += wayX;
  if (!stopsX && !stopsY && around.touches('y', wayY)) {
    // Corner meets corner, and neither way round is the nearer.
    body.x -= wayX;
    return contactOf(wayX, wayY);
  }
  if (!stopsY) body.y += wayY;
  return contactOf(stopsX ? wayX : 0, stopsY ? wayY : 0);
}

/** Moves by whole pixels. `lean` is above 0 if the move is mostly across, and 0 on a diagonal. */
function travel(
  body: Rect,
  around: Surroundings,
  leftX: number,
  leftY: number,
  lean: number,
  walks: boolean,
): Contact {
  const shorter = Math.min(Math.abs(leftX), Math.abs(leftY));
  let contact = contactOf(0, 0);
  const fewest = shorter <= STAIR ? 1 : Math.ceil(shorter / STAIR);
  const stairs = lean === 0 ? shorter : fewest;
  for (let left = stairs; left > 0 && !(contact.x && contact.y); left--) {
    const stepX = (leftX / left) | 0;
    const stepY = (leftY / left) | 0;
    leftX -= stepX;
    leftY -= stepY;
    if (lean === 0) around.survey(stepX, stepY);
    if (lean === 0 && !(walks && around.hasShapes)) {
      contact = stepDiagonally(body, around, stepX, stepY);
      continue;
    }
    const first = lean < 0 ? around.slide('y', stepY) : 0;
    const x = walks ? around.walk(stepX) : around.slide('x', stepX);
    contact = contactOf(x, lean < 0 ? first : around.slide('y', stepY));
  }
  return contact;
}

/** Moves a body by (dx, dy) or until something stops it. It slides along walls, and if `dy` is above 0, follows slopes. */
export function move(body: Body, dx: number, dy: number, solids: Solids): Contact {
  checkSolids(solids);
  beginMove('body', body, dx, dy);
  const pixelsX = wholePixels(body.restX, dx);
  const pixelsY = wholePixels(body.restY, dy);
  const wayX = Math.sign(dx) | 0;
  const wayY = Math.sign(dy) | 0;
  const around = surround(body, solids, pixelsX + wayX, pixelsY + wayY);
  const seesAll = around.covers(pixelsX + wayX, pixelsY + wayY);
  let x = 0;
  let y = 0;
  if (seesAll && around.isEmpty) {
    body.x += pixelsX;
    body.y += pixelsY;
  } else {
    const walks = dy > 0 && (around.hasShapes || !seesAll) && !solids.topDown;
    if (walks && around.hasShapes) around.riseOutOfSlope();
    ({ x, y } = travel(body, around, pixelsX, pixelsY, Math.abs(dx) - Math.abs(dy), walks));
    // Leaning on something counts too, so a body on the ground is on it on every tick.
    if (!x && dx && (walks ? around.isStuck(wayX) : around.touches('x', wayX))) x = wayX;
    if (!y && dy && around.touches('y', wayY)) y = wayY;
  }
  body.restX = x ? 0 : body.restX + dx - pixelsX;
  body.restY = y ? 0 : body.restY + dy - pixelsY;
  return contactOf(x, y);
}
