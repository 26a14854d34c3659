/** The shapes of Tiled and LDtk as convex parts. These may have dents, or be lines or ellipses. */
import type { TileShape } from '../assets/sprite';
import { clamp, type Point, type Rect } from '../base/geometry';
import { cos, sin, TAU } from '../base/portable';
import { rotate } from './angles';
import { convexOf, isConvex, type Convex } from './convex';

/** In pixels: how far an ellipse's polygon strays from it, and how far a patch reaches over a cut. */
const FACET = 0.02;
const PATCH = 0.001;

/** Each with the numbers that it was made from, since a game may move an object. */
const known = new WeakMap<TileShape, { numbers: string; parts: Convex[] }>();

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [0, 1, 3, 2].map((at) => ({ x: x + width * (at & 1), y: y + height * (at >> 1) }));
}

/** Cuts a polygon that has dents at the height of each corner. */
export function partsOfPolygon(corners: Point[]): Convex[] {
  if (isConvex(corners)) return [convexOf(corners)];
  const heights = [...new Set(corners.map(({ y }) => y))].sort((a, b) => a - b);
  const parts: Point[][] = [];
  let above: Point[][] = [];
  heights.slice(1).forEach((bottom, row) => {
    const top = heights[row];
    const sides = corners
      .map((a, at) => [a, corners.at(at - 1)!])
      .filter(([a, b]) => Math.min(a.y, b.y) <= top && Math.max(a.y, b.y) >= bottom)
      .map(([a, b]) =>
        [top, bottom].map((y) => ({ x: a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y), y })),
      )
      .sort((a, b) => a[0].x + a[1].x - b[0].x - b[1].x);
    const slices = sides.flatMap((left, at) => (at % 2 ? [] : [[...left, ...sides[at + 1]]]));
    // A point on a cut only touches both slices, so each cut gets a patch.
    for (const [left, , right] of slices) {
      for (const upper of above) {
        const [from, to] = [Math.max(left.x, upper[1].x), Math.min(right.x, upper[3].x)];
        const tips = [-PATCH, PATCH].map((by) => ({ x: (from + to) / 2, y: top + by }));
        if (from < to) parts.push([{ x: from, y: top }, { x: to, y: top }, ...tips]);
      }
    }
    parts.push(...slices);
    above = slices;
  });
  return parts.map((points) => convexOf(points));
}

function cut(object: TileShape): Convex[] {
  const { x, y, width, height, shape, points, pivot, rotation } = object;
  const turned = (point: Point): Point => (rotation ? rotate(point, rotation, pivot) : point);
  if (shape === 'ellipse') {
    const middle = { x: x + width / 2, y: y + height / 2 };
    if (width === height) return [convexOf([turned(middle)], width / 2)];
    const length = 4 * clamp(Math.ceil(0.4 * Math.sqrt(Math.max(width, height) / FACET)), 4, 64);
    const rim = Array.from({ length }, (_, at) => ({
      x: middle.x + (width / 2) * cos((TAU * at) / length),
      y: middle.y + (height / 2) * sin((TAU * at) / length),
    }));
    return [convexOf(rim.map(turned))];
  }
  const corners = (points?.map((one) => ({ x: x + one.x, y: y + one.y })) ?? cornersOf(object)).map(
    turned,
  );
  if (shape !== 'polyline' || corners.length < 2) return partsOfPolygon(corners);
  return corners.slice(1).map((corner, at) => convexOf([corners[at], corner]));
}

export function partsOfObject(object: TileShape): Convex[] {
  const { x, y, width, height, shape, points, pivot, rotation } = object;
  const numbers = JSON.stringify([x, y, width, height, shape, points, pivot, rotation]);
  if (known.get(object)?.numbers !== numbers) known.set(object, { numbers, parts: cut(object) });
  return known.get(object)!.parts;
}
