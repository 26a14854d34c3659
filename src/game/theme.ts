/** The game's colours, and the look of every menu. Restyle the game from here. */
import { DEFAULT_THEME, type Rect, type Size, type Theme } from '../engine';

export const COLORS = {
  night: 0x120e23,
  mist: 0x9fb0cf,
  white: 0xf4f1e4,
  yellow: 0xffe58a,
  amber: 0xffab40,
  orange: 0xe8642c,
  red: 0xb8323f,
  pink: 0xf08fc0,
  purple: 0xa552b5,
  cyan: 0x8ff0e0,
};

export const theme: Theme = {
  ...DEFAULT_THEME,
  panel: 'panel',
  moveSound: 'sounds/move',
  chooseSound: 'sounds/choose',
};

/** The screen under a logo or a heading, for a menu to keep within. */
export function belowHeading({ width, height }: Size): Rect {
  const y = Math.floor(height / 2) - 58;
  return { x: 0, y, width, height: Math.min(height - y, 320) };
}

/** Into and out of a level. */
export const IRIS = { shape: 'iris', ticks: 30, color: COLORS.night } as const;
