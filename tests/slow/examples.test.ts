import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { open, siteUrl } from '../browser/support/browser.ts';
import { fakePads, tapAudio } from '../browser/support/probes.ts';
import { PLAYS, playerOf } from '../browser/support/example-plays.ts';
import { productionBuild } from '../support/site.ts';

const FOLDER = join(import.meta.dirname, '../../examples');

beforeAll(() => {
  const build = { outDir: join(inject('sites'), 'examples') };
  return productionBuild({ configFile: join(FOLDER, 'gallery/vite.config.ts'), build });
});

const names = readdirSync(FOLDER).flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? []);

async function start(name, options) {
  const page = await open({
    url: `${siteUrl('examples')}?${name}`,
    screen: [900, 520, 1],
    ...options,
  });
  await page.waitForFunction(() => window.game?.viewport, null, { polling: 50 });
  await page.evaluate(() => (game.viewport.setMode('integer'), runFrames(18, 12)));
  return page;
}

test('the cards are played by a finger too, in at most 120 lines', async () => {
  const page = await start('cards', { hasTouch: true });
  await PLAYS.cards(playerOf(page, 'touch'));
  expect((await page.textContent('pre')).split('\n').length).toBeLessThanOrEqual(120);
});

test.each(['touch', 'pad'])('the village is played by %s alone', async (device) => {
  const page = await start('village', { hasTouch: device === 'touch', before: [fakePads] });
  await PLAYS.village(playerOf(page, device));
  expect(page.problems).toEqual([]);
});

test.each(Object.entries({ pinball: 100, racer: 100, sokoban: 100, village: 250 }))(
  'the example %s is under %i lines',
  (name, limit) => {
    expect(readFileSync(join(FOLDER, `${name}.ts`), 'utf8').split('\n').length).toBeLessThan(limit);
  },
);

test.each(names)('the example %s does what it says, beside its source', async (name) => {
  // Its cursor is a data: image, which the test site's policy forbids.
  const page = await start(name, { before: [fakePads, tapAudio], bypassCSP: name === 'shapes' });
  await PLAYS[name](playerOf(page, 'mouse'));
  expect(await page.textContent('pre')).toBe(readFileSync(join(FOLDER, `${name}.ts`), 'utf8'));
  const [picture, source] = [
    await page.locator('canvas').boundingBox(),
    await page.locator('pre').boundingBox(),
  ];
  expect(picture.x + picture.width).toBeLessThanOrEqual(source.x + 1);
  expect(await page.locator('pre').evaluate((pre) => pre.scrollWidth - pre.clientWidth)).toBe(0);
  expect(page.problems).toEqual([]);
});
