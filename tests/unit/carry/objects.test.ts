import { expect, test } from 'vitest';
import { createRandom, setTile, tileAt, tileLayer } from '../../../src/engine';
import { draw, editing, load, oneScene } from '../../support/editing.ts';

function monsters(version) {
  class Slime {
    hops = 0;
    cry = 'squelch';
    constructor(x) {
      this.x = x;
      if (version > 0) Object.assign(this, { armour: 3, wounds: [] });
    }
    speed() {
      return 1 + version;
    }
  }
  class Bat extends Slime {}
  return { Slime, Bat };
}

test('instances keep their class, and get the new methods and fields, born in play or not', async () => {
  const game = editing(
    oneScene((_, __, { Slime, Bat }) => {
      const list = [new Slime(1), new Slime(2), new Bat(3)];
      const update = (tick) => tick === 1 && (list.shift(), list.push(new Slime(4), new Slime(5)));
      return { state: { list }, update };
    }, monsters),
    5,
  );
  expect(await game.edit(1)).toMatch(/state was copied/);
  const { list } = game.state;
  expect(list.map((one) => [one.constructor.name, one.x, one.speed(), one.armour])).toEqual([
    ['Slime', 2, 2, 3],
    ['Bat', 3, 2, 3],
    ['Slime', 4, 2, 3],
    ['Slime', 5, 2, 3],
  ]);
  expect(list[2].wounds).not.toBe(list[3].wounds);
});

test("a closure's object stays itself, wherever play has put it", async () => {
  let held;
  const game = editing(
    oneScene(() => {
      const [hero, npc, boss] = [{ y: 0 }, { y: 5 }, { y: 9, hp: 2 }];
      const state = { enemies: [boss], actors: [hero, npc], coins: { a: 1, b: 2, c: 3 } };
      held = { hero, npc, boss };
      function update(tick) {
        hero.y += 2;
        state.actors.sort((a, b) => a.y - b.y);
        if (tick > 0) return;
        state.enemies.shift().hp = 0;
        state.enemies.push({ target: hero });
        delete state.coins.a;
        delete state.coins.b;
        state.coins.b = 2;
      }
      return { state, update };
    }),
    5,
  );
  await game.edit(1);
  const { enemies, actors, coins } = game.state;
  expect(held).toEqual({ hero: { y: 10 }, npc: { y: 5 }, boss: { y: 9, hp: 0 } });
  expect([enemies.length, Object.keys(coins)]).toEqual([1, ['c', 'b']]);
  expect(enemies[0].target).toBe(held.hero);
  expect(actors.indexOf(held.hero)).toBe(1);
});

test('a field that play never changed takes the new value, and one that it did keeps its own', async () => {
  const game = editing(
    oneScene((_, version) => {
      const hero = { max: 5 + version, hp: 5 + version, ...(version === 0 ? { old: 1 } : {}) };
      const grid = [0, 0, version];
      const deck = [1, 2, 3 + version];
      const update = () => ((hero.hp = 2), (grid[0] = 9), deck.reverse());
      return { state: { hero, grid, deck }, update };
    }),
    1,
  );
  await game.edit(1);
  expect(game.state).toEqual({
    hero: { max: 6, hp: 2 },
    grid: [9, 0, 1],
    deck: [3, 2, 1],
    clock: 1,
  });
});

test('an entity that the edit adds appears, one that it removes goes, and no other is disturbed', async () => {
  const PLACES = [
    [10, 20, 30, 40],
    [5, 10, 20, 41],
  ];
  const game = editing(
    oneScene((_, version) => {
      const list = PLACES[version].map((x) => ({ id: Math.floor(x / 5), x, hp: 3 }));
      const state = { first: list[0], list };
      const update = (tick) => tick === 0 && ((list[3].hp = 1), list.shift(), list.reverse());
      return { state, update };
    }),
    3,
  );
  await game.edit(1);
  expect(game.state.list.map(({ x, hp }) => [x, hp])).toEqual([
    [41, 1],
    [20, 3],
    [5, 3],
  ]);
});

test("tables, functions and parameters mean the new code's, after a reload and a scrub", async () => {
  let now;
  const game = editing((version) => {
    const KINDS = new Map([['bat', { speed: 1 + version }]]);
    const LEVELS = [
      { name: 'cave', gold: version },
      { name: 'keep', gold: 5 + version },
    ];
    if (version > 0) LEVELS.unshift({ name: 'yard', gold: 0 });
    const chase = () => version;
    const AWAKE = Symbol('awake');
    const title = (ctx) => ({ update: () => ctx.go('play', LEVELS.at(-1)), draw });
    function play(_, level) {
      const state = { level, x: 0 };
      function update() {
        state.bat ??= { kind: KINDS.get('bat'), think: chase, mood: AWAKE };
        state.x += state.bat.kind.speed;
      }
      return { state, update, draw };
    }
    now = { KINDS, LEVELS, chase, AWAKE, scenes: { title, play } };
    return now;
  }, 10);
  for (const change of [() => game.scrub(5), () => game.edit(1), () => game.scrub(5)]) {
    await change();
    const { level, bat, x } = game.state;
    expect([x, now.LEVELS.indexOf(level)]).toEqual([4, now.LEVELS.length - 1]);
    expect(bat.kind).toBe(now.KINDS.get('bat'));
    expect([bat.think, bat.mood]).toEqual([now.chase, now.AWAKE]);
    game.step(3);
    game.scrub(5);
  }
});

