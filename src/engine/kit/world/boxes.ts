/**
 * Between a box and its middle or its feet.
 *
 *     const shot = { ...centerOn(middleOf(hero), { width: 4, height: 4 }), life: 60 };
 */
import { checkPoint, checkRect, checkSize } from '../../base/checks';
import type { Point, Rect, Size } from '../../base/geometry';

/** The point in the middle of a rectangle. */
export function middleOf(rect: Rect): Point {
  checkRect('rect', rect);
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

/** The middle of a rectangle's bottom edge: where to draw a sprite with `origin: 'bottom'`. */
export function feetOf(rect: Rect): Point {
  checkRect('rect', rect);
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height };
}

/** A rectangle of this size with its middle at a point, on whole pixels. */
export function centerOn(point: Point, size: Size): Rect {
  checkPoint('point', point);
  checkSize('size', size);
  const { width, height } = size;
  return { x: Math.round(point.x - width / 2), y: Math.round(point.y - height / 2), width, height };
}
