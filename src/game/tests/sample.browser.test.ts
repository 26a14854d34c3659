import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import { aseprite } from '../../../tests/support/aseprite-writer.ts';
import {
  colorsOf,
  NATIVE,
  open,
  screenshot,
  siteUrl,
} from '../../../tests/browser/support/browser.ts';
import { devServer, noteAfter, started } from '../../../tests/browser/support/dev-server.ts';
import { productionBuild } from '../../../tests/support/site.ts';

function enterLevel() {
  for (const code of ['Enter', 'Escape']) {
    sendKey('keydown', code);
    sendKey('keyup', code);
    runFrames(3);
  }
  // The iris closes and opens.
  runFrames(12, 12);
}

test('a colour, the walking speed and an image each change in place', async () => {
  const server = await devServer();
  const page = await open({ url: server.url, screen: NATIVE });
  await started(page);
  await page.evaluate(enterLevel);
  await page.keyboard.down('KeyD');
  const now = (frames = 0) =>
    page.evaluate((frames) => (runFrames(frames), window.same && game.state), frames);
  await page.evaluate(() => (window.same = true));
  await now(4);
  await page.keyboard.up('KeyD');
  const before = await now(40);

  expect(
    await noteAfter(page, () => server.edit('src/game/theme.ts', /mist: 0x\w+/, 'mist: 0x123456')),
  ).toBe('Reloaded.');
  expect(colorsOf(await screenshot(page))).toContain(0x123456);
  expect(
    await noteAfter(page, () =>
      server.edit('src/game/actors/hero.ts', /WALK_SPEED = [\d.]+/, 'WALK_SPEED = 3'),
    ),
  ).toMatch(/copied/);
  const heart = aseprite({
    width: 1,
    height: 1,
    layers: [{ name: 'art' }],
    frames: [{ cels: [{ pixels: [[0x65, 0x43, 0x21, 255]] }] }],
  });
  expect(await noteAfter(page, () => server.write('public/assets/heart.aseprite', heart))).toBe(
    'Reloaded.',
  );
  expect(colorsOf(await screenshot(page))).toContain(0x654321);
  expect(await now()).toEqual(before);
  await page.keyboard.down('KeyA');
  expect((await now(3)).heroes[0].x).toBe(before.heroes[0].x - 9);
  expect(page.problems).toEqual([]);
});

test('at 20 frames a second the clock shows the true time', async () => {
  await productionBuild({ build: { outDir: join(inject('sites'), 'sample-clock') } });
  const page = await open({ url: siteUrl('sample-clock'), screen: NATIVE });
  await started(page);
  await page.evaluate(enterLevel);
  await page.evaluate(() => runFrames(1 + ((3 - (game.state.age % 3)) % 3)));
  const clockAfter = async (frames) => {
    await page.evaluate((frames) => runFrames(frames, 20), frames);
    const image = await screenshot(page);
    return Array.from(
      { length: 80 * 14 },
      (_, at) => image.at(240 + (at % 80), 302 + Math.floor(at / 80)) === 0xf4f1e4,
    );
  };
  expect(await clockAfter(12)).not.toEqual(await clockAfter(20));
});

test('the zip is under 1.5 MB, and 200 scene changes leave the heap and the textures flat', async () => {
  await productionBuild({ mode: 'itch', build: { outDir: join(inject('sites'), 'sample-itch') } });
  const id = /id: '(.*)'/.exec(readFileSync('src/game/config.ts', 'utf8'))[1];
  expect(statSync(`release/${id}.zip`).size).toBeLessThan(1.5e6);

  const page = await open({ url: siteUrl('sample-itch'), screen: NATIVE });
  await started(page);
  async function after(rounds) {
    // Title, story, level, pause, and back to the title: four changes.
    const gpu = await page.evaluate((rounds) => {
      for (let round = 0; round < rounds; round++) {
        for (const code of ['Enter', 'Escape', 'Escape', 'ArrowUp', 'Enter']) {
          sendKey('keydown', code);
          sendKey('keyup', code);
          runFrames(1, 30);
          while (code === 'Escape' && 'moth' in game.state) runFrames(1, 12);
        }
      }
      return { ...live(), said: document.querySelector('[aria-live]').textContent };
    }, rounds);
    await page.cdp.send('HeapProfiler.collectGarbage');
    return { gpu, heap: (await page.cdp.send('Runtime.getHeapUsage')).usedSize };
  }
  const [early, late] = [await after(10), await after(50)];
  expect(late.gpu).toEqual({ ...early.gpu, said: 'Play' });
  expect(late.heap - early.heap).toBeLessThan(2e6);
});

test('Japanese is chosen in the options, loads only then, and is there from the start next time', async () => {
  await productionBuild({ build: { outDir: join(inject('sites'), 'sample') } });
  const page = await open({ url: null, screen: NATIVE });
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  const heard = () =>
    page.evaluate(() => (runFrames(2), document.querySelector('[aria-live]')?.textContent));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(heard);
  };
  await page.goto(siteUrl('sample'));
  await expect.poll(heard, { timeout: 20_000 }).toBe('Play');
  await press('ArrowUp', 'Enter');
  expect(fetched.filter((url) => url.includes('japanese'))).toEqual([]);
  await press('ArrowRight');
  await expect.poll(heard, { timeout: 20_000 }).toMatch(/^オプション.*日本語/);
  await page.reload();
  await expect.poll(heard, { timeout: 20_000 }).toBeTruthy();
  expect(await heard()).toBe('はじめる');
  await press('Enter');
  await page.evaluate(() => runFrames(60, 12));
  expect(await heard()).toMatch(/^番人: ホー/);
  expect(page.problems).toEqual([]);
});

test('the title needs at most 450 kB, gzipped, and its files are asked for before the script has come', async () => {
  const outDir = join(inject('sites'), 'sample-size');
  await productionBuild({ build: { outDir } });
  const page = await open({ url: null, screen: NATIVE });
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url().split('sample-size/')[1]));
  const script = new Promise((hold) => page.route(/index-.*\.js$/, hold, { times: 1 }));
  await page.goto(siteUrl('sample-size'), { waitUntil: 'commit' });
  const assetsOf = () => fetched.filter((file) => /\.(json|webp)$/.test(file));
  await expect.poll(() => assetsOf().length, { timeout: 2500 }).toBe(5);
  await (await script).continue();
  await started(page);
  expect(assetsOf()).toHaveLength(5);
  const files = new Set([...fetched, 'icon.png'].filter((file) => !file.endsWith('.wav')));
  const sizes = [...files].map((file) => gzipSync(readFileSync(join(outDir, file))).length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(450_000);
});
