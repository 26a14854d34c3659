/** Turns what is painted on surfaces into frames, and has a blank one repainted before it is used. */
import type { Library } from '../../assets/library';
import type { Sprite } from '../../assets/sprite';
import type { Size } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Painting, Surface } from '../../draw/draw';
import type { SurfaceOutput } from '../../draw/surface';
import type { Pages } from '../frame';
import { createRecorder, type Recorder } from './recorder';

function spriteOf(page: number, { width, height }: Size): Sprite {
  const frame = { page, x: 0, y: 0, left: 0, top: 0, fullWidth: width, fullHeight: height };
  const frames = [{ ...frame, width, height }];
  return { width, height, frames, durations: [0], tags: {}, slices: {} };
}

export class Painter implements SurfaceOutput {
  /** Nothing in a headless game. */
  pages: Pages | undefined;
  private readonly painted = new Map<Surface, Sprite>();
  /** Those being painted, since one may draw another; and a recorder for each. */
  private readonly open: Surface[] = [];
  private readonly recorders: Recorder[] = [];
  private lastPage = 0;

  constructor(private readonly library: Library) {}

  readonly ready = (surface: Surface): Sprite => {
    if (this.open.includes(surface)) throw new Error('A surface cannot be drawn on itself.');
    if (!this.painted.has(surface)) {
      this.lastPage--;
      this.painted.set(surface, spriteOf(this.lastPage, surface));
      const { repaint } = surface;
      this.paint(surface, (g) => (typeof repaint === 'object' ? repaint.repaint(g) : repaint?.(g)));
    }
    return this.painted.get(surface)!;
  };

  paint(surface: Surface, draw: Painting): void {
    const { page } = this.ready(surface).frames[0];
    const depth = this.open.length;
    this.recorders[depth] ??= createRecorder(this.library, this.ready, true);
    this.open.push(surface);
    try {
      const drawable = { scene: { draw }, ctx: surface.owner as Context };
      const frame = this.recorders[depth].record([drawable], surface, false);
      this.pages?.paintPage(page, frame);
    } finally {
      this.open.pop();
    }
  }

  clear(surface: Surface): void {
    const sprite = this.painted.get(surface);
    if (sprite) this.pages?.freePage(sprite.frames[0].page);
    this.painted.delete(surface);
  }

  /** Frees the surfaces of all other scenes. */
  keepOnly(owners: readonly unknown[]): void {
    for (const surface of this.painted.keys()) {
      if (!owners.includes(surface.owner)) this.clear(surface);
    }
  }
}
