/**
 * What `startGame` does on the dev server. When `main.ts` runs again after an edit, it hands its
 * definition to the game that is running.
 */
import 'pixi.js/filters'; // A build has them only if the game imports Pixi.
import { platform as portal } from 'virtual:portal';
import type { Platform } from '../browser/platform/platform';
import { Runner } from '../browser/runner';
import { launch, type Game, type StartOptions } from '../browser/start';
import type { Definition } from '../core/definition';
import { writeReplay } from '../replay/file';
import { sceneInAddress } from './address';
import { addErrorLine } from './error-line';
import { DevSession } from './session';
import { attachShortcuts } from './shortcuts';
import { showStandInAd } from './stand-in-ad';

interface Started {
  runner?: Runner;
  session?: DevSession;
  game?: Game;
  /** The edit on which `startGame` was last called for it. */
  edit: number;
}

const games = new Set<Started>();
let edit = 0;
/** Why this edit's files cannot be served. The browser itself is not told. */
let buildError: string | undefined;

/** The next `startDevGame` is then of new code, for the game that is running. */
export function beginEdit(): void {
  edit++;
  buildError = undefined;
}

import.meta.hot?.on('vite:beforeUpdate', beginEdit);
import.meta.hot?.on('vite:error', ({ err }) => {
  buildError = err.message;
});
// Vite only logs an exception that a module throws as it loads. Importing it again gives it to us.
import.meta.hot?.on('vite:afterUpdate', ({ updates }) => {
  for (const { type, acceptedPath, timestamp } of updates) {
    if (type !== 'js-update') continue;
    import(/* @vite-ignore */ `${acceptedPath}?t=${timestamp}`).catch((error) => {
      const unbuilt = /dynamically imported module/.test(String(error));
      const cause = unbuilt ? (buildError ?? 'A file does not compile.') : error;
      for (const { runner } of games) runner?.fail(cause);
      if (!unbuilt) reportError(error);
    });
  }
});

export async function startDevGame(definition: Definition, options: StartOptions): Promise<Game> {
  const earlier = [...games].find((one) => one.edit < edit);
  if (earlier) earlier.edit = edit;
  if (earlier?.game) {
    await earlier.session!.reload(definition);
    return earlier.game;
  }
  // A game that never got going has no place to keep.
  if (earlier) location.reload();

  const started: Started = { edit };
  games.add(started);
  // With `--mode poki`, the game is as there, but asks the portal for nothing.
  const platform: Platform = (portal ? undefined : options.platform) ?? {
    forbids: (portal as Platform | undefined)?.forbids,
    ad: (kind) => showStandInAd(started.runner!.stage, kind),
  };
  const game = await launch(definition, { ...options, platform }, (runner) => {
    started.runner = runner;
    runner.onFail = addErrorLine;
    runner.lifetime.signal.addEventListener('abort', () => games.delete(started));
    return runner.start((world) => {
      started.session = new DevSession(runner, definition, world);
      return started.session;
    });
  });
  const session = started.session!;
  attachShortcuts(session);
  session.report();
  await session.exclusively(() => {
    const scene = sceneInAddress();
    if (scene) session.timeline.jump(scene.name, scene.params);
  });
  started.game = Object.assign(game, { recording: () => writeReplay(session.timeline) });
  return started.game;
}
