import { describe, expect, test } from 'vitest';
import { contains, SCALE_MODES } from '../../src/engine';
import { colorsOf, differences, imageOf, linear, NINE_SCREENS, open } from './support/browser.ts';
import { screenshot, settle, spread } from './support/browser.ts';
import { expectedFit } from '../support/formulas.ts';
import { noiseAt } from './support/lab-assets.ts';

const BARS = 0x123456;

const showNoise = (page, where) =>
  page.evaluate(
    async ([letterbox, css]) => {
      const parent = css && document.body.appendChild(document.createElement('div'));
      if (parent) parent.style.cssText = css;
      await play(
        (ctx) => ({ draw: (g) => engine.fillSprite(ctx, g, 'noise', engine.inset(ctx, 0)) }),
        { letterbox },
        { parent },
      );
    },
    [BARS, where],
  );

const fitOf = (page) =>
  page.evaluate(() => ({
    width: game.viewport.width,
    height: game.viewport.height,
    picture: game.viewport.picture,
  }));

/** A screen pixel that lies within one game pixel has its very colour, at any scale. */
function noiseIn({ width, height, picture }) {
  const within = (at, native, size) => {
    const first = Math.floor((at * native) / size);
    return (at + 1) * native <= (first + 1) * size ? first : undefined;
  };
  return (x, y) => {
    if (!contains(picture, { x, y })) return BARS;
    const column = within(x - picture.x, width, picture.width);
    const row = within(y - picture.y, height, picture.height);
    return column === undefined || row === undefined ? undefined : noiseAt(column % 640, row % 512);
  };
}

describe.each(NINE_SCREENS)('%ix%i at %f', (...screen) => {
  const [W, H] = [Math.ceil(screen[0] * screen[2]), Math.ceil(screen[1] * screen[2])];

  test('at a whole scale the canvas is of the native size, until a frame needs more', async () => {
    const page = await open({ screen });
    await page.evaluate(() => {
      const camera = { x: 240, y: 160, smooth: false };
      const draw = (g) => g.sprite('noise', { x: 0, y: 0 });
      return play((ctx) => ({ state: camera, draw: (g) => g.view(ctx.view({ camera }), draw) }), {
        letterbox: 0x123456,
      });
    });
    await settle(page);
    const fit = expectedFit(W, H, 'integer');
    for (const smooth of [false, true, false]) {
      await page.evaluate(`game.state.smooth = ${smooth}; runFrames()`);
      expect(await page.evaluate(`document.querySelector('canvas').width`)).toBe(
        smooth ? fit.picture.width : 480,
      );
      expect(differences(await screenshot(page), noiseIn(fit))).toEqual([]);
    }
  });

  test('every mode follows its formula, with exact colours and clean bars', async () => {
    const page = await open({ screen });
    await showNoise(page);
    await settle(page);
    for (const mode of SCALE_MODES) {
      await page.evaluate((mode) => game.viewport.setMode(mode), mode);
      const fit = expectedFit(W, H, mode);
      expect(await fitOf(page), mode).toEqual(fit);
      const image = await screenshot(page);
      expect([image.width, image.height]).toEqual([W, H]);
      expect(differences(image, noiseIn(fit)), mode).toEqual([]);
    }
    expect(page.problems).toEqual([]);
  });

  test('one-pixel lines give the same light at a fractional scale', async ({ annotate }) => {
    const page = await open({ screen });
    await page.evaluate(() => {
      const draw = (g) => {
        for (let x = 3; x < 477; x += 7) g.rect({ x, y: 0, width: 1, height: 4 }, 0xffffff);
        for (let y = 10; y < 317; y += 7) g.rect({ x: 0, y, width: 4, height: 1 }, 0xffffff);
      };
      return play(() => ({ draw }), { scale: 'fractional' });
    });
    await settle(page);
    const image = await screenshot(page);
    const { picture } = expectedFit(W, H, 'fractional');
    const lightOf = (first, end, scale, byteAt) => {
      const sums = [];
      for (let line = first; line < end; line += 7) {
        let sum = 0;
        for (let at = Math.floor((line - 1) * scale); at < (line + 2) * scale; at++)
          sum += linear(byteAt(at) & 255);
        sums.push(sum / scale);
      }
      return sums;
    };
    const light = [
      ...lightOf(3, 477, picture.width / 480, (x) => image.at(picture.x + x, picture.y + 2)),
      ...lightOf(10, 317, picture.height / 320, (y) => image.at(picture.x + 2, picture.y + y)),
    ];
    await annotate(`line spread ${(100 * spread(light)).toFixed(2)}%`);
    expect(spread(light)).toBeLessThan(0.02);
    expect(light[0]).toBeCloseTo(1, 1);
  });
});

