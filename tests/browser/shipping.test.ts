import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { beforeAll, expect, inject, test } from 'vitest';
import { open, screenshot, siteUrl } from '../support/browser.ts';
import { writeFiles } from '../support/files.ts';
import { heroAt } from '../support/lab-assets.ts';
import { tapAudio } from '../support/probes.ts';
import { buildGame, FIXTURES } from '../support/site.ts';

let files;
beforeAll(async () => {
  const [root, sites] = [join(FIXTURES, 'one-sprite'), inject('sites')];
  await buildGame(root, join(sites, 'public'), join(sites, 'one-sprite'), {
    mode: 'itch',
    title: '</title> & co',
  });
  files = unzipSync(readFileSync(join(root, 'release/fixture.zip')));
  rmSync(join(root, 'release'), { recursive: true });
  writeFiles(join(sites, '123'), files);
  writeFiles(join(sites, 'host-itch'), {
    'index.html': `<link rel=icon href=data:,><body style="margin:0"><iframe style="border:0" width=960 height=640
      allow="autoplay; fullscreen" scrolling=no src="${siteUrl('123', 'localhost')}?v=1"></iframe>`,
  });
});

test('the zip plays in a cross-origin frame, from a nested path, under a strict policy', async () => {
  const page = await open({ url: null, realTime: true, before: [tapAudio] });
  const strays = [];
  page.on('response', (response) => {
    if (!response.ok() || !/\/html\/(123|host-itch)\//.test(response.url()))
      strays.push(response.url());
  });
  await page.goto(siteUrl('host-itch'));
  const frame = page.frames()[1];
  await expect
    .poll(() => frame.evaluate(() => window.game?.tick ?? 0), { timeout: 5000 })
    .toBeGreaterThan(0);
  expect((await screenshot(page)).at(482, 320)).toBe(heroAt(1, 0));
  expect(await frame.title()).toBe('</title> & co');

  const sound = frame.evaluate(async () => Math.max(...(await listen(1.5)).left));
  await page.mouse.click(100, 100);
  expect(await sound).toBeCloseTo(0.5, 1);
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => frame.evaluate(() => game.state.hero.x)).toBeGreaterThan(240);
  expect(strays).toEqual([]);
  expect(page.problems).toEqual([]);
});

test('a one-sprite game ships at most 140 kB of gzipped JavaScript', async ({ annotate }) => {
  const scripts = Object.keys(files).filter((path) => path.endsWith('.js'));
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(files[path]).length, 0);
  await annotate(`${bytes} bytes`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThanOrEqual(140_000);
});

test('a game ships only the effects that it imports, and no parsers', () => {
  const scripts = Object.entries(files).filter(([path]) => path.endsWith('.js'));
  const code = scripts.map(([, bytes]) => Buffer.from(bytes).toString()).join();
  expect(code).toContain('to-linear');
  expect(
    code.match(/palette-swap|palette-lock|scanlines|float dither|firstgid|layerInstances/g),
  ).toBeNull();
});

test('a build holds no overlay, hot reload, recording or capture', () => {
  const code = Object.values(files)
    .map((bytes) => Buffer.from(bytes).toString())
    .join();
  expect(
    code.match(/tweakpane|tp-rotv|GIF89a|pixelfit-replay|vite:|Reloaded|Timeline|divergence/g),
  ).toBeNull();
});
