// Slots with `names`, which keep classes, tables and any graph of objects.
import { describe, expect, test } from 'vitest';
import {
  createCamera,
  createMenu,
  createParticles,
  createRandom,
  createSpatialHash,
  note,
  pressBuffer,
  setTile,
  Signal,
  tileAt,
  tileLayer,
} from '../../src/engine';
import { headless } from '../../src/engine/testing';
import { load } from '../support/editing.ts';

/** A game on this storage. Gives its `ctx`. */
async function start(storage = new Map(), state = undefined) {
  let ctx;
  const play = (given) => ((ctx = given), { state, draw() {} });
  await headless({ id: 'farm', scenes: { play } }, storage);
  return ctx;
}
const slotOf = (names, more = {}) => ({
  name: 'world',
  version: 1,
  defaults: null,
  names,
  ...more,
});

async function stored(names, data) {
  const storage = new Map();
  (await start(storage)).saves.write(slotOf(names), data);
  return storage;
}
const readFrom = async (storage, ...slot) => (await start(storage)).saves.read(slotOf(...slot));
const copied = async (names, data) => readFrom(await stored(names, data), names);

class Animal {
  legs = 4;
}
class Cow extends Animal {
  milk = 1;
}
class Herd extends Array {}
class Ledger extends Map {
  total = 0;
}
const CROPS = { turnip: { price: 1, seed: { price: 2 } }, 'a.b': {}, a: { b: {} } };
const TOOLS = [{ id: 'hoe' }, { id: 7 }];
const MOODS = new Map([
  ['calm', () => 1],
  [3, Symbol('cross')],
]);
const NAMES = { Animal, Cow, Herd, Ledger, CROPS, TOOLS, MOODS };
const NAMED = [
  Cow,
  CROPS,
  CROPS.turnip,
  CROPS.turnip.seed,
  CROPS['a.b'],
  CROPS.a.b,
  ...TOOLS,
  ...MOODS.values(),
];
const KEYS =
  '$objects root name declares kind class fields entries items $gone __proto__ constructor toJSON 0 x'.split(
    ' ',
  );
const PLAIN = [
  0,
  -0,
  1.5,
  NaN,
  -Infinity,
  5n,
  '',
  'undefined',
  '12n',
  '\ud83d',
  true,
  null,
  undefined,
];

function graphOf(random) {
  const makers = [
    () => ({}),
    () => [],
    () => new Map(),
    () => new Set(),
    () => new Cow(),
    () => new Animal(),
    () => new Herd(),
    () => new Ledger(),
    () => Object.create(null),
    () => new Date(random.int(0, 1e12)),
    () => [random.int(0, 3)],
    () => ['NaN'],
    () => Float32Array.of(0.5, NaN),
    () => BigInt64Array.of(-3n),
    () => ({ root: [0], $objects: [{ name: ['Cow'] }] }),
  ];
  const all = [random.pick(makers)()];
  const anyValue = () =>
    random.pick([
      () => random.pick(PLAIN),
      () => random.pick(all),
      () => random.pick(NAMED),
      ...Array(2).fill(() => all[all.push(random.pick(makers)()) - 1]),
    ])();
  for (let count = random.int(0, 80); count > 0; count--) {
    const object = random.pick(all);
    if (Array.isArray(object)) object.push(anyValue());
    else if (object instanceof Set) object.add(anyValue());
    else if (object instanceof Map) object.set(anyValue(), anyValue());
    else if (!ArrayBuffer.isView(object)) {
      const plain = { enumerable: true, writable: true, configurable: true };
      Object.defineProperty(object, random.pick(KEYS), { ...plain, value: anyValue() });
    }
  }
  // A field that play deletes stays deleted.
  for (const one of all) if (one instanceof Cow && random.chance(0.2)) delete one.milk;
  return all[0];
}

/** Each object as its prototype and its contents in order, with objects numbered as they are met. */
function pictureOf(root) {
  const objects = [root];
  function show(part) {
    if (NAMED.includes(part)) return `name ${NAMED.indexOf(part)}`;
    if (Object(part) !== part) return [part];
    if (!objects.includes(part)) objects.push(part);
    return `object ${objects.indexOf(part)}`;
  }
  const picture = [];
  for (const object of objects) {
    const held = object instanceof Map || object instanceof Set ? [...object.entries()] : [];
    const time = object instanceof Date ? [object.getTime()] : [];
    picture.push([
      Object.getPrototypeOf(object)?.constructor,
      ...[...Object.entries(object), ...held, time].flat().map(show),
    ]);
  }
  return picture;
}

