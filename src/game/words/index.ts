/** The game's languages. */
import type { Context, Languages } from '../../engine';
import { en } from './en';
import { ENGINE_WORDS } from './engine-ja';
import { ja, ROWS } from './ja';

export const languages: Languages = {
  en: { name: 'English' },
  ja: { name: '日本語', words: { ...ENGINE_WORDS, ...ROWS }, folder: 'japanese' },
};

/** The game's words, in the player's language. */
export const say = (ctx: Context): typeof en => ctx.language.pick({ en, ja });
