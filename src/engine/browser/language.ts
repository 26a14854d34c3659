/** The language of the page, and of the engine's messages in it. Those need no font, and may come before the game has started. */
import type { Definition } from '../core/definition';
import { ENGLISH, LANGUAGE_SLOT, rankLanguages, translator } from '../core/language';
import type { LanguageOptions, Languages } from '../core/language';
import type { SaveOutput } from '../core/slots';
import type { Simulation } from '../core/simulation';
import type { Stage } from './stage';

/** What this needs of the runner. */
interface Game {
  definition: Definition;
  platform: { locales: readonly string[] };
  driver?: { simulation: Simulation };
  loader?: { failedFolders: readonly string[] };
}

export interface PageLanguage {
  /** The one in use; or before the start, the one to start in. */
  current(): LanguageOptions;
  readChoice(saves: SaveOutput): void;
  /** Screen readers take their voice from `lang`, and browsers the shapes of Chinese characters. */
  markPage(): void;
  /** The language whose folder this is, if the game has another to go on in. */
  dispensableIn(folder: string): LanguageOptions | undefined;
}

export function createPageLanguage(stage: Stage, game: Game): PageLanguage {
  // A game in a part of a page speaks only for itself.
  const marked = stage.fillsWindow ? document.documentElement : stage.root;
  let saved = LANGUAGE_SLOT.defaults;

  const languages = (): Languages => game.definition.languages ?? ENGLISH;
  const ranked = (): string[] =>
    rankLanguages(languages(), saved, {
      locales: game.platform.locales,
      failedFolders: game.loader?.failedFolders ?? [],
    });
  const code = (): string => game.driver?.simulation.language.inUse() ?? ranked()[0];
  // A hot reload may have taken it away.
  const current = (): LanguageOptions => languages()[code()] ?? ENGLISH.en;
  stage.translate = (...text) => translator(current().words)(...text);

  function markPage(): void {
    const lang = game.definition.languages && code().replaceAll('_', '-');
    if (lang && marked.lang !== lang) marked.lang = lang;
  }

  return {
    current,
    markPage,
    readChoice(saves) {
      if (game.definition.languages) {
        saved = { ...saved, ...JSON.parse(saves.read(LANGUAGE_SLOT) ?? '{}') };
      }
      markPage();
    },
    dispensableIn(folder) {
      const hasOther = ranked().some((one) => languages()[one].folder !== folder);
      return Object.values(languages()).find((one) => hasOther && one.folder === folder);
    },
  };
}
