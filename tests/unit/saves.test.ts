import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { headless, replay } from '../../src/engine/testing';
import { idPlugin } from '../../tools/vite/id.ts';
import { KEEPERS, openGame } from '../support/keepers.ts';
import { openTab, reachable, slotAt, Storage } from '../support/tabs.ts';

const visit = (storage, version = 1) => openTab(storage, slotAt(version));
const allOf = async (storage, version = 1) => (await reachable(storage, slotAt(version))).found;

test('a stale build that writes back what it read costs nothing', async () => {
  const storage = new Map();
  visit(storage, 1).earn(3);
  visit(storage, 2).earn(40);
  const stale = visit(storage, 1);
  stale.earn(stale.read());
  expect(stale.notices).toEqual([expect.stringContaining('older version of the game')]);
  expect(await reachable(storage, slotAt(2))).toEqual({ found: [40], notices: [] });
});

test('progress in a rolled-back build is kept beside the newer one, and either can be had', async () => {
  const storage = new Map();
  visit(storage, 2).earn(4);
  visit(storage, 1).earn(60);
  const back = visit(storage, 2);
  expect([back.read(), back.notices]).toEqual([60, [expect.stringContaining('kept as a copy')]]);
  back.earn(61);
  expect(await allOf(storage, 2)).toEqual([61, 4]);
  await back.restore();
  expect(await allOf(storage, 2)).toEqual([4, 61]);
});

test.each([
  ['throws', () => JSON.parse('oops')],
  ['gives NaN', ({ gold }) => ({ n: 2 * gold })],
  ['gives nothing', () => {}],
  ['gives null', () => null],
  ['is async', async (old) => old],
])('a migration that %s is loud, and a mended build finds the progress', (_, migrate) => {
  const storage = new Map();
  visit(storage, 1).earn(5);
  const before = new Map(storage);
  const message = /slot "a:b" failed to migrate from version 1 to 2/;
  expect(openTab(storage, slotAt(2, migrate)).read).toThrow(message);
  expect(() => openTab(storage, slotAt(2, migrate)).write(1)).toThrow(message);

  const build = openTab(storage, slotAt(2, migrate), { shipped: true });
  expect(build.read()).toBe(0);
  build.earn(1);
  expect([build.read(), build.ctx.saves.persistent]).toEqual([1, false]);
  build.ctx.saves.delete(build.slot);
  expect([storage, build.faults[0], build.notices[0]]).toEqual([
    before,
    expect.stringMatching(message),
    expect.stringContaining('cannot read your save'),
  ]);
  expect(
    openTab(
      storage,
      slotAt(3, ({ n }, from) => ({ n: 10 * n + from })),
    ).read(),
  ).toBe(51);
});

test('a migration that was wrong without an error can be run again, by a restore', async () => {
  const storage = new Map();
  visit(storage, 1).earn(5);
  openTab(
    storage,
    slotAt(2, () => ({ n: 0 })),
  ).earn(1);
  const mended = visit(storage, 2);
  await mended.restore();
  expect([mended.questions[0].answers[1], await allOf(storage, 2)]).toEqual([
    'From before an update (a:b, n 5)',
    [5, 1],
  ]);
});

async function fileOf(n, version = 1) {
  const tab = visit(new Map(), version);
  tab.earn(n);
  return tab.export();
}

test.each(Object.keys(KEEPERS))(
  'an import and a restore start afresh a paused game that keeps its progress %s',
  async (style) => {
    const storage = new Map();
    visit(storage).earn(3);
    const tab = openGame(storage, slotAt(1), style);
    const playOn = () => Array.from({ length: 30 }, () => (tab.step(), tab.held())).at(-1);
    tab.gain(4);
    tab.top().push('cover');
    tab.step();
    await tab.import(await fileOf(40));
    expect([tab.simulation.stack.length, tab.simulation.state.sawImport]).toEqual([1, true]);
    // Where it saves only as it ends, the 4 was not stored until then.
    expect([playOn(), await allOf(storage)]).toEqual([40, [40, 4]]);
    tab.gain(41);
    await tab.restore();
    expect([playOn(), await allOf(storage)]).toEqual([4, [4, 41]]);
    expect((await tab.replayed()).state.progress()).toBe(4);
  },
);

