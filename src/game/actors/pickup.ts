/** Hearts heal, and an ember splits each spark in three for a while. */
import type { Draw, Point, Rect } from '../../engine';
import { stand } from '../paint';
import { centerOn, gapBetween, middleOf, type World } from '../world';
import { MAX_HEARTS } from './hero';

export const EMBER_TICKS = 900;
const REACH = 13;

export interface Pickup extends Rect {
  kind: 'heart' | 'ember';
}

export function createPickup(kind: Pickup['kind'], at: Point): Pickup {
  return centerOn(at, { kind, x: 0, y: 0, width: 12, height: 12 });
}

/** Returns whether it is still there. A heart waits for someone who needs it. */
export function updatePickup({ ctx, state, particles }: World, pickup: Pickup): boolean {
  for (let at = 0; at < state.heroes.length; at++) {
    const hero = state.heroes[at];
    if (hero.hearts === 0 || gapBetween(hero, pickup) > REACH) continue;
    if (pickup.kind === 'ember') hero.ember = EMBER_TICKS;
    else if (hero.hearts < MAX_HEARTS) hero.hearts++;
    else continue;
    particles.sparks.emit(middleOf(pickup), 16);
    ctx.audio.play('sounds/pickup');
    return false;
  }
  return true;
}

export function drawPickup(g: Draw, pickup: Pickup, tick: number): void {
  const { kind } = pickup;
  stand(g, pickup, kind, kind === 'ember' ? tick >> 3 : 0, 2 + ((tick >> 4) & 1));
}
