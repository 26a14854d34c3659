// Everything that can befall a player's saves, in any order. Each piece of progress is a number that
// is used once, and the only oracle is what `ctx.saves.read` gives a game afterwards.
import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine';
import { NOTICES } from '../../src/engine/saves/notices';
import { KEEPERS, openGame } from '../support/keepers.ts';
import { openTab, reachable, slotAt, Storage } from '../support/tabs.ts';

const LATEST = 4;
const count = (notices, ...names) =>
  notices.filter((text) => names.some((name) => NOTICES[name].text === text)).length;
const failing = () => JSON.parse('oops');

test.each([1, 2, 3])(
  '2,000 rounds lose nothing that the player is not told of (seed %i)',
  async (seed) => {
    const random = createRandom(seed);
    const storage = new Storage();
    const files = [];
    /** Progress that no later progress has grown from, so that the player would miss it. */
    const owed = new Set();
    const seen = {
      kept: 0,
      unsaved: 0,
      dropped: 0,
      damaged: 0,
      imported: 0,
      restored: 0,
      broken: 0,
    };
    let counter = 0;

    function open() {
      const slot = slotAt(random.int(1, LATEST), random.chance(0.1) ? failing : undefined);
      const tab = openTab(storage, slot, { shipped: true });
      return Object.assign(tab, { holds: tab.read() });
    }
    const tabs = [open(), open()];
    const afresh = (version) => openTab(new Map(storage), slotAt(version)).read();
    const padding = () => ({ pad: 'x'.repeat(random.int(0, 400)) });

    /** The tab now has `n`, and so has the next visit, unless the player has been told why not. */
    function expectSaved(tab, n) {
      expect(tab.read()).toBe(n);
      tab.holds = n;
      if (tab.ctx.saves.persistent) {
        expect(afresh(tab.slot.version)).toBe(n);
        if (n !== 0) owed.add(n);
        seen.kept++;
      } else if (afresh(tab.slot.version) !== n) {
        expect(
          count(tab.notices, tab.faults.length > 0 ? 'unreadable' : 'full', 'full'),
        ).toBeGreaterThan(0);
        seen[tab.faults.length > 0 ? 'broken' : 'unsaved']++;
      }
    }

    const EVENTS = {
      earn(tab) {
        if (random.chance(0.5)) tab.holds = tab.read();
        const grewFrom = tab.holds;
        tab.earn(++counter, padding());
        // A write that has failed is tried again later, and then replaces what it grew from.
        if (tab.faults.length === 0 || tab.ctx.saves.persistent) owed.delete(grewFrom);
        expectSaved(tab, counter);
      },
      writeBack() {
        const tab = open();
        const before = [afresh(LATEST), afresh(tab.slot.version)];
        tab.press();
        tab.ctx.saves.write(tab.slot, tab.ctx.saves.read(tab.slot));
        expect([afresh(LATEST), afresh(tab.slot.version)]).toEqual(before);
        return tab;
      },
      reopen(tab) {
        return (tabs[tabs.indexOf(tab)] = open());
      },
      export(tab) {
        if (tab.faults.length === 0 && tab.read() !== 0)
          files.push({ text: tab.export(), n: tab.read(), tab });
        tab.holds = tab.read();
      },
      async import(tab) {
        if (files.length === 0 || tab.slot.migrate === failing) return;
        const { text } = random.pick(files);
        const before = tab.read();
        const { ok, message } = await tab.import(text, random.int(0, 1) || random.int(0, 1));
        tab.holds = tab.read();
        if (!ok)
          return void expect([tab.holds, message]).toEqual([
            before,
            expect.stringMatching(/newer|Nothing/),
          ]);
        seen.imported++;
        expectSaved(tab, JSON.parse(text).saves.toSorted((a, b) => b.serial - a.serial)[0].data.n);
      },
      async restore(tab) {
        await tab.restore(0);
        if (tab.questions.at(-1).answers.length < 2 || tab.slot.migrate === failing) return;
        await tab.restore(1);
        seen.restored++;
        expectSaved(tab, tab.read());
      },
      damage() {
        if (storage.size === 0) return;
        const key = random.pick(
          [...storage.keys()].filter((one) => !one.includes(':aside:')).concat('other'),
        );
        const text = storage.get(key) ?? '';
        const bad = random.pick([
          text.slice(0, random.int(0, text.length) - 1),
          text.replace('"n":', '"n":9'),
          'null',
        ]);
        Map.prototype.set.call(storage, key, bad);
        storage.quota = Math.max(storage.quota, storage.used);
        seen.damaged++;
        return open();
      },
      fill() {
        storage.quota = random.chance(0.5) ? Infinity : storage.used + random.int(0, 300);
        if (random.chance(0.3) && storage.quota < Infinity) storage.quota = storage.used;
      },
      squeeze() {
        // A store so full that the twins have gone, and a write must take room from the copies.
        for (const [key, text] of storage)
          if (storage.get(`${key}:copy`) === text) storage.delete(`${key}:copy`);
        storage.quota = storage.used;
      },
    };
    const weighted = [...Object.keys(EVENTS), 'earn', 'earn', 'earn', 'earn', 'reopen', 'reopen'];

    for (let round = 0; round < 2000; round++) {
      const name = random.pick(weighted);
      const before = tabs.slice();
      const other = await EVENTS[name](random.pick(tabs));
      for (const tab of tabs) tab.step();
      const audit = await reachable(storage, slotAt(LATEST));
      const everyone = new Set([...before, ...tabs, ...(other ? [other] : [])]);
      const told = [...everyone].flatMap((tab) => tab.notices.splice(0)).concat(audit.notices);
      const lost = [...owed].filter((n) => !audit.found.includes(n));
      const excused = count(told, 'damaged', 'oldestCopyGone', 'noRoomForCopy');
      expect(lost.length, `round ${round}: ${name} lost ${lost}`).toBeLessThanOrEqual(excused);
      for (const n of lost) owed.delete(n);
      seen.dropped += lost.length;
      // Four versions with their twins, five copies, and the other game's key.
      expect(storage.size).toBeLessThanOrEqual(14);
    }
    for (const [what, times] of Object.entries(seen)) expect(times, what).toBeGreaterThan(3);
    expect(seen.dropped).toBeLessThan(seen.kept / 2);
  },
);