test('a file that is too new for a slot not yet read is undone whole, once that is read', async () => {
  const source = visit(new Map(), 9);
  source.earn(40);
  source.ctx.audio.setMuted(true);
  const storage = new Map();
  visit(storage).earn(3);
  const tab = visit(storage);
  expect((await tab.import(source.export())).ok).toBe(true);
  // Even if the page is closed first.
  expect(visit(new Map(storage)).read()).toBe(3);
  expect([tab.read(), tab.read(), tab.ctx.saves.imported.ok]).toEqual([3, 3, false]);
  expect([tab.ctx.audio.muted, tab.notices.at(-1)]).toEqual([
    false,
    expect.stringContaining('newer'),
  ]);
  const later = visit(storage);
  expect([later.read(), later.notices.join()]).toEqual([3, expect.not.stringContaining('older')]);
});

test('a restore takes away what the import brought into slots that were empty', async () => {
  const source = visit(new Map());
  source.ctx.audio.setMuted(true);
  source.ctx.input.rebind('jump', 'KeyJ');
  source.earn(40);
  const storage = new Map();
  const seen = (tab) => [tab.read(), tab.ctx.audio.muted, tab.ctx.input.bindings.jump];
  const tab = visit(storage);
  await tab.import(source.export());
  expect(seen(tab)).toEqual([40, true, ['KeyJ']]);
  await tab.restore();
  expect([seen(tab), seen(visit(storage))]).toEqual(Array(2).fill([0, false, ['Space']]));
  await tab.restore();
  expect(seen(tab)).toEqual([40, true, ['KeyJ']]);
});

test('the questions say what each save holds, and that the game restarts', async () => {
  const slot = { ...slotAt(2, ({ n }) => ({ n: 10 * n })), describe: ({ n }) => `Level ${n}` };
  const tab = openTab(new Map(), slot);
  const asked = async (file, answer) => (
    await tab.import(file, answer),
    tab.questions.at(-1).question
  );
  tab.earn(3);
  const own = tab.export();
  expect(await asked(own, 0)).toMatch(/game restarts.*same saves/s);
  tab.ctx.audio.setVolume('music', 0.5);
  const withVolume = tab.export();
  tab.ctx.audio.setVolume('music', 0.2);
  expect(await asked(withVolume, 0)).toMatch(/\nNow: settings\nIn the file: settings$/);
  expect(await asked(await fileOf(4), 1)).toMatch(/\nNow: Level 3\nIn the file: Level 40$/);
  await tab.restore(0);
  expect(tab.questions.at(-1).question).toMatch(/\nNow: Level 40$/);
  expect(tab.questions.at(-1).answers[1]).toMatch(/^From before an import \(Level 3\)/);
});

test("a tab that reopens at an older version does not delete the newer one's copy", async () => {
  const storage = new Map();
  const [a, b] = [visit(storage, 2), visit(storage, 2)];
  a.read();
  b.earn(10);
  const older = visit(storage, 1);
  older.read();
  a.earn(20);
  older.earn(30);
  expect(await allOf(storage, 2)).toEqual([30, 20, 10]);
});

test('tabs that idle with a clock in their save push out no real copy', async () => {
  const storage = new Map();
  const played = visit(storage);
  played.earn(1);
  for (let n = 2; n <= 6; n++) await played.import(await fileOf(n));
  let clock = 0;
  for (let round = 0; round < 8; round++) {
    const idle = visit(storage);
    idle.read();
    for (const tab of [idle, played, idle, idle, played]) tab.write(6, { clock: ++clock });
  }
  expect([...new Set(await allOf(storage))]).toEqual([6, 5, 4, 3, 2, 1]);
});

