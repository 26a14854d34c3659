// Looking into a game: `npm run shot`, the bot's command, the dev server's address and errors, and the inspector.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fileOf, readReplay } from '../../src/engine/replay/file';
import { imageOf, open } from '../browser/support/browser.ts';
import { devServer, noteAfter, started } from '../browser/support/dev-server.ts';
import { png } from '../support/files.ts';

const HERO = `// A comment, and a type, so that the compiled lines are others.
interface Hero {
  x: number;
}

class Bat {
  width = 8;
  height = 8;
  constructor(public x: number, public y: number) {}
}

export function boss(ctx, { size = 10, bats = 1 } = {}) {
  const hero = { x: 20, y: 30, width: size, height: size, name: 'Ada' };
  const flock = Array.from({ length: bats }, (_, at) => new Bat(200 + (at % 200) * 10, 100 + Math.floor(at / 200) * 10));
  const trail = ctx.surface({ width: 480, height: 4 });
  ctx.shared('run', () => ({ seed: ctx.random.int(0, 1e6), seen: new Set(['boss']) }));
  ctx.saves.write({ name: 'visit', version: 1, defaults: 0 }, 1);
  return {
    state: { hero, flock },
    update() {
      hero.x += ctx.input.axis('left', 'right');
      trail.paint((g) => g.rect({ x: hero.x, y: 0, width: 1, height: 4 }, 0x00ff00));
      if (ctx.input.pressed('fall')) {
        hero.name.missing.deeper();
      }
      if (bats > 1 && ctx.input.pressed('slow')) for (const end = performance.now() + 30; performance.now() < end; );
    },
    draw(g) {
      g.sprite(trail, { x: 0, y: 0 });
      g.rect(hero, 0xff0000);
    },
  };
}

export function secret() {
  const first = 1;
  const second = 2;
  return { draw: () => first + second };
}`;
const CRASH = 'src/game/hero.ts:24';

const game = () =>
  devServer({
    'public/icon.png': png(1, 1, () => 0),
    'src/game/hero.ts': HERO,
    'src/game/main.ts': `import { startGame } from '../engine/browser';
      import { boss, secret } from './hero';
      const actions = { left: ['KeyA'], right: ['KeyD'], fall: ['KeyF'], slow: ['KeyS'] };
      const title = (ctx) => ({ update: () => ctx.input.pressed('right') && ctx.go('boss'), draw() {} });
      window.game = await startGame({ id: 'dev', actions, scenes: { title, boss, secret } });`,
  });

function command({ root }, tool, args, env = {}) {
  const options = {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, INIT_CWD: root, NODE_ENV: undefined, ...env },
  };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [`tools/${tool}/index.js`, ...args],
    options,
  );
  return { status, said: stdout + stderr };
}

test('a shot has a box for a sprite with no file, and names it', async () => {
  const server = await game();
  server.edit('src/game/hero.ts', 'g.rect(hero, 0xff0000);', "g.sprite('boss', hero);");
  expect(command(server, 'shot', ['--scene', 'boss', 'wait:1'])).toEqual({
    status: 0,
    said: expect.stringContaining('The sprite "boss" has no file yet.'),
  });
  expect(imageOf(readFileSync(join(server.root, 'shots/1.png'))).at(40, 60)).toBe(0xff00ff);
});

test("a shot is the real renderer's picture and the state, the same each time", async () => {
  const server = await game();
  const read = (path) => readFileSync(join(server.root, path));
  const args = [
    '--scene',
    'boss',
    '--params',
    '{"size":6}',
    '--seed',
    '5',
    'right:10',
    'shot',
    'right:5',
    'wait:2',
  ];
  expect(command(server, 'shot', args)).toEqual({
    status: 0,
    said: expect.stringMatching(/shots.10\.png[^]*shots.17\.png[^]*A tick took [\d.]+ ms/),
  });
  expect(JSON.parse(read('shots/10.json'))).toMatchObject({
    tick: 10,
    scene: 'boss',
    state: { hero: { x: 30 } },
    shared: { run: { seen: ['boss'] } },
  });
  const { width, height, at } = imageOf(read('shots/17.png'));
  expect([width, height, at(69, 60), at(70, 60), at(81, 71), at(82, 71), at(50, 2)]).toEqual([
    960, 640, 0, 0xff0000, 0xff0000, 0, 0x00ff00,
  ]);
  expect(command(server, 'shot', ['--out', 'again', ...args]).status).toBe(0);
  for (const name of readdirSync(join(server.root, 'shots')))
    expect(read(`again/${name}`)).toEqual(read(`shots/${name}`));

  const { status, said } = command(server, 'shot', args, { CHROME_PATH: 'nowhere' });
  expect([status, said, readdirSync(join(server.root, 'shots'))]).toEqual([
    0,
    expect.stringMatching(/Install Chrome/),
    ['10.json', '17.json'],
  ]);
});

