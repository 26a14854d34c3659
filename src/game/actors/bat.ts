/** Weaves towards its prey, over any wall. */
import { animate, direction, move, sin, type Animation } from '../../engine';
import type { Kind } from './enemy';

const OPEN_AIR = {};

export const bat: Kind = {
  size: 12,
  health: 1,
  sight: 140,
  act({ ctx }, self, prey) {
    animate(ctx, self.look as Animation<'bat'>, 'fly');
    self.lift = 3;
    if (!prey) return;
    const { x, y } = (self.heading = direction(self, prey));
    const weave = 1.2 * sin(self.awake / 11);
    move(self, 0.9 * x - weave * y, 0.9 * y + weave * x, OPEN_AIR);
  },
};