test.each(Object.keys(KEEPERS))(
  'two tabs of a game that keeps its progress %s read back what was played, imported or restored',
  async (style) => {
    const random = createRandom(style);
    const storage = new Map();
    const open = () => openGame(storage, slotAt(1), style);
    const tabs = [open(), open()];
    const afresh = () => openTab(new Map(storage), slotAt(1)).read();
    const owed = new Set();
    const done = { play: 0, import: 0, restore: 0 };
    let counter = 0;

    /** With both tabs left running, and autosaving. */
    function expectKept(tab, n, event) {
      for (let tick = 0; tick < 7; tick++) for (const each of tabs) each.step();
      expect([tab.held(), afresh()], event).toEqual([n, n]);
      done[event]++;
      owed.add(n);
    }
    /** Progress that may be only in memory when the player turns to the saves. */
    function playAndPause(tab) {
      owed.delete(tab.held());
      tab.gain(++counter);
      owed.add(counter);
      if (random.chance(0.5)) tab.top().push('cover');
      tab.step();
    }

    const EVENTS = {
      play(tab) {
        owed.delete(tab.held());
        tab.gain(++counter);
        tab.save();
        expectKept(tab, counter, 'play');
      },
      async import(tab) {
        playAndPause(tab);
        const source = openTab(new Map());
        source.earn(++counter);
        await tab.import(source.export());
        expectKept(tab, counter, 'import');
      },
      async restore(tab) {
        if (owed.size < 2) return;
        playAndPause(tab);
        await tab.restore(1);
        expectKept(tab, Number(/n (\d+)/.exec(tab.questions.at(-1).answers[1])[1]), 'restore');
      },
      reopen: (tab) => (tabs[tabs.indexOf(tab)] = open()),
    };

    for (let round = 0; round < 150; round++) {
      const name = random.pick(['play', ...Object.keys(EVENTS)]);
      const before = tabs.slice();
      await EVENTS[name](random.pick(tabs));
      const { found } = await reachable(storage, slotAt(1));
      const told = before.flatMap((tab) => tab.notices.splice(0));
      const lost = [...owed].filter((n) => !found.includes(n));
      const excused = count(told, 'oldestCopyGone');
      expect(lost.length, `round ${round}: ${name} lost ${lost}`).toBeLessThanOrEqual(excused);
      for (const n of lost) owed.delete(n);
    }
    for (const [what, times] of Object.entries(done)) expect(times, what).toBeGreaterThan(10);
  },
);
