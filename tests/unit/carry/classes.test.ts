// What an edit to a class, or a renaming, does to objects that were made in play.
import { expect, test, vi } from 'vitest';
import { Signal, tween } from '../../../src/engine';
import { SharedWatch } from '../../../src/engine/dev/shared-watch';
import { draw, editing, oneScene } from '../../support/editing.ts';

const COPIED = 'The new code plays differently, so the state was copied. F4 restarts the scene.';

/** The world is made in the title's `update`, so no body ever makes it again. */
function farm(modules, make, ticks = 4) {
  const game = editing((version) => {
    const own = modules[version]();
    const title = (ctx) => ({
      update: () => (ctx.setShared('world', make(own)), ctx.go('play')),
      draw,
    });
    return { ...own, scenes: { title, ...oneScene(() => ({ state: {} }))(version).scenes } };
  }, ticks);
  return Object.assign(game, {
    said: async (version) => (await game.edit(version)).replace(/^.*F4 restarts the scene\. ?/, ''),
  });
}

test('a new field reaches every instance, and a deleted one stays deleted', async () => {
  const game = farm(
    [
      () => ({
        Cow: class Cow {
          milk = 1;
          bell = true;
        },
      }),
      () => ({
        Cow: class Cow {
          milk = 1;
          bell = true;
          energy = 100;
          pail = [this.milk];
        },
      }),
    ],
    ({ Cow }) => [new Cow()],
  );
  const { constructor: Cow } = game.shared('world')[0];
  game.shared('world').push(Object.assign(new Cow(), { milk: 5 }));
  delete game.shared('world')[0].bell;
  expect(await game.edit(1)).toBe(COPIED);
  const expected = [
    { milk: 1, energy: 100, pail: [1] },
    { milk: 5, bell: true, energy: 100, pail: [5] },
  ];
  expect(game.shared('world')).toEqual(expected);
  game.step(3);
  expect((await game.replayed()).shared.get('world')).toEqual(expected);
});

test('a changed constant reaches those that still hold the old value, and any other change is named', async () => {
  const cows = (speed, bag) => () => {
    const TUNING = { speed };
    return {
      Cow: bag
        ? class Cow {
            speed = TUNING.speed;
            bag = ['hay'];
          }
        : class Cow {
            speed = TUNING.speed;
            bag = [];
          },
    };
  };
  const game = farm([cows(1), cows(2), cows(2, true)], ({ Cow }) => [
    new Cow(),
    Object.assign(new Cow(), { speed: 7 }),
  ]);
  expect(await game.said(1)).toBe('');
  expect(game.shared('world').map(({ speed }) => speed)).toEqual([2, 7]);
  expect(await game.said(2)).toBe(
    'The change to Cow.bag reaches only those that are made from now on.',
  );
});

test('a field with no initial value gets one note, unless it is optional', async () => {
  const game = farm(
    [
      () => ({ Cow: class Cow {} }),
      () => ({
        Cow: class Cow {
          calf?: Cow;
          constructor(public name: string) {}
        },
      }),
    ],
    ({ Cow }) => [new Cow(), new Cow()],
  );
  expect(await game.said(1)).toMatch(/^Cow\.name has no initial value[^.]*\.$/);
});

test('a field that goes as another comes is named, and undoing that brings its value back', async () => {
  const gold = () => ({
    Purse: class Purse {
      gold = 0;
    },
  });
  const coins = () => ({
    Purse: class Purse {
      coins = 0;
    },
  });
  const getter = () => ({
    Purse: class Purse {
      get gold() {
        return 3;
      }
    },
  });
  const game = farm([gold, coins, gold, getter], ({ Purse }) =>
    Object.assign(new Purse(), { gold: 9 }),
  );
  expect(await game.said(1)).toEqual(
    expect.stringMatching(/^Purse\.gold has gone and Purse\.coins has come/),
  );
  await game.edit(2);
  expect(game.shared('world').gold).toBe(9);
  await game.edit(3);
  expect(game.shared('world').gold).toBe(3);
});

