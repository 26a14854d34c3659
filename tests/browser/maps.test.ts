import { expect, test } from 'vitest';
import { colorsOf, differences, NATIVE, open, picture, screenshot } from './support/browser.ts';
import { heroAt } from './support/lab-assets.ts';

const hero = (x, y) => (x >= 0 && y >= 0 && x < 8 && y < 6 ? (heroAt(x, y) ?? 0) : 0);

/** The room with its (0, 0) at (100, 100), and its sky scrolled by `sky`. */
const room =
  (sky, second = 0x0000ff) =>
  (screenX, screenY) => {
    const [x, y] = [screenX - 100, screenY - 100];
    if (y >= 40) return hero((x - sky) & 7, y - 40);
    if (x >= 60) return hero(7 - ((x - 60) >> 1), y >> 1);
    if (x >= 40) return hero(y - 8, 5 - (x - 40));
    return x < 0 || y < 0 || y >= 16 || x >= 32 ? 0 : x < 16 ? 0x00ff00 : second;
  };

test('a map draws its visible layers, with flips, objects and a repeating image', async () => {
  const image = await picture(() => ({
    draw: (g) => g.map('maps/room', { at: { x: 100, y: 100 } }),
  }));
  expect(differences(image, room(0))).toEqual([]);
});

test('under a camera parallax applies, and time moves animated tiles', async () => {
  const image = await picture((ctx) => {
    const view = ctx.view({ camera: { x: 140, y: 60 } });
    return { draw: (g) => g.view(view, () => g.map('maps/room', { time: 6 })) };
  });
  expect(differences(image, room(70, 0xffff00))).toEqual([]);
});

test('a pushed screen draws the map as it has been played', async () => {
  const page = await open({ screen: NATIVE });
  await page.evaluate(async () => {
    function level(ctx) {
      const map = ctx.assets.map('maps/room');
      engine.setTile(map.tiles('Floor'), 0, 0, 0);
      return { update: () => ctx.push('atlas', map), draw() {} };
    }
    const atlas = (_, map) => ({ draw: (g) => g.map(map, { only: ['Floor'] }) });
    await play(level, { scenes: { level, atlas } });
    runFrames(2);
  });
  const image = await screenshot(page);
  expect([image.at(4, 4), image.at(20, 4)]).toEqual([0, 0x0000ff]);
});

test('layers can be hidden, shown alone and edited, until the scene ends', async () => {
  const { page, ...image } = await picture((ctx, again) => {
    if (!again) engine.setTile(ctx.assets.map('maps/room').tiles('Floor'), 0, 0, 0);
    return {
      update: () => ctx.tick === 1 && ctx.go('scene', true),
      draw(g) {
        g.map('maps/room', { hide: ['Sky', 'Props'] });
        g.map('maps/room', { only: ['Walls'], at: { x: 0, y: 50 } });
      },
    };
  });
  expect(colorsOf(image)).toEqual([0, 0x0000ff, 0xffff00]);
  await page.evaluate(() => runFrames());
  expect(colorsOf(await screenshot(page))).toEqual([0, 0x0000ff, 0x00ff00, 0xffff00]);
});

test('a lazy folder loads when it is asked for, while the game ticks on', async () => {
  const page = await open({ screen: NATIVE });
  const held = new Promise((hold) => page.route(/later-\w+\.webp/, hold));
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.evaluate(async () => {
    await play((ctx) => {
      const state = { progress: 0 };
      const draw = (g) => state.progress === 1 && g.sprite('later/prize', { x: 0, y: 0 });
      return {
        state,
        update: () => ctx.tick >= 5 && (state.progress = ctx.assets.load('later')),
        draw,
      };
    });
    runFrames(5);
  });
  expect(requested.filter((url) => url.includes('later'))).toEqual([]);
  await page.evaluate(() => runFrames());
  const route = await held;
  expect(await page.evaluate(() => (runFrames(4), [game.tick, game.state.progress]))).toEqual([
    10, 0,
  ]);
  await route.continue();
  await expect
    .poll(() => page.evaluate(() => (runFrames(), game.state.progress)), { timeout: 10_000 })
    .toBe(1);
  expect((await screenshot(page)).at(1, 1)).toBe(0xabcdef);
});

test("in g.sorted, a map's tile objects stand among the sprites", async () => {
  const image = await picture((ctx) => {
    const map = ctx.assets.map('maps/room');
    const draw = (g) => {
      g.sprite('dot', { x: 62, y: 2 }, { depth: 13 });
      g.sprite('dot', { x: 64, y: 2 }, { depth: 11 });
      g.map('maps/room', { only: [map.layers.at(-1).name] });
    };
    return { draw: (g) => g.sorted(draw) };
  });
  expect([image.at(62, 2), image.at(64, 2)]).toEqual([0xffffff, heroAt(5, 1)]);
});

test('an LDtk level has its background if asked, and a parallax layer shrinks as it slows', async () => {
  const image = await picture((ctx) => {
    const view = ctx.view({ camera: { x: 140, y: 60 } });
    return { draw: (g) => g.view(view, () => g.map('maps/world#One', { background: true })) };
  });
  function wanted(x, y) {
    // As in the editor, the layer's corner is at half the camera's place.
    const [column, row] = [(x - 70) >> 3, (y - 30) >> 3];
    if (row === 1 && (column === 1 || column === 2)) return [0x00ff00, 0x0000ff][column - 1];
    if (x >= 4 && x < 16 && y >= 2 && y < 12) return heroAt(1 + ((x - 4) >> 1), (y - 2) >> 1);
    return x >= 0 && x < 64 && y >= 0 && y < 32 ? 0x102030 : 0;
  }
  expect(differences(image, (x, y) => wanted(x - 100, y - 100))).toEqual([]);
});
