import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NATIVE, open, settle, siteUrl } from './support/browser.ts';
import { fakePads } from './support/probes.ts';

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

const forbid = () =>
  Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('denied') });
const alerts = async (page) => (await page.getByRole('alert').allInnerTexts()).join();

/** A save file of this level. */
async function fileOf(level) {
  const page = await open({ screen: NATIVE });
  await start(page);
  await page.evaluate((level) => write(level), level);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.evaluate(() => game.state.saves.exportFile()),
  ]);
  return download.path();
}

async function pick(page, file) {
  const chooser = page.waitForEvent('filechooser');
  // Playwright takes a moment to start catching the picker.
  await settle(page);
  await page.evaluate(() => void game.state.saves.importFile());
  await (await chooser).setFiles(file);
}

test('a forbidden store leaves the game running in memory, and the player is told of it and of imports', async () => {
  const page = await open({ screen: NATIVE, before: [forbid] });
  expect(await start(page)).toEqual([0, false]);
  await pick(page, await fileOf(7));
  await page.getByRole('button', { name: 'Import' }).click();
  await page.evaluate(() => read());
  expect(await alerts(page)).toMatch(/does not let the game save.*Export saves.*Saves imported/s);
  expect(await page.evaluate(() => [read(), write(4)])).toEqual([
    [7, false],
    [4, false],
  ]);
  await pick(page, { name: 'notes.json', mimeType: 'text/plain', buffer: Buffer.from('{}') });
  await expect.poll(() => alerts(page)).toContain('not a save file');
});

test("the real store's quota: old versions make way, and a save that cannot fit is told of", async () => {
  const page = await open({ screen: NATIVE });
  await start(page);
  const save = (version, length) =>
    page.evaluate(
      ([version, length]) => {
        game.state.saves.write(
          { name: 'big', version, defaults: '' },
          'x'.repeat(length + version),
        );
        return read()[1];
      },
      [version, length],
    );
  for (let version = 1; version <= 6; version++) expect(await save(version, 900_000)).toBe(true);
  expect([await save(7, 2_499_000), await alerts(page)]).toEqual([true, '']);
  await page.evaluate(
    () => (localStorage.clear(), localStorage.setItem('foreign', 'x'.repeat(5e6))),
  );
  expect([await save(7, 900_000), await alerts(page)]).toEqual([
    false,
    expect.stringContaining('storage is full'),
  ]);
});

test('a build whose migration fails plays on, tells the player and writes nothing', async () => {
  const page = await open({ screen: NATIVE });
  await start(page);
  const [before, after, persistent] = await page.evaluate(() => {
    write(9);
    const before = JSON.stringify(localStorage);
    const slot = {
      name: 'progress',
      version: 2,
      defaults: { level: 0 },
      migrate: (old) => old.a.b,
    };
    game.state.saves.write(slot, game.state.saves.read(slot));
    runFrames();
    return [before, JSON.stringify(localStorage), game.state.saves.persistent];
  });
  expect([after, persistent, await alerts(page)]).toEqual([
    before,
    false,
    expect.stringContaining('cannot read your save'),
  ]);
  expect(page.problems).toEqual([expect.stringContaining('"progress" failed to migrate')]);
});

test('the tab being played saves, and the notice restores the other, on a later visit too', async () => {
  const first = await open({ screen: NATIVE });
  const second = await first.context().newPage();
  await second.goto(siteUrl('lab'));
  await start(first);
  await start(second);
  await first.keyboard.press('Space');
  expect(await first.evaluate(() => (runFrames(2), write(9)))).toEqual([9, true]);
  await expect.poll(() => second.evaluate(() => read())).toEqual([9, true]);
  await second.keyboard.press('Space');
  expect(await second.evaluate(() => (runFrames(2), write(1)))).toEqual([1, true]);
  expect(await alerts(second)).toContain('also saved in another tab');

  await second.reload();
  expect(await start(second)).toEqual([1, true]);
  await second.evaluate(() => (window.before = game.state));
  await second.getByText('Restore…').click();
  await second.getByText(/From another tab \(progress, level 9\)/).click();
  expect(await second.evaluate(() => [read(), game.state !== before])).toEqual([[9, true], true]);
});

test('an import asks first, and is answered by keys or by a pad while the game waits', async () => {
  const file = await fileOf(3);
  const page = await open({ screen: NATIVE, before: [fakePads] });
  await start(page);
  await page.evaluate(() => write(40));
  const asked = () => page.getByRole('button', { name: 'Import' }).waitFor();
  await pick(page, file);
  await asked();
  expect(await page.evaluate(() => -game.tick + (runFrames(9), game.tick))).toBe(0);
  await page.keyboard.press('Enter');
  expect([await page.evaluate(() => read()), await alerts(page)]).toEqual([
    [40, true],
    'Nothing was imported.',
  ]);

  await pick(page, file);
  await asked();
  await page.evaluate(() => {
    const pad = plugPad(0);
    for (const button of [13, 0])
      for (const value of [1, 0]) {
        pad.hold(button, value);
        runFrames();
      }
  });
  expect(
    await page.evaluate(() => [read(), game.state.input.down('jump'), game.state.focused]),
  ).toEqual([[3, true], false, true]);

  await page.evaluate(() => game.state.saves.restore());
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  expect(await page.evaluate(() => read())).toEqual([40, true]);
  expect(page.problems).toEqual([]);
});

test("in Safari, in another site's frame, the first save brings a notice that can export it", async () => {
  function asSafari() {
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
    DOMStringList.prototype[Symbol.iterator] = () => ['https://portal.example'].values();
  }
  const page = await open({ screen: NATIVE, before: [asSafari] });
  await start(page);
  expect(await alerts(page)).toBe('');
  await page.evaluate(() => write(3));
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Export saves').click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).saves[0].data).toEqual({
    level: 3,
  });
});

test('a player whose imported save crashes the game can still restore', async () => {
  const file = await fileOf(13);
  const page = await open({ screen: NATIVE });
  const slot = { name: 'progress', version: 1, defaults: { level: 0 } };
  const launch = (slot) =>
    play(
      (ctx) => ({
        state: ctx,
        update: () => ctx.saves.read(slot).level === 13 && ctx.go('?'),
        draw() {},
      }),
      { id: 'one' },
    );
  await page.evaluate(launch, slot);
  await page.evaluate((slot) => game.state.saves.write(slot, { level: 4 }), slot);
  await pick(page, file);
  await page.getByRole('button', { name: 'Import' }).click();
  await page.evaluate(() => runFrames());
  expect(await alerts(page)).toContain('The game has stopped');
  await page.getByText('Restore…').click();
  await Promise.all([page.waitForEvent('load'), page.getByText(/level 4/).click()]);
  expect(await start(page)).toEqual([4, true]);
});
