/** Keeps its distance, and throws orbs when it can see its prey. */
import { animate, direction, move, raycast, type Animation } from '../../engine';
import { gapBetween, middleOf } from '../world';
import type { Kind } from './enemy';
import { fan } from './shot';

const CYCLE_TICKS = 130;
/** It stands still for this long first, which is the player's warning. */
const WIND_UP_TICKS = 30;
const LIKED_GAP = 90;

export const shade: Kind = {
  size: 14,
  health: 4,
  sight: 140,
  act(world, self, prey) {
    const { ctx, walls } = world;
    const untilCast = CYCLE_TICKS - 1 - (self.awake % CYCLE_TICKS);
    animate(
      ctx,
      self.look as Animation<'shade'>,
      prey && untilCast < WIND_UP_TICKS ? 'cast' : 'float',
    );
    if (!prey) return;
    const { x, y } = (self.heading = direction(self, prey));
    const pull = Math.sign(Math.trunc((gapBetween(self, prey) - LIKED_GAP) / 16)) / 2;
    if (untilCast >= WIND_UP_TICKS) move(self, pull * x, pull * y, walls);
    if (untilCast > 0 || raycast(middleOf(self), middleOf(prey), walls)) return;
    fan(world, 'orb', middleOf(self), self.heading, 3, 0.4);
    ctx.audio.play('sounds/cast');
  },
};
