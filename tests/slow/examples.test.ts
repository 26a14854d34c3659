import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { open, siteUrl } from '../browser/support/browser.ts';
import { fakePads, tapAudio } from '../browser/support/probes.ts';
import { PLAYS, playerOf } from '../browser/support/example-plays.ts';
import { productionBuild } from '../support/site.ts';

const FOLDER = join(import.meta.dirname, '../../examples');

beforeAll(() => {
  const build = { outDir: join(inject('sites'), 'host-examples') };
  return productionBuild({ configFile: join(FOLDER, '../site/playground/vite.config.ts'), build });
});

const names = readdirSync(FOLDER).flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? []);

async function start(name, options) {
  const page = await open({
    url: `${siteUrl('host-examples')}?${name}`,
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
  expect(await page.evaluate('editor.state.doc.lines')).toBeLessThanOrEqual(120);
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
  const page = await start(name, { before: [fakePads, tapAudio] });
  await PLAYS[name](playerOf(page, 'mouse'));
  expect(await page.evaluate('editor.state.doc.toString()')).toBe(
    readFileSync(join(FOLDER, `${name}.ts`), 'utf8'),
  );

  const [tick, scene] = await page.evaluate('[game.tick, Object.keys(game.state ?? {})]');
  await page.evaluate(`editor.dispatch({ changes: { from: 0, insert: '// An edit\\n' } })`);
  await expect
    .poll(() => page.textContent('[role=status]'), { timeout: 20_000 })
    .toMatch(/^Reloaded/);
  expect(await page.evaluate('[game.tick, Object.keys(game.state ?? {})]')).toEqual([tick, scene]);
  expect(await page.textContent('[role=status]')).not.toMatch(/" restarts|starts over|is closed/);
  expect(page.problems).toEqual([]);
});
