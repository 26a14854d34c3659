/**
 * Turning, the same in every browser. Angles are in radians, clockwise from the right.
 *
 *     const thrust = rotate({ x: 0.1, y: 0 }, ship.rotation);
 *     ship.rotation += clamp(angleBetween(ship.rotation, wanted), -0.05, 0.05);
 */
import { checkPoint, checkRange } from '../base/checks';
import type { Point } from '../base/geometry';
import { cos, sin, TAU } from '../base/portable';

/** A point turned clockwise about another, which is (0, 0) by default. */
export function rotate(point: Point, angle: number, about: Point = { x: 0, y: 0 }): Point {
  checkPoint('point', point);
  checkRange('angle', angle);
  checkPoint('about', about);
  const [across, down] = [point.x - about.x, point.y - about.y];
  const [cosine, sine] = angle ? [cos(angle), sin(angle)] : [1, 0];
  return { x: about.x + across * cosine - down * sine, y: about.y + across * sine + down * cosine };
}

/** A vector as it leaves a surface with this normal, of length 1. */
export function reflect(vector: Point, normal: Point): Point {
  checkPoint('vector', vector);
  checkPoint('normal', normal);
  const into = vector.x * normal.x + vector.y * normal.y;
  return { x: vector.x - 2 * into * normal.x, y: vector.y - 2 * into * normal.y };
}

/** The shorter turn from one angle to another: from -π to π, and above 0 if clockwise. */
export function angleBetween(from: number, to: number): number {
  checkRange('from', from);
  checkRange('to', to);
  return to - from - TAU * Math.round((to - from) / TAU);
}
