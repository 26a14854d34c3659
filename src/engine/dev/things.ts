/** Finds the object of a game's state that is at a point of the picture. */
import { contains, distance, type Point, type Rect } from '../base/geometry';
import { privateFieldsOf } from '../base/kinds';
import { boundsOf, checkShape, type Shape } from '../shapes/shape';
import { isObject, partsOf } from '../replay/plain';

/** A thing with no size is found from this far, since its sprite may lie on any side of it. */
const REACH = 24;

/** Whether `collide` would take it. */
export function isShape(object: unknown): object is Shape {
  const { width, radius, from, points } = Object(object);
  // Most are ruled out without the cost of an error.
  if ((width ?? radius ?? from ?? points) === undefined) return false;
  const isPoint = (one: unknown): boolean => Number.isFinite(Object(one).x + Object(one).y);
  if (![object, from, points?.[0]].some(isPoint)) return false;
  try {
    checkShape('shape', object as Shape);
    return true;
  } catch {
    return false;
  }
}

export function boxOf(object: unknown): Rect | undefined {
  if (isShape(object)) return boundsOf(object);
  const { x, y, width = Object(object).w, height = Object(object).h } = Object(object);
  // A camera or a tile layer has a place, but is no thing.
  if (!Number.isFinite(x + y) || privateFieldsOf(object as object).length > 0) return undefined;
  if (Number.isFinite(width + height)) return { x, y, width, height };
  return { x: x - 2, y: y - 2, width: 4, height: 4 };
}

/** Lower is better: the smallest box that holds the point, or else a small one that is near. */
function scoreOf(box: Rect, point: Point): number {
  const size = Math.max(box.width, box.height);
  if (contains(box, point)) return size / 4;
  const away = distance({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, point);
  return away <= REACH ? 8 + away : Infinity;
}

/** The steps that lead to it from `roots`. `points` are one place, as each camera has it. */
export function pathToThing(roots: object, points: Point[]): unknown[] | undefined {
  const ways = new Map<object, [from: object, step: unknown] | undefined>([[roots, undefined]]);
  let best = { object: roots, score: Infinity };
  for (const object of ways.keys()) {
    const box = boxOf(object);
    const score = box ? Math.min(...points.map((point) => scoreOf(box, point))) : Infinity;
    if (score < best.score) best = { object, score };
    for (const [step, part] of partsOf(object)) {
      if (isObject(part) && !ways.has(part)) ways.set(part, [object, step]);
    }
  }
  const path: unknown[] = [];
  for (let way = ways.get(best.object); way; way = ways.get(way[0])) path.unshift(way[1]);
  return path.length > 0 ? path : undefined;
}
