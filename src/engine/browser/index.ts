/**
 * The engine's entry for the page. Only `main.ts` needs it.
 *
 *     await startGame({ id: 'my-game', assets, scenes: { play } });
 */
import { platform as portal } from 'virtual:portal';
import type { Definition } from '../core/definition';
import { launch, playOnly, type Game, type StartOptions } from './start';

export type { Game, StartOptions };
export type { Platform, PlatformControls, PlatformStorage } from './platform/platform';
export type { GameViewport } from './scaler';

/** Loads the assets and starts the first scene. Resolves after the first frame. */
export async function startGame(definition: Definition, options: StartOptions = {}): Promise<Game> {
  // Only the dev server has `hot`, so a build leaves out all of dev/: recording, hot reload and the overlay.
  if (import.meta.hot) return (await import('../dev')).startDevGame(definition, options);
  return launch(definition, { ...options, platform: portal ?? options.platform }, playOnly);
}
