/** The language of the page, and of the engine's messages in it. Those need no font, and may come before the game has started. */
import type { Definition } from '../core/definition';
import { ENGLISH, LANGUAGE_SLOT, rankLanguages, translator } from '../core/language';
import type { LanguageOptions, Languages } from '../core/language';
import type { SaveOutput } from '../core/saves';
import type { Simulation } from '../core/simulation';
import type { Stage } from './stage';

/** What this needs of the runner. */
interface Game {
  definition: Definition;
  driver?: { simulation: Simulation };
  loader?: { failedFolders: readonly string[] };
}

export class PageLanguage {
  private saved = LANGUAGE_SLOT.defaults;
  /** A game in a part of a page speaks only for itself. */
  private readonly marked: HTMLElement;

  constructor(
    stage: Stage,
    private readonly game: Game,
    signal: AbortSignal,
  ) {
    stage.translate = (...text) => translator(this.current.words)(...text);
    this.marked = stage.fillsWindow ? document.documentElement : stage.root;
    const { lang } = this.marked;
    signal.addEventListener('abort', () => game.definition.languages && this.mark(lang));
  }

  /** The one in use; or before the start, the one to start in. */
  get current(): LanguageOptions {
    return this.languages[this.code] ?? ENGLISH.en;
  }

  readChoice(saves: SaveOutput): void {
    if (!this.game.definition.languages) return;
    this.saved = { ...this.saved, ...JSON.parse(saves.read(LANGUAGE_SLOT) ?? '{}') };
    this.markPage();
  }

  /** Screen readers take their voice from it, and browsers the shapes of Chinese characters. */
  markPage(): void {
    if (this.game.definition.languages) this.mark(this.code.replaceAll('_', '-'));
  }

  /** The language whose folder this is, if the game has another to go on in. */
  dispensableIn(folder: string): LanguageOptions | undefined {
    const hasOther = this.ranked.some((code) => this.languages[code].folder !== folder);
    return Object.values(this.languages).find((one) => hasOther && one.folder === folder);
  }

  private get languages(): Languages {
    return this.game.definition.languages ?? ENGLISH;
  }

  private get ranked(): string[] {
    const failedFolders = this.game.loader?.failedFolders ?? [];
    const outside = { locales: navigator.languages, failedFolders };
    return rankLanguages(this.languages, this.saved, outside);
  }

  private get code(): string {
    return this.game.driver?.simulation.language.inUse() ?? this.ranked[0];
  }

  private mark(lang: string): void {
    if (this.marked.lang !== lang) this.marked.lang = lang;
  }
}
