/** The boss. It loops round its arena, casting rings and fans; wounded, it is quicker and calls bats. */
import { animate, direction, middleOf, sin, TAU } from '../../engine';
import { impact } from '../world';
import { bat } from './bat';
import { fan } from './fan';
import { spawn, type Kind } from './kind';

export const moth: Kind<'moth'> = {
  name: 'moth',
  size: 36,
  health: 90,
  sight: 130,
  act(world, self, prey) {
    const { ctx, state } = world;
    const wounded = self.health < moth.health / 2;
    const cycle = wounded ? 80 : 110;
    const beat = self.awake % cycle;
    animate(ctx, self.animation, prey && beat > cycle - 25 ? 'cast' : 'fly');
    self.lift = -6;
    if (!prey) return;
    if (self.awake === 1) {
      ctx.audio.play('sounds/roar');
      impact(world, { hitStop: 10, shake: 8 });
    }
    ctx.audio.music('music/boss');
    self.x = Math.round(self.home.x - self.width / 2 + 90 * sin(self.awake / 80));
    self.y = Math.round(self.home.y - self.height / 2 + 36 * sin(self.awake / 40));
    if (beat > 0) return;

    const from = middleOf(self);
    const aim = direction(from, middleOf(prey));
    const turn = Math.floor(self.awake / cycle) % 3;
    const ring = wounded ? 20 : 14;
    if (turn === 0) fan(world, 'orb', { from, aim, count: ring, spread: TAU / ring });
    else fan(world, 'orb', { from, aim, count: wounded ? 5 : 3, spread: 0.3 });
    if (wounded && turn === 2) state.enemies.push(spawn(bat, from));
    ctx.audio.play('sounds/cast', { pitch: 0.7 });
  },
};
