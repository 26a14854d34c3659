// Random edits to a map in mid-play, against a model that knows each object's id.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { createRandom, setTile, tileAt, tileLayer } from '../../../src/engine';
import { draw, editing } from '../../support/editing.ts';

const SIZE = { tileset: 'tiles', tileWidth: 16, tileHeight: 16 };

function assetsOf(objects, cells = new Map()) {
  const ground = tileLayer(SIZE);
  for (const [cell, tile] of cells) setTile(ground, ...cell.split(' ').map(Number), tile);
  const layers = [
    { ...ground, kind: 'tiles', name: 'Ground', groups: [] },
    { kind: 'objects', name: 'Things', groups: [], objects: structuredClone(objects) },
  ];
  const empty = { pages: {}, sprites: {}, fonts: {}, data: {}, sounds: {} };
  return { '': { ...empty, group: '', maps: { cave: { layers } } } };
}

/** The ways in which games place a thing. */
const PLACINGS = {
  corner: ({ x, y }) => ({ x, y }),
  feet: ({ x, y }) => ({ x: x + 8, y: y + 16 }),
  offset: ({ x, y }) => ({ x: x + 13, y: y - 5 }),
  nested: ({ x, y }) => ({ body: { x: x + 2, y: y + 2, width: 12, height: 12 } }),
  cell: ({ x, y }) => ({ column: x / 16, row: y / 16 }),
};

/** Returns how many of its edits were right, how many got a note, and how many were silently wrong. */
async function session(seed) {
  const random = createRandom(seed);
  const place = random.pick(Object.values(PLACINGS));
  const [isOneList, hasClass, isFiltered] = [0, 0, 0].map(() => random.chance(0.5));
  let ids = 0;
  const spot = () => ({ x: 16 * random.int(0, 9), y: 16 * random.int(0, 5) });
  const create = () => ({
    id: ++ids,
    type: random.pick(['Foe', 'Coin']),
    name: '',
    ...spot(),
    width: 16,
    height: 16,
    properties: { power: 1 },
  });
  const objects = Array.from({ length: random.int(1, 9) }, create);
  /** For the test alone: the object that each thing of the latest run was made from. */
  const idOf = new WeakMap();
  const game = editing(() => {
    class Foe {}
    function play(ctx) {
      const all = ctx.assets.map('cave').objects('Things');
      function thingOf(object) {
        const own =
          object.type === 'Foe' ? { phase: ctx.random.next(), isLeft: ctx.random.chance(0.5) } : {};
        const thing = { ...place(object), power: object.properties.power, marks: 0, ...own };
        if (hasClass && object.type === 'Foe') Object.setPrototypeOf(thing, Foe.prototype);
        idOf.set(thing, object.id);
        return thing;
      }
      const ofType = (type) => all.filter((one) => one.type === type).map(thingOf);
      const state = isOneList
        ? { things: all.map(thingOf) }
        : { foes: ofType('Foe'), coins: ofType('Coin') };
      return { state, draw };
    }
    return { Foe, assets: assetsOf(objects), scenes: { play } };
  });
  const things = () => Object.values(game.state).flat();
  const tally = { right: 0, noted: 0, silent: 0 };
  const collected = new Set();
  for (let round = 1; round <= 5; round++) {
    for (const [key, list] of Object.entries(game.state)) {
      for (const thing of [...list]) {
        if (random.chance(0.5)) thing.marks = 100 * round + idOf.get(thing);
        if (!random.chance(0.15)) continue;
        collected.add(idOf.get(thing));
        if (isFiltered) game.state[key] = game.state[key].filter((one) => one !== thing);
        else list.splice(list.indexOf(thing), 1);
      }
    }
    game.step();
    const before = new Map(things().map((thing) => [idOf.get(thing), { ...thing }]));
    for (let count = random.int(1, 3); count > 0; count--) {
      const at = random.int(0, Math.max(0, objects.length - 1));
      random.pick([
        () => objects.splice(random.int(0, objects.length), 0, create()),
        () => objects.splice(at, 1),
        () => Object.assign(objects[at] ?? {}, spot()),
        () => objects[at] && objects[at].properties.power++,
      ])();
    }
    const note = await game.edit(round);
    const now = new Map(things().map((thing) => [idOf.get(thing), { ...thing }]));
    const model = objects
      .filter(({ id }) => !collected.has(id))
      .map((object) => {
        const { marks = 0, ...rest } = before.get(object.id) ?? { ...now.get(object.id), marks: 0 };
        return [object.id, { ...rest, marks, ...place(object), power: object.properties.power }];
      });
    if (things().length === model.length && isDeepStrictEqual(now, new Map(model))) tally.right++;
    else {
      tally[/cannot tell/.test(note) ? 'noted' : 'silent']++;
      break;
    }
  }
  return tally;
}

test('an edit lands on the right object, or the note says that it may not have', async () => {
  const total = { right: 0, noted: 0, silent: 0 };
  for (let seed = 0; seed < 200; seed++) {
    for (const [key, count] of Object.entries(await session(seed))) total[key] += count;
  }
  expect(total.silent).toBe(0);
  expect(total.noted).toBeLessThan(0.05 * total.right);
});

test('each cell is as play last set it, or else as the editor has it', async () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = createRandom(seed);
    const cell = () => `${random.pick([-1, 2, 3, 20, 22])} ${random.pick([2, 3, 17])}`;
    const [painted, played] = [
      new Map([
        [cell(), 1],
        [cell(), 2],
      ]),
      new Map(),
    ];
    const game = editing(() => {
      const play = (ctx) => ({
        state: { ground: ctx.assets.map('cave').tiles('Ground'), edits: 0 },
        draw,
      });
      return { assets: assetsOf([], painted), scenes: { play } };
    });
    const shown = (key) => tileAt(game.state.ground, ...key.split(' ').map(Number));
    for (let round = 1; round <= 6; round++) {
      for (let count = random.int(0, 2); count > 0; count--) {
        const [key, tile] = [cell(), random.int(0, 2)];
        setTile(game.state.ground, ...key.split(' ').map(Number), tile);
        played.set(key, tile);
      }
      // A cell that is as the editor has it is the editor's again.
      for (const [key, tile] of played) if (tile === (painted.get(key) ?? 0)) played.delete(key);
      const known = [...played.keys(), ...painted.keys()];
      game.state.edits++;
      game.step();
      for (let count = random.int(1, 3); count > 0; count--) painted.set(cell(), random.int(0, 2));
      await game.edit(round);
      for (const key of [...known, ...painted.keys()]) {
        expect(shown(key), `seed ${seed}`).toBe(played.get(key) ?? painted.get(key) ?? 0);
      }
    }
  }
});

test('things that are not placed by their objects get a note', async () => {
  const game = editing((version) => {
    const objects = [1, 2, 3]
      .slice(version)
      .map((id) => ({ id, type: 'Foe', x: 10 * id, y: 0, width: 0, height: 0 }));
    function play(ctx) {
      const foes = ctx.assets
        .map('cave')
        .objects()
        .map(() => ({ x: ctx.random.next() }));
      return { state: { foes: foes.reverse().map((foe, at) => ({ ...foe, at })) }, draw };
    }
    return { assets: assetsOf(objects), scenes: { play } };
  }, 1);
  expect(await game.edit(1)).toMatch(/cannot tell which item of state\.foes is which/);
});
