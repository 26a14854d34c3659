import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { png } from '../../support/files.ts';
import { buildGame } from '../../support/site.ts';
import { tempFolder } from '../../support/temp.ts';

export const PROJECT = join(import.meta.dirname, '../../..');

/** A game that shows `color` three times: from its code, its first assets and its lazy ones. */
export function project(color = 0, files = {}) {
  const root = tempFolder({
    'public/my icon.png': png(192, 192, () => 0),
    'public/card.png': png(12, 6, () => 0),
    'public/assets/first.png': png(1, 1, () => color),
    'public/assets/later/last.png': png(1, 1, () => color),
    'src/game/main.ts': `import assets from 'virtual:assets';
      import { startGame } from '../engine/browser';
      function play(ctx) {
        const state = { loaded: false };
        return {
          state,
          update() { if (window.wantLazy) state.loaded = ctx.assets.load('later') === 1; },
          draw(g) {
            g.sprite('first', { x: 1, y: 0 });
            if (state.loaded) g.sprite('later/last', { x: 2, y: 0 });
          },
        };
      }
      window.game = await startGame({ id: 'host', assets, background: ${color}, scenes: { play } });`,
    ...files,
  });
  for (const path of ['index.html', 'src/engine'])
    cpSync(join(PROJECT, path), join(root, path), { recursive: true });
  symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'), 'junction');
  return root;
}

export async function build(config, color, files) {
  const root = project(color, files);
  const game = { icon: 'my icon.png', lazy: ['later'], ...config };
  await buildGame(root, join(root, 'public'), join(root, 'dist'), game);
  return root;
}