test("a scene's body sees the same random numbers, tick and saves, pushed or not", async () => {
  const slot = { name: 'visits', version: 1, defaults: { count: 0 } };
  const seen = [];
  const game = editing((version) => {
    const sceneOf = (next) => (ctx) => {
      const { count } = ctx.saves.read(slot);
      ctx.saves.write(slot, { count: count + 1 });
      seen.push([ctx.random.next(), ctx.tick, count]);
      const state = { x: 0 };
      const update = () => (
        (state.x += ctx.random.next() + version),
        ctx.tick % 4 === 3 && next(ctx)
      );
      return { state, update, draw };
    };
    const [a, b] = [sceneOf((ctx) => ctx.go('b')), sceneOf((ctx) => ctx.push('c'))];
    return { scenes: { a, b, c: sceneOf(() => {}) } };
  }, 10);
  const before = seen.slice(1);
  await game.edit(1);
  expect([game.scenes, seen.slice(-2)]).toEqual([['b', 'c'], before]);
});

test('every kind of value comes through, born in play', async () => {
  const valuesOf = () => ({
    numbers: [-0, NaN, -Infinity, 10n ** 20n, undefined, null, '#1', "'", 'n', 'undefined'],
    typed: Float32Array.of(1.5, NaN),
    date: new Date(5),
    bare: Object.assign(Object.create(null), { ['__proto__']: 1 }),
    marked: Object.assign([1], { mark: true }),
  });
  const game = editing(
    oneScene((ctx) => {
      const state = {};
      const update = () => {
        Object.assign(state, { values: valuesOf(), dice: createRandom(3), ctx, input: ctx.input });
        state.dice.next();
      };
      return { state, update };
    }),
    1,
  );
  await game.edit(1);
  const { values, dice, ctx, input } = game.state;
  const expected = createRandom(3);
  expected.next();
  expect(values).toStrictEqual(valuesOf());
  expect(dice.int(0, 1e9)).toBe(expected.int(0, 1e9));
  expect(ctx).toBe(game.timeline.simulation.stack[0].ctx);
  expect(input).toBe(ctx.input);
});

test('a class scene needs no `state`, and may replace the one that it has', async () => {
  for (const kind of [0, 1, 2]) {
    const hasState = kind === 2;
    const game = editing((version) => {
      class Play {
        x = 0;
        state = [undefined, 'playing', { x: 0 }][kind];
        constructor(ctx) {
          this.ctx = ctx;
        }
        update() {
          if (hasState) this.state = { x: this.state.x + 1 + version };
          else this.x += 1 + version;
        }
        draw() {}
      }
      return { Play, scenes: { play: (ctx) => new Play(ctx) } };
    }, 5);
    await game.edit(1);
    game.step();
    expect((kind === 1 ? game.timeline.simulation.stack[0].scene : game.state).x).toBe(7);
  }
});

test("a hole dug in the scene's map stays, and the editor's changes come too", async () => {
  const assetsOf = (version) => {
    const layer = tileLayer({ tileset: 'tiles', tileWidth: 8, tileHeight: 8 });
    for (const x of [0, 1]) setTile(layer, x, 0, 1 + version);
    const layers = [{ ...layer, kind: 'tiles', name: 'Walls', groups: [] }];
    const empty = { pages: {}, sprites: {}, fonts: {}, data: {}, sounds: {} };
    return { assets: { '': { ...empty, group: '', maps: { cave: { layers } } } } };
  };
  for (const isLate of [false, true]) {
    const game = editing(
      oneScene((ctx) => {
        if (!isLate) ctx.assets.map('cave');
        const update = (tick) =>
          tick === 1 && setTile(ctx.assets.map('cave').tiles('Walls'), 0, 0, 0);
        return { state: {}, update };
      }, assetsOf),
      3,
    );
    await game.edit(1);
    const walls = game.timeline.simulation.stack[0].ctx.assets.map('cave').tiles('Walls');
    expect([tileAt(walls, 0, 0), tileAt(walls, 1, 0)]).toEqual([0, 2]);
  }
});

test('a class that has moved to another file is still itself', async () => {
  const game = editing((version) => {
    const { Slime } = monsters(version);
    const own = oneScene(() => {
      const state = {};
      return { state, update: () => (state.slime ??= new Slime(1)) };
    })(version);
    if (version > 0) load({ Slime }, 'slime.ts');
    return version > 0 ? own : { ...own, Slime };
  }, 2);
  await game.edit(1);
  load({}, 'slime.ts');
  expect([game.state.clock, game.state.slime.speed()]).toEqual([2, 2]);
});

