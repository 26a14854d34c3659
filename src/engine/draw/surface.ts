/**
 * A picture that keeps its paint, and is drawn like a sprite.
 *
 *     const floor = ctx.surface(ctx, (g) => stains.forEach((at) => g.sprite('stain', at)));
 *     floor.paint((g) => g.sprite('stain', foe)); // in update
 *     g.sprite(floor, { x: 0, y: 0 }); // in draw
 */
import { checkFunction } from '../base/checks';
import type { Size } from '../base/geometry';
import type { Painting, Surface } from './draw';
import { target } from './shader/draw-state';

export interface SurfaceOutput {
  paint(surface: Surface, draw: Painting): void;
  clear(surface: Surface): void;
}

/** `asDraw` runs the game's code as `draw` is run: it may not change the game. */
export function createSurface(
  size: Size,
  repaint: Painting | undefined,
  owner: object,
  output: SurfaceOutput,
  asDraw: (work: () => void) => void,
): Surface {
  if (repaint !== undefined) checkFunction('repaint', repaint);
  const surface: Surface = {
    ...target(size ?? {}).size!,
    repaint,
    owner,
    paint(draw) {
      checkFunction('draw', draw);
      asDraw(() => output.paint(surface, draw));
    },
    clear: () => output.clear(surface),
  };
  return surface;
}
