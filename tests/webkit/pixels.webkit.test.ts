import { expect, test } from 'vitest';
import * as engine from '../../src/engine';
import { shapeResults } from '../support/shapes.ts';
import { differences, siteUrl } from '../browser/support/browser.ts';
import { noiseAt, veilAt } from '../browser/support/lab-assets.ts';
import { openInWebKit } from './webkit.ts';

test('WebKit draws exact pixels, and takes clicks and moves', async () => {
  const page = await openInWebKit(siteUrl('lab'));
  await page.until(() => Boolean(window.play)).toBe(true);
  const picture = await page.evaluate(async () => {
    await play((ctx) => {
      const { pointer } = ctx.input;
      const state = { moves: 0 };
      function update() {
        state.moves += pointer.moved;
        if (pointer.released) state.at = [pointer.x, pointer.y];
      }
      return { state, update, draw: (g) => g.sprite('noise', { x: 0, y: 0 }) };
    });
    while (game.tick < 5) await new Promise(requestAnimationFrame);
    return game.viewport.picture;
  });
  expect(picture).toMatchObject({ width: 960, height: 640 });
  const wanted = (x, y) =>
    engine.contains(picture, { x, y }) ? noiseAt((x - picture.x) >> 1, (y - picture.y) >> 1) : 0;
  expect(differences(await page.screenshot(), wanted)).toEqual([]);
  for (const x of [100, 200]) {
    await page.click(picture.x + 2 * x + 1, picture.y + 101);
    await page.until(() => game.state.at).toEqual([x, 50]);
  }
  expect(await page.evaluate(() => game.state.moves)).toBeGreaterThanOrEqual(2);
});

test('WebKit keeps a colour at every alpha', async () => {
  const page = await openInWebKit(siteUrl('lab'));
  await page.until(() => Boolean(window.play)).toBe(true);
  const picture = await page.evaluate(async () => {
    await play(() => ({ draw: (g) => g.sprite('veil', { x: 0, y: 0 }) }));
    while (game.tick < 5) await new Promise(requestAnimationFrame);
    return game.viewport.picture;
  });
  const wanted = (x, y) =>
    engine.contains(picture, { x, y }) ? veilAt((x - picture.x) >> 1, (y - picture.y) >> 1) : 0;
  expect(differences(await page.screenshot(), wanted, 1)).toEqual([]);
});

test('WebKit collides as Node does, to the last digit, and masks a zoomed view', async () => {
  const page = await openInWebKit(siteUrl('lab'));
  await page.until(() => Boolean(window.play)).toBe(true);
  expect(await page.evaluate(`() => (${shapeResults})(engine)`)).toBe(shapeResults(engine));
  const picture = await page.evaluate(async () => {
    await play((ctx) => {
      const view = ctx.view({ camera: { x: 300, y: 200, zoom: 1.5 } });
      const shape = (g) => g.rect({ x: 9, y: 9, width: 200, height: 99 }, 0);
      return {
        draw: (g) => g.mask(shape, () => g.view(view, () => g.sprite('noise', { x: 0, y: 0 }))),
      };
    });
    while (game.tick < 5) await new Promise(requestAnimationFrame);
    return game.viewport.picture;
  });
  const wanted = (x, y) =>
    engine.contains({ x: 18, y: 18, width: 400, height: 198 }, { x, y })
      ? noiseAt(140 + Math.floor(x / 3), 200 + Math.floor((y - 320) / 3))
      : 0;
  expect(
    differences(await page.screenshot(), (x, y) => wanted(x - picture.x, y - picture.y)),
  ).toEqual([]);
});