test('the bot names what it never ran, and a shot goes through its replay to the line', async () => {
  const server = await game();
  const { status, said } = command(server, 'playtest', ['3', '1', '--scene', 'boss']);
  expect([status, said]).toEqual([1, expect.stringContaining(`At ${CRASH}`)]);
  expect(said).toMatch(
    /It ran \d\d% of the game's code[^]*src\/game\/hero\.ts:35-38 \(4 lines\) {2}export function secret/,
  );
  const replay = ['--replay', 'playtests/1-fault-1.replay'];
  expect(command(server, 'shot', replay)).toEqual({
    status: 1,
    said: expect.stringContaining(`At ${CRASH}`),
  });
  const noBrowser = { CHROME_PATH: 'nowhere' };
  expect(command(server, 'shot', [...replay, 'left:4', 'wait:1'], noBrowser).status).toBe(0);
  expect(JSON.parse(readFileSync(join(server.root, 'shots/5.json'))).state.hero.x).toBe(16);
  for (const [args, message] of [
    [['--scene', 'bos'], '"boss"?'],
    [['rihgt'], '"right"?'],
    [['--scene', 'boss', '--params', '{size:1}'], 'must be JSON'],
  ]) {
    expect(command(server, 'shot', ['--out', 'none', ...args], noBrowser)).toEqual({
      status: 1,
      said: expect.stringContaining(message),
    });
  }
  expect(existsSync(join(server.root, 'none'))).toBe(false);
});

async function playing(params) {
  const server = await game();
  const page = await open({
    url: `${server.url}?scene=boss&params=${JSON.stringify(params)}`,
    screen: [1440, 640, 1],
  });
  await started(page);
  const run = (frames) => page.evaluate((frames) => runFrames(frames), frames);
  const hold = async (key, frames) => (
    await page.keyboard.down(key),
    await run(frames),
    await page.keyboard.up(key),
    await run(1)
  );
  const press = (name) => page.getByRole('button', { name }).click();
  return { server, page, run, hold, press };
}

test('a crash gives its line in the page and in the terminal, and its replay says what is so', async () => {
  const { server, page, run, hold, press } = await playing({ size: 4 });
  const printed = [];
  for (const level of ['info', 'warn', 'error'])
    vi.spyOn(server.logger, level).mockImplementation((text) => printed.push(text));
  const alert = () => page.locator('[role=alert]').allInnerTexts();
  await page.keyboard.press('F2');
  await hold('d', 20);
  await hold('f', 1);
  await expect.poll(alert).toEqual([expect.stringContaining(`At ${CRASH}`)]);
  await expect.poll(() => printed.join()).toContain(CRASH);
  const [text, overlay] = [
    await page.getByText(`At ${CRASH}`).boundingBox(),
    await page.getByLabel('Timeline').boundingBox(),
  ];
  expect(text.x + text.width).toBeLessThan(overlay.x);

  const file = await page.evaluate(() => game.recording());
  await noteAfter(page, () => press('Play on from here'), 'before the crash');
  await run(5);
  expect([await alert(), await page.evaluate(() => game.tick)]).toEqual([[], 26]);

  async function load() {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Load replay')]);
    await chooser.setFiles({
      name: 'a.replay',
      mimeType: 'text/plain',
      buffer: Buffer.from(withFault(file)),
    });
  }
  await load();
  await expect.poll(alert).toEqual([expect.stringContaining(CRASH)]);
  await page.getByText('Tick 21 of 22').waitFor();
  await noteAfter(
    page,
    () => server.edit('src/game/hero.ts', 'hero.name.missing.deeper();', ''),
    'Reloaded',
  );
  await noteAfter(page, load, 'does not crash now');
  await noteAfter(
    page,
    () => server.edit('src/game/hero.ts', 'hero.x +=', 'hero.x += 2 *'),
    'Reloaded',
  );
  await expect.poll(() => printed.join()).toContain('the state was copied');
});

const withFault = (text) => fileOf({ ...readReplay(text, 'dev'), fault: 'It fell' }, 'dev');

test('the inspector finds a thing among 20,000, follows the timeline, and changes a value', async () => {
  const { page, run, hold, press } = await playing({ bats: 20_000 });
  const field = (name) => page.getByLabel('State').getByLabel(name, { exact: true });
  async function clickAt(x, y) {
    await press('Find in the picture');
    const at = await page.evaluate(([x, y]) => game.viewport.toClient(x, y), [x, y]);
    return noteAfter(page, () => page.mouse.click(at.x, at.y));
  }
  await hold('d', 12);
  await hold('s', 1);
  await hold('d', 8);
  await page.keyboard.press('F2');
  expect(await clickAt(45, 35)).toBe('Found boss > hero.');
  expect(await field('x').inputValue()).toBe('40');
  await page.getByLabel('Timeline').fill('5');
  await expect.poll(() => field('x').inputValue()).toBe('25');
  expect(await noteAfter(page, () => press('Go to the slowest tick'))).toMatch(
    /^The slowest was tick \d+, at \d+\.\d ms/,
  );
  await page.getByLabel('Timeline').fill('14');
  await page.getByText('Tick 14 of').waitFor();
  const figures = () =>
    page.locator('.tp-sglv_i').evaluateAll((all) => all.map(({ value }) => value));
  await expect
    .poll(async () =>
      (await figures()).some((text) => parseFloat(text) >= 30 && text.endsWith(' ms')),
    )
    .toBe(true);

  expect(
    await noteAfter(page, async () => (await field('x').fill('far'), field('x').press('Enter'))),
  ).toBe('"far" is not a number.');
  await noteAfter(
    page,
    async () => (await field('x').fill('100'), field('x').press('Enter')),
    'starts afresh',
  );
  await press('Play on from here');
  await hold('d', 3);
  expect(await page.evaluate(() => game.state.hero.x)).toBe(103);
  await page.getByLabel('Timeline').fill('15');
  await expect.poll(() => field('x').inputValue(), { timeout: 30_000 }).toBe('101');

  expect(await clickAt(233, 303)).toBe('Found boss > flock > 4003.');
  expect(await page.getByLabel('State').locator('input').count()).toBeLessThan(200);
  await run(1);
  expect(page.problems).toEqual([]);
});