test('a part of the state that gets another name is named', async () => {
  const game = editing(
    oneScene((_, version) => ({ state: { [version ? 'player' : 'hero']: { x: 0 } } })),
    3,
  );
  expect(await game.edit(1)).toMatch(/state\.hero has gone and state\.player has come/);
});

test('a class, a method, a function, a table and a row can be renamed', async () => {
  let now;
  const game = farm(
    [
      () => ({
        Cow: class Cow {
          milk = 0;
          wake() {
            this.milk++;
          }
        },
        graze: function graze() {
          return 1;
        },
        CROPS: { turnip: { price: 1 } },
        FISH: { cod: {} },
      }),
      () =>
        (now = {
          Ox: class Ox {
            milk = 0;
            rise() {
              this.milk++;
            }
          },
          chew: function chew() {
            return 1;
          },
          CROPS: { radish: { price: 1 } },
          CATCH: { cod: {} },
        }),
    ],
    ({ Cow, graze, CROPS, FISH }) => {
      const world = {
        cow: new Cow(),
        dawn: new Signal(),
        graze,
        crop: CROPS.turnip,
        fish: FISH.cod,
      };
      world.dawn.connect(world.cow, 'wake');
      world.dawn.emit();
      return world;
    },
  );
  expect((await game.said(1)).split(/(?<=\.) /).sort()).toEqual([
    'CROPS.turnip is now radish.',
    'Cow is now Ox.',
    'FISH is now CATCH.',
    'Ox.wake is now rise.',
    'graze is now chew.',
  ]);
  for (const world of [game.shared('world'), (await game.replayed()).shared.get('world')]) {
    world.dawn.emit();
    expect([world.cow instanceof now.Ox, world.cow.milk, world.graze]).toEqual([true, 2, now.chew]);
    expect([world.crop === now.CROPS.radish, world.fish === now.CATCH.cod]).toEqual([true, true]);
  }
});

test("a renamed class's starting items, and a renamed scene, go on", async () => {
  const game = editing((version) => {
    const Foe = version
      ? class Ghoul {
          hp = 3;
        }
      : class Imp {
          hp = 3;
        };
    function play() {
      const foes = [new Foe(), new Foe()];
      return { state: foes, update: () => (foes[1].hp -= 1 + version), draw };
    }
    return { [Foe.name]: Foe, scenes: { [version ? 'field' : 'farm']: play } };
  }, 2);
  expect(await game.edit(1)).toMatch(/"farm" is now "field"/);
  expect(game.state.map((foe) => [foe.constructor.name, foe.hp])).toEqual([
    ['Ghoul', 3],
    ['Ghoul', 1],
  ]);
});

test.each([
  [
    'a closure',
    ({ Cow }) => Object.assign(new Cow(), { moo: () => 1 }),
    () => ({
      Cow: class Cow {
        milk = 1;
      },
    }),
    /"world"\)\.moo is the function/,
  ],
  [
    'a class that goes as an unlike one comes',
    ({ Cow }) => [new Cow()],
    () => ({
      Ox: class Ox {
        horns = 1;
      },
    }),
    /"world"\)\[0\] is of a class .* Cow/,
  ],
  [
    'a class that goes as two like it come',
    ({ Cow }) => [new Cow()],
    () => ({
      Ox: class Ox {
        milk = 0;
      },
      Yak: class Yak {
        milk = 0;
      },
    }),
    /Cow/,
  ],
  [
    "a signal's method",
    ({ Cow }) => {
      const dawn = new Signal();
      dawn.connect(new Cow(), 'wake');
      return dawn;
    },
    () => ({
      Cow: class Cow {
        milk = 0;
      },
    }),
    /is a call of Cow\.wake, which has been removed/,
  ],
])(
  'an edit that would lose %s is refused, and play goes on with the old names',
  async (_, make, edited, why) => {
    const first = () => ({
      Cow: class Cow {
        milk = 0;
        wake() {}
      },
    });
    const game = farm([first, edited], make);
    const world = game.shared('world');
    await expect(game.edit(1)).rejects.toThrow(why);
    expect(game.shared('world')).toBe(world);
    game.step(3);
    expect(game.scrub(5).clock).toBe(4);
    expect(game.shared('world')).toStrictEqual(
      { ...world }.moo ? expect.any(world.constructor) : world,
    );
  },
);

