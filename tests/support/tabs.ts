// Games on one storage, as tabs of a browser are, and a storage that can fill up.
import { translator } from '../../src/engine/core/language';
import { writeReplay } from '../../src/engine/replay/file';
import { Timeline } from '../../src/engine/replay/timeline';
import { replay } from '../../src/engine/testing';
import { encodeFile } from '../../src/engine/saves/record';
import { Transfer } from '../../src/engine/saves/transfer';
import { createTestHost } from '../../src/engine/testing/host';

/** Counts as browsers do: characters of keys and values, and a write that does not grow always fits. */
export class Storage extends Map {
  quota = Infinity;

  get used() {
    return [...this].reduce((sum, [key, value]) => sum + key.length + value.length, 0);
  }

  set(key, value) {
    const growth = value.length - (this.get(key)?.length ?? -key.length);
    if (growth > 0 && this.used + growth > this.quota)
      throw new DOMException('', 'QuotaExceededError');
    return super.set(key, value);
  }
}

export const slotAt = (version, migrate = (data) => data) => ({
  name: 'a:b',
  version,
  defaults: { n: 0 },
  migrate,
});

const bare = (ctx) => ({ state: ctx, draw() {} });

/** A running game. With `shipped`, it treats its own faults as a build does. */
export function openTab(
  storage,
  slot = slotAt(1),
  { shipped = false, id = 'game', scene = bare } = {},
) {
  const definition = { id, actions: { jump: ['Space'] }, scenes: { scene, cover: bare } };
  const faults = [];
  const fault = shipped ? (error) => faults.push(error.message) : undefined;
  const { host, outside, queue, store, outputs } = createTestHost(definition, storage, fault);
  let answer;
  const transfer = new Transfer(store, {
    id,
    tell: ({ text }) => outputs.notices.push(text),
    ask: async (question, answers) => (tab.questions.push({ question, answers }), answer),
    translate: translator(),
    dateOf: String,
  });
  const { poll } = host;
  host.poll = () => transfer.poll(poll());
  host.saves.replace = () => transfer.replace();
  const timeline = Timeline.begin({ definition, host, world: outside, mode: 'play' }, 1);
  const { simulation } = timeline;
  const { ctx } = simulation.stack[0];
  /** Resolves to what the game is told on its next tick. */
  async function answering(given, work) {
    answer = given;
    await work();
    tab.step();
    return ctx.saves.imported;
  }
  const tab = {
    ctx,
    simulation,
    replayed: () => replay(definition, writeReplay(timeline)),
    slot,
    faults,
    queue,
    notices: outputs.notices,
    questions: [],
    step: () => simulation.step(),
    read: () => (tab.step(), ctx.saves.read(slot).n),
    /** As an autosave does, with nobody at the keys. */
    write: (n, more) => (ctx.saves.write(slot, { n, ...more }), tab.step()),
    press() {
      for (const value of [1, 0]) queue.control('keyboard', 'Space', value);
      tab.step();
      tab.step();
    },
    earn: (n, more) => (tab.press(), tab.write(n, more)),
    export: () => encodeFile(id, store.contents()),
    import: (text, answer = 1) =>
      answering(answer, () => transfer.importFile(Promise.resolve(text))),
    restore: (answer = 1) => answering(answer, () => transfer.restore()),
  };
  return tab;
}

/** What a newly opened game reads, and then what it reads after restoring each copy. */
export async function reachable(storage, slot) {
  const reopen = () => {
    const tab = openTab(new Map(storage), slot);
    return [tab, tab.read()];
  };
  const [first, current] = reopen();
  const notices = [...first.notices];
  await first.restore(0);
  const found = [current];
  for (let answer = 1; answer < first.questions[0].answers.length; answer++) {
    if (/an update|no save/.test(first.questions[0].answers[answer])) continue;
    const [tab] = reopen();
    await tab.restore(answer);
    found.push(tab.read());
  }
  return { found, notices };
}
