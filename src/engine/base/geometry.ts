/**
 * Points, rectangles and small sums on them. All are plain objects, so a hero with `x`, `y`,
 * `width` and `height` is already a point and a rectangle.
 *
 *     if (overlaps(hero, coin)) score += 1;
 */

/** A position or a direction, with y down. */
export interface Point {
  x: number;
  y: number;
}

/** A width and a height. */
export interface Size {
  width: number;
  height: number;
}

/** A rectangle by its top-left corner. The right and bottom edges are outside it. */
export interface Rect extends Point, Size {}

/** Holds `value` between `min` and `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** The value that lies `amount` of the way from `from` to `to`. */
export function lerp(from: number, to: number, amount: number): number {
  return from + (to - from) * amount;
}

/** Moves `value` towards `goal` by at most `step`. */
export function approach(value: number, goal: number, step: number): number {
  return value < goal ? Math.min(goal, value + step) : Math.max(goal, value - step);
}

/** The length of the vector (x, y). Unlike `Math.hypot`, it is the same in every browser. */
export function magnitude(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** How far apart two points are. */
export function distance(from: Point, to: Point): number {
  return magnitude(to.x - from.x, to.y - from.y);
}

/** The vector of length 1 that points from one point to another; (0, 0) if they are the same. */
export function direction(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** Whether the point is in the rectangle. */
export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/** Whether two rectangles share any area. Touching edges do not count. */
export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
