import { expect, test } from 'vitest';
import * as engine from '../../src/engine';
import { shapeResults } from '../support/shapes.ts';
import {
  differences,
  imageOf,
  linear,
  NINE_SCREENS,
  siteUrl,
  spread,
} from '../browser/support/browser.ts';
import { noiseAt, veilAt } from '../browser/support/lab-assets.ts';
import { openInFirefox } from './firefox.ts';

test('Firefox draws exact pixels and even lines, and takes clicks', async () => {
  const page = await openInFirefox(siteUrl('lab'), 1366, 768);
  await page.evaluate(async () => {
    const lines = (g) =>
      Array.from({ length: 68 }, (_, at) =>
        g.rect({ x: 3 + 7 * at, y: 0, width: 1, height: 9 }, 0xffffff),
      );
    await play((ctx) => ({
      state: ctx.input.pointer,
      draw: (g) => (window.lines ? lines(g) : g.sprite('noise', { x: 0, y: 0 })),
    }));
  });
  const picture = { x: 203, y: 64, width: 960, height: 640 };
  const wanted = (x, y) =>
    engine.contains(picture, { x, y }) ? noiseAt((x - 203) >> 1, (y - 64) >> 1) : 0;
  expect(differences(imageOf(Buffer.from(await page.screenshot())), wanted)).toEqual([]);
  await page.mouse.click(404, 165);
  expect(
    await page.evaluate(() => (runFrames(), [game.state.x, game.state.y, game.state.pressed])),
  ).toEqual([100, 50, true]);

  await page.evaluate(() => ((window.lines = true), game.viewport.setMode('fractional')));
  const image = imageOf(Buffer.from(await page.screenshot()));
  const light = Array.from({ length: 68 }, (_, at) =>
    Array.from({ length: 8 }, (_, x) =>
      linear(image.at(107 + Math.floor(2.4 * (2 + 7 * at)) + x, 5) & 255),
    ).reduce((a, b) => a + b),
  );
  expect(spread(light)).toBeLessThan(0.02);
});

test.each(NINE_SCREENS)(
  'Firefox enlarges a native canvas bit for bit, on %ix%i at %f',
  async (width, height, ratio) => {
    const page = await openInFirefox(siteUrl('lab'), width, height, { ratio });
    const { picture, canvasWidth } = await page.evaluate(async () => {
      await play(() => ({ draw: (g) => g.sprite('noise', { x: 0, y: 0 }) }));
      for (let frame = 0; frame < 3; frame++) await new Promise(realFrame);
      return {
        picture: game.viewport.picture,
        canvasWidth: document.querySelector('canvas').width,
      };
    });
    const scale = picture.width / 480;
    const wanted = (x, y) =>
      engine.contains(picture, { x, y })
        ? noiseAt(Math.floor((x - picture.x) / scale), Math.floor((y - picture.y) / scale))
        : undefined;
    const image = imageOf(Buffer.from(await page.screenshot()));
    expect([canvasWidth, image.width / width]).toEqual([480, expect.closeTo(ratio, 1)]);
    expect(differences(image, wanted)).toEqual([]);
  },
);

test('Firefox keeps a colour at every alpha', async () => {
  const page = await openInFirefox(siteUrl('lab'), 960, 640);
  await page.evaluate(() =>
    play(() => ({ draw: (g) => g.sprite('veil', { x: 0, y: 0 }) })).then(() => {}),
  );
  const image = imageOf(Buffer.from(await page.screenshot()));
  expect(differences(image, (x, y) => veilAt(x >> 1, y >> 1), 1)).toEqual([]);
});

test('Firefox collides as Node does, to the last digit, and masks a zoomed view', async () => {
  const page = await openInFirefox(siteUrl('lab'), 960, 640);
  expect(await page.evaluate(`(${shapeResults})(engine)`)).toBe(shapeResults(engine));
  await page.evaluate(async () => {
    await play((ctx) => {
      const view = ctx.view({ camera: { x: 300, y: 200, zoom: 1.5 } });
      const shape = (g) => g.rect({ x: 9, y: 9, width: 200, height: 99 }, 0);
      return {
        draw: (g) => g.mask(shape, () => g.view(view, () => g.sprite('noise', { x: 0, y: 0 }))),
      };
    });
  });
  const wanted = (x, y) =>
    engine.contains({ x: 18, y: 18, width: 400, height: 198 }, { x, y })
      ? noiseAt(140 + Math.floor(x / 3), 200 + Math.floor((y - 320) / 3))
      : 0;
  expect(differences(imageOf(Buffer.from(await page.screenshot())), wanted)).toEqual([]);
});
