/** The levels in order. Each is a Tiled map, whose layer "Things" says what goes where. */
import { TICKS_PER_SECOND, type MapKey } from '../engine';

export const LEVELS: MapKey[] = ['levels/garden', 'levels/crypt', 'levels/belfry'];

/** The side of their tiles. */
export const TILE = 16;

/** The parameters of the scenes that lead into, play and follow a level. */
export interface Outing {
  level: number;
  players: 1 | 2;
}

/** Ticks as minutes and seconds. */
export function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
