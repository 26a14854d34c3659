/** Keeps its distance, and throws orbs when it can see its prey. */
import { animate, direction, middleOf, move, raycast } from '../../engine';
import { gapBetween } from '../world';
import type { Kind } from './kind';
import { fan } from './fan';

const CYCLE_TICKS = 130;
/** It stands still for this long first, which is the player's warning. */
const WIND_UP_TICKS = 30;
const LIKED_GAP = 90;

export const shade: Kind<'shade'> = {
  name: 'shade',
  size: 14,
  health: 4,
  sight: 140,
  act(world, self, prey) {
    const { ctx, walls } = world;
    const untilCast = CYCLE_TICKS - 1 - (self.awake % CYCLE_TICKS);
    animate(ctx, self.animation, prey && untilCast < WIND_UP_TICKS ? 'cast' : 'float');
    if (!prey) return;
    self.heading = direction(self, prey);
    const { x, y } = self.heading;
    const pull = Math.sign(Math.trunc((gapBetween(self, prey) - LIKED_GAP) / 16)) / 2;
    if (untilCast >= WIND_UP_TICKS) move(self, pull * x, pull * y, walls);
    if (untilCast > 0 || raycast(middleOf(self), middleOf(prey), walls)) return;
    fan(world, 'orb', { from: middleOf(self), aim: self.heading, count: 3, spread: 0.4 });
    ctx.audio.play('sounds/cast');
  },
};