test('any graph of named classes, written and read, is the same graph', async () => {
  for (let seed = 0; seed < 400; seed++) {
    const graph = graphOf(createRandom(seed));
    const storage = await stored(NAMES, graph);
    expect(JSON.parse(storage.get('pixelfit:farm:world:v1')).format).toBe(1);
    expect(pictureOf(await readFrom(storage, NAMES)), `seed ${seed}`).toStrictEqual(
      pictureOf(graph),
    );
  }
});

test('a chain of 50,000 objects is no deeper than any other', async () => {
  let chain = null;
  for (let length = 0; length < 50_000; length++) chain = { next: chain };
  let length = 0;
  for (let link = await copied({}, chain); link; link = link.next) length++;
  expect(length).toBe(50_000);
});

function helpers() {
  const layer = tileLayer({ tileset: 'tiles', tileWidth: 8, tileHeight: 8 });
  setTile(layer, -20, 3, 5);
  const [dice, jump, hash] = [createRandom(3), pressBuffer(5), createSpatialHash(8)];
  const sparks = createParticles({ capacity: 2, life: [Infinity, Infinity] });
  const [bell, counter] = [new Signal(), new Counter()];
  dice.next();
  jump.update(true);
  hash.fill([{ x: 1, y: 1, width: 2, height: 2 }]);
  sparks.emit({ x: 1, y: 2 }, 1);
  bell.connect(counter, 'add');
  return { layer, dice, jump, hash, sparks, bell, counter, camera: createCamera({ x: 1, y: 2 }) };
}
class Counter {
  count = 0;
  add(amount) {
    this.count += amount;
  }
}
function use({ layer, dice, jump, hash, sparks, bell, counter, camera }) {
  sparks.emit({ x: 0, y: 0 }, 1);
  sparks.update();
  bell.emit(2);
  const near = hash.query({ x: 0, y: 0, width: 5, height: 5 });
  return [
    tileAt(layer, -20, 3),
    dice.int(0, 1e6),
    jump.take(),
    near,
    [...sparks.data.slice(0, 12)],
    counter.count,
    camera,
  ];
}

test("tile layers, signals and the kit's helpers go on as they were, with an entry or none", async () => {
  expect(use(await copied({ Counter }, helpers()))).toEqual(use(helpers()));
  const storage = await stored({ Counter, Signal, Date, Map }, { ...helpers(), day: new Date(5) });
  expect(use(await readFrom(storage, { Counter }))).toEqual(use(helpers()));
});

test("the helpers' saved form, which players' saves hold, stays as it is", async () => {
  const storage = await stored({ Counter }, helpers());
  const { $objects } = JSON.parse(storage.get('pixelfit:farm:world:v1')).data;
  const forms = $objects
    .filter(({ kind, fields }) => kind && fields)
    .map(({ kind, fields }) => `${kind}: ${Object.keys(fields)}`);
  expect(forms).toMatchInlineSnapshot(`
    [
      "Random: seed",
      "PressBuffer: holdTicks,ticksLeft",
      "SpatialHash: side,items,large,heads,next,columns,rows",
      "Particles: data,count,revision,ticks,sprite,colors,size,blend,options,stream",
      "Signal: connections",
    ]
  `);
});

test('a balance patch reaches an old save, however its tables have been reordered', async () => {
  const before = { SHOP: { offer: { item: TOOLS[0] } }, CROPS, TOOLS };
  const storage = await stored(before, [CROPS.turnip, TOOLS[0]]);
  const after = {
    SHOP: { offer: { item: {} } },
    CROPS: { leek: {}, turnip: { price: 9 } },
    TOOLS: [{ id: 'axe' }, { id: 'hoe' }],
  };
  const [crop, tool] = await readFrom(storage, after);
  expect(crop).toBe(after.CROPS.turnip);
  expect(tool).toBe(after.TOOLS[1]);
});

