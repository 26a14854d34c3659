/** `g.particles`: a quad for each, straight from the typed array. Their motion is known. */
import type { Draw } from '../core/draw';
import type { Library } from '../core/library';
import { AGE, AGING, PARTICLE_FIELDS, VX, VY, X, Y } from '../core/particle-data';
import type { Batch } from './batch';
import { ANY_PAGE } from './display-list';
import { packColor } from './quads';

/** `Math.round`, as an integer, which keeps the loop below off the floating-point unit. */
const pixelOf = (at: number): number => Math.floor(at + 0.5) | 0;

export function particlePainter(batch: Batch, library: Library): Draw['particles'] {
  let paints = new Int32Array(0);

  return ({ data, count, sprite, colors, size, blend }) => {
    const { list } = batch;
    const { quads, blending } = list;
    const frames = sprite === undefined ? undefined : library.sprite(sprite).frames;
    if (paints.length < colors.length) paints = new Int32Array(colors.length);
    for (let index = 0; index < colors.length; index++) paints[index] = packColor(colors[index]);
    batch.endRun();
    if (count === 0) return;
    quads.reserve(count);
    const first = quads.count;
    const end = count * PARTICLE_FIELDS;
    const shades = colors.length;
    let page = ANY_PAGE;
    if (!frames) batch.use(page, blend);
    for (let at = 0; at < end; at += PARTICLE_FIELDS) {
      const x = data[at + X];
      const y = data[at + Y];
      const age = data[at + AGE];
      const paint = paints[(age * shades) | 0];
      if (!frames)
        quads.solid(pixelOf(x) - (size >> 1), pixelOf(y) - (size >> 1), size, size, paint);
      else {
        const frame = frames[(age * frames.length) | 0];
        if (frame.page !== page) batch.use((page = frame.page), blend);
        quads.frame(
          frame,
          pixelOf(x) - (frame.fullWidth >> 1),
          pixelOf(y) - (frame.fullHeight >> 1),
          paint,
        );
      }
    }
    for (let at = 0, quad = first; blending && at < end; at += PARTICLE_FIELDS, quad++) {
      const moved = data[at + AGE] > 0 || data[at + AGING] === 0 ? 1 : 0;
      const stepX = pixelOf(data[at + X]) - pixelOf(data[at + X] - moved * data[at + VX]);
      const stepY = pixelOf(data[at + Y]) - pixelOf(data[at + Y] - moved * data[at + VY]);
      quads.setStep(quad, quad + 1, stepX, stepY);
    }
    list.moves ||= blending;
  };
}