test('a world that a body has loaded from a save follows its classes, also when the version is raised', async () => {
  const game = editing((version) => {
    const Farm = version
      ? class Farm {
          days = [];
          speed = 2;
        }
      : class Farm {
          days = [];
          speed = 1;
        };
    const slot = {
      name: 'farm',
      version: 1 + version,
      defaults: () => new Farm(),
      names: { Farm },
      migrate: (old) => old,
    };
    function play(ctx) {
      const world = ctx.saves.read(slot);
      ctx.setShared('world', world);
      function update() {
        world.days.push({ day: ctx.tick + 10 * version });
        ctx.saves.write(slot, world);
        if (ctx.tick === 0) ctx.go('play');
      }
      return { update, draw };
    }
    return { Farm, scenes: { play } };
  }, 3);
  await game.edit(1);
  expect(game.shared('world')).toEqual({ days: [{ day: 0 }, { day: 1 }, { day: 2 }], speed: 2 });
});

test('a closure in a shared object, and a scene that stays connected, get a warning', () => {
  const game = editing(() => {
    function play(ctx) {
      const world = ctx.shared('world', () => ({ dawn: new Signal(), describe: () => '' }));
      const [hud, tidy] = [{ show() {} }, { hide() {} }];
      world.dawn.connect(hud, 'show');
      world.dawn.connect(tidy, 'hide');
      function update() {
        if (ctx.tick === 10) world.onRain = () => 1;
        if (ctx.tick === 2000) ctx.go('over');
      }
      return { update, exit: () => world.dawn.disconnect(tidy, 'hide'), draw };
    }
    return { scenes: { play, over: () => ({ draw }) } };
  });
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const watch = new SharedWatch(game.timeline);
  const after = (ticks) =>
    Array.from({ length: ticks }, () => (game.step(), watch.warnings())).flat();
  expect(after(10)).toEqual([]);
  expect(after(6)).toEqual([
    expect.stringMatching(/^ctx\.shared\.get\("world"\)\.onRain is the function/),
  ]);
  expect(after(1990)).toEqual([
    expect.stringMatching(/^The scene "play" has ended, but a signal still calls "show"/),
  ]);
  vi.restoreAllMocks();
});

function tweening(start) {
  return editing(
    oneScene((ctx) => {
      const state = { box: { x: 0, y: 0 } };
      start.inBody?.(ctx, state.box);
      return { state, update: (tick) => start[tick]?.(ctx, state.box) };
    }),
  );
}

test('a tween goes on through an edit, and a later one still takes its field over', async () => {
  const start = {
    inBody: (ctx, box) => ctx.run(tween(box, { y: 50 }, 25, 'out')),
    1: (ctx, box) => ctx.run(tween(box, { x: 100 }, 20)),
    4: (ctx, box) => ctx.run(tween(box, { x: -40 }, 9, 'back')),
    8: (ctx, box) => ctx.run(tween(box, { y: 7 }, 3)),
  };
  for (let at = 1; at < 12; at++) {
    const [edited, unedited] = [tweening(start), tweening(start)];
    for (const game of [edited, unedited]) game.step(at);
    expect(await edited.edit(1)).toBe(COPIED);
    for (let tick = 0; tick < 30; tick++)
      expect(edited.step().box, `at ${at}`).toEqual(unedited.step().box);
  }
});

