import { appendFileSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import {
  countOf,
  colorsOf,
  imageOf,
  NATIVE,
  open,
  screenshot,
  settle,
  untilQuiet,
} from '../browser/support/browser.ts';
import { devServer, noteAfter, started } from '../browser/support/dev-server.ts';
import { png, wav } from '../support/files.ts';

const PLAY = 'src/game/play.ts';
const GAME = {
  'public/icon.png': png(1, 1, () => 0),
  'public/assets/hero.png': png(4, 4, () => 0x00ff00),
  'public/assets/theme.wav': wav(0.1, () => 0),
  'src/game/main.ts': `import assets from 'virtual:assets';
    import { startGame } from '../engine/browser';
    import { play } from './play';
    window.game = await startGame({ id: 'dev', assets, scenes: { play }, actions: { right: ['KeyD'] }, scale: 'integer', background: 0x000001 });`,
  [PLAY]: `import { Graphics } from 'pixi.js';
    export function play(ctx) {
      const hero = { x: 10, y: 10, width: 4, height: 4 };
      const state = { hero, score: 0 };
      const layer = ctx.pixi(() => new Graphics().rect(0, 300, 9, 9).fill(0xff0000));
      ctx.audio.music('theme');
      return {
        state,
        update() {
          if (ctx.input.down('right')) hero.x += ctx.tune('speed', 1, 0, 9);
          if (ctx.random.chance(0.5)) state.score++;
        },
        draw(g) {
          g.sprite('hero', hero);
          g.rect({ x: ctx.tick % 480, y: 50, width: 1, height: 1 }, 0x0000ff);
          g.pixi(layer);
        },
      };
    }`,
};

async function walkedFor(ticks, screen = NATIVE, files = {}) {
  const server = await devServer({ ...GAME, ...files });
  const page = await open({ url: server.url, screen });
  await started(page);
  await page.keyboard.down('KeyD');
  const state = await page.evaluate(
    (ticks) => (runFrames(), runFrames((ticks - 1) / 5, 12), (window.same = true), game.state),
    ticks,
  );
  return {
    server,
    page,
    state,
    now: (frames = 0) =>
      page.evaluate((frames) => (runFrames(frames), window.same && game.state), frames),
  };
}
const pictureOf = async (page) => colorsOf(await screenshot(page));

test('edits to code and assets apply at once, from the same moment', async () => {
  const { server, page, state, now } = await walkedFor(101);
  expect(await noteAfter(page, () => server.edit(PLAY, '0xff0000', '0xff00ff'))).toBe('Reloaded.');
  expect(await noteAfter(page, () => server.edit('src/game/main.ts', '0x000001', '0x000002'))).toBe(
    'Reloaded.',
  );
  expect(
    await noteAfter(page, () =>
      server.write(
        'public/assets/hero.png',
        png(4, 4, () => 0x00ffff),
      ),
    ),
  ).toBe('Reloaded.');
  expect(await pictureOf(page)).toEqual([0x000002, 0x0000ff, 0x00ffff, 0xff00ff]);
  expect(await noteAfter(page, () => server.edit(PLAY, "'speed', 1", "'speed', 3"))).toMatch(
    /state was copied. F4/,
  );
  expect(await now()).toEqual(state);
  expect((await now(2)).hero.x).toBe(111 + 6);
  expect(await noteAfter(page, () => server.edit(PLAY, '0xff00ff', '0xffffff'))).toBe('Reloaded.');
  await page.keyboard.press('F4');
  await expect.poll(async () => (await now()).hero.x).toBe(10);
  expect(page.problems).toEqual([]);
});

test('a missing sprite is a box and a missing sound silence, each with a note, until its file is typed', async () => {
  const { server, page, state, now } = await walkedFor(11);
  const missing = `import { animate, createAnimation, tileLayer } from '../engine';
    const tiles = tileLayer({ rows: ['', '', '', '', '', 'a'], legend: { a: 7 }, tileset: 'heros' });
    ${GAME[PLAY]}`
    .replace("g.sprite('hero', hero);", "g.sprite('heros', hero, { frame: 3 }); g.tiles(tiles);")
    .replace("'theme');", "'tune'); animate(ctx, createAnimation('heros'), 'run');");
  const note = await noteAfter(page, () => server.write(PLAY, missing));
  expect(note).toMatch(
    /sound "tune" has no file.*sprite "heros" has no file yet. Did you mean "hero"/,
  );
  expect(await now()).toEqual(state);
  const boxed = await screenshot(page);
  expect([boxed.at(state.hero.x, 10), boxed.at(0, 80)]).toEqual([0xff00ff, 0xff00ff]);
  expect(colorsOf(boxed)).toContain(0xffffff);
  for (const color of ['123456', '654321']) {
    const text = `a #${color}\ntag run\n${'a\n\n'.repeat(7)}`;
    await noteAfter(page, () => server.write('public/assets/heros.pixels', text));
    expect((await screenshot(page)).at(state.hero.x, 10)).toBe(parseInt(color, 16));
  }
  expect([await now(), page.problems]).toEqual([state, []]);
});

test('a bad asset, a syntax error and exceptions each show, keep the place, and recover', async () => {
  const { server, page, state, now } = await walkedFor(51);
  const hero = GAME['public/assets/hero.png'];
  const breakages = [
    ['public/assets/hero.png', hero.subarray(0, 40), '[role=alert]', /hero\.png: .*cut short/],
    [PLAY, `${GAME[PLAY]} }`, 'vite-error-overlay .message-body', /play\.ts/],
    [PLAY, `${GAME[PLAY]} throw new Error('On load');`, '[role=alert]', /On load/],
    [PLAY, GAME[PLAY].replace('ctx.audio', 'ctx.oops'), '[role=alert]', /music/],
    [PLAY, GAME[PLAY].replace("sprite('hero'", "map('cave'"), '[role=alert]', /Unknown map "cave"/],
  ];
  for (const [path, broken, where, message] of breakages) {
    server.write(path, broken);
    await expect
      .poll(async () => (await page.locator(where).allInnerTexts()).join(), { timeout: 20_000 })
      .toMatch(message);
    await page.waitForTimeout(150);
    await noteAfter(page, () => server.write(path, GAME[path]));
    expect(await page.locator('vite-error-overlay, [role=alert]').count()).toBe(0);
    expect(await now()).toEqual(state);
  }
  await noteAfter(page, () =>
    server.edit(PLAY, 'update() {', "update() { if (ctx.tick > 50) throw new Error('In update');"),
  );
  expect(await now(5)).toEqual(state);
  expect(await page.innerText('[role=alert]')).toContain('In update');
  await noteAfter(page, () => server.write(PLAY, GAME[PLAY]));
  expect((await now(1)).hero.x).toBe(state.hero.x + 1);
});

test('a page that opened on a bad asset starts on the next save', async () => {
  const server = await devServer({ ...GAME, 'public/assets/hero.png': 'oops' });
  const page = await open({ url: server.url, screen: NATIVE });
  expect(await page.innerText('[role=alert]')).toContain('hero.png: it is not a PNG');
  server.write('public/assets/hero.png', GAME['public/assets/hero.png']);
  await started(page);
  expect(await pictureOf(page)).toContain(0x00ff00);
});

test('bad files that the game does not use are listed, and it plays on', async () => {
  const server = await devServer({ ...GAME, 'public/assets/a.png': 'oops' });
  const page = await open({ url: server.url, screen: NATIVE });
  await started(page);
  expect(await page.textContent('[role=status]')).toContain('a.png: it is not a PNG');
  expect(await noteAfter(page, () => server.write('public/assets/b.json', '{'))).toMatch(
    /a\.png.*b\.json|b\.json.*a\.png/,
  );
  expect(await pictureOf(page)).toContain(0x00ff00);
  expect(await page.locator('vite-error-overlay, [role=alert]').count()).toBe(0);
});

test('the dev server gives out what the game needs, and nothing else', async () => {
  const secrets = [
    'notes.md',
    'credentials.json',
    'plans.html',
    'src/game/todo.txt',
    'src/game/unused.ts',
    'art/sketch.svg',
    'public/.env',
    'public/assets/draft.psd',
  ];
  const server = await devServer({
    ...GAME,
    ...Object.fromEntries(secrets.map((path) => [path, '"SECRET"'])),
    'public/credits.txt': 'thanks',
    'src/game/words.txt': 'hello',
    'src/game/later.ts': "export default new URL('./words.txt', import.meta.url).href;",
    [PLAY]: `${GAME[PLAY]} window.later = () => import('./later');`,
  });
  const page = await open({ url: server.url, screen: NATIVE });
  await started(page);
  const get = async (path) => (await fetch(new URL(path, server.url))).text();
  expect([
    await get('credits.txt'),
    await get(await page.evaluate(async () => (await later()).default)),
  ]).toEqual(['thanks', 'hello']);
  for (const path of secrets) {
    for (const start of [path, path.replace('public/', ''), `@fs${server.root}/${path}`]) {
      for (const query of ['', '?import', '?raw', '?import&raw'])
        expect(await get(start + query), start + query).not.toContain('SECRET');
    }
  }
  expect(await get('vite.config.ts')).not.toContain('defineConfig');
  expect(page.problems).toEqual([]);
});

test('an asset or a script that is written in two parts is read whole', async () => {
  const { server, page } = await walkedFor(11);
  const parts = [
    ['public/assets/hero.png', png(4, 4, () => 0x00ffff), 0x00ffff],
    [PLAY, Buffer.from(GAME[PLAY].replace('0xff0000', '0xff00ff')), 0xff00ff],
  ];
  for (const [path, bytes, color] of parts) {
    await noteAfter(page, async () => {
      server.write(path, bytes.subarray(0, 40));
      await new Promise((go) => setTimeout(go, 46));
      appendFileSync(join(server.root, path), bytes.subarray(40));
    });
    await expect.poll(() => pictureOf(page), { timeout: 20_000 }).toContain(color);
  }
});

test('50 reloads leave no extra listeners, textures, sounds or contexts', async () => {
  const { server, page, now } = await walkedFor(11);
  async function countsAfter(from, to) {
    for (let round = from; round < to; round++) {
      const [path, content] = [
        [PLAY, `${GAME[PLAY]} // ${round}`],
        ['public/assets/hero.png', png(4, 4, () => round + 2)],
        ['public/assets/theme.wav', wav(0.1, () => round / 99)],
      ][round % 3];
      await noteAfter(page, () => server.write(path, content));
      await now(1);
    }
    await untilQuiet(page);
    await page.cdp.send('HeapProfiler.collectGarbage');
    const { jsEventListeners } = await page.cdp.send('Memory.getDOMCounters');
    const counts = await page.evaluate(() => ({
      ...live(),
      canvases: document.querySelectorAll('canvas').length,
    }));
    return { jsEventListeners, sounds: await countOf(page, 'AudioBuffer'), ...counts };
  }
  const early = await countsAfter(0, 3);
  expect(await countsAfter(3, 54)).toEqual(early);
  expect((await now()).hero.x).toBe(21 + 54);
});

test('the overlay pauses, steps, scrubs, magnifies, tunes and shows hitboxes', async () => {
  const { page, now } = await walkedFor(101, [960, 800, 1]);
  const row = (name) => page.locator('.tp-lblv', { has: page.getByText(name, { exact: true }) });
  const type = async (name, value) => (
    await row(name).locator('input').fill(value),
    row(name).locator('input').press('Enter')
  );
  const click = (name) => page.getByText(name, { exact: true }).dispatchEvent('click');
  await page.keyboard.press('F2');
  await click('Step');
  expect((await now(9)).hero.x).toBe(112);
  await page.getByLabel('Timeline').fill('40');
  await expect.poll(async () => (await now(1)).hero.x).toBe(50);
  await click('Play on from here');
  expect(await page.evaluate(() => game.tick)).toBe(40);

  await type('speed', '5');
  await type('slow motion', '0.25');
  await page.mouse.click(9, 400);
  await page.keyboard.down('KeyD');
  expect((await now(8)).hero.x).toBe(60);
  await row('hitboxes').locator('input').dispatchEvent('click');
  await now(1);
  expect(
    await page.evaluate(() => [
      ...document.querySelectorAll('canvas')[1].getContext('2d').getImageData(119, 104, 1, 1).data,
    ]),
  ).toEqual([0, 255, 0, 255]);

  await type('zoom', '4');
  await page.mouse.move(480 + 17, 400 - 9);
  await settle(page);
  await now(4);
  await expect
    .poll(() => row('pointer').locator('input').inputValue())
    .toBe('242,158 world 242,158');
  const [download] = await Promise.all([page.waitForEvent('download'), click('Save replay')]);
  const file = readFileSync(await download.path(), 'utf8');
  const end = await now();
  expect(
    await noteAfter(page, () => page.evaluate((text) => dropFile(text), file.slice(0, 300))),
  ).toMatch(/damaged/);
  await noteAfter(page, () => page.evaluate((text) => dropFile(text), file));
  await type('slow motion', '1');
  const play = () =>
    page.evaluate(() => {
      while (!/ended|diverges/.test(document.querySelector('[role=status]').textContent))
        runFrames();
    });
  expect(await noteAfter(page, play)).toMatch(/every checksum matched/);
  expect(await now()).toEqual(end);
  expect(page.problems).toEqual([]);
});

test('sliders keep their moves while paused and follow a replay, and the timeline takes arrow keys', async () => {
  const source = GAME[PLAY].replace(
    'if (ctx.random',
    "hero.y += ctx.tune('fall', 0, 0, 9); if (ctx.random",
  ).replace(
    '{ hero, score: 0 }',
    '{ all: new Map([[1, new Set([hero])]]), score: 0, get hero() { return { x: hero.x, y: hero.y }; } }',
  );
  const { server, page, now } = await walkedFor(101, [960, 800, 1], { [PLAY]: source });
  const field = (name) =>
    page.locator('.tp-lblv', { has: page.getByText(name, { exact: true }) }).locator('input');
  const click = (name) => page.getByText(name, { exact: true }).dispatchEvent('click');
  const sliders = async () => [
    +(await field('speed').inputValue()),
    +(await field('fall').inputValue()),
  ];
  const tick = () => page.evaluate(() => (runFrames(), game.tick));
  await page.keyboard.press('F2');
  await click('Step');
  await field('hitboxes').dispatchEvent('click');
  await now(1);
  expect(
    await page.evaluate(() => [
      ...document.querySelectorAll('canvas')[1].getContext('2d').getImageData(223, 104, 1, 1).data,
    ]),
  ).toEqual([0, 255, 0, 255]);
  await page.mouse.move(20, 140);
  await expect.poll(() => field('pointer').inputValue()).toBe('10,30 world 10,30');

  for (const [name, value] of [
    ['speed', '5'],
    ['fall', '2'],
  ]) {
    await field(name).fill(value);
    await field(name).press('Enter');
    await now(1);
  }
  await page.keyboard.down('KeyD');
  await click('Step');
  expect((await now(1)).hero).toEqual({ x: 117, y: 12 });

  await page.getByLabel('Timeline').focus();
  for (let press = 0; press < 5; press++) {
    await page.keyboard.press('ArrowLeft');
    await now(1);
  }
  await expect.poll(tick).toBe(98);
  expect(await sliders()).toEqual([1, 0]);
  expect(await noteAfter(page, () => server.edit(PLAY, '0xff0000', '0xff00ff'))).toBe('Reloaded.');
  await now(1);
  await page.getByLabel('Timeline').fill('103');
  await expect.poll(tick).toBe(103);
  expect([(await now(1)).hero, await sliders()]).toEqual([{ x: 117, y: 12 }, [5, 2]]);
  expect(page.problems).toEqual([]);
});

test('a renamed file is named, and F9 says when there is nothing to film', async () => {
  const { server, page, state, now } = await walkedFor(11);
  renameSync(join(server.root, PLAY), join(server.root, 'src/game/level.ts'));
  await expect
    .poll(async () => (await page.locator('[role=alert]').allInnerTexts()).join(), {
      timeout: 20_000,
    })
    .toMatch(/"\.\/play" from ".*main\.ts"/);
  await noteAfter(page, () => server.edit('src/game/main.ts', "'./play'", "'./level'"));
  expect(await now()).toEqual(state);
  await noteAfter(page, () => server.edit('src/game/level.ts', "'speed', 1", "'speed', 2"));
  expect(await noteAfter(page, () => page.keyboard.press('F9'))).toMatch(
    /nothing to make a GIF of/,
  );
});

test('capture saves an exact PNG, and the last ten seconds as an exact GIF', async () => {
  const { page, state, now } = await walkedFor(701, [700, 500, 1]);
  const saved = async (key) =>
    readFileSync(
      await (
        await Promise.all([
          page.waitForEvent('download', { timeout: 90_000 }),
          page.keyboard.press(key),
        ])
      )[0].path(),
    );
  const still = imageOf(await saved('F8'));
  expect([still.width, still.height, still.at(4 * 221 + 3, 203), colorsOf(still)]).toEqual([
    1920,
    1280,
    0x0000ff,
    [0x000001, 0x0000ff, 0xff0000],
  ]);

  const gif = new GifReader(await saved('F9'));
  const data = Buffer.alloc(480 * 320 * 4);
  const image = {
    width: 480,
    height: 320,
    at: (x, y) => data.readUInt32BE((y * 480 + x) * 4) >>> 8,
  };
  let hundredths = 0;
  for (let frame = 0; frame < gif.numFrames(); frame++) {
    gif.decodeAndBlitFrameRGBA(frame, data);
    hundredths += gif.frameInfo(frame).delay;
    expect(image.at((101 + 2 * frame) % 480, 50)).toBe(0x0000ff);
    if (frame === 50) expect(colorsOf(image)).toEqual([0x000001, 0x0000ff, 0x00ff00, 0xff0000]);
  }
  expect([gif.numFrames(), hundredths]).toEqual([300, 1000]);
  expect(await now()).toEqual(state);
});

test('a later start imports only if an asset has changed, and an edit after it still shows', async () => {
  const play = `export const play = () => ({ draw: (g) => g.sprite('hero', { x: 0, y: 0 }) });`;
  const dev = await devServer({ ...GAME, [PLAY]: play });
  const paint = (color) =>
    dev.write(
      'public/assets/hero.png',
      png(4, 4, () => color),
    );
  const importedAt = () => {
    const folder = join(dev.root, '.cache/pixelfit');
    return statSync(join(folder, readdirSync(folder)[0], 'summary.json')).mtimeMs;
  };
  const colorIn = async (page) => (
    await page.evaluate(() => runFrames(2)),
    (await screenshot(page)).at(1, 1)
  );
  let page;
  async function visit(url) {
    page = await open({ url, screen: NATIVE });
    await started(page);
    return colorIn(page);
  }
  expect(await visit(dev.url)).toBe(0x00ff00);
  const first = importedAt();
  await page.close();
  expect([await visit(await dev.restart()), importedAt()]).toEqual([0x00ff00, first]);
  await noteAfter(page, () => paint(0xff0000));
  expect(await colorIn(page)).toBe(0xff0000);
  await page.close();
  expect(await visit(await dev.restart(() => paint(0x0000ff)))).toBe(0x0000ff);
});

test('an ad is a stand-in, which holds the game until it is skipped or watched', async () => {
  const play = `export function play(ctx) {
    const state = { ads: [] };
    return { state, draw() {}, update: () => ctx.input.pressed('right') && state.ads.push(ctx.ad('reward')) };
  }`;
  const page = await open({ url: (await devServer({ ...GAME, [PLAY]: play })).url });
  await started(page);
  const values = () =>
    page.evaluate(() => (runFrames(2), game.state.ads.map(({ value }) => value)));
  await page.keyboard.press('KeyD');
  expect(await page.evaluate(() => [0, 1].map(() => (runFrames(5), game.tick)))).toEqual([1, 1]);
  await page.evaluate(() => document.querySelector('[role=alert] button').click());
  await expect.poll(values).toEqual([false]);
  await page.keyboard.press('KeyD');
  await expect.poll(values, { timeout: 20_000 }).toEqual([false, true]);
});