test('a browser that forgets saves is told of at the first one, and not for a setting', () => {
  const tab = visit(new Map());
  tab.queue.set({ temporary: true });
  tab.step();
  tab.ctx.audio.setMuted(true);
  expect(tab.notices).toEqual([]);
  for (const n of [1, 2]) tab.earn(n);
  expect(tab.notices).toEqual([expect.stringContaining('forgets saves')]);
});

test('a version that is raised with no migrate is an error over an older save; a build plays on', () => {
  const storage = new Map();
  const slot = { ...slotAt(2), migrate: undefined };
  expect(openTab(storage, slot).read()).toBe(0);
  visit(storage).earn(5);
  expect(openTab(storage, slot).read).toThrow(/"a:b" needs a migrate.*version 1 to 2/);
  expect(openTab(storage, slot, { shipped: true }).read()).toBe(5);
});

test('a slot can be named by any text, even one cut in the middle of an emoji', () => {
  const storage = new Map();
  const slots = ['Al😀', 'Al\ud83d', 'Al\ud83e', '\ude00'].map((name) => ({ ...slotAt(1), name }));
  slots.forEach((slot, at) => openTab(storage, slot).earn(at + 1));
  expect(slots.map((slot) => openTab(storage, slot).read())).toEqual([1, 2, 3, 4]);
  expect(storage.has('pixelfit:game:Al%F0%9F%98%80:v1')).toBe(true);
});

test('switching between two autosaving tabs keeps one copy, not one for each switch', async () => {
  const storage = new Map();
  const tabs = [visit(storage), visit(storage)];
  for (let round = 0; round < 8; round++) {
    tabs[round % 2].press();
    for (const at of [round % 2, 1 - (round % 2)]) tabs[at].write(100 * at + round + 1);
  }
  expect(await allOf(storage)).toEqual([108, 8]);
});

test('a large slot whose version rises with each release goes on saving', () => {
  const storage = Object.assign(new Storage(), { quota: 5_242_880 });
  for (let version = 1; version <= 8; version++) {
    const tab = visit(storage, version);
    expect(tab.read()).toBe(version - 1);
    tab.earn(version, { pad: 'x'.repeat(900_000) });
    expect([tab.ctx.saves.persistent, tab.notices]).toEqual([true, []]);
  }
  expect(() => visit(storage, 8).write(1, { pad: 'x'.repeat(2_500_000) })).toThrow(
    /"a:b" holds .* limit is 2500000/,
  );
});

test('old versions and copies are bounded, and the player hears of a copy that goes', async () => {
  const storage = new Map();
  for (let version = 1; version <= 20; version++) visit(storage, version).earn(version);
  expect([storage.size, visit(storage, 18).read()]).toEqual([6, 18]);
  const tabs = Array.from({ length: 20 }, () => visit(storage, 20));
  tabs.forEach((tab, at) => tab.earn(21 + at));
  expect(await allOf(storage, 20)).toEqual([40, 39, 38, 37, 36, 35]);
  expect(tabs.at(-1).notices.at(-1)).toContain('oldest copy');
});

test('a write that cannot fit costs no copy, is told of, and is tried again', async () => {
  const storage = new Storage();
  const [first, second] = [visit(storage), visit(storage)];
  first.earn(1);
  second.earn(2);
  storage.quota = storage.used;
  second.earn(3, { pad: 'x'.repeat(9999) });
  expect([second.read(), second.ctx.saves.persistent, second.notices.at(-1)]).toEqual([
    3,
    false,
    expect.stringContaining('storage is full'),
  ]);
  expect(await allOf(storage)).toEqual([2, 1]);
  storage.quota = Infinity;
  second.ctx.audio.setVolume('music', 0.5);
  expect([second.read(), second.ctx.saves.persistent, visit(storage).read()]).toEqual([3, true, 3]);
});

