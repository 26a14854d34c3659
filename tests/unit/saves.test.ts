import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine';
import { memoryStore, SaveStore } from '../../src/engine/core/saves/store';
import { headless } from '../../src/engine/testing';
import { idPlugin } from '../../tools/vite/id.ts';

const slotAt = (version, migrate = (data) => data) => ({
  name: 'a:b',
  version,
  defaults: { n: 0 },
  migrate,
});
const load = (entries, id = 'game') => new SaveStore(id, memoryStore(entries));
const read = (store, slot) => JSON.parse(store.read(slot)).n;
const write = (store, slot, n) => store.write(slot, JSON.stringify({ n }));

test('1,000 rounds of write, corrupt, fill, downgrade and reload lose no lasting save', () => {
  const random = createRandom(1);
  const entries = new Map();
  let room = Infinity;
  const set = (key, value) => {
    if (room-- <= 0) throw new Error('Full');
    entries.set(key, value);
  };
  /** Every write in order; those that did not last may or may not be read. */
  const writes = [];
  const spoilt = [];
  let counter = 0;
  for (let round = 0; round < 1000; round++) {
    const slot = slotAt(random.int(1, 3));
    room = random.chance(0.2) ? random.int(0, 3) : Infinity;
    const store = new SaveStore('game', { ...memoryStore(entries), set });
    const readable = writes.filter(({ version }) => version <= slot.version);
    const since = readable.slice(
      Math.max(
        0,
        readable.findLastIndex(({ lasted }) => lasted),
      ),
    );
    expect(read(store, slot)).toBeOneOf([
      ...since.map(({ n }) => n),
      ...(since[0]?.lasted ? [] : [0]),
    ]);

    for (let left = random.int(0, 2); left > 0; left--) {
      write(store, slot, ++counter);
      expect(read(store, slot)).toBe(counter);
      writes.push({ n: counter, version: slot.version, lasted: store.persistent });
    }
    const twinned = [...entries.keys()].filter(
      (key) => entries.get(key) === entries.get(`${key}:copy`),
    );
    if (twinned.length === 0 || random.chance(0.5)) continue;
    const key = random.pick(twinned) + random.pick(['', ':copy']);
    const text = entries.get(key);
    const bad = random.pick([
      text.slice(0, random.int(0, text.length - 1)),
      text.replace('"n":', '"n":9'),
      `${round}`,
      'null',
    ]);
    entries.set(key, bad);
    spoilt.push(bad);
  }
  expect(writes.filter(({ lasted }) => !lasted).length).toBeGreaterThan(50);
  expect([...entries.values()]).toEqual(expect.arrayContaining(spoilt));
});

test('a migration runs once read; one that throws keeps the old save untouched', () => {
  const entries = new Map();
  write(load(entries), slotAt(1), 5);
  const before = [...entries];
  expect(
    read(
      load(entries),
      slotAt(3, ({ n }, from) => ({ n: 10 * n + from })),
    ),
  ).toBe(51);
  const store = load(entries);
  const failing = slotAt(2, () => JSON.parse('oops'));
  expect(read(store, failing)).toBe(0);
  write(store, failing, 1);
  expect([...entries]).toEqual(expect.arrayContaining(before));
});

test('format 1 keeps opening', () => {
  const record =
    '{"format":1,"name":"a:b","version":1,"serial":7,"check":2349282292,"data":{"n":42}}';
  expect(read(load(new Map([['pixelfit:game:a%3Ab:v1', record]])), slotAt(1))).toBe(42);
  const store = load(new Map());
  store.importText(`{"kind":"pixelfit-saves","format":1,"id":"game","saves":[${record}]}`);
  expect(read(store, slotAt(1))).toBe(42);
});

test('a file carries saves elsewhere, even reformatted, and what it replaces is kept', () => {
  const here = new SaveStore('game', { ...memoryStore(), set: () => JSON.parse('full') });
  write(here, slotAt(1), 7);
  const entries = new Map();
  const there = load(entries);
  write(there, slotAt(1), 123456);
  const file = here.exportText();
  expect(() => there.importText(file.replace('"n":7', '"n":8'))).toThrow('damaged');
  expect(() => there.importText(file.slice(0, 80))).toThrow('not a save file');
  expect(() => load(new Map(), 'other').importText(file)).toThrow('another game');
  expect(read(there, slotAt(1))).toBe(123456);
  there.importText(JSON.stringify(JSON.parse(file), null, 4).replaceAll('\n', '\r\n'));
  expect([read(there, slotAt(1)), read(load(entries), slotAt(1)), there.persistent]).toEqual([
    7,
    7,
    true,
  ]);
  expect([...entries.values()].join()).toContain('123456');
});

test.each([Infinity, NaN, new Set([1]), new Date(0), () => 1])(
  '%s, which JSON would spoil, is refused',
  async (n) => {
    const scene = (ctx) => ctx.saves.write(slotAt(1), { n });
    await expect(headless({ id: 'test', scenes: { scene } })).rejects.toThrow(
      '"n" is not JSON data',
    );
  },
);

test("a game with a new title and the sample's id fails to build, with a fresh id", () => {
  const build = (game) => () =>
    idPlugin({ id: 'pixelfit-last-lantern', ...game }).configResolved({ command: 'build' });
  expect(build({ title: 'Frog Fight!' })).toThrow(/id: 'frog-fight-[0-9a-f]{8}',/);
  expect(build({ title: 'Last Lantern' })).not.toThrow();
  expect(build({ title: 'Frog Fight', id: 'frogs' })).not.toThrow();
});
