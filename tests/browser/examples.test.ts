import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { colorsOf, imageOf, open, settle, siteUrl } from './support/browser.ts';
import { productionBuild } from '../support/site.ts';

const FOLDER = join(import.meta.dirname, '../../examples');
const [HOOD, SLIME, GRASS, WATER] = [0xe8642c, 0xa6dc5a, 0x4c9f4c, 0x1e6a80];

/** Colours that each example must show after a second and a half. */
const PICTURES = {
  scaling: [HOOD, 0xff00ff, 0xffab40],
  'split-screen': [HOOD, SLIME, GRASS, 0xffab40],
  'smooth-camera': [HOOD, GRASS, 0x2e2b55],
  'tile-map': [HOOD, GRASS, WATER],
  particles: [0xffe58a, 0xb8323f],
  platformer: [HOOD, 0xffe58a, SLIME],
  'top-down': [HOOD, SLIME, WATER],
  animation: [HOOD],
  players: [HOOD],
  sound: [0xffe58a, 0x46477a],
  text: [0xffab40, 0x8ff0e0],
  saves: [0xffe58a, 0x46477a],
  'slopes-and-lifts': [HOOD, 0x9be06a, 0xffab40],
  rooms: [HOOD, 0x9be06a, 0xffab40],
  dungeon: [HOOD],
  hexes: [HOOD, 0x3a78c0, 0x2f7a4a],
  screens: [HOOD],
  cutscene: [HOOD, SLIME, 0xffe58a],
  pipeline: [HOOD, 0x36b0b0],
  effects: [0xffe58a, 0x0e1e1a],
  'pixi-objects': [HOOD, SLIME, 0xa552b5, 0xffe58a],
};

beforeAll(() => {
  const build = { outDir: join(inject('sites'), 'examples') };
  return productionBuild({ configFile: join(FOLDER, 'gallery/vite.config.ts'), build });
});

const names = readdirSync(FOLDER).flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? []);

test.each(names)('the example %s draws its picture beside its source', async (name) => {
  const page = await open({ url: `${siteUrl('examples')}?${name}`, screen: [900, 440, 1] });
  await page.waitForFunction(() => window.game?.viewport, null, { polling: 50 });
  await page.evaluate(() => (game.viewport.setMode('integer'), runFrames(18, 12)));
  await settle(page);
  expect(
    colorsOf(imageOf(await page.screenshot({ clip: await page.locator('canvas').boundingBox() }))),
  ).toEqual(expect.arrayContaining(PICTURES[name]));
  expect(await page.textContent('pre')).toBe(readFileSync(join(FOLDER, `${name}.ts`), 'utf8'));
  const [picture, source] = [
    await page.locator('canvas').boundingBox(),
    await page.locator('pre').boundingBox(),
  ];
  expect(picture.x + picture.width).toBeLessThanOrEqual(source.x + 1);
  expect(await page.locator('pre').evaluate((pre) => pre.scrollWidth - pre.clientWidth)).toBe(0);
  expect(page.problems).toEqual([]);
});
