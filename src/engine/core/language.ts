/**
 * The player's language: the one that they chose, or else the first that their browser asks for.
 *
 *     const say = ctx.language.pick({ en, ja });
 *     g.text(say.coins(3), at);
 */
import type { GroupName } from '../assets/keys';
import { checkOneOf } from '../base/checks';
import type { Saves } from './slots';

/** One of the engine's own texts, in English. It is any text, so that a translation compiles as they come and go. */
export type Word = string;

/** A text that has no translation stays as it is. */
export type Translate = (text: Word, ...values: string[]) => string;

/** One of the definition's `languages`. */
export interface LanguageOptions {
  /** As its speakers write it. */
  name: string;
  /** The engine's own texts, by their English; and any other row of a menu, such as an action's name. */
  words?: Readonly<Record<Word, string | undefined>>;
  /** A lazy folder that it needs, such as its font's. */
  folder?: GroupName;
}

/** By code, such as `ja` or `pt-BR`. The first is for players of any other. */
export type Languages = Readonly<Record<string, LanguageOptions>>;

/** The player's language. */
export interface Language {
  /** The code of the one in use. One that is chosen comes into use once its folder has loaded. */
  readonly code: string;
  readonly chosen: string;
  /** The name of each, by its code. */
  readonly names: Readonly<Record<string, string>>;
  /** Chooses one, and saves that. */
  set(code: string): void;
  /** The table of the language in use, or else the first. */
  pick<Table>(tables: Readonly<Record<string, Table>>): Table;
  /** One of the engine's own texts, or another that is in `words`. */
  word(text: string, ...values: string[]): string;
}

export interface LanguageState {
  /** What the browser asks for, best first. */
  locales: string[];
}

export const LANGUAGE_SLOT = { name: 'pixelfit.language', version: 1, defaults: { code: '' } };
export const ENGLISH: Languages = { en: { name: 'English' } };

export function translator(words: LanguageOptions['words'] = {}): Translate {
  return (text, ...values) => {
    const translated = (Object.hasOwn(words, text) && words[text]) || text;
    if (values.length === 0) return translated;
    return translated.replace(/\{(\d)\}/g, (place, number) => values[number - 1] ?? place);
  };
}

/** The first of the wishes that the game has, if only in another region's form. */
export function bestOf(languages: Languages, wishes: readonly string[]): string {
  const codes = Object.keys(languages);
  const stemOf = (code: string): string => code.toLowerCase().split('-')[0];
  const matches = wishes.flatMap((wish) => [
    ...codes.filter((code) => code.toLowerCase() === wish.toLowerCase()),
    ...codes.filter((code) => stemOf(code) === stemOf(wish)),
  ]);
  return matches[0] ?? codes[0];
}

/** `load` is `ctx.assets.load`. `reload` takes the saved choice again, after an import. */
export function createLanguage(
  languages: Languages = ENGLISH,
  outside: LanguageState,
  saves: Saves,
  load: (folder: string) => number,
): { api: Language; reload(): void } {
  const codes = Object.keys(languages);
  let saved = '';

  function reload(): void {
    if (codes.length > 1) saved = saves.read(LANGUAGE_SLOT).code;
  }
  reload();

  const api: Language = {
    names: Object.fromEntries(codes.map((code) => [code, languages[code].name])),
    get chosen() {
      // Each row of a menu asks on each frame, and most games have one language.
      return codes.length > 1 ? bestOf(languages, [saved, ...outside.locales]) : codes[0];
    },
    get code() {
      const { chosen } = api;
      const { folder } = languages[chosen];
      return !folder || load(folder) === 1 ? chosen : codes[0];
    },
    set(code) {
      checkOneOf('language', code, codes);
      saves.write(LANGUAGE_SLOT, { code });
      reload();
    },
    pick: (tables) => tables[api.code] ?? Object.values(tables)[0],
    word: (text, ...values) => translator(languages[api.code].words)(text, ...values),
  };
  return { api, reload };
}
