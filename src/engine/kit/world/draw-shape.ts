/** Draws what collides, for a game that has no art yet. */
import type { Draw } from '../../draw/draw';
import { checkShape, partsOf, type Shape } from '../../shapes/shape';

/** Fills any shape that `collide` takes. */
export function drawShape(g: Draw, shape: Shape, color: number): void {
  checkShape('shape', shape);
  for (const { points, radius } of partsOf(shape)) {
    if (points.length > 2) g.polygon(points, color);
    else {
      for (const point of points) g.circle(point, radius, color);
      if (points.length > 1) g.line(points[0], points[1], color, { width: 2 * radius + 1 });
    }
  }
}
