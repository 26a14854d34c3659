/**
 * A platform is whatever hosts the game and wants a say: a portal, a page, a desktop shell. Each
 * part that it has is asked in place of the browser.
 *
 *     await startGame(definition, { platform: { storage: { load, save }, forbids: ['links'] } });
 */
import type { AdKind, Forbidden } from '../../core/host';

type Soon<T> = T | Promise<T>;

/** What a platform can do to the game. Nothing of it is saved. */
export interface PlatformControls {
  pause(on: boolean): void;
  mute(on: boolean): void;
}

/** Keeps all of a game's saves, as one text. */
export interface PlatformStorage {
  /** Gives nothing, or an empty text, only if there are none. If it cannot tell, it must throw. */
  load(id: string): Soon<string | null | undefined>;
  /** If it throws, the player is told, and it is tried again. */
  save(text: string, id: string): Soon<unknown>;
  /** Whether a text is within its limit. */
  fits?(text: string): boolean;
}

/** Every part is optional. */
export interface Platform {
  forbids?: readonly Forbidden[];
  /** Comes before all else. If it throws, the platform is not there, and the browser stands in for it. */
  start?(game: PlatformControls): Soon<unknown>;
  storage?: PlatformStorage;
  /** A tag such as `'pt-BR'`. */
  language?(): Soon<string | undefined>;
  /** The first scene has started. */
  loaded?(): void;
  /** Play has begun or stopped. It is never told the same twice. */
  playing?(on: boolean): void;
  /** Whether play begins only once the player has pressed something. */
  waitsForInput?: boolean;
  /** Whether it hears of no stop while the game lacks the focus. */
  ignoresLostFocus?: boolean;
  /** Resolves to whether the ad was watched. It calls `onStart` as the ad shows. */
  ad?(kind: AdKind, onStart: () => void): Promise<boolean>;
}

/** In milliseconds: how long a platform may keep the game waiting. CrazyGames can take ten seconds to start. */
export const PATIENCE = 10_500;

/** Rejects if `work` throws or takes too long. */
export async function inTime<T>(work: () => Soon<T>): Promise<T> {
  let timer = 0;
  try {
    return await new Promise((resolve, reject) => {
      timer = window.setTimeout(() => reject(new Error('The platform did not answer.')), PATIENCE);
      Promise.resolve(work()).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
  }
}

/** For an adapter: the global that a portal's script makes. It rejects if the page has loaded without it. */
export async function globalOf<Sdk>(name: string): Promise<Sdk> {
  while (!(name in window)) {
    if (document.readyState === 'complete') throw new Error(`There is no ${name}.`);
    await new Promise((wake) => setTimeout(wake, 20));
  }
  return Reflect.get(window, name);
}
