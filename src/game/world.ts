/** What every actor of a level shares: its state, its walls, and the ways to make an impact. */
import { createParticles, middleOf, shake } from '../engine';
import type { Context, Particles, Rect, TileLayer } from '../engine';
import type { Level } from './state';
import { COLORS } from './theme';

export interface World {
  ctx: Context;
  state: Level;
  walls: { tiles: TileLayer };
  /** Decoration, which stays outside `state`. */
  particles: Record<'sparks' | 'gloom' | 'puffs', Particles>;
}

export function createDecoration(): World['particles'] {
  const { white, yellow, amber, orange, pink, purple } = COLORS;
  return {
    sparks: createParticles({ colors: [white, yellow, amber, orange], drag: 0.08, gravity: -0.02 }),
    gloom: createParticles({ colors: [white, pink, purple], size: 2, drag: 0.1, speed: [0.5, 3] }),
    puffs: createParticles({ sprite: 'puff', speed: [0, 0.3], life: [18, 24] }),
  };
}

/** Stops time for some ticks, and shakes the screen by some pixels, so that a blow is felt. */
export function impact({ ctx, state }: World, strength: { hitStop: number; shake: number }): void {
  ctx.hitStop(strength.hitStop);
  for (const camera of state.cameras) shake(camera, strength.shake);
}

/** How far apart two boxes' middles are, along the axis on which they are further. */
export function gapBetween(a: Rect, b: Rect): number {
  const from = middleOf(a);
  const to = middleOf(b);
  return Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
}
