/**
 * Lifts, doors and crushers: boxes that nothing stops, and that move the bodies in their way.
 *
 *     for (const body of moveSolid(lift, 0, -0.5, [hero], solids)) body.hearts = 0;
 */
import { checkBox, checkList } from '../../base/checks';
import type { Rect } from '../../base/geometry';
import { beginMove, wholePixels, type Body } from './collision';
import { checkSolids, type Solids } from './solids';
import { gapTo, surround, type Axis } from './surroundings';

type Solid = Body & { oneWay?: boolean };

/** One solid's move along one axis, with all that follows from it. */
interface Shift {
  axis: Axis;
  solids: Solids;
  crushed: Set<Rect>;
  carried: Set<Rect>;
}

/** Moves a box, then each body that it meets or bears. `solids` no longer has the box in it. */
function shiftSolid(solid: Solid, pixels: number, bodies: readonly Rect[], shift: Shift): void {
  const { axis, crushed, carried } = shift;
  const way = Math.sign(pixels);
  const boxes = shift.solids.boxes?.filter((box) => box !== solid);
  const pushes = !solid.oneWay || (axis === 'y' && way < 0);
  // The one in front goes first, so that it is not in the way of the next.
  const others = bodies.filter((body) => body !== solid).sort((a, b) => way * (b[axis] - a[axis]));
  const gaps = others.map((body) => ({
    ahead: pushes ? gapTo(solid, body, axis, way) : -1,
    above: gapTo(solid, body, 'y', -1),
  }));
  solid[axis] += pixels;

  others.forEach((body, index) => {
    const { ahead, above } = gaps[index];
    const isPushed = ahead >= 0 && ahead < Math.abs(pixels);
    const rides = above >= 0 && above < 1 && !carried.has(body) && (axis === 'x' || way > 0);
    if (crushed.has(body) || !(isPushed || rides)) return;
    carried.add(body);
    // A body that is a solid too, such as a crate, passes the move on.
    const passesOn = boxes?.includes(body) ?? false;
    const inWay = passesOn ? boxes!.filter((box) => !others.includes(box)) : boxes;
    const { x, y } = body;
    const around = surround(body, { ...shift.solids, boxes: inWay });
    const owed = isPushed ? way * Math.ceil(Math.abs(pixels) - ahead) : pixels;
    const walks = isPushed && axis === 'x' && !passesOn && !shift.solids.topDown;
    const stopped = walks ? around.walk(owed) : around.slide(axis, owed);
    if (stopped && isPushed) crushed.add(body);
    const moved = body.x - x + body.y - y;
    if (!passesOn || moved === 0) return;
    body[axis] -= moved;
    shiftSolid(body, moved, others, { ...shift, solids: { ...shift.solids, boxes } });
  });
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
  beginMove('solid', solid, dx, dy);
  const left = { x: wholePixels(solid.restX, dx), y: wholePixels(solid.restY, dy) };
  solid.restX += dx - left.x;
  solid.restY += dy - left.y;

  const crushed = new Set<Rect>();
  // A slanting move is a staircase of single pixels, so that it passes no body.
  const stairs = Math.max(1, Math.min(Math.abs(left.x), Math.abs(left.y)));
  for (let count = stairs; count > 0; count--) {
    for (const axis of ['x', 'y'] as const) {
      const pixels = Math.trunc(left[axis] / count);
      left[axis] -= pixels;
      if (pixels) shiftSolid(solid, pixels, bodies, { axis, solids, crushed, carried: new Set() });
    }
  }
  return bodies.filter((body) => crushed.has(body));
}
