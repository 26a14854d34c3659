/** Rests, then hops to where its prey was. */
import { animate, direction, move } from '../../engine';
import type { Kind } from './kind';

const REST_TICKS = 34;
const HOP_TICKS = 24;

export const slime: Kind<'slime'> = {
  name: 'slime',
  size: 12,
  health: 3,
  sight: 120,
  act({ ctx, walls }, self, prey) {
    const hop = (self.awake % (REST_TICKS + HOP_TICKS)) - REST_TICKS;
    const hopping = prey !== undefined && hop >= 0;
    if (prey && hop === 0) self.heading = direction(self, prey);
    if (hopping) move(self, 1.6 * self.heading.x, 1.6 * self.heading.y, walls);
    self.lift = hopping ? Math.round((hop * (HOP_TICKS - hop)) / 24) : 0;
    animate(ctx, self.animation, hopping ? 'hop' : 'idle');
  },
};
