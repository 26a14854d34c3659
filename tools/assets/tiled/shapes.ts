/** The shapes of objects, in a map or in a tile's collision editor. */
import type { TileShape } from '../../../src/engine/assets/sprite.ts';
import type { Point, Rect } from '../../../src/engine/base/geometry.ts';
import { parse } from '../files/schema.ts';
import { OBJECT, type TiledObject } from './format.ts';
import { checkLimit } from '../files/limits.ts';
import { readProperties } from './properties.ts';

export type Outline = Pick<TileShape, 'shape' | 'points'> & { text?: string };

export function outlineOf(object: TiledObject): Outline | undefined {
  if (object.polygon) return { shape: 'polygon', points: object.polygon };
  if (object.polyline) return { shape: 'polyline', points: object.polyline };
  if (object.ellipse) return { shape: 'ellipse' };
  if (object.point) return { shape: 'point' };
  if (object.text || object.capsule) return { shape: 'rectangle', text: object.text?.text };
}

/** The box around points that count from `origin`, and the points counted from its corner. */
export function boxAround(points: Point[], origin: Point): Rect & { points: Point[] } {
  let [left, top, right, bottom] = [points[0].x, points[0].y, points[0].x, points[0].y];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return {
    x: origin.x + left,
    y: origin.y + top,
    width: right - left,
    height: bottom - top,
    points: points.map(({ x, y }) => ({ x: x - left, y: y - top })),
  };
}

export function readTileShapes(objects: unknown[]): TileShape[] {
  checkLimit('shapes in a tile', objects.length);
  return objects.map((json) => {
    const object = parse(OBJECT, json);
    const { name, x, y, width = 0, height = 0, rotation = 0 } = object;
    const { shape, points = [] } = outlineOf(object) ?? { shape: 'rectangle' };
    return {
      name,
      type: object.type || object.class,
      shape,
      ...(points.length > 0 ? boxAround(points, { x, y }) : { x, y, width, height }),
      pivot: { x, y },
      rotation: (rotation * Math.PI) / 180,
      properties: readProperties(object.properties, object.propertytypes),
    };
  });
}
