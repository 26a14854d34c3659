/** The look of every menu. Restyle the game from here. */
import { DEFAULT_THEME, type Theme } from '../engine';

export const theme: Theme = { ...DEFAULT_THEME };
