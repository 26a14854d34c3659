/**
 * The one form that every shape is brought to: a convex outline, grown by a radius. A circle is one
 * point, and a thick segment two. All that collides asks these three things of it: how far a point
 * is, where a ray enters, and how wide it is in a row of pixels.
 */
import { magnitude, type Point } from '../base/geometry';

interface Edge {
  start: Point;
  length: number;
  /** Both of length 1. */
  along: Point;
  normal: Point;
}

export interface Convex {
  /** Clockwise. */
  points: Point[];
  edges: Edge[];
  radius: number;
}

/** A way to or from a surface. `normal` points out of it. */
export interface Approach {
  distance: number;
  normal: Point;
}

/** Far less than a pixel, and far more than rounding. Things that overlap by less only touch. */
export const HAIR = 1e-8;

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x;
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const lengthOf = ({ x, y }: Point): number => magnitude(x, y);

/** Adding 0 turns -0 into 0. */
export const times = ({ x, y }: Point, by: number): Point => ({ x: x * by + 0, y: y * by + 0 });

export function unitOf(vector: Point): Point {
  const length = lengthOf(vector);
  return length > 0 ? { x: vector.x / length + 0, y: vector.y / length + 0 } : { x: 0, y: -1 };
}

export function onwards(from: Point, way: Point, distance: number): Point {
  return { x: from.x + way.x * distance, y: from.y + way.y * distance };
}

/** One side of the hull of points that are in order, by Andrew's monotone chain. */
function chainOf(points: Point[]): Point[] {
  const chain: Point[] = [];
  const turnsTo = (point: Point): boolean =>
    cross(minus(chain.at(-1)!, chain.at(-2)!), minus(point, chain.at(-2)!)) > 0;
  for (const point of points) {
    while (chain.length > 1 && !turnsTo(point)) chain.pop();
    chain.push(point);
  }
  return chain.slice(0, -1);
}

/** The smallest that holds all these points. */
export function convexOf(all: readonly Point[], radius = 0): Convex {
  const sorted = all.map(({ x, y }) => ({ x, y })).sort((a, b) => a.x - b.x || a.y - b.y);
  const points = all.length > 1 ? [...chainOf(sorted), ...chainOf(sorted.reverse())] : sorted;
  const edges: Edge[] = [];
  points.forEach((start, at) => {
    const side = minus(points[(at + 1) % points.length], start);
    const [length, along] = [lengthOf(side), unitOf(side)];
    // Rounding alone would decide which way a shorter one faces.
    if (length > HAIR) edges.push({ start, length, along, normal: { x: along.y, y: 0 - along.x } });
  });
  return { points, edges, radius };
}

/** An outline with a dent, or one that crosses itself, is longer than its hull's. */
export function isConvex(points: readonly Point[]): boolean {
  const around = (all: readonly Point[]): number =>
    all.reduce((sum, point, at) => sum + lengthOf(minus(point, all.at(at - 1)!)), 0);
  return around(points) <= around(convexOf(points).points) + HAIR;
}

/** How far a point is from its surface, which is below 0 inside. */
export function nearest({ points, edges, radius }: Convex, point: Point): Approach {
  let face: Approach | undefined;
  let away = minus(point, points[0]);
  for (const { start, length, along, normal } of edges) {
    const offset = minus(point, start);
    const distance = dot(offset, normal);
    if (!face || distance > face.distance) face = { distance, normal };
    const fromEdge = onwards(offset, along, -Math.max(0, Math.min(length, dot(offset, along))));
    if (dot(fromEdge, fromEdge) < dot(away, away)) away = fromEdge;
  }
  const { distance, normal } =
    face && lengthOf(away) <= Math.abs(face.distance) + HAIR / 100
      ? face
      : { distance: lengthOf(away), normal: unitOf(away) };
  return { distance: distance - radius, normal };
}

/** Where a point that starts outside, and goes along the unit `way`, comes within `spare` of it. */
export function sweep(convex: Convex, from: Point, way: Point, spare = 0): Approach | undefined {
  const reach = convex.radius + spare;
  for (const { start, length, along, normal } of convex.edges) {
    const closing = -dot(normal, way);
    const gap = dot(normal, minus(from, start)) - reach;
    if (closing <= 0 || gap < -HAIR) continue;
    const distance = Math.max(0, gap) / closing;
    const at = dot(along, minus(onwards(from, way, distance), start));
    if (at >= -HAIR && at <= length + HAIR) return { distance, normal };
  }
  let first: Approach | undefined;
  for (const corner of convex.points) {
    const [ahead, aside] = [dot(way, minus(corner, from)), cross(way, minus(corner, from))];
    if (ahead <= 0 || Math.abs(aside) >= reach) continue;
    const distance = Math.max(0, ahead - Math.sqrt(reach * reach - aside * aside));
    if (first && first.distance <= distance) continue;
    first = { distance, normal: unitOf(minus(onwards(from, way, distance), corner)) };
  }
  return first;
}

/** Its least and greatest x between two heights. The least is the greater if it is not there. */
export function spanOf({ points, edges, radius }: Convex, top: number, bottom: number): number[] {
  const xs: number[] = [];
  for (const { x, y } of points) {
    const beyond = Math.max(0, top - y, y - bottom);
    if (beyond > radius) continue;
    const half = Math.sqrt(radius * radius - beyond * beyond);
    xs.push(x - half, x + half);
  }
  for (const { start, length, along, normal } of edges) {
    const { x, y } = onwards(start, normal, radius);
    for (const at of [(top - y) / along.y, (bottom - y) / along.y]) {
      if (at >= 0 && at <= length) xs.push(x + at * along.x);
    }
  }
  return [Math.min(...xs), Math.max(...xs)];
}
