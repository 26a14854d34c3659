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

/** One pixel of a solid's move, with all that follows from it. */
interface Shove {
  axis: Axis;
  way: number;
  /** Those that are not yet crushed. */
  bodies: readonly Solid[];
  /** Without the solid. */
  solids: Solids;
  moved: Set<Rect>;
  crushed: Set<Rect>;
}

function touches(box: Rect, other: Rect, axis: Axis, way: number): boolean {
  const gap = gapTo(box, other, axis, way);
  return box !== other && gap >= 0 && gap < 1;
}

/** Whether a box that moves this way would push what it meets. */
function pushes(box: Solid, axis: Axis, way: number): boolean {
  return !box.oneWay || (axis === 'y' && way < 0);
}

/** Takes riders along by as much as what they stand on has moved. Only a rise can crush them. */
function carry(riders: Solid[], dx: number, dy: number, shove: Shove): void {
  // The one in front goes first, so that it is not in the way of the next.
  for (const rider of riders.sort((a, b) => dx * (b.x - a.x))) {
    if (shove.moved.has(rider)) continue;
    if (dy < 0 && !advance(rider, { ...shove, axis: 'y', way: -1 })) continue;
    const stacked = ridersOf(rider, shove);
    const { x, y } = rider;
    const around = surround(rider, shove.solids);
    around.slide('x', dx);
    around.slide('y', Math.max(0, dy));
    shove.moved.add(rider);
    carry(stacked, rider.x - x, rider.y - y, shove);
  }
}

/** Only a body that is a solid too, such as a crate, can bear others. */
function ridersOf(body: Solid, { bodies, solids }: Shove): Solid[] {
  return solids.boxes?.includes(body)
    ? bodies.filter((other) => touches(body, other, 'y', -1))
    : [];
}

/** Pushes a body one pixel, and first the bodies in its way. If they jam, all of them are crushed. */
function advance(body: Solid, shove: Shove): boolean {
  const { axis, way, bodies, solids, moved, crushed } = shove;
  const { x, y, width, height } = body;
  moved.add(body);
  const goal = { x, y, width, height };
  const around = surround(goal, {
    ...solids,
    boxes: solids.boxes?.filter((box) => !bodies.includes(box)),
  });
  const isOpen = !(axis === 'x' && !solids.topDown ? around.walk(way) : around.slide(axis, way));

  const riders = axis === 'x' ? ridersOf(body, shove) : [];
  const isSolid = (box: Solid, toward: number): boolean =>
    pushes(box, axis, toward) && Boolean(solids.boxes?.includes(box));
  const isInWay = (other: Solid): boolean =>
    overlaps(goal, other) &&
    !overlaps(body, other) &&
    !riders.includes(other) &&
    (isSolid(body, way) || isSolid(other, -way));
  for (const other of isOpen ? bodies.filter(isInWay) : []) {
    if (!moved.has(other)) advance(other, shove);
  }
  if (!isOpen || bodies.some(isInWay)) {
    crushed.add(body);
    return false;
  }
  const carried = ridersOf(body, shove);
  body.x = goal.x;
  body.y = goal.y;
  carry(carried, goal.x - x, goal.y - y, shove);
  return true;
}

function shiftSolid(
  solid: Solid,
  axis: Axis,
  pixels: number,
  all: readonly Rect[],
  solids: Solids,
  crushed: Set<Rect>,
): void {
  const way = Math.sign(pixels);
  // Not those whose feet it only passes on its way.
  const standing = all.filter((body) => touches(solid, body, 'y', -1));
  for (let left = Math.abs(pixels); left > 0; left--) {
    const bodies = all.filter((body) => body !== solid && !crushed.has(body));
    const shove: Shove = { axis, way, bodies, solids, moved: new Set(), crushed };
    const pushed = bodies.filter(
      (body) => pushes(solid, axis, way) && touches(solid, body, axis, way),
    );
    const riders = bodies.filter(
      (body) => standing.includes(body) && !pushed.includes(body) && touches(solid, body, 'y', -1),
    );
    solid[axis] += way;
    for (const body of pushed) if (!shove.moved.has(body)) advance(body, shove);
    carry(riders, axis === 'x' ? way : 0, axis === 'y' ? way : 0, shove);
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
  beginMove('solid', solid, dx, dy);
  const left = { x: wholePixels(solid.restX, dx), y: wholePixels(solid.restY, dy) };
  solid.restX += dx - left.x;
  solid.restY += dy - left.y;

  const crushed = new Set<Rect>();
  const others = { ...solids, boxes: solids.boxes?.filter((box) => box !== solid) };
  // A slanting move is a staircase of single pixels, so that it passes no body.
  const stairs = Math.max(1, Math.min(Math.abs(left.x), Math.abs(left.y)));
  for (let count = stairs; count > 0; count--) {
    for (const axis of ['x', 'y'] as const) {
      const pixels = Math.trunc(left[axis] / count);
      left[axis] -= pixels;
      shiftSolid(solid, axis, pixels, bodies, others, crushed);
    }
  }
  return bodies.filter((body) => crushed.has(body));
}
