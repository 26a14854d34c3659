/** What every actor of a level shares: its state, its walls, and the ways to make an impact. */
import { createParticles, shake } from '../engine';
import type { Context, FollowCamera, Particles, Point, Rect, Solids } from '../engine';
import type { Enemy } from './actors/enemy';
import type { Hero } from './actors/hero';
import type { Pickup } from './actors/pickup';
import type { Brazier } from './actors/props';
import type { Shot } from './actors/shot';
import type { Settings } from './saves';
import { COLORS } from './theme';

/** All that changes in a level, as plain data. */
export interface Level {
  heroes: Hero[];
  cameras: FollowCamera[];
  enemies: Enemy[];
  shots: Shot[];
  pickups: Pickup[];
  braziers: Brazier[];
  /** Ticks of play so far. */
  age: number;
  /** Ticks left of hit-stop, and of a flash. */
  freeze: number;
  flash: number;
  /** How it has ended, and the ticks since. */
  outcome: 'won' | 'lost' | null;
  leaving: number;
}

export interface World {
  ctx: Context;
  state: Level;
  walls: Solids;
  settings: Settings;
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

/** Stops time for a few ticks, and shakes the screen, so that a blow is felt. */
export function impact({ state, settings }: World, ticks: number, pixels: number): void {
  state.freeze = Math.max(state.freeze, ticks);
  if (settings.shake) for (const camera of state.cameras) shake(camera, pixels);
}

export function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Moves a box so that its middle is at a point, on whole pixels. */
export function centerOn<Box extends Rect>({ x, y }: Point, box: Box): Box {
  box.x = Math.round(x - box.width / 2);
  box.y = Math.round(y - box.height / 2);
  return box;
}

/** How far apart two boxes' middles are, along the axis on which they are further. */
export function gapBetween(a: Rect, b: Rect): number {
  const across = Math.abs(a.x - b.x + ((a.width - b.width) >> 1));
  return Math.max(across, Math.abs(a.y - b.y + ((a.height - b.height) >> 1)));
}

/** Updates each item of a list, and keeps those for which that returns true. */
export function updateAll<Item>(
  world: World,
  items: Item[],
  update: (world: World, item: Item) => boolean,
): void {
  let kept = 0;
  for (const item of items) if (update(world, item)) items[kept++] = item;
  items.length = kept;
}
