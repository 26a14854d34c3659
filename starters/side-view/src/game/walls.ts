import type { TileKind } from '../engine';

/** The values of the IntGrid layer "Walls" in world.ldtk. */
export const WALL = { solid: 1, plank: 2, ladder: 3, spikes: 4, rising: 5, falling: 6 };

const KINDS: Record<number, TileKind> = {
  [WALL.plank]: 'oneWay',
  [WALL.ladder]: 'ladder',
  [WALL.spikes]: 'open',
  [WALL.rising]: { left: 0, right: 16 },
  [WALL.falling]: { left: 16, right: 0 },
};

export function kindOf(tile: number): TileKind | undefined {
  return KINDS[tile];
}
