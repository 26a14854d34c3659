/**
 * Whether two shapes overlap, and the shortest way to part them.
 *
 *     const hit = collide(car, tyres);
 *     if (hit) car.x += hit.normal.x * hit.depth;
 *
 * All the moves of `a` that would leave it overlapping `b` form a shape themselves: the Minkowski
 * difference. The two collide if (0, 0) is in that, and the answer is the way to its surface.
 */
import { overlapsUnchecked, type Point } from '../../base/geometry';
import { TAU } from '../../base/portable';
import { rotate } from '../../shapes/angles';
import {
  convexOf,
  HAIR,
  minus,
  nearest,
  sweep,
  times,
  unitOf,
  type Convex,
} from '../../shapes/convex';
import {
  boundsOf,
  boxAround,
  checkShape,
  isCircle,
  isUpright,
  partsOf,
  type Circle,
  type Shape,
} from '../../shapes/shape';

/** How two shapes overlap. Moving the first by `depth` along `normal`, of length 1, parts them. */
export interface Collision {
  normal: Point;
  depth: number;
}

const ORIGIN = { x: 0, y: 0 };
/** Of a shape with dents: how many ways out are tried, and how often the best is then refined. */
const WAYS = 64;
const REFINEMENTS = 12;

function depthOfCircles(a: Circle, b: Circle): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  return a.radius + b.radius - Math.sqrt(x * x + y * y);
}

function differencesOf(a: Shape, b: Shape): Convex[] {
  const others = partsOf(b);
  return partsOf(a).flatMap((one) =>
    others.map(({ points, radius }) =>
      convexOf(
        points.flatMap((point) => one.points.map((own) => minus(point, own))),
        radius + one.radius,
      ),
    ),
  );
}

const holds = (part: Convex, point: Point): boolean => nearest(part, point).distance < -HAIR;

/** For when the way out of one part leads into another. */
function wayOutOf(parts: Convex[], first: Point): Collision {
  const { width, height } = boxAround(parts);
  const far = width + height;
  function along(normal: Point): Collision {
    const left = new Set(parts);
    let depth = 0;
    for (;;) {
      const part = [...left].find((one) => holds(one, times(normal, depth)));
      if (!part) return { normal, depth };
      left.delete(part);
      depth = far - sweep(part, times(normal, far), times(normal, -1))!.distance;
    }
  }
  const shortest = (ways: Point[]): Collision =>
    ways.map(along).reduce((best, one) => (one.depth < best.depth - HAIR ? one : best));
  const all = Array.from({ length: WAYS }, (_, at) => rotate(first, (TAU * at) / WAYS));
  let best = shortest([...all, ...parts.map((part) => nearest(part, ORIGIN).normal)]);
  for (let round = 0; round < REFINEMENTS; round++) {
    const angle = TAU / (WAYS << round);
    const { normal } = best;
    best = shortest([normal, rotate(normal, angle), rotate(normal, -angle)]);
  }
  return best;
}

/** How two shapes overlap, or `undefined` if they are apart or only touch. */
export function collide(a: Shape, b: Shape): Collision | undefined {
  checkShape('a', a);
  checkShape('b', b);
  if (isCircle(a) && isCircle(b)) {
    const depth = depthOfCircles(a, b);
    return depth > HAIR ? { normal: unitOf(minus(a, b)), depth } : undefined;
  }
  if (!overlapsUnchecked(boundsOf(a), boundsOf(b))) return;
  const parts = differencesOf(a, b);
  const { normal, distance } = parts
    .map((part) => nearest(part, ORIGIN))
    .reduce((deepest, one) => (one.distance < deepest.distance ? one : deepest));
  if (distance >= -HAIR) return;
  const isClear = !parts.some((part) => holds(part, times(normal, -distance)));
  return isClear ? { normal, depth: -distance } : wayOutOf(parts, normal);
}

/** Whether `collide` would find anything, for loops over shapes that have been checked once already. */
export function meet(a: Shape, b: Shape): boolean {
  if (isUpright(a) && isUpright(b)) return overlapsUnchecked(a, b);
  if (isCircle(a) && isCircle(b)) return depthOfCircles(a, b) > HAIR;
  return (
    overlapsUnchecked(boundsOf(a), boundsOf(b)) &&
    differencesOf(a, b).some((part) => holds(part, ORIGIN))
  );
}
