/** Hearts heal, and an ember splits each spark in three for a while. */
import { centerOn, middleOf, type Draw, type Point } from '../../engine';
import { stand } from '../paint';
import type { Hero, Pickup } from '../state';
import { gapBetween, type World } from '../world';
import { MAX_HEARTS } from './hero';

export const EMBER_TICKS = 900;
const REACH = 13;

export function createPickup(kind: Pickup['kind'], at: Point): Pickup {
  return { kind, ...centerOn(at, { width: 12, height: 12 }) };
}

/** A heart waits for someone who needs it. */
function canTake(hero: Hero, pickup: Pickup): boolean {
  const wants = pickup.kind === 'ember' || hero.hearts < MAX_HEARTS;
  return wants && hero.hearts > 0 && gapBetween(hero, pickup) <= REACH;
}

/** Returns whether it is still there. */
export function updatePickup({ ctx, state, particles }: World, pickup: Pickup): boolean {
  const hero = state.heroes.find((one) => canTake(one, pickup));
  if (!hero) return true;
  if (pickup.kind === 'ember') hero.ember = EMBER_TICKS;
  else hero.hearts++;
  particles.sparks.emit(middleOf(pickup), 16);
  ctx.audio.play('sounds/pickup');
  return false;
}

export function drawPickup(g: Draw, pickup: Pickup, tick: number): void {
  const frame = pickup.kind === 'ember' ? tick / 8 : 0;
  stand(g, pickup.kind, pickup, { frame, lift: tick % 32 < 16 ? 2 : 3 });
}
