/** The night scene behind the title, the story and the results, with fireflies. */
import {
  createParticles,
  createRandom,
  crt,
  transition,
  type Context,
  type Draw,
} from '../../engine';
import { zoomToCover } from '../paint';
import { readSettings } from '../saves';
import { COLORS } from '../theme';

/** Returns the function that draws it. `gloom` darkens it, from 0 to 1. */
export function createBackdrop(ctx: Context): (g: Draw, gloom?: number) => void {
  const { orange, amber, yellow } = COLORS;
  const fireflies = createParticles({
    colors: [orange, amber, yellow, amber, orange],
    speed: [0.05, 0.2],
    life: [120, 240],
  });
  const picture = ctx.assets.sprite('title');
  const random = createRandom(1);
  ctx.every(1, () => {
    if (random.chance(0.15))
      fireflies.emit({ x: random.range(0, ctx.width), y: random.range(0.55, 1) * ctx.height }, 1);
    fireflies.update();
  });
  ctx.audio.music('music/title');

  return (g, gloom = 0) => {
    const camera = { x: picture.width / 2, y: picture.height / 2, zoom: zoomToCover(ctx, picture) };
    g.view(ctx.view({ camera }), () => g.sprite('title', { x: 0, y: 0 }));
    g.particles(fireflies);
    transition(g, 'fade', gloom, COLORS.night);
    if (readSettings(ctx).crt) crt(g);
  };
}
