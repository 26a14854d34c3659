/** `g.particles`: a quad for each, straight from the typed array. Their motion is known. */
import type { Draw } from '../core/draw';
import type { Library } from '../core/library';
import { AGE, AGING, PARTICLE_FIELDS, VX, VY, X, Y } from '../core/particle-data';
import type { Batch } from './batch';
import { ANY_PAGE } from './display-list';
import { packColor } from './quads';

export function particlePainter(batch: Batch, library: Library): Draw['particles'] {
  const paints: number[] = [];

  return ({ data, count, sprite, colors, size, blend }) => {
    const { list } = batch;
    const { quads, blending } = list;
    const frames = sprite === undefined ? undefined : library.sprite(sprite).frames;
    for (let index = 0; index < colors.length; index++) paints[index] = packColor(colors[index]);
    batch.endRun();
    quads.reserve(count);
    let page = NaN;
    for (let at = 0; at < count * PARTICLE_FIELDS; at += PARTICLE_FIELDS) {
      const x = Math.floor(data[at + X] + 0.5);
      const y = Math.floor(data[at + Y] + 0.5);
      const age = data[at + AGE];
      const paint = paints[(age * colors.length) | 0];
      const frame = frames?.[(age * frames.length) | 0];
      if (page !== (frame?.page ?? ANY_PAGE)) batch.use((page = frame?.page ?? ANY_PAGE), blend);
      if (frame) quads.frame(frame, x - (frame.fullWidth >> 1), y - (frame.fullHeight >> 1), paint);
      else quads.solid(x - (size >> 1), y - (size >> 1), size, size, paint);
      if (!blending) continue;
      const moved = age > 0 || data[at + AGING] === 0 ? 1 : 0;
      const stepX = x - Math.floor(data[at + X] - moved * data[at + VX] + 0.5);
      const stepY = y - Math.floor(data[at + Y] - moved * data[at + VY] + 0.5);
      quads.setStep(quads.count - 1, quads.count, stepX, stepY);
    }
    list.moves ||= blending && count > 0;
  };
}
