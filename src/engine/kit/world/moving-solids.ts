/**
 * Lifts, doors and crushers: boxes that nothing stops, and that move the bodies in their way.
 *
 *     for (const body of moveSolid(lift, 0, -0.5, [hero], solids)) body.hearts = 0;
 */
import { checkBox, checkList, checkRange } from '../../base/checks';
import { overlaps, type Rect } from '../../base/geometry';
import { beginMove, wholePixels, type Body } from './collision';
import { checkSolids, type Solids } from './solids';
import { gapTo, surround, type Axis } from './surroundings';

/** In pixels a call. It goes one at a time. */
const MAX_MOVE = 10_000;

type Solid = Body & { oneWay?: boolean };

/** What lasts for one call of `moveSolid`. */
interface Move {
  solid: Solid;
  bodies: readonly Solid[];
  solids: Solids;
  /** The boxes that have ever moved. A body that stands on several goes with the first. */
  bearers: readonly Rect[];
  /** How many pixels the solid goes down in all; below 0 if it rises. */
  drop: number;
  crushed: Set<Rect>;
}

/** One pixel of it. Its `bodies` are those that are not yet crushed. */
interface Shove extends Move {
  /** What stops them all: the solid too, but none of themselves. */
  walls: Solids;
  /** Those that have had their turn along each axis. */
  done: Record<Axis, Set<Rect>>;
  /** Each rider, and how far what it stands on has gone. */
  rides: { rider: Solid; dx: number; dy: number }[];
}

function touches(box: Rect, other: Rect, axis: Axis, way: number): boolean {
  const gap = gapTo(box, other, axis, way);
  return box !== other && gap >= 0 && gap < 1;
}

/** Whether a box that moves this way would push what it meets. */
function pushes(box: Solid, axis: Axis, way: number): boolean {
  return !box.oneWay || (axis === 'y' && way < 0);
}

/** Whether a body that stands on `bearer` goes sideways with it, and not with another under its feet. */
function goesWith(body: Rect, bearer: Rect, { bearers, drop }: Move): boolean {
  // A rise lifts it off the others. Those that sink too may have had their turn already.
  if (drop < 0) return true;
  const isUnder = (box: Rect): boolean => {
    const gap = gapTo(body, box, 'y', 1);
    return box !== body && gap >= 0 && gap < drop + 1;
  };
  return (bearers.find(isUnder) ?? bearer) === bearer;
}

/**
 * Moves a body one pixel, and first the bodies in its way. One that is pushed follows slopes, and
 * is crushed if it jams. One that is carried just stays behind.
 */
function advance(body: Solid, axis: Axis, way: number, how: 'push' | 'carry', shove: Shove): void {
  const { bodies, solids, walls, done, rides, crushed } = shove;
  if (done[axis].has(body)) return;
  done[axis].add(body);
  const { x, y, width, height } = body;
  const goal = { x, y, width, height };
  const around = surround(goal, walls);
  const walks = how === 'push' && axis === 'x' && !solids.topDown;
  const isOpen = !(walks ? around.walk(way) : around.slide(axis, way));

  // Only a body that is a solid too, such as a crate, can bear or push others.
  const isSolid = (box: Solid): boolean => Boolean(solids.boxes?.includes(box));
  const riders = isSolid(body) ? bodies.filter((other) => touches(body, other, 'y', -1)) : [];
  const isInWay = (other: Solid): boolean =>
    overlaps(goal, other) &&
    !overlaps(body, other) &&
    other !== body &&
    !(axis === 'x' && riders.includes(other)) &&
    ((isSolid(body) && pushes(body, axis, way)) || (isSolid(other) && pushes(other, axis, -way)));
  for (const other of isOpen ? bodies.filter(isInWay) : []) advance(other, axis, way, how, shove);
  if (!isOpen || bodies.some(isInWay)) {
    if (how === 'push') crushed.add(body);
    return;
  }
  for (const rider of riders) {
    rides.push({ rider, dx: goesWith(rider, body, shove) ? goal.x - x : 0, dy: goal.y - y });
  }
  if (goal.y !== y) done.y.add(body);
  body.x = goal.x;
  body.y = goal.y;
}

/** Takes each rider along, which adds its own riders to the list. Only a rise can crush them. */
function carry(shove: Shove): void {
  for (const { rider, dx, dy } of shove.rides) {
    if (dy < 0) advance(rider, 'y', dy, 'push', shove);
    if (shove.crushed.has(rider)) continue;
    if (dx !== 0) advance(rider, 'x', dx, 'carry', shove);
    if (dy > 0) advance(rider, 'y', dy, 'carry', shove);
  }
}

function shiftSolid(axis: Axis, pixels: number, move: Move): void {
  const { solid, solids, crushed } = move;
  const way = Math.sign(pixels);
  const [dx, dy] = axis === 'x' ? [way, 0] : [0, way];
  const isOnTop = (body: Rect): boolean => touches(solid, body, 'y', -1);
  // Not those whose feet it only passes on its way.
  const standing = move.bodies.filter(
    (body) => isOnTop(body) && (axis === 'y' || goesWith(body, solid, move)),
  );
  for (let left = Math.abs(pixels); left > 0; left--) {
    const bodies = move.bodies.filter((body) => body !== solid && !crushed.has(body));
    const boxes = (solids.boxes ?? []).filter((box) => !bodies.includes(box));
    const shove: Shove = {
      ...move,
      bodies,
      walls: { ...solids, boxes: [...boxes, solid] },
      done: { x: new Set(), y: new Set() },
      rides: standing.filter(isOnTop).map((rider) => ({ rider, dx, dy })),
    };
    const pushed = bodies.filter(
      (body) => pushes(solid, axis, way) && touches(solid, body, axis, way),
    );
    solid[axis] += way;
    // Pushes come first, so a body that is both pushed and carried cannot just stay behind.
    for (const body of pushed) advance(body, axis, way, 'push', shove);
    carry(shove);
  }
}

/**
 * Moves a box by whole pixels, keeping the fractions. It carries the bodies that stand on it, and
 * pushes those that it meets. Returns the crushed: those that `solids` stop in its way.
 */
export function moveSolid<B extends Rect>(
  solid: Solid,
  dx: number,
  dy: number,
  bodies: readonly B[],
  solids: Solids,
): B[] {
  checkList('bodies', bodies);
  for (const body of bodies) checkBox('bodies[]', body);
  checkSolids(solids);
  checkRange('dx', dx, -MAX_MOVE, MAX_MOVE);
  checkRange('dy', dy, -MAX_MOVE, MAX_MOVE);
  const bearers = (solids.boxes ?? []).filter((box) => 'restX' in box);
  beginMove('solid', solid, dx, dy);
  const left = { x: wholePixels(solid.restX, dx), y: wholePixels(solid.restY, dy) };
  solid.restX += dx - left.x;
  solid.restY += dy - left.y;

  const move: Move = { solid, bodies, solids, bearers, drop: left.y, crushed: new Set() };
  // A slanting move is a staircase of single pixels, so that it passes no body.
  const stairs = Math.max(1, Math.min(Math.abs(left.x), Math.abs(left.y)));
  for (let count = stairs; count > 0; count--) {
    for (const axis of ['x', 'y'] as const) {
      const pixels = Math.trunc(left[axis] / count);
      left[axis] -= pixels;
      shiftSolid(axis, pixels, move);
    }
  }
  return bodies.filter((body) => move.crushed.has(body));
}