test.each([
  [1.25, 2],
  [1.5, 3],
])('at ratio %f, one-pixel columns are all %i wide', async (ratio, run) => {
  const page = await open({ screen: [1280, 720, ratio] });
  await page.evaluate(() => {
    const draw = (g) => {
      for (let x = 0; x < 480; x += 2) g.rect({ x, y: 0, width: 1, height: 320 }, 0xffffff);
    };
    return play(() => ({ draw }));
  });
  await settle(page);
  const { picture } = await fitOf(page);
  expect(picture.width).toBe(480 * run);
  const stripes = (x, y) =>
    contains(picture, { x, y }) && Math.floor((x - picture.x) / run) % 2 === 0 ? 0xffffff : 0;
  expect(differences(await screenshot(page), stripes)).toEqual([]);
});

test('a moving line keeps its light, with one blended pixel at most on each edge', async () => {
  const page = await open({ screen: [1366, 768, 1] });
  const rows = await page.evaluate(async () => {
    const line = { x: 100, y: 0, width: 1, height: 320 };
    await play(() => ({ update: () => line.x++, draw: (g) => g.rect(line, 0xffffff) }), {
      scale: 'fractional',
    });
    return Array.from({ length: 10 }, () => {
      runFrames();
      const at = canvasPixels();
      return Array.from({ length: 1366 }, (_, x) => at(x, 300) & 255).filter(Boolean);
    });
  });
  for (const row of rows) {
    expect(Math.abs(row.reduce((sum, byte) => sum + linear(byte), 0) / 2.4 - 1)).toBeLessThan(0.02);
    expect(row.slice(1, -1).filter((byte) => byte !== 255)).toEqual([]);
  }
});

test('a window smaller than the game shows all of it, mixed by area', async () => {
  const page = await open({ screen: [160, 200, 1] });
  await page.evaluate(() => {
    const draw = (g) => {
      for (let x = 0; x < 480; x += 3) g.rect({ x, y: 0, width: 1, height: 320 }, 0xffffff);
    };
    return play(() => ({ draw }));
  });
  await settle(page);
  const { picture } = await fitOf(page);
  expect(picture).toEqual({ x: 0, y: 47, width: 160, height: 106 });
  const thirdOfWhite = 0x9c9c9c;
  const wanted = (x, y) => (contains(picture, { x, y }) ? thirdOfWhite : 0);
  expect(differences(await screenshot(page), wanted, 1)).toEqual([]);
});

test('a change of density is followed without a reload', async () => {
  const page = await open();
  await showNoise(page);
  expect((await fitOf(page)).picture.width).toBe(960);
  await page.cdp.send('Emulation.setDeviceMetricsOverride', {
    width: 1280,
    height: 720,
    deviceScaleFactor: 1.5,
    mobile: false,
  });
  await settle(page);
  await page.evaluate(() => runFrames());
  const fit = await fitOf(page);
  expect(fit.picture).toEqual({ x: 240, y: 60, width: 1440, height: 960 });
  expect(differences(await screenshot(page), noiseIn(fit))).toEqual([]);
});

test.each([
  [1440, 900, 2],
  [844, 390, 3],
  [1536, 864, 1.25],
])("the browser's device toolbar is exact too: %ix%i at %f", async (...screen) => {
  const page = await open({ screen, emulated: true });
  await showNoise(page);
  await settle(page);
  const fit = expectedFit(screen[0] * screen[2], screen[1] * screen[2], 'integer');
  expect(await fitOf(page)).toEqual(fit);
  expect(differences(imageOf(await page.screenshot()), noiseIn(fit))).toEqual([]);
});

