/**
 * What `engine/browser` means on the dev server: the Vite plugin swaps it in, so no build has it.
 * When `main.ts` runs again after an edit, `startGame` hands its definition to the running game.
 */
import { launch, type Game, type StartOptions } from '../browser/start';
import type { Definition } from '../core/definition';
import { DevRunner } from './dev-runner';
import { writeReplay } from './replay-file';
import { attachShortcuts } from './shortcuts';

interface Session {
  runner?: DevRunner;
  game?: Game;
  /** The edit on which `startGame` was last called for it. */
  edit: number;
}

const sessions: Session[] = [];
let edit = 0;

import.meta.hot?.on('vite:beforeUpdate', () => edit++);
// Vite only logs an exception that a module throws as it loads. Importing it again gives it to us.
import.meta.hot?.on('vite:afterUpdate', ({ updates }) => {
  for (const { type, acceptedPath, timestamp } of updates) {
    if (type !== 'js-update') continue;
    import(/* @vite-ignore */ `${acceptedPath}?t=${timestamp}`).catch((error) => {
      const unbuilt = /dynamically imported module/.test(String(error));
      for (const { runner } of sessions) runner?.fail(unbuilt ? 'A file does not compile.' : error);
    });
  }
});

/** As the `startGame` of a build, with recording, hot reload, the overlay and capture. */
export async function startGame(definition: Definition, options: StartOptions = {}): Promise<Game> {
  const earlier = sessions.find((one) => one.edit < edit && !one.runner?.lifetime.signal.aborted);
  if (earlier) earlier.edit = edit;
  if (earlier?.game) {
    await earlier.runner!.reload(definition);
    return earlier.game;
  }
  // A game that never got going has no place to keep.
  if (earlier) location.reload();

  const session: Session = { edit };
  sessions.push(session);
  const game = await launch(
    definition,
    options,
    (stage) => (session.runner = new DevRunner(definition, stage)),
  );
  const runner = session.runner!;
  runner.lifetime.signal.addEventListener('abort', () =>
    sessions.splice(sessions.indexOf(session), 1),
  );
  attachShortcuts(runner);
  return (session.game = Object.assign(game, { recording: () => writeReplay(runner.timeline) }));
}
