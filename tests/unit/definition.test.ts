// What `npm run itch` and `npm run check` learn by loading the game's definition.
import { execFile } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createLogger } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { WORDS } from '../../src/engine/words';
import { pixelfit } from '../../tools/vite/index.ts';
import { productionBuild } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';

const PROJECT = join(import.meta.dirname, '../..');
const CONFIG = { id: 'a', title: 'A', description: '' };
const START = 'Object.assign(window, { game: await startGame(game) });';

function project({ top = '', options = '', main = START }) {
  const root = tempFolder({
    'package.json': { type: 'module' },
    'vite.config.js': `import { pixelfit } from ${JSON.stringify(join(PROJECT, 'tools/vite/index.ts'))};
      export default { plugins: [pixelfit(${JSON.stringify(CONFIG)})] };`,
    'index.html': '<script type="module" src="src/game/main.ts"></script>',
    'src/game/main.ts': `import { startGame } from '../engine/browser'; import { game } from './game'; ${main}`,
    'src/game/game.ts': `import assets from 'virtual:assets'; ${top}
      export const game = { id: 'a', assets, scenes: { a: () => ({ draw() {} }) }, ${options} };`,
  });
  for (const folder of ['src/engine', 'node_modules'])
    symlinkSync(join(PROJECT, folder), join(root, folder), 'junction');
  return root;
}

test.each([
  [{}, /Embed in page, 960 x 640/],
  [
    { top: 'const tiles = (count) => 16 * count;', options: 'width: tiles(20), height: tiles(9)' },
    /Embed in page, 960 x 432/,
  ],
  [{ main: START.replace('(game)', '({ ...game, width: 400 })') }, /Embed in page, 800 x 640/],
  [{ options: 'width: innerWidth' }, /does not know the size.*innerWidth/],
  [{ main: 'startGame({ ...game, width: window.innerWidth });' }, /does not know the size/],
  [{ main: 'onclick = () => startGame(game);' }, /does not know the size/],
])('the itch build has the size that the page starts, or says not: %j', async (game, advice) => {
  const root = project(game);
  let said = '';
  const customLogger = { ...createLogger('silent'), info: (line) => (said += line) };
  const plugins = [pixelfit(CONFIG)];
  await productionBuild({ root, mode: 'itch', customLogger, configFile: false, plugins });
  expect(said).toMatch(advice);
  expect(existsSync(join(root, 'release/a.zip'))).toBe(true);
});

/** What it prints. Rejects if it fails. */
async function precheck(game) {
  const script = join(PROJECT, 'tools/precheck.js');
  return (await promisify(execFile)(process.execPath, [script], { cwd: project(game) })).stdout;
}

test('check lists the texts that each translation lacks, and passes', async () => {
  const words = Object.fromEntries(WORDS.map((text) => [text, '…']));
  const languages = {
    'en-GB': { name: 'English' },
    de: { name: 'Deutsch', words: { ...words, On: undefined, Off: '' } },
    ja: { name: '日本語', words },
  };
  const said = await precheck({
    top: "setInterval(() => {}, 1000); console.log('Hello');",
    options: `languages: ${JSON.stringify(languages)}`,
  });
  expect(said).toMatch(/^The language "de" lacks .*\n {2}On\n {2}Off\n$/);
});

test.each(['document.title = "A";', 'await new Promise(() => {});', 'process.exit(3);'])(
  'check passes though the definition does not load: %s',
  async (top) => expect(await precheck({ top })).toMatch(/^Translations are not checked/),
);

test('check sends nothing that the game sends as it starts', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close());
  await precheck({ top: `await fetch('http://127.0.0.1:${server.address().port}');` });
  expect(requests).toBe(0);
});
