/** What a game can give as a shape, and how each becomes convex parts. */
import type { TileShape } from '../assets/sprite';
import {
  check,
  checkBox,
  checkList,
  checkPoint,
  checkRange,
  checkWhole,
  isWithin,
  MAX_PIXELS,
} from '../base/checks';
import type { Point, Rect } from '../base/geometry';
import { rotate } from './angles';
import { convexOf, isConvex, type Convex } from './convex';
import { cornersOf, partsOfObject } from './editor-shapes';

/** A rectangle that may be turned: clockwise, in radians, about its middle. */
export interface Box extends Rect {
  rotation?: number;
}

/** A circle, by its middle. */
export interface Circle extends Point {
  radius: number;
}

/** All that is within `radius` of a line between two points. */
export interface Segment {
  from: Point;
  to: Point;
  radius?: number;
}

/** A convex polygon, with its corners in either order. */
export interface Polygon {
  points: readonly Point[];
}

/** What `collide` takes. A map's object is one too, as its editor shows it. */
export type Shape = Box | Circle | Segment | Polygon;

/** To ask any shape for any field. A box is one whatever else it has, and so on down. */
type Fields = Partial<Box & Circle & Segment & Polygon & Pick<TileShape, 'shape' | 'pivot'>>;

const MAX_CORNERS = 256;

const isBox = (shape: Fields): shape is Box => shape.width !== undefined;

const isOfEditor = (shape: Fields): shape is TileShape =>
  shape.pivot !== undefined && typeof shape.shape === 'string';

/** Whether it is just its rectangle. */
export const isUpright = (shape: Fields): shape is Rect =>
  isBox(shape) && !shape.rotation && (!isOfEditor(shape) || shape.shape === 'rectangle');

const isSegment = (shape: Fields): shape is Segment =>
  typeof shape.from === 'object' && typeof shape.to === 'object';

/** A bumper's `points` may be its score, and a shot's `from` and `to` its path. */
export const isCircle = (shape: Fields): shape is Circle =>
  shape.radius !== undefined && shape.x !== undefined && !isBox(shape);

export function checkShape(name: string, shape: Fields): void {
  check(Object(shape) === shape, name, 'a shape', shape);
  if (isBox(shape)) {
    checkBox(name, shape);
    if (shape.rotation !== undefined) checkRange(`${name}.rotation`, shape.rotation);
  } else if (isCircle(shape)) {
    checkPoint(name, shape);
    // Crowds come this way, so the name is made only for an error.
    if (!isWithin(shape.radius, 0, MAX_PIXELS)) checkRange(`${name}.radius`, shape.radius, 0);
  } else if (isSegment(shape)) {
    checkPoint(`${name}.from`, shape.from);
    checkPoint(`${name}.to`, shape.to);
    checkRange(`${name}.radius`, shape.radius ?? 0, 0);
  } else {
    const shapes = '{ x, y, width, height }, { x, y, radius }, { from, to } or { points }';
    check(shape.points !== undefined, name, shapes, shape);
    checkList(`${name}.points`, shape.points);
    checkWhole(`${name}.points.length`, shape.points!.length, 1, MAX_CORNERS);
    for (const point of shape.points!) checkPoint(`${name}.points[]`, point);
    if (!isConvex(shape.points!)) {
      throw new Error(
        `"${name}.points" must be a convex polygon. Cut it into several that have no dent.`,
      );
    }
  }
}

export function partsOf(shape: Shape): Convex[] {
  if (isOfEditor(shape)) return partsOfObject(shape);
  if (isBox(shape)) {
    const { x, y, width, height, rotation = 0 } = shape;
    const middle = { x: x + width / 2, y: y + height / 2 };
    return [
      convexOf(cornersOf(shape).map((one) => (rotation ? rotate(one, rotation, middle) : one))),
    ];
  }
  if (isCircle(shape)) return [convexOf([shape], shape.radius)];
  return [
    isSegment(shape) ? convexOf([shape.from, shape.to], shape.radius) : convexOf(shape.points),
  ];
}

export function boxAround(parts: Pick<Convex, 'points' | 'radius'>[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { points, radius } of parts) {
    for (const { x, y } of points) {
      left = Math.min(left, x - radius);
      top = Math.min(top, y - radius);
      right = Math.max(right, x + radius);
      bottom = Math.max(bottom, y + radius);
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The upright rectangle around a shape. */
export function boundsOf(shape: Shape): Rect {
  if (isUpright(shape)) return shape;
  if (isCircle(shape)) {
    const { x, y, radius } = shape;
    return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  }
  if (isBox(shape) || !isSegment(shape)) return boxAround(partsOf(shape));
  return boxAround([{ points: [shape.from, shape.to], radius: shape.radius ?? 0 }]);
}
