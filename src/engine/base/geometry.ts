/**
 * Points, rectangles and small sums on them. All are plain objects, so a hero with `x`, `y`,
 * `width` and `height` is already a point and a rectangle.
 *
 *     if (overlaps(hero, coin)) score += 1;
 */
import { checkFinite, checkNumber, checkPoint, checkRect } from './checks.ts';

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
  checkNumber('value', value);
  checkNumber('min', min);
  checkNumber('max', max);
  return Math.min(max, Math.max(min, value));
}

/** The value that lies `amount` of the way from `from` to `to`. */
export function lerp(from: number, to: number, amount: number): number {
  checkFinite('from', from);
  checkFinite('to', to);
  checkFinite('amount', amount);
  return from + (to - from) * amount;
}

/** Moves `value` towards `goal` by at most `step`. */
export function approach(value: number, goal: number, step: number): number {
  checkFinite('value', value);
  checkNumber('goal', goal);
  checkFinite('step', step);
  return value < goal ? Math.min(goal, value + step) : Math.max(goal, value - step);
}

/** The length of the vector (x, y). Unlike `Math.hypot`, it is the same in every browser. */
export function magnitude(x: number, y: number): number {
  checkFinite('x', x);
  checkFinite('y', y);
  return Math.sqrt(x * x + y * y);
}

/** How far apart two points are. */
export function distance(from: Point, to: Point): number {
  checkPoint('from', from);
  checkPoint('to', to);
  return magnitude(to.x - from.x, to.y - from.y);
}

/** The vector of length 1 that points from one point to another; (0, 0) if they are the same. */
export function direction(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** Whether the point is in the rectangle. */
export function contains(rect: Rect, point: Point): boolean {
  checkRect('rect', rect);
  checkPoint('point', point);
  const { x, y } = point;
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/** Whether two rectangles share any area. Touching edges do not count. */
export function overlaps(a: Rect, b: Rect): boolean {
  checkRect('a', a);
  checkRect('b', b);
  return overlapsUnchecked(a, b);
}

/** For loops over rectangles that have been checked once already. */
export function overlapsUnchecked(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** What two rectangles share, which may have no size. */
export function intersection(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x),
    height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y),
  };
}