describe('a class that has gained a field', () => {
  const old = () => {
    class Beast {
      legs = 4;
    }
    class Pig extends Beast {
      constructor(public name) {
        super();
      }
    }
    return stored({ Pig }, [new Pig('Ann'), new Pig('Bo')]);
  };

  test('has its initial value, base class first, and after the migration', async () => {
    class Beast {
      legs = 2;
      feet = this.legs;
    }
    class Pig extends Beast {
      bag: string[] = [];
      shoes = this.feet * 2;
      friend?: Pig;
      tag: string;
      constructor(
        public name: string,
        public speed = 3,
      ) {
        super();
        this.tag = `${name}!`;
      }
    }
    const migrate = (pigs) => (Object.assign(pigs[1], { legs: 3, speed: 1 }), pigs);
    const [ann, bo] = await readFrom(await old(), { Pig }, { version: 2, migrate });
    expect({ ...ann }).toStrictEqual({
      legs: 4,
      name: 'Ann',
      feet: 4,
      speed: 3,
      bag: [],
      shoes: 8,
      friend: undefined,
      tag: 'Ann!',
    });
    expect([bo.shoes, bo.speed, bo.bag === ann.bag]).toEqual([6, 1, false]);
  });

  test.each([
    [
      'a parameter',
      class {
        constructor(public mood) {}
      },
    ],
    [
      'set from a parameter',
      class {
        mood = 0;
        constructor(mood) {
          this.mood = mood;
        }
      },
    ],
    [
      'set in two ways',
      class {
        mood = 0;
        constructor(isCross) {
          if (isCross) this.mood = 1;
        }
      },
    ],
    [
      'one that throws',
      class {
        mood = this.nothing.at.all;
      },
    ],
    [
      'one that uses ctx',
      class {
        mood = this.ctx?.tick;
      },
    ],
    [
      "one that uses a module's variable",
      class {
        mood = nextId();
      },
    ],
  ])('fails as a migration does, if it is %s', async (_, Pig) => {
    const storage = await old();
    await expect(readFrom(storage, { Pig })).rejects.toThrow(
      /"world" failed to read its save: The new field Pig\.mood needs/,
    );
    const migrate = (pigs) => pigs.map((pig) => Object.assign(pig, { mood: 5 }));
    expect((await readFrom(storage, { Pig }, { version: 2, migrate }))[0].mood).toBe(5);
  });

  test("may use another object's new field", async () => {
    const storage = await stored({ Animal, Cow }, Object.assign(new Animal(), { calf: new Cow() }));
    const names = {
      Animal: class {
        load = 2 * this.calf.weight;
      },
      Cow: class {
        weight = 4;
      },
    };
    expect((await readFrom(storage, names)).load).toBe(8);
  });
});
let ids = 0;
const nextId = () => ++ids;

describe('a class or a row that is gone', () => {
  const old = () => stored(NAMES, { pet: new Cow(), crop: CROPS.turnip });

  test('is loud, and the save is not overwritten', async () => {
    const storage = await old();
    const before = new Map(storage);
    const ctx = await start(storage);
    for (const [names, gone] of [
      [{ CROPS }, 'Cow'],
      [{ Cow, CROPS: {} }, 'CROPS.turnip'],
    ]) {
      const spread = {
        version: 2,
        migrate: ({ pet, crop }) => ({ pet: pet instanceof Cow ? pet : { ...pet }, crop }),
      };
      expect(() => ctx.saves.read(slotOf(names))).toThrow(`It holds a "${gone}"`);
      expect(() => ctx.saves.read(slotOf(names, spread))).toThrow(`It holds a "${gone}"`);
      expect(() => ctx.saves.write(slotOf(names), {})).toThrow(gone);
    }
    expect(storage).toEqual(before);
  });

  test('can be renamed in names, and the first name is written', async () => {
    class Ox {
      milk = 0;
      horns = 2;
    }
    const radish = {};
    const names = { Ox, Cow: Ox, CROPS: { radish, turnip: radish } };
    const data = await readFrom(await old(), names);
    expect([data.pet.constructor, data.pet.milk, data.pet.horns]).toEqual([Ox, 1, 2]);
    expect((await readFrom(await stored(names, data), { Ox, CROPS: { radish } })).crop).toBe(
      radish,
    );
  });

  test('comes to migrate with its name and its fields', async () => {
    let seen;
    const migrate = (data) => (
      (seen = data),
      { pet: Object.assign(new Animal(), data.pet), crop: null }
    );
    const { pet } = await readFrom(await old(), { Animal }, { version: 2, migrate });
    expect(seen).toEqual({
      pet: { $gone: 'Cow', legs: 4, milk: 1 },
      crop: { $gone: 'CROPS.turnip' },
    });
    expect([pet instanceof Animal, pet.milk]).toEqual([true, 1]);
  });

  test("so is a signal's method", async () => {
    const storage = await stored({ Counter }, helpers());
    await expect(readFrom(storage, { Counter: class {} })).rejects.toThrow(/A signal calls "add"/);
  });
});

test('a file can make only the classes that the slot names', async () => {
  const forged = (name, kind = 'Object') => ({
    root: [0],
    $objects: [{ kind, class: [1] }, { name }],
  });
  for (const data of [
    forged(['Cow', 'prototype', 'constructor']),
    forged(['constructor']),
    forged(['Cow', '__proto__']),
    forged(['Cow'], 'Function'),
    forged(['Cow'], 'Menu'),
  ]) {
    await expect(readFrom(await stored(undefined, data), { Cow })).rejects.toThrow(/It holds a/);
  }
});

class Secret {
  #count = 0;
  add() {
    return this.#count++;
  }
}

