import { DEFAULT_THEME, type Theme } from '../engine';

export const INK = 0x1b1530;
export const CREAM = 0xfff4d6;
export const GOLD = 0xffd98a;

/** For text that lies straight on the picture. */
export const CAPTION = { color: CREAM, outline: INK, align: 'center' } as const;

export const theme: Theme = {
  ...DEFAULT_THEME,
  panel: 'panel',
  back: INK,
  text: CREAM,
  dim: 0xd4b483,
  accent: GOLD,
  highlight: 0x4a3a5e,
  moveSound: 'sounds/move',
  chooseSound: 'sounds/choose',
};
