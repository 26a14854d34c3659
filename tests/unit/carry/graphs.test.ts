// Random object graphs, changed by random play, must come through an edit as the same graphs.
import { expect, test } from 'vitest';
import { createRandom } from '../../../src/engine';
import { draw, editing } from '../../support/editing.ts';

const KEYS = ['a', 'b', 'c', 'd'];

function moduleOf(seed, closures) {
  return (version) => {
    class Slime {}
    class Bat extends Slime {}
    const TABLE = [{ name: 'x' }, { name: 'y' }];
    const think = () => version;
    const makers = [
      () => ({}),
      () => [],
      () => [],
      () => new Map(),
      () => new Set(),
      () => new Slime(),
      () => new Bat(),
    ];

    function play(ctx) {
      const { random } = ctx;
      const bag = ctx.shared('bag', () => ({}));
      const state = { clock: 0, root: {} };
      const all = [state.root, bag];
      const anyValue = () =>
        random.pick([
          () => random.int(0, 3),
          () => random.pick(all),
          () => random.pick([...TABLE, think]),
          ...Array(2).fill(() => all[all.push(random.pick(makers)()) - 1]),
        ])();
      function add(object) {
        if (Array.isArray(object)) object.push(anyValue());
        else if (object instanceof Set) object.add(anyValue());
        else if (object instanceof Map)
          object.set(random.chance(0.5) ? anyValue() : random.pick(KEYS), anyValue());
        else object[random.pick(KEYS)] = anyValue();
      }
      function remove(object) {
        if (Array.isArray(object)) object.splice(random.int(0, object.length), 1);
        else if (object.delete) object.delete([...object.keys()][random.int(0, object.size)]);
        else delete object[random.pick(KEYS)];
      }
      function shuffle(object) {
        if (!Array.isArray(object)) return;
        const order = new Map(object.map((item) => [item, random.next()]));
        object.sort((a, b) => order.get(a) - order.get(b));
      }

      random.seed = seed;
      for (let count = random.int(0, 60); count > 0; count--) add(random.pick(all));
      const isOwn = (value) => typeof value === 'object' && !TABLE.includes(value);
      const reachable = () => reach([state.root, bag], isOwn);
      // The scene's closure holds every object that it started with.
      closures.held = reachable();
      closures.bag = bag;
      function update() {
        state.clock += 1 + version;
        all.splice(0, Infinity, ...reachable());
        random.pick([add, add, remove, shuffle])(random.pick(all));
      }
      return { state, update, draw };
    }
    closures.names = [Slime.prototype, Bat.prototype, ...TABLE, think];
    return { Slime, Bat, TABLE, think, scenes: { play } };
  };
}

const partsOf = (object) =>
  (object instanceof Map || object instanceof Set
    ? [...object.entries()]
    : Object.entries(object)
  ).flat();

function reach(roots, isOwn) {
  const found = new Set(roots);
  for (const object of found) for (const part of partsOf(object)) if (isOwn(part)) found.add(part);
  return [...found];
}

/** Each object as its class and its contents in order, with objects numbered as they are met. */
function pictureOf(state, { held, bag, names }) {
  const objects = reach(
    [state, bag, ...held],
    (part) => typeof part === 'object' && !names.includes(part),
  );
  const show = (part) =>
    names.includes(part)
      ? `name ${names.indexOf(part)}`
      : objects.includes(part)
        ? `object ${objects.indexOf(part)}`
        : part;
  return {
    held: held.map(show),
    objects: objects.map((object) => [
      object.constructor.name,
      names.indexOf(Object.getPrototypeOf(object)),
      ...partsOf(object).map(show),
    ]),
  };
}

test('a graph is the same after each of three edits, a scrub and a replay, identities included', async () => {
  for (let seed = 0; seed < 150; seed++) {
    const closures = {};
    const game = editing(moduleOf(seed, closures));
    const ticks = createRandom(seed);
    const picture = () => pictureOf(game.state, closures);
    for (const version of [1, 2, 3]) {
      game.step(ticks.int(1, 25));
      const before = picture();
      const { tick } = game.timeline.simulation;
      expect(await game.edit(version)).toMatch(/^The new code plays differently[^.]*\. F4[^.]*\.$/);
      expect(picture(), `seed ${seed}`).toEqual(before);
      game.step(3);
      const later = picture();
      game.scrub(tick);
      expect(picture(), `seed ${seed}`).toEqual(before);
      game.step(3);
      expect(picture(), `seed ${seed}`).toEqual(later);
    }
    const last = picture();
    expect(pictureOf((await game.replayed()).state, closures), `seed ${seed}`).toEqual(last);
  }
});