test.each([
  [() => new Animal(), "a Animal, which is not in the slot's names"],
  [() => () => 1, "a function, which is not in the slot's names"],
  [() => new Secret(), '#private'],
  [() => ({ [Symbol('hidden')]: 1 }), 'hidden fields'],
  [() => new WeakMap(), 'a WeakMap'],
  [() => /a/, 'a RegExp'],
  [(_, { LOOT }) => LOOT[0], 'a row of LOOT that needs a unique id'],
  [(_, { LOOT }) => LOOT[1].drops, 'a row of LOOT that needs a unique id'],
  [(_, { FISH }) => FISH.cod, "FISH.cod, which is not in the slot's names"],
  [(ctx) => ctx, 'ctx, which belongs to a scene'],
  [(ctx) => ctx.random, 'ctx.random, which belongs to a scene'],
  [(ctx) => createMenu(ctx, [note('')]), 'a Menu'],
])('what cannot be saved is an error with its path (%#)', async (make, what) => {
  const own = { LOOT: [{}, { id: 1, drops: [] }, { id: 1 }], FISH: { cod: {} } };
  load(own, 'tables.ts');
  const storage = new Map();
  const ctx = await start(storage);
  const data = { barn: new Map([['stall', [0, make(ctx, own)]]]) };
  const write = () => ctx.saves.write(slotOf({ Secret, LOOT: own.LOOT }), data);
  expect(write).toThrow('"barn.stall.1" cannot be saved');
  expect(write).toThrow(what);
  expect(storage.size).toBe(0);
});

test('defaults may be a function, and fill in a plain root', async () => {
  const defaults = () => ({ gold: 0, pet: new Cow(), crop: CROPS.turnip });
  const data = await readFrom(await stored(NAMES, { gold: 5 }), NAMES, { defaults });
  expect(data).toStrictEqual({ ...defaults(), gold: 5 });
  expect(data.crop).toBe(CROPS.turnip);
  const { saves } = await start();
  const slot = slotOf(NAMES, { defaults: new Cow() });
  saves.read(slot).milk = 9;
  expect(saves.read(slot)).toStrictEqual(new Cow());
  expect(saves.read({ name: 'plain', version: 1, defaults: () => [1] })).toEqual([1]);
});

test('a slot that gains names raises its version, and migrates the plain JSON', async () => {
  const storage = await stored(undefined, { milk: 7 });
  const defaults = () => new Cow();
  await expect(readFrom(storage, NAMES, { defaults })).rejects.toThrow(/Raise the version/);
  await expect(
    readFrom(storage, NAMES, { defaults, version: 2, migrate: (old) => old }),
  ).rejects.toThrow(/an instance/);
  const migrate = (old) => Object.assign(new Cow(), old);
  expect(await readFrom(storage, NAMES, { defaults, version: 2, migrate })).toStrictEqual(
    migrate({ milk: 7 }),
  );
});

test("a scene's listener is left out of a save, and any other is saved or named", async () => {
  const [hud, bell] = [{ shown: 0, show: (day) => (hud.shown = day) }, new Signal()];
  bell.connect(hud, 'show');
  bell.connect(new Counter(), 'add');
  const { saves } = await start(new Map(), { hud, bell });
  expect(() => saves.write(slotOf({}), { bell })).toThrow(
    /bell\.connections\.1\.target.*a Counter/,
  );
  saves.write(slotOf({ Counter }), { bell });
  const read = saves.read(slotOf({ Counter }));
  read.bell.emit(4);
  expect([hud.shown, read.bell.connections.map(({ target }) => target.count)]).toEqual([0, [4]]);
});

test('a field that has become a method or an accessor does not hide it', async () => {
  const storage = await stored({ Cow }, Object.assign(new Cow(), { milk: 7 }));
  class Newer {
    litres = 0;
    get milk() {
      return this.litres;
    }
    set milk(amount) {
      this.litres = amount;
    }
    legs() {
      return 5;
    }
  }
  const cow = await readFrom(storage, { Cow: Newer });
  expect([{ ...cow }, cow.milk, cow.legs()]).toEqual([{ litres: 7 }, 7, 5]);
});

test("two of a Map's keys cannot be renamed into one", async () => {
  const storage = await stored({ TOOLS }, new Map(TOOLS.map((tool) => [tool, 1])));
  const merged = new Map([
    ['hoe', CROPS],
    [7, CROPS],
  ]);
  await expect(readFrom(storage, { TOOLS: merged })).rejects.toThrow(/Two keys of a Map/);
});

test('two ids that are written alike are not unique', async () => {
  const ROWS = [{ id: 7 }, { id: '7' }];
  await expect(stored({ ROWS }, [ROWS[0]])).rejects.toThrow(/needs a unique id/);
});