test('a list that play replaces still gets what the edit adds, however deep it is', async () => {
  const game = editing(
    oneScene((_, version) => {
      const coinsOf = () => [1, 2, 3].slice(0, 2 + version).map((x) => ({ x }));
      const state = { coins: coinsOf(), room: { coins: coinsOf() } };
      function update() {
        state.coins = state.coins.filter(({ x }) => x > 1);
        state.room = { coins: state.room.coins.filter(({ x }) => x > 1) };
      }
      return { state, update };
    }),
    2,
  );
  await game.edit(1);
  const coins = [{ x: 2 }, { x: 3 }];
  expect(game.state).toEqual({ coins, room: { coins }, clock: 2 });
});

test("a class's tuned field reaches those born in play, unless play has changed it", async () => {
  const game = editing(
    oneScene(
      (_, __, { Guard }) => {
        const list = [new Guard(1), new Guard(2)];
        const update = () => list.push(new Guard(1), Object.assign(new Guard(3), { sight: 9 }));
        return { state: { list }, update };
      },
      (version) => ({
        Guard: class {
          sight = 150 + version;
          constructor(x) {
            this.x = x;
          }
        },
      }),
    ),
    1,
  );
  await game.edit(1);
  expect(game.state.list.map(({ sight }) => sight)).toEqual([151, 151, 151, 9]);
});

test('a closure on something that play has thrown away costs no restart', async () => {
  const game = editing(
    oneScene(() => {
      const state = { list: [{}] };
      return {
        state,
        update: () => state.list.splice(0).forEach((one) => (one.parts = [() => {}])),
      };
    }),
    3,
  );
  expect([await game.edit(1), game.state.clock]).toEqual([expect.stringMatching(/was copied/), 3]);
});

class Secret {
  #count = 0;
  add() {
    return ++this.#count;
  }
}

test.each([
  ['a closure', () => ({ onHit: () => 1 }), /state\.list\[0\]\.onHit is the function \(\) => 1/],
  [
    'a getter',
    () => ({
      get alive() {
        return true;
      },
    }),
    /state\.list\[0\]\.alive is the function/,
  ],
  ['#private fields', () => new Secret(), /state\.list\[0\] is an object with #private fields/],
  ['a generator', () => (function* () {})(), /state\.list\[0\] is a Generator/],
  ['a WeakMap', () => new Map([['a', new WeakMap()]]), /state\.list\[0\]\.get\("a"\) is a WeakMap/],
  [
    'a nameless class',
    () => new (class Local {})(),
    /state\.list\[0\] is a Local, whose class is not/,
  ],
  [
    'a removed class',
    ({ Old }) => Old && new Old(),
    /state\.list\[0\] is of a class that has been renamed or removed, Old/,
  ],
  [
    'a removed row',
    ({ ROWS }) => ROWS[1],
    /state\.list\[0\] is ROWS\[1\], which has been renamed or removed/,
  ],
])(
  '%s is named by its path, and the scene restarts with its shared objects',
  async (_, make, note) => {
    const own = (version) => ({
      Secret,
      ...(version === 0 && { Old: class {} }),
      ROWS: [{ a: 1 }, { a: 2 }].slice(0, 2 - version),
    });
    const game = editing(
      oneScene((ctx, _, names) => {
        const bag = ctx.shared('bag', () => ({ coins: 0, visits: 0 }));
        bag.visits++;
        const state = { list: [], wall: ctx.random.next() };
        return { state, update: () => (bag.coins++, state.list.push(make(names))) };
      }, own),
      1,
    );
    const { wall } = game.state;
    const said = await game.edit(1);
    expect(said).toMatch(note);
    expect(said).toMatch(/so the scene "play" restarts\.$/);
    expect([game.state, game.shared('bag')]).toEqual([
      { list: [], wall, clock: 0 },
      { coins: 1, visits: 1 },
    ]);
  },
);

test('a body that makes another level each time is named, and never swapped under the hero', async () => {
  let runs = 0;
  const game = editing(
    oneScene(() => ({ state: { level: { walls: [0, runs++] } } })),
    3,
  );
  expect(await game.edit(1)).toMatch(/state\.level\.walls\[1\] is different each time.*restarts/);
  expect(game.state.clock).toBe(0);
});

test('a pushed scene that was given a closure is closed, and the one below goes on', async () => {
  const game = editing((version) => {
    function play(ctx) {
      const state = { x: 0 };
      const update = () => (
        (state.x += 1 + version),
        ctx.tick === 2 && ctx.push('pick', { done() {} })
      );
      return { state, update, draw };
    }
    return { scenes: { play, pick: () => ({ draw }) } };
  }, 5);
  expect(await game.edit(1)).toMatch(/^params\.done is the function.*so "pick" is closed/);
  expect([game.scenes, game.state]).toEqual([['play'], { x: 3 }]);
});
