/** A game's dealings with its platform. Nothing that a platform throws, or fails to answer, stops the game. */
import type { AdKind, Queue } from '../../core/host';
import type { Simulation } from '../../core/simulation';
import { inTime, PATIENCE, type Platform, type PlatformStorage } from './platform';

/** What this needs of the runner. */
interface Game {
  queue: Queue;
  hush(on: boolean): void;
  onPause(): void;
  takeFocus(): void;
}

/** A platform's storage, and what it held. With no `text`, it could not be loaded. */
export interface Stored {
  storage: PlatformStorage;
  text?: string;
}

/** In milliseconds. An ad that has shown for this long has hung. */
const LONGEST_AD = 180_000;

async function quietly(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    console.warn(error);
  }
}

export class PlatformLink {
  /** The player's languages, best first. */
  locales: readonly string[];
  /** Once it has started. */
  private live: Platform | undefined;
  private readonly told = { loaded: false, playing: false };
  private hasInput = false;
  /** Why a host or an ad has paused the game, and muted it. */
  private readonly pauses = new Set<unknown>();
  private isMuted = false;
  /** While an ad is under way: says that it has started. */
  private onAdStart: (() => void) | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly game: Game,
  ) {
    this.locales = platform.language ? [] : navigator.languages;
    game.queue.set({ forbidden: [...(platform.forbids ?? [])] });
  }

  get isPaused(): boolean {
    return this.pauses.size > 0;
  }

  /** No ticks, sound or presses, until every cause has ended. */
  pause(cause: unknown, on: boolean): void {
    const { game } = this;
    if (on) this.pauses.add(cause);
    else this.pauses.delete(cause);
    game.hush(this.isPaused || this.isMuted);
    game.queue.isDeaf = this.isPaused;
    if (!on) return;
    game.queue.releaseAll();
    this.tellPlaying(false);
    game.onPause();
  }

  /** Resolves in good time: to the platform's saves, or to nothing if the browser keeps them. */
  async connect(id: string): Promise<Stored | undefined> {
    const { platform } = this;
    let isAbsent = false;
    let text: string | undefined;
    let language: string | undefined;
    const loadLanguage = async (): Promise<void> => {
      language = await this.live?.language?.();
    };
    const loadText = async (): Promise<void> => {
      isAbsent = !this.live;
      if (this.live?.storage) text = (await this.live.storage.load(id)) ?? '';
    };
    await quietly(() =>
      inTime(async () => {
        await quietly(() => this.start());
        await Promise.all([quietly(loadLanguage), quietly(loadText)]);
      }),
    );
    this.locales = language ? [language] : navigator.languages;
    this.game.queue.set({ locales: [...this.locales] });
    return platform.storage && !isAbsent ? { storage: platform.storage, text } : undefined;
  }

  /** Call at the start, and after each tick. */
  follow({ stack, outside }: Simulation): void {
    const { live, told } = this;
    this.hasInput ||= outside.anyPress || outside.pointer.down;
    if (!live) return;
    if (!told.loaded) quietly(() => live.loaded?.());
    told.loaded = true;
    if (this.isPaused) return;
    if (live.ignoresLostFocus && !outside.focused && told.playing) return;
    const isPlay = Boolean(stack.at(-1)?.scene.playing);
    this.tellPlaying(isPlay && (this.hasInput || !live.waitsForInput));
  }

  tellPlaying(on: boolean): void {
    if (on !== this.told.playing) quietly(() => this.live?.playing?.(on));
    this.told.playing = on;
  }

  /** The game is still and silent meanwhile. It goes on if the ad does not start, and stops again if it then does. */
  readonly ad = async (kind: AdKind): Promise<boolean> => {
    const { live, game } = this;
    if (!live?.ad || !this.told.loaded || this.onAdStart) return false;
    const cause = {};
    let timer = 0;
    let hasEnded = false;
    return new Promise((answer) => {
      const release = (isWatched: boolean): void => {
        clearTimeout(timer);
        this.onAdStart = undefined;
        this.pause(cause, false);
        answer(isWatched);
      };
      const hold = (time: number): void => {
        if (hasEnded) return;
        clearTimeout(timer);
        timer = window.setTimeout(() => release(false), time);
        this.onAdStart = () => hold(LONGEST_AD);
        this.pause(cause, true);
      };
      hold(PATIENCE);
      let isWatched = false;
      quietly(async () => {
        isWatched = (await live.ad!(kind, () => hold(LONGEST_AD))) === true;
      }).then(() => {
        hasEnded = true;
        if (this.onAdStart) game.takeFocus();
        release(isWatched);
      });
    });
  };

  private async start(): Promise<void> {
    const { platform, game } = this;
    await platform.start?.({
      pause: (on) => {
        // That is the only sign that YouTube gives of an ad.
        if (on) this.onAdStart?.();
        this.pause(platform, on);
      },
      mute: (on) => {
        this.isMuted = on;
        game.hush(on || this.isPaused);
      },
    });
    this.live = platform;
    game.queue.set({ canShowAds: platform.ad !== undefined });
  }
}
