/**
 * A picture that keeps its paint, and is drawn like a sprite.
 *
 *     const floor = ctx.surface(ctx, (g) => stains.forEach((at) => g.sprite('stain', at)));
 *     floor.paint((g) => g.sprite('stain', foe)); // in update
 *     g.sprite(floor, { x: 0, y: 0 }); // in draw
 */
import { checkFunction } from '../base/checks';
import type { Size } from '../base/geometry';
import { declareClass } from '../base/kinds';
import type { Painting, Surface } from './draw';
import { target } from './shader/draw-state';

export interface SurfaceOutput {
  paint(surface: Surface, draw: Painting): void;
  clear(surface: Surface): void;
}

/** By the `ctx` of each scene. Surfaces hold only plain data, which a hot reload can carry. */
export const surfaceOutputs = new WeakMap<object, SurfaceOutput>();

export class SceneSurface implements Surface {
  readonly width: number;
  readonly height: number;

  constructor(
    size: Size,
    readonly repaint: Surface['repaint'],
    readonly owner: object,
  ) {
    const { width, height } = target(size ?? {}).size!;
    this.width = width;
    this.height = height;
    if (repaint !== undefined) checkFunction('repaint', Object(repaint).repaint ?? repaint);
  }

  paint(draw: Painting): void {
    checkFunction('draw', draw);
    surfaceOutputs.get(this.owner)!.paint(this, draw);
  }

  clear(): void {
    surfaceOutputs.get(this.owner)!.clear(this);
  }
}

declareClass('Surface', () => new SceneSurface({ width: 1, height: 1 }, undefined, {}), {
  shown: ['width', 'height'],
});
