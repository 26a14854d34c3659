/** The shapes of objects, in a map or in a tile's collision editor. */
import type { TileShape } from '../../../src/engine/assets/sprite.ts';
import type { Point, Rect, Size } from '../../../src/engine/base/geometry.ts';
import { parse } from '../files/schema.ts';
import { OBJECT, type TiledObject } from './format.ts';
import { checkLimit } from '../files/limits.ts';
import { readProperties } from './properties.ts';

export type Outline = Pick<TileShape, 'shape' | 'points'> & { text?: string; isCapsule?: boolean };

/** Of each end of a capsule. */
const ARC_SIDES = 12;

export function outlineOf(object: TiledObject): Outline | undefined {
  if (object.polygon) return { shape: 'polygon', points: object.polygon };
  if (object.polyline) return { shape: 'polyline', points: object.polyline };
  if (object.ellipse) return { shape: 'ellipse' };
  if (object.point) return { shape: 'point' };
  if (object.capsule) return { shape: 'rectangle', isCapsule: true };
  if (object.text) return { shape: 'rectangle', text: object.text.text };
}

/** A capsule becomes a polygon. Its size may come from another file than its shape, as with a template. */
export function atSize(outline: Outline, { width, height }: Size): Outline {
  const radius = Math.min(width, height) / 2;
  if (!outline.isCapsule || radius <= 0) return outline;
  const points = [0, 1].flatMap((end) =>
    Array.from({ length: ARC_SIDES + 1 }, (_, at) => {
      const angle = Math.PI * (end + at / ARC_SIDES);
      // Rounded, so that every machine builds the same numbers.
      const reach = (share: number): number => (radius * Math.round(1024 * share)) / 1024;
      const along = (end ? radius : Math.max(width, height) - radius) + reach(Math.sin(angle));
      const across = radius + reach(Math.cos(angle));
      return width > height ? { x: along, y: across } : { x: across, y: along };
    }),
  );
  return { shape: 'polygon', points };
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
    const outline = outlineOf(object) ?? { shape: 'rectangle' };
    const { shape, points = [] } = atSize(outline, { width, height });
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
