import { cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { beforeAll, expect, inject, test } from 'vitest';
import { NATIVE, open, screenshot, siteUrl } from '../browser/support/browser.ts';
import { writeFiles } from '../support/files.ts';
import { heroAt } from '../browser/support/lab-assets.ts';
import { tapAudio } from '../browser/support/probes.ts';
import { buildGame, FIXTURES } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';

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
    .poll(() => frame.evaluate(() => window.game?.tick ?? 0), { timeout: 30_000 })
    .toBeGreaterThan(0);
  // A frame of another origin is painted by another process, a moment later.
  await expect
    .poll(async () => (await screenshot(page)).at(482, 320), { timeout: 20_000 })
    .toBe(heroAt(1, 0));
  expect(await frame.title()).toBe('</title> & co');

  const sound = frame.evaluate(async () => Math.max(...(await listen(1.5)).left));
  await page.mouse.click(100, 100);
  expect(await sound).toBeCloseTo(0.5, 1);
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => frame.evaluate(() => game.state.hero.x)).toBeGreaterThan(240);
  expect(strays).toEqual([]);
  expect(page.problems).toEqual([]);
});

test('a one-sprite game ships at most 160 kB of gzipped JavaScript', async ({ annotate }) => {
  const scripts = Object.keys(files).filter((path) => path.endsWith('.js'));
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(files[path]).length, 0);
  await annotate(`${bytes} bytes`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThanOrEqual(160_000);
});

test.each([
  ['a scene that is imported lazily', 'src/late.ts', "await import('./late')"],
  [
    "one of the engine's own files",
    'src/engine/browser/late.ts',
    "await import('./engine/browser/late')",
  ],
])("Pixi's classes, masks and filters draw from %s", async (_, path, imported) => {
  const root = tempFolder({
    'index.html': '<link rel=icon href=icon.png><script type="module" src="src/main.ts"></script>',
    'src/main.ts': `import { startGame } from './engine/browser';
      const wait = () => ({ draw() {} });
      const scenes = { wait: (ctx) => ((window.go = ctx.go), wait()), late: (ctx) => window.late(ctx) };
      const game = await startGame({ id: 'late', scenes });
      window.late = (${imported}).late;
      go('late');
      window.game = game;`,
    [path]: `import { ColorMatrixFilter, Container, Graphics, Texture, TilingSprite } from 'pixi.js';
      export function late(ctx) {
        const layer = ctx.pixi(() => {
          const box = new Graphics().rect(0, 0, 9, 9).fill(0xff0000);
          box.filters = [new ColorMatrixFilter()];
          box.filters[0].negative(false);
          const tiled = new TilingSprite({ texture: Texture.WHITE, x: 20, width: 20, height: 9 });
          tiled.mask = new Graphics().rect(20, 0, 9, 9).fill(0);
          return new Container({ children: [box, tiled, tiled.mask] });
        });
        return { draw: (g) => g.pixi(layer) };
      }`,
  });
  cpSync(join(FIXTURES, '../../src/engine'), join(root, 'src/engine'), { recursive: true });
  symlinkSync(join(FIXTURES, '../../node_modules'), join(root, 'node_modules'), 'junction');
  await buildGame(root, join(inject('sites'), 'public'), join(inject('sites'), 'late'));
  const page = await open({ url: siteUrl('late'), screen: NATIVE });
  await expect
    .poll(() => page.evaluate(() => Boolean(window.game)), { timeout: 30_000 })
    .toBe(true);
  await page.evaluate(() => runFrames(2));
  const image = await screenshot(page);
  expect([[4, 24, 34].map((x) => image.at(x, 4)), page.problems]).toEqual([
    [0x00ffff, 0xffffff, 0],
    [],
  ]);
});

test('a game ships only the effects that it imports, and no parsers', () => {
  const scripts = Object.entries(files).filter(([path]) => path.endsWith('.js'));
  const code = scripts.map(([, bytes]) => Buffer.from(bytes).toString()).join();
  expect(code).toContain('to-linear');
  expect(
    code.match(/palette-swap|palette-lock|scanlines|float dither|firstgid|layerInstances/g),
  ).toBeNull();
});

test('a build holds no overlay, hot reload, reader of replays or capture', () => {
  const code = Object.values(files)
    .map((bytes) => Buffer.from(bytes).toString())
    .join();
  expect(
    code.match(
      /tweakpane|tp-rotv|GIF89a|This replay is damaged|vite:|Reloaded|Timeline|divergence/g,
    ),
  ).toBeNull();
});
