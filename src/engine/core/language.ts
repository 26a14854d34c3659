/**
 * The player's language: the one that they chose, or else the first that their browser asks for.
 *
 *     const say = ctx.language.pick({ en, ja });
 *     g.text(say.coins(3), at);
 */
import type { GroupName } from '../assets/keys';
import { checkOneOf } from '../base/checks';
import { bestMatch } from './locales';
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
  /** The one that the player wants. If its folder cannot be downloaded, it is the one that they had. */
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
  locales: readonly string[];
  /** How much of each lazy folder has loaded, up to 1. */
  loaded: Record<string, number>;
  /** The languages' folders that could not be downloaded. To load one again takes it off this list. */
  failedFolders: readonly string[];
}

/** The player's choice, and the language that they had when they made it. */
export const LANGUAGE_SLOT = {
  name: 'pixelfit.language',
  version: 1,
  defaults: { code: '', before: '' },
};
export type SavedLanguage = typeof LANGUAGE_SLOT.defaults;

export const ENGLISH: Languages = { en: { name: 'English' } };

export function translator(words: LanguageOptions['words'] = {}): Translate {
  const lookUp = (text: Word): string | undefined =>
    Object.hasOwn(words, text) ? words[text] : undefined;
  return (text, ...values) => {
    const translated = lookUp(text);
    if (values.length > 0) {
      return (translated || text).replace(/\{(\d)\}/g, (place, at) => values[at - 1] ?? place);
    }
    if (translated) return translated;
    // "Numpad 7" is found under "Numpad {1}".
    const [number] = /\d+/.exec(text) ?? [];
    return (number && lookUp(text.replace(number, '{1}'))?.replace('{1}', number)) || text;
  };
}

/** The codes of the languages that can be had, those that the player would like best first. */
export function rankLanguages(
  languages: Languages,
  { code, before }: SavedLanguage,
  { locales, failedFolders }: Omit<LanguageState, 'loaded'>,
): string[] {
  const codes = Object.keys(languages);
  // A save file may hold anything.
  const wished = [code, before, ...locales].flatMap((wish) => bestMatch(codes, `${wish}`) ?? []);
  return [...wished, ...codes].filter((one) => !failedFolders.includes(languages[one].folder!));
}

/**
 * `load` is `ctx.assets.load`. `reload` takes the saved choice again, after an import.
 * `inUse` is as `api.code`, but starts no download.
 */
export function createLanguage(
  languages: Languages = ENGLISH,
  outside: LanguageState,
  saves: Saves,
  load: (folder: string) => number,
): { api: Language; reload(): void; inUse(): string } {
  const codes = Object.keys(languages);
  let saved = LANGUAGE_SLOT.defaults;
  /** Kept with what it was made from, since each row of a menu asks on each frame. */
  let ranking = { from: [] as unknown[], codes };

  function reload(): void {
    if (codes.length > 1) saved = saves.read(LANGUAGE_SLOT);
  }
  reload();

  function ranked(): string[] {
    const from = [saved, outside.locales, outside.failedFolders];
    if (from.some((one, at) => one !== ranking.from[at])) {
      ranking = { from, codes: rankLanguages(languages, saved, outside) };
    }
    return ranking.codes;
  }

  function isReady(code: string): boolean {
    const { folder } = languages[code];
    return !folder || outside.loaded[folder] === 1;
  }
  const inUse = (): string => ranked().find(isReady) ?? codes[0];

  function loadFolderOf(code: string): void {
    const { folder } = languages[code];
    if (folder) load(folder);
  }

  const api: Language = {
    names: Object.fromEntries(codes.map((code) => [code, languages[code].name])),
    get chosen() {
      return ranked()[0] ?? codes[0];
    },
    get code() {
      loadFolderOf(api.chosen);
      return inUse();
    },
    set(code) {
      checkOneOf('language', code, codes);
      saves.write(LANGUAGE_SLOT, { code, before: inUse() });
      reload();
      loadFolderOf(code);
    },
    pick: (tables) => tables[api.code] ?? Object.values(tables)[0],
    word: (text, ...values) => translator(languages[api.code].words)(text, ...values),
  };
  return { api, reload, inUse };
}