test('of two tabs the one being played saves, and what it replaces can be restored', async () => {
  const storage = new Map();
  const [a, b] = [visit(storage), visit(storage)];
  expect([a.read(), b.read()]).toEqual([0, 0]);
  b.earn(1);
  a.earn(11);
  a.earn(12);
  expect([a.ctx.saves.persistent, a.notices]).toEqual([
    true,
    [expect.stringContaining('another tab')],
  ]);
  expect([b.read(), await allOf(storage)]).toEqual([12, [12, 1]]);
});

test('an idle tab that autosaves does no harm, and saves again once it is played', async () => {
  const storage = new Map();
  const [idle, played] = [visit(storage), visit(storage)];
  idle.earn(1);
  played.read();
  played.earn(40);
  idle.write(1);
  expect([await allOf(storage), idle.ctx.saves.persistent, idle.notices]).toEqual([[40], true, []]);
  for (const n of [2, 3, 4]) idle.write(n);
  expect([await allOf(storage), idle.ctx.saves.persistent]).toEqual([[40, 4], false]);
  expect(idle.notices.at(-1)).toContain('being played in another tab');
  idle.press();
  expect([await allOf(storage), idle.ctx.saves.persistent]).toEqual([[4, 40], true]);
});

test('a save that another tab writes over without having seen it is not lost', async () => {
  const storage = new Map();
  const played = visit(storage);
  const late = new Map();
  visit(late).write(2);
  played.earn(40);
  for (const [key, text] of late) storage.set(key, text);
  expect([played.read(), await allOf(storage)]).toEqual([40, [40, 2]]);
});

test('a second tab that writes the same, or only changes the volume, disturbs nobody', async () => {
  const storage = new Map();
  const [a, b] = [visit(storage), visit(storage)];
  a.read();
  b.earn(b.read());
  b.ctx.audio.setVolume('music', 0.5);
  a.earn(1);
  a.ctx.audio.setVolume('effects', 0.2);
  b.earn(1);
  expect([a, b].map((tab) => (tab.step(), [tab.ctx.saves.persistent, tab.notices]))).toEqual(
    Array(2).fill([true, []]),
  );
  const { audio } = visit(storage).ctx;
  expect([await allOf(storage), audio.volume('music'), audio.volume('effects')]).toEqual([
    [1],
    0.5,
    0.2,
  ]);
});

test("a replay sees another tab's save at the tick that the game did", async () => {
  const storage = new Map();
  function sum(ctx) {
    const state = { sum: 0 };
    return {
      state,
      update: () => (state.sum += ctx.saves.read(slotAt(1)).n),
      draw: () => ctx.saves.read(slotAt(1)),
    };
  }
  const definition = { id: 'game', scenes: { sum } };
  const game = await headless(definition, storage);
  for (const n of [1, 20, 300]) {
    game.step(7);
    visit(storage).earn(n);
    game.draw();
  }
  game.step();
  expect([game.state.sum, (await replay(definition, game.recording())).state.sum]).toEqual([
    447, 447,
  ]);
});

test('an import always asks, wins at any version, and can be undone', async () => {
  const old = visit(new Map(), 1);
  old.earn(3);
  const storage = new Map();
  const tab = visit(storage, 2);
  tab.earn(40);
  expect([await tab.import(old.export(), 0), tab.read()]).toEqual([
    { ok: false, message: 'Nothing was imported.' },
    40,
  ]);
  expect((await tab.import(old.export())).ok).toBe(true);
  expect([tab.questions.length, tab.read(), await allOf(storage, 2)]).toEqual([2, 3, [3, 40]]);
  expect((await visit(new Map(), 2).import(old.export(), 0)).ok).toBe(false);
  await tab.restore();
  expect([tab.read(), visit(storage, 2).read()]).toEqual([40, 40]);
});