test('a tween that cannot be carried jumps to its end, with a note', async () => {
  const game = tweening({
    1: (ctx, box) => ctx.run(tween(box, { x: 100 }, 20, (t) => t / 2)),
    2: (ctx) => ctx.run(tween({ x: 0, held: new WeakMap() }, { x: 1 }, 20)),
  });
  game.step(6);
  expect(await game.edit(1)).toMatch(
    /copied.*A tween jumped to its end, for the function .*t \/ 2\. A tween jumped to its end, for what it moves\.$/,
  );
  expect([game.state.box.x, game.step(3).box.x, game.state.clock]).toEqual([100, 100, 12]);
});

test.each([
  [1, false, /^$/],
  [9, false, /^Nothing was replayed, so the state was copied/],
  [9, true, /^It took a slow replay.*state\.onHit is the function/],
])(
  'ticks of %d ms are replayed only if that is quick, or a copy would lose something (%s)',
  async (time, hasClosure, note) => {
    let [now, updates] = [0, 0];
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    const game = editing(() => {
      const play = () => {
        const state = { x: 0 };
        function update() {
          [now, updates, state.x] = [now + time, updates + 1, state.x + 1];
          if (hasClosure) state.onHit ??= () => {};
        }
        return { state, update, draw };
      };
      return { scenes: { play } };
    }, 100);
    expect(await game.edit(1)).toMatch(note);
    expect([game.state.x, updates]).toEqual([100, time > 1 && !hasClosure ? 100 : 200]);
    vi.restoreAllMocks();
  },
);

test.each([true, false])(
  'a removed field comes back with an undo, and its class can go after it (made in a body: %s)',
  async (isInBody) => {
    const game = editing((version) => {
      class Sailor {}
      const Ship = [0, 3].includes(version)
        ? class Ship {
            crew = [new Sailor()];
          }
        : class Ship {};
      function play(ctx) {
        const state = { x: 0 };
        const shipOf = () => ctx.shared('ship', () => new Ship());
        if (isInBody) shipOf();
        return {
          state,
          update: () => ((state.x += version), ctx.tick === 0 && shipOf().crew.push(new Sailor())),
          draw,
        };
      }
      return { Ship, ...(version < 5 && { Sailor }), scenes: { play } };
    }, 2);
    for (const version of [1, 2, 3]) await game.edit(version).then(() => game.step());
    expect(game.shared('ship').crew).toHaveLength(2);
    for (const version of [4, 5]) await game.edit(version).then(() => game.step());
    expect(game.shared('ship')).toEqual({});
  },
);

test('a field that is declared first, and given its initial value after, gets that', async () => {
  const game = farm(
    [
      () => ({ Cow: class Cow {} }),
      () => ({
        Cow: class Cow {
          log: string[];
        },
      }),
      () => ({
        Cow: class Cow {
          log: string[] = [];
        },
      }),
    ],
    ({ Cow }) => new Cow(),
  );
  await game.edit(1);
  expect([await game.said(2), game.shared('world').log]).toEqual(['', []]);
});

test("a connection that the edit takes out of a scene's body goes, whatever play has connected since", async () => {
  const game = editing((version) => {
    class Ear {
      heard = 0;
      hear() {
        this.heard++;
      }
    }
    const title = (ctx) => ({
      update: () => (ctx.setShared('bell', new Signal()), ctx.go('play')),
      draw,
    });
    function play(ctx) {
      const [bell, state] = [
        ctx.shared('bell', () => new Signal()),
        { own: new Ear(), other: new Ear() },
      ];
      if (version !== 1) bell.connect(state.own, 'hear');
      return { state, update: () => (bell.connect(state.other, 'hear'), bell.emit()), draw };
    }
    return { Ear, scenes: { title, play } };
  }, 3);
  await game.edit(1);
  expect(game.step()).toEqual({ own: { heard: 2 }, other: { heard: 3 } });
  await game.edit(2);
  expect(game.step()).toEqual({ own: { heard: 3 }, other: { heard: 4 } });
});
