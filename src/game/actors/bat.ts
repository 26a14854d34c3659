/** Weaves towards its prey, over any wall. */
import { animate, direction, move, sin } from '../../engine';
import type { Kind } from './kind';

export const bat: Kind<'bat'> = {
  name: 'bat',
  size: 12,
  health: 1,
  sight: 140,
  act({ ctx }, self, prey) {
    animate(ctx, self.animation, 'fly');
    self.lift = 3;
    if (!prey) return;
    self.heading = direction(self, prey);
    const { x, y } = self.heading;
    const weave = 1.2 * sin(self.awake / 11);
    move(self, 0.9 * x - weave * y, 0.9 * y + weave * x, {});
  },
};
