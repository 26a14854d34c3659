import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { NATIVE, open, screenshot, siteUrl } from '../browser/support/browser.ts';
import { attempt, linkModules, PROJECT, run } from '../support/commands.ts';
import { writeFiles } from '../support/files.ts';
import { tempFolder } from '../support/temp.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const list = (...path) => readdirSync(join(...path)).sort();
const configOf = (game) =>
  new Function(`${read(game, 'src/game/config.ts').replace('export', '')} return config;`)();

let unpacked;
beforeAll(async () => {
  unpacked = mkdtempSync(join(tmpdir(), 'pixelfit-pack-'));
  await run(PROJECT, `npm pack --pack-destination "${unpacked}"`);
  await run(unpacked, 'tar', ['-xzf', list(unpacked)[0]]);
  // Only what npm would install for the command.
  for (const name of Object.keys(JSON.parse(read(PROJECT, 'package.json')).dependencies))
    cpSync(join(PROJECT, 'node_modules', name), join(unpacked, 'node_modules', name), {
      recursive: true,
    });
});
afterAll(() => rmSync(unpacked, { recursive: true, force: true }));

const create = (...args) => [
  process.execPath,
  [join(unpacked, 'package/tools/create/index.js'), ...args],
];

test('a game from the tarball has the sample, the tested versions, and nothing of our own', async () => {
  const parent = tempFolder();
  await run(parent, ...create('my-game'));
  const game = join(parent, 'my-game');
  const paths = readdirSync(game, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const ours =
    /^(bench|site|starters|tests|\.ci|tools\/create)(\/|$)|\.(browser|firefox|webkit)\.test\.ts$/;
  expect(paths.filter((path) => ours.test(path))).toEqual([]);
  expect(list(game, 'public/assets')).toEqual(list(PROJECT, 'public/assets'));
  expect(read(game, '.gitignore')).toContain('node_modules');
  expect(read(game, 'LICENSE')).toContain(read(PROJECT, 'LICENSE'));
  expect(read(game, 'README.md')).toMatch(/^# my-game\n/);
  expect(configOf(game)).toEqual({
    ...configOf(PROJECT),
    id: expect.stringMatching(/^my-game-\w{8}$/),
    title: 'my-game',
  });

  expect(read(game, 'package.json')).not.toMatch(
    /"bin"|bench|site\/|firefox|webkit|puppeteer|fast-check|tools\/create/,
  );
  const locked = (folder) => JSON.parse(read(folder, 'package-lock.json')).packages;
  expect({ ...locked(game), '': null }).toEqual({ ...locked(PROJECT), '': null });

  for (const page of paths.filter((path) => path.endsWith('.md'))) {
    for (const [, link] of read(game, page).matchAll(/\]\(([\w./-]+)[#)]/g))
      expect(existsSync(join(game, page, '..', link)), `${page} links to ${link}`).toBe(true);
  }
  linkModules(game);
  await run(game, 'npx tsc');
  await run(game, 'npm run itch');
});

test('the side-view starter, from the tarball, passes its tests and checks, and is played by the bot', async () => {
  const parent = tempFolder();
  await run(parent, ...create('post', 'side-view'));
  const game = join(parent, 'post');
  const starter = join(PROJECT, 'starters/side-view');
  for (const path of ['public/assets', 'src/game'])
    expect(list(game, path)).toEqual(list(starter, path));
  expect(list(game)).not.toContain('starters');
  linkModules(game);
  expect(await run(game, 'npm test')).toMatch(/Tests.*27 passed/);
  expect(read(game, 'src/assets.d.ts')).toBe(read(starter, 'src/assets.d.ts'));
  await run(game, 'npx tsc');
  await run(game, 'npm run itch');

  const hero = read(game, 'src/game/hero.ts');
  writeFiles(game, {
    'src/game/hero.ts': hero.replace('this.vy = -speed;', 'this.vy = -speed.up.high;'),
  });
  const { status, output } = await attempt(game, 'npm run playtest 10 1');
  expect([status, output]).toEqual([
    1,
    expect.stringMatching(/reading 'high'\)\s+At src.game.hero\.ts:\d+\s+playtests\/1-fault-1/),
  ]);
  expect(output).toMatch(/Not reached: .*ending/);
  expect(list(game, 'playtests')).toEqual(['1-fault-1.replay']);
});

test('any name is text, and every game has its own id', async () => {
  const parent = tempFolder();
  const title = `<b>"It's" $& \\ \`\${1}\` *ゲーム*`;
  await run(parent, ...create("l'été 1", '--blank', '--title', title));
  await run(parent, ...create('Why? #2', '--blank'));
  await run(parent, ...create('blank', 'again', '--title', title));
  const [first, second, third] = ["l'été 1", 'Why_ _2', 'again'].map((name) => join(parent, name));
  expect(configOf(first).title).toBe(title);
  expect(configOf(second).title).toBe('Why? #2');
  expect(configOf(first).id).toMatch(/^[a-z0-9-]+$/);
  expect(configOf(first).id).not.toBe(configOf(third).id);
  expect(read(first, 'README.md')).toMatch(/^# \\<b\\>"It's"/);

  linkModules(first);
  const types = read(first, 'src/assets.d.ts');
  expect(await run(first, 'npm test')).toMatch(/Tests.*1 passed/);
  expect(read(first, 'src/assets.d.ts')).toBe(types);
  await run(first, 'npx prettier --check README.md package.json vitest.config.ts src/game');
  await run(first, 'npm run check');

  // A game that is all in main.ts.
  rmSync(join(first, 'src/game/game.ts'));
  writeFiles(first, {
    'src/game/main.ts': /```ts\n([^]*?)```/.exec(read(PROJECT, 'README.md'))[1],
  });
  expect(await run(first, 'npm run playtest 2')).toMatch(
    /Where it went in play[^]*[▀▄█][^]*Scenes reached: play[^]*No faults/,
  );
});

test('it never overwrites, and with no terminal it does not ask', async () => {
  const parent = tempFolder({ 'taken/notes.txt': 'mine', file: 'mine' });
  for (const [args, message] of [
    [['taken'], /is in use/],
    [['file'], /is in use/],
    [[], /Usage/],
    [['two', 'words'], /Usage/],
    [['new', '--blnk'], /Unknown option/],
    [['new', '--blank', '--side-view'], /Choose one/],
    [['new', '--blank', 'side-view'], /Choose one/],
  ]) {
    expect(await attempt(parent, ...create(...args))).toEqual({
      status: 1,
      output: expect.stringMatching(message),
    });
  }
  expect([list(parent), list(parent, 'taken')]).toEqual([['file', 'taken'], ['notes.txt']]);
});

/** A repository of the project as it is now, committed or not. */
async function clone() {
  const folder = tempFolder();
  const files = await run(PROJECT, 'git ls-files -z --cached --others --exclude-standard');
  for (const path of files.split('\0'))
    if (path && existsSync(join(PROJECT, path))) cpSync(join(PROJECT, path), join(folder, path));
  await run(folder, 'git init && git add .');
  await run(
    folder,
    'git -c user.name=T -c user.email=t@example.com -c commit.gpgsign=false commit -m T',
  );
  linkModules(folder);
  return folder;
}

test('the swap refuses to lose uncommitted work', async () => {
  const game = await clone();
  const work = [
    'README.md',
    'src/game/mine.ts',
    'public/assets/ignored.log',
    'tests/browser/mine.ts',
  ];
  writeFiles(game, Object.fromEntries(work.map((path) => [path, 'mine'])));
  const before = await run(game, 'git status --porcelain');
  const { status, output } = await attempt(game, 'npm run blank');
  expect(status).toBe(1);
  for (const path of work) expect(output).toContain(path);
  expect(await run(game, 'git status --porcelain')).toBe(before);
});

test("the swap keeps the maker's scripts and fields, and takes its title however it is passed on", async () => {
  for (const command of [
    'npm run blank "My Game"',
    'npm run blank -- --title "My Game"',
    // As PowerShell calls npm, and as pnpm calls the script.
    'npm run blank --title "My Game"',
    'node tools/create/blank.js -- --title "My Game"',
  ]) {
    const game = await clone();
    await run(game, 'npm pkg set author=Me scripts.deploy=upload dependencies.leven=4');
    expect((await attempt(game, command)).output).toMatch(/Nothing was changed[^]*package\.json/);
    await run(
      game,
      'git -c user.name=T -c user.email=t@example.com -c commit.gpgsign=false commit -am T',
    );
    await run(game, command);
    expect(configOf(game).title).toBe('My Game');
    expect(JSON.parse(read(game, 'package.json'))).toMatchObject({
      author: 'Me',
      scripts: { deploy: 'upload' },
      dependencies: { leven: '4' },
    });
  }
});

test.each(['side-view', '-- --side-view'])(
  'the swap gives the side-view starter for %s',
  async (words) => {
    const game = await clone();
    await run(game, `npm run blank ${words} "My Post"`);
    expect(configOf(game)).toMatchObject({
      title: 'My Post',
      id: expect.stringMatching(/^my-post-/),
    });
    for (const path of ['public/assets', 'src/game'])
      expect(list(game, path)).toEqual(list(PROJECT, 'starters/side-view', path));
    expect(await run(game, 'git status --porcelain src/game public')).not.toMatch(/^.[^ ]/m);
    expect(read(game, 'package.json')).not.toContain('starters');
  },
);

test.each([
  ['20.18.3', 1],
  ['20.19.0', 0],
  ['21.7.3', 1],
  ['22.11.0', 1],
  ['22.12.0', 0],
  ['24.0.0', 0],
])('Node %s makes the install step exit with %i', async (node, status) => {
  const script = `Object.defineProperty(process.versions, 'node', { value: '${node}' }); import('./tools/install.js')`;
  expect((await attempt(PROJECT, process.execPath, ['-e', script])).status).toBe(status);
});

test('the tutorial, word for word, ends with a zip that plays', async () => {
  const game = await clone();
  const blocks = read(PROJECT, 'docs/tutorial.md').matchAll(
    /(?:Save this as `(.+)`:\n\n)?```(\w+)\n([^]*?)```/g,
  );
  for (const [, path, language, text] of blocks) {
    if (language !== 'sh') {
      writeFiles(game, { [path]: text });
      continue;
    }
    // `clone` stands for the first two, and the dev server has tests of its own.
    for (const line of text.trim().split('\n'))
      if (!/^(git clone|cd|npm start)\b/.test(line)) await run(game, line);
  }
  expect(list(game, 'public/assets')).toEqual([
    'coin.pixels',
    'hero.aseprite',
    'pickup.json',
    'player.pixels',
  ]);

  const zip = readFileSync(join(game, 'release', `${configOf(game).id}.zip`));
  writeFiles(join(inject('sites'), 'tutorial'), unzipSync(zip));
  const page = await open({ url: siteUrl('tutorial'), screen: NATIVE });
  await expect
    .poll(() => page.evaluate(() => (runFrames(), window.game?.tick ?? 0)), { timeout: 30_000 })
    .toBeGreaterThan(0);
  expect(await page.title()).toBe('Coin Dash');
  expect((await screenshot(page)).at(208, 112)).toBe(0xffcd75);
  await page.keyboard.down('ArrowRight');
  await page.evaluate(() => runFrames(40));
  await page.keyboard.up('ArrowRight');
  await page.evaluate(() => runFrames(20 * 15, 15));
  const { score, best } = await page.evaluate(() => game.state);
  expect(score).toBeGreaterThan(0);
  expect(best).toBe(score);
  await page.keyboard.press('Space');
  await page.evaluate(() => runFrames(3));
  expect(await page.evaluate(() => game.state.score)).toBe(0);
  expect(page.problems).toEqual([]);
});