test('a file carries unsaved progress and copies, even reformatted; a bad one changes nothing', async () => {
  const storage = new Storage();
  const [other, here] = [visit(storage), visit(storage)];
  other.earn(5);
  here.earn(6);
  storage.quota = storage.used;
  here.earn(7, { pad: 'x'.repeat(9999) });
  const file = here.export();
  const newer = visit(new Map(), 2);
  newer.earn(9);

  const elsewhere = new Map();
  const there = visit(elsewhere);
  there.earn(1);
  for (const [text, message] of [
    [file.replace('"n":7', '"n":8'), 'damaged'],
    [file.slice(0, 80), 'not a save file'],
    [file.replace('"game"', '"other"'), 'another game'],
    [newer.export(), 'newer version'],
    [visit(new Map()).export(), 'holds no saves'],
  ]) {
    expect(await there.import(text)).toEqual({
      ok: false,
      message: expect.stringContaining(message),
    });
  }
  expect(await allOf(elsewhere)).toEqual([1]);
  await there.import(`\ufeff${JSON.stringify(JSON.parse(file), null, 4).replaceAll('\n', '\r\n')}`);
  expect(await allOf(elsewhere)).toEqual([7, 1, 5]);
});

test('a damaged record is mended from its twin; with none, the player is told', () => {
  const storage = new Map();
  visit(storage).earn(7);
  const keys = [...storage.keys()];
  for (const key of keys) {
    storage.set(key, storage.get(key).replace('"n":7', '"n":8'));
    const tab = visit(storage);
    expect([tab.read(), tab.notices]).toEqual([7, []]);
  }
  for (const key of keys) storage.set(key, '{"format":1,"na');
  const tab = visit(storage);
  expect([tab.read(), tab.notices[0]]).toEqual([0, expect.stringContaining('damaged')]);
});

test('a deleted slot is gone at every version, and an idle tab does not bring it back', () => {
  const storage = new Map();
  visit(storage, 1).earn(1);
  const [tab, idle] = [visit(storage, 2), visit(storage, 2)];
  tab.earn(2);
  idle.read();
  tab.ctx.saves.delete(tab.slot);
  idle.write(2);
  expect([tab.read(), storage.size]).toEqual([0, 0]);
  idle.queue.set({ focused: false });
  idle.step();
  idle.write(3);
  expect(tab.read()).toBe(0);
});

test('what format 1 stored keeps opening, and what it set aside can now be had', async () => {
  const stored = (name) => readFileSync(join(import.meta.dirname, '../fixtures', name), 'utf8');
  // Level 3 at version 1, 40 at version 2, then 41 and 7 in two tabs.
  const storage = new Map(Object.entries(JSON.parse(stored('format-1-storage.json'))));
  expect(await reachable(storage, slotAt(2))).toEqual({
    found: [41, 7],
    notices: [expect.stringContaining('kept as a copy')],
  });
  expect(visit(storage, 1).read()).toBe(3);
  const tab = visit(new Map(), 2);
  await tab.import(stored('format-1-saves.json'));
  expect(tab.read()).toBe(41);
});

const circle = {};
circle.self = circle;

test.each([
  [Infinity, '"n"'],
  [NaN, '"n"'],
  [new Set([1]), '"n"'],
  [new Date(0), '"n"'],
  [() => 1, '"n"'],
  [Symbol(), '"n"'],
  [{ weapon: undefined }, '"n.weapon"'],
  [Object.assign([], { 2: 500 }), '"n.0"'],
  [Object.assign([], { boss: 500 }), '"n"'],
  [circle, '"n" holds itself'],
])('%o, which JSON would spoil, is refused', (n, path) => {
  expect(() => visit(new Map()).write(n)).toThrow(path);
});

test("a game with a new title and the sample's id fails to build, with a fresh id", () => {
  const build = (game) => () =>
    idPlugin({ id: 'pixelfit-last-lantern', ...game }).configResolved({ command: 'build' });
  expect(build({ title: 'Frog Fight!' })).toThrow(/id: 'frog-fight-[0-9a-f]{8}',/);
  expect(build({ title: 'Last Lantern' })).not.toThrow();
  expect(build({ title: 'Frog Fight', id: 'frogs' })).not.toThrow();
});
