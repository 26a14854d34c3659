import { expect, test } from 'vitest';
import { NATIVE, open, siteUrl } from '../support/browser.ts';

const start = (page, id = 'one') =>
  page.evaluate(async (id) => {
    await play((ctx) => ({ state: ctx, draw() {} }), { id });
    const slot = { name: 'progress', version: 1, defaults: { level: 0 } };
    window.read = () => (
      runFrames(),
      [game.state.saves.read(slot).level, game.state.saves.persistent]
    );
    window.write = (level) => (game.state.saves.write(slot, { level }), read());
    return read();
  }, id);

test('saves go by the id, not the address, and leave foreign keys alone', async () => {
  const page = await open({ screen: NATIVE });
  await page.evaluate(() => localStorage.setItem('foreign', 'mine'));
  for (const [id, level] of [
    ['one', 1],
    ['one:progress', 2],
  ]) {
    await page.goto(`${siteUrl('lab')}?upload=${level}`);
    expect(await start(page, id)).toEqual([0, true]);
    await page.evaluate((level) => write(level), level);
  }
  await page.evaluate(() => write(0));
  await page.goto(`${siteUrl('lab')}?upload=3`);
  expect(await start(page)).toEqual([1, true]);
  expect(await page.evaluate(() => localStorage.foreign)).toBe('mine');
});

test('a forbidden store leaves the game running in memory, and says so', async () => {
  const forbid = () =>
    Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('denied') });
  const page = await open({ screen: NATIVE, before: [forbid] });
  expect(await start(page)).toEqual([0, false]);
  expect(await page.evaluate(() => write(4))).toEqual([4, false]);
});

test('a second tab does not overwrite newer progress', async () => {
  const first = await open({ screen: NATIVE });
  const second = await first.context().newPage();
  await second.goto(siteUrl('lab'));
  await start(first);
  await start(second);
  expect(await first.evaluate(() => write(9))).toEqual([9, true]);
  await expect.poll(() => second.evaluate(() => localStorage.length)).toBe(2);
  expect(await second.evaluate(() => write(1))).toEqual([1, false]);
  await second.reload();
  expect(await start(second)).toEqual([9, true]);
});
