// Gathers the site's pages and games in site/pages, and has VitePress make site/dist of them. `--serve` then serves that.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, serve } from 'vitepress';
import { writeReference } from './reference.js';
import { PAGES, ROOT, SITE, STARTERS, writePages } from './pages.js';

const run = (cwd, script, ...words) =>
  execFileSync(process.execPath, [join(ROOT, script), ...words], {
    cwd,
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, NODE_ENV: 'production' },
  });

/** With the project's Vite, which is not that of VitePress. */
const buildGame = (root, path) =>
  run(
    root,
    'node_modules/vite/bin/vite.js',
    'build',
    '--outDir',
    join(PAGES, 'public', path),
    '--emptyOutDir',
  );

/** As a new game, so that it is just what a user gets. */
function buildStarter({ name, title, words }) {
  const temp = realpathSync(mkdtempSync(join(tmpdir(), 'pixelfit-site-')));
  const root = join(temp, name);
  try {
    run(ROOT, 'tools/create/index.js', root, ...words, '--title', title);
    // The same on each build, or a visitor would lose their saves.
    const config = join(...(words.length > 0 ? ['starters', ...words] : []), 'src/game/config.ts');
    cpSync(join(ROOT, config), join(root, 'src/game/config.ts'));
    symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');
    buildGame(root, `games/${name}`);
  } finally {
    rmSync(temp, { recursive: true });
  }
}

rmSync(PAGES, { recursive: true, force: true });
writePages();
await writeReference();
buildGame(join(SITE, 'playground'), 'play');
// The types of the examples' assets, which that build has just written.
cpSync(join(SITE, 'playground/assets.d.ts'), join(ROOT, 'examples/assets.d.ts'));
STARTERS.forEach(buildStarter);
await build(SITE);
if (process.argv.includes('--serve')) await serve({ root: SITE });