test('a phone that turns is followed, even if it says so early', async () => {
  const page = await open({ screen: [390, 844, 3], hasTouch: true });
  await page.evaluate(() => play((ctx) => ({ state: ctx.input.pointer, draw() {} })));
  for (const [width, height, scale] of [
    [390, 844, 2],
    [844, 390, 3],
    [390, 844, 2],
  ]) {
    await page.evaluate(() => dispatchEvent(new Event('orientationchange')));
    await page.waitForTimeout(200);
    await page.setViewportSize({ width, height });
    await settle(page);
    await page.touchscreen.tap(width / 2, height / 2);
    const seen = await page.evaluate(() => {
      runFrames(2);
      const { scrollWidth, scrollHeight } = document.documentElement;
      return [game.viewport.scale.x, game.state.x, game.state.y, scrollWidth, scrollHeight];
    });
    expect(seen).toEqual([scale, 240, 160, width, height]);
  }
});

test('the picture keeps out of safe-area insets', async () => {
  const page = await open({ screen: [844, 390, 3] });
  await showNoise(page);
  await page.evaluate(() => game.viewport.setMode('stretch'));
  await page.cdp.send('Emulation.setSafeAreaInsetsOverride', {
    insets: { left: 47, right: 10, bottom: 21 },
  });
  await settle(page);
  expect(await page.evaluate(() => game.viewport.bars)).toEqual({
    left: 141,
    top: 0,
    right: 30,
    bottom: 63,
  });
  expect(differences(await screenshot(page), noiseIn(await fitOf(page)))).toEqual([]);
});

test('a host element at a fractional place is exact, and is refitted before the next paint', async () => {
  const page = await open({ screen: [1280, 720, 1.25] });
  await showNoise(page, 'position:absolute;left:10.3px;top:20.5px;width:801.3px;height:555px');
  await settle(page);
  const fit = await fitOf(page);
  const wanted = noiseIn(fit);
  const inHost = (x, y) =>
    contains({ x: 13, y: 26, width: 1000, height: 690 }, { x, y })
      ? wanted(x - 13, y - 26)
      : undefined;
  expect(differences(await screenshot(page), inHost)).toEqual([]);

  const atPaint = await page.evaluate(async () => {
    const host = document.querySelector('div');
    await new Promise(realFrame);
    host.style.width = '400px';
    const drawn = drawCalls;
    // Observers are the last thing to run before a paint, and this one comes after the engine's.
    await new Promise((done) => new ResizeObserver(done).observe(host));
    return [game.viewport.picture.width, drawCalls > drawn];
  });
  expect(atPaint).toEqual([480, true]);
});

test('zoom and native size change while the game runs', async () => {
  const page = await open({ screen: [1920, 1080, 1] });
  await showNoise(page);
  await page.evaluate(() => (game.viewport.setMode('adaptive'), game.viewport.setZoom(2)));
  expect(await fitOf(page)).toMatchObject({ width: 640, height: 512, picture: { width: 1280 } });
  await page.evaluate(() => (game.viewport.setMode('integer'), game.viewport.setSize(161, 91)));
  const fit = expectedFit(1920, 1080, 'integer', 161, 91);
  expect(await fitOf(page)).toEqual(fit);
  expect(differences(await screenshot(page), noiseIn(fit))).toEqual([]);
  expect(await page.evaluate(() => game.viewport.center)).toEqual({ x: 959.5, y: 539.5 });
});

test('a host of zero size is harmless', async () => {
  const page = await open();
  await showNoise(page, 'width:0;height:0');
  const point = await page.evaluate(() => (runFrames(3), game.viewport.toNative(5, 5)));
  expect(Number.isFinite(point.x + point.y)).toBe(true);
  await page.evaluate(
    () => (document.querySelector('div').style.cssText = 'position:fixed;inset:0'),
  );
  await settle(page);
  expect(differences(await screenshot(page), noiseIn(expectedFit(1280, 720, 'integer')))).toEqual(
    [],
  );
  expect(page.problems).toEqual([]);
});

test("a PNG's colour profile does not alter its palette", async () => {
  const page = await open();
  await page.evaluate(() => play(() => ({ draw: (g) => g.sprite('palette', { x: 9, y: 9 }) })));
  expect(colorsOf(await screenshot(page))).toEqual([0, 0x6496c8]);
});
