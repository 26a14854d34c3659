import { expect, test, vi } from 'vitest';
import { createRandom } from '../../src/engine';
import { encodeFile } from '../../src/engine/saves/record';
import { playtest, replay } from '../../src/engine/testing';

const actions = { left: ['KeyA'], right: ['KeyD'], up: ['KeyW'], down: ['KeyS'], use: ['KeyE'] };
const gameOf = (scenes) => ({ id: 'test', actions, scenes });
const messagesOf = ({ faults }) => faults.map(({ message }) => message);

/** The open cells of a maze of 11x11 rooms, and the room that is furthest from the corner. */
function createMaze(seed) {
  const random = createRandom(seed);
  const open = new Set(['0,0']);
  let far = { depth: 0 };
  (function dig(x, y, depth) {
    if (depth > far.depth) far = { x, y, depth };
    for (const [dx, dy] of random.shuffle([
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ])) {
      const [nextX, nextY] = [x + 2 * dx, y + 2 * dy];
      if (
        Math.min(nextX, nextY) < 0 ||
        Math.max(nextX, nextY) > 20 ||
        open.has(`${nextX},${nextY}`)
      )
        continue;
      open.add(`${x + dx},${y + dy}`).add(`${nextX},${nextY}`);
      dig(nextX, nextY, depth + 1);
    }
  })(0, 0, 0);
  return { open, far };
}

/** The key is at the far end of the maze, and the door is back at the start. */
function maze({ seed = 1, onDoor, onDraw = () => {}, isHidden = false }) {
  const { open, far } = createMaze(seed);
  function play(ctx) {
    const state = { hero: { x: 0, y: 0 }, hasKey: false, age: 0, wait: 0, bats: [{ x: 0, y: 0 }] };
    const clock = isHidden ? { wait: 0 } : state;
    return {
      state,
      update() {
        const { hero, bats } = state;
        state.age++;
        bats[0].x += ctx.random.int(-1, 1);
        if (clock.wait-- > 0) return;
        clock.wait = 3;
        const [dx, dy] = [ctx.input.axis('left', 'right'), ctx.input.axis('up', 'down')];
        if (open.has(`${hero.x + dx},${hero.y}`)) hero.x += dx;
        if (open.has(`${hero.x},${hero.y + dy}`)) hero.y += dy;
        state.hasKey ||= hero.x === far.x && hero.y === far.y;
        if (state.hasKey && hero.x + hero.y === 0) onDoor?.(state, ctx);
      },
      draw: () => onDraw(state),
    };
  }
  const title = (ctx) => ({ update: () => ctx.input.pressed('use') && ctx.go('play'), draw() {} });
  return gameOf({ title, play, secret: () => ({ draw() {} }) });
}

/** A hero who walks right, and something that happens 100 pixels on. */
function corridor(there, onDraw = () => {}) {
  return gameOf({
    play(ctx) {
      const state = { hero: { x: 0, y: 0, speed: 1 }, loot: [{ worth: 1 }] };
      function update() {
        state.hero.x = Math.max(0, Math.min(120, state.hero.x + ctx.input.axis('left', 'right')));
        if (state.hero.x >= 100) there(state, ctx);
      }
      return { state, update, draw: (g) => state.hero.x >= 100 && onDraw(state, g) };
    },
  });
}

test.each([1, 2])(
  'it carries a key back through maze %i, and its replay has the crash',
  async (seed) => {
    const game = maze({ seed, onDoor: (state) => state.door.open() });
    const report = await playtest(game, { ticks: 1.2e6, seed });
    expect(messagesOf(report)).toEqual([expect.stringMatching(/reading 'open'/)]);
    expect(report.faults[0].place).toMatch(/playtest\.test\.ts:\d+$/);
    await expect(replay(game, report.faults[0].recording)).rejects.toThrow(/reading 'open'/);
    expect([report.reached, report.unreached, report.notes]).toEqual([
      ['title', 'play'],
      ['secret'],
      [],
    ]);
    const visited = report.positions.play.map(({ x, y }) => `${x},${y}`);
    expect(visited.length).toBeGreaterThan(200);
    expect([...createMaze(seed).open]).toEqual(expect.arrayContaining(visited));
  },
);

test('a scene that keeps a variable outside its state gets no false alarm, and is still won', async () => {
  const game = maze({ isHidden: true });
  const report = await playtest(game, { ticks: 3e6, goal: ({ state }) => state.hasKey });
  expect(messagesOf(report)).toEqual([]);
  expect(report.notes).toEqual([expect.stringMatching(/"play" keeps something outside/)]);
  expect((await replay(game, report.solution)).state.hasKey).toBe(true);
});

test('a sound game is played for just the ticks given, and alike for one seed', async () => {
  let updates = 0;
  const scene = (ctx) => {
    const state = { x: 0, y: 0 };
    return {
      state,
      update: () => (updates++, (state.x += ctx.input.axis('left', 'right'))),
      draw() {},
    };
  };
  const run = (seed) => playtest(gameOf({ scene }), { ticks: 20_000, seed });
  const first = await run(1);
  expect([updates, first.ticks, first.faults]).toEqual([20_000, 20_000, []]);
  expect(await run(1)).toEqual(first);
  expect(await run(2)).not.toEqual(first);
});

test.each([
  ['a crash in update', corridor((state) => state.loot[3].worth), /reading 'worth'/, true],
  [
    'a crash in draw',
    corridor(
      () => {},
      (_, g) => g.sprite('nobody', { x: 0, y: 0 }),
    ),
    /"nobody"/,
    true,
  ],
  [
    'NaN',
    corridor((state) => (state.loot[0].worth *= state.hero.luck)),
    /^state\.loot\[0\]\.worth is NaN/,
  ],
  [
    'a shared NaN',
    corridor((_, ctx) => ctx.shared('run', () => ({ gold: NaN }))),
    /^ctx\.shared\.run\.gold is NaN/,
  ],
  [
    'a draw that changes state',
    corridor(
      () => {},
      (state) => state.loot[0].worth++,
    ),
    /draw of "play" changes state\.loot\[0\]\.worth/,
  ],
])('%s is found once, and shrunk to the shortest replay', async (_, game, message, isCrash) => {
  const report = await playtest(game, { ticks: 20_000 });
  expect(messagesOf(report)).toEqual([expect.stringMatching(message)]);
  const { recording } = report.faults[0];
  if (isCrash) await expect(replay(game, recording)).rejects.toThrow(message);
  expect(report.faults[0].ticks).toBe(100);
});

test('a run that does not replay is named by its path, whatever the cause', async () => {
  let [counter, draws] = [0, 0];
  for (const [game, message] of [
    [
      corridor((state) => (state.loot[0].worth = Math.round(Math.random()))),
      /same input gives another/,
    ],
    [
      corridor((state) => (state.loot[0].worth = Math.random())),
      /same input gives another state\.loot\[0\]\.worth/,
    ],
    [
      corridor((state) => (state.hero.speed = counter++)),
      /same input gives another state\.hero\.speed/,
    ],
    [
      gameOf({
        play() {
          const state = { shown: 0 };
          draws = 0;
          return { state, update: () => (state.shown = draws), draw: () => draws++ };
        },
      }),
      /state\.shown depends on how often draw runs/,
    ],
  ]) {
    expect(messagesOf(await playtest(game, { ticks: 20_000 }))).toEqual([
      expect.stringMatching(message),
    ]);
  }
});

test('a game that cannot start is a fault, with a replay', async () => {
  const game = gameOf({ play: (ctx) => ctx.assets.map('nowhere') });
  const { faults } = await playtest(game);
  expect(faults).toHaveLength(1);
  await expect(replay(game, faults[0].recording)).rejects.toThrow(faults[0].message);
});

test('a rule is checked where it applies, and one that applies nowhere is an error', async () => {
  const rules = { 'the hero keeps to the top': ({ state }) => state.hero.y < 4 };
  const report = await playtest(maze({}), { ticks: 30_000, rules });
  expect(messagesOf(report)).toEqual(['The rule "the hero keeps to the top" is broken.']);
  expect((await replay(maze({}), report.faults[0].recording)).state.hero.y).toBe(4);
  await expect(
    playtest(maze({}), { ticks: 999, rules: { typo: ({ state }) => state.hreo.y < 4 } }),
  ).rejects.toThrow(/rule "typo" threw in every scene/);
});

test('a hint leads it up a climb whose height it would take for a clock', async () => {
  // The right key changes every ten steps, and any other press is a fall to the bottom.
  function play(ctx) {
    const state = { hero: { x: 0, y: 0 }, height: 0 };
    function update() {
      const wanted = Object.keys(actions)[Math.floor(state.height / 10) % 5];
      const isWrong = Object.keys(actions).some((one) => one !== wanted && ctx.input.pressed(one));
      state.height = isWrong ? 0 : state.height + (ctx.input.down(wanted) ? 1 : 0);
    }
    return { state, update, draw() {} };
  }
  const options = { ticks: 400_000, goal: ({ state }) => state.height >= 120 };
  const hint = ({ state }) => state.height;
  expect((await playtest(gameOf({ play }), options)).solution).toBeUndefined();
  expect((await playtest(gameOf({ play }), { ...options, hint })).solution).toBeDefined();
});

test('it clicks on small things, and types', async () => {
  function play(ctx) {
    const state = { card: { x: 301, y: 77, width: 4, height: 4 }, isOpen: false };
    function update() {
      const { x, y, released } = ctx.input.pointer;
      state.isOpen ||= released && Math.abs(x - 303) < 2 && Math.abs(y - 79) < 2;
      if (state.isOpen && ctx.input.typing(state.card).typed.includes('Ada'))
        throw new Error('No Adas');
    }
    return { state, update, draw() {} };
  }
  expect(messagesOf(await playtest(gameOf({ play }), { ticks: 20_000 }))).toEqual(['No Adas']);
});

test('it does no request and no fetch, and a call to the page is no fault', async () => {
  const [work, fetch] = [vi.fn(), vi.fn()];
  vi.stubGlobal('fetch', fetch);
  function play(ctx) {
    const state = { scores: ctx.request(work) };
    function update() {
      globalThis.fetch('scores', { method: 'POST' });
      if (state.scores.error && ctx.input.pressed('up')) ctx.go('play');
      if (ctx.input.pressed('use')) window.open('about');
    }
    return { state, update, draw() {} };
  }
  const report = await playtest(gameOf({ play }), { ticks: 5000 });
  expect([work.mock.calls, fetch.mock.calls, report.faults]).toEqual([[], [], []]);
  expect(report.notes).toEqual([expect.stringMatching(/window is not defined/)]);
  expect(globalThis.fetch).toBe(fetch);
  vi.unstubAllGlobals();
});

test('a class that keeps ctx, in any scene, is no fault, and its crash replays', async () => {
  class Room {
    x = 0;
    constructor(public ctx) {}
    update() {
      this.x += this.ctx.input.axis('left', 'right');
      if (this.x > 150) throw new Error('Too far');
    }
    draw() {}
  }
  const title = (ctx) => ({ update: () => ctx.input.pressed('use') && ctx.go('room'), draw() {} });
  const game = gameOf({ title, room: (ctx) => new Room(ctx) });
  const report = await playtest(game, { ticks: 40_000 });
  expect(messagesOf(report)).toEqual(['Too far']);
  await expect(replay(game, report.faults[0].recording)).rejects.toThrow('Too far');
});

test('it holds opposites, and never presses an action that has no key', async () => {
  const play = ({ input }) => ({
    update() {
      if (input.down('cheat')) throw new Error('Cheated');
      if (input.down('left') && input.down('right')) throw new Error('Torn');
    },
    draw() {},
  });
  const game = { ...gameOf({ play }), actions: { ...actions, cheat: [] } };
  expect(messagesOf(await playtest(game, { ticks: 10_000 }))).toEqual(['Torn']);
});

test('a rule that throws where it has held is a fault, and where it never has, a note', async () => {
  const rules = { 'the loot is worth something': ({ state }) => state.loot[0].worth > 0 };
  const { scenes } = corridor((state) => state.loot.pop());
  const title = (ctx) => ({ update: () => ctx.input.pressed('use') && ctx.go('play'), draw() {} });
  const report = await playtest(gameOf({ title, ...scenes }), { ticks: 20_000, rules });
  expect(messagesOf(report)).toEqual([
    expect.stringMatching(/"the loot is worth something" throws.*'worth'/),
  ]);
  expect(report.notes).toEqual([expect.stringMatching(/throws in title, so it was not checked/)]);
});

test('an endless loop is a fault, with a replay that stops just short of it', async () => {
  const game = corridor(() => {
    for (;;);
  });
  const report = await playtest(game, { ticks: 50_000 });
  expect(messagesOf(report)).toEqual([expect.stringMatching(/endless loop.*"play"/)]);
  expect((await replay(game, report.faults[0].recording)).state.hero.x).toBe(99);
});

test('it starts in a scene, or from a save file of an older version', async () => {
  const slot = {
    name: 'run',
    version: 2,
    defaults: { floor: 0 },
    migrate: (old) => ({ floor: old.depth }),
  };
  function boss(ctx, { hp }) {
    const { floor } = ctx.saves.read(slot);
    function update() {
      if (ctx.input.pressed('use')) throw new Error(`Boss of ${hp} on floor ${floor}`);
    }
    return { update, draw() {} };
  }
  const game = gameOf({ title: () => ({ draw() {} }), boss });
  const save = encodeFile('test', {
    saves: [{ name: 'run', version: 1, serial: 1, json: '{"depth":7}' }],
    copies: [],
  });
  const { faults } = await playtest(game, { ticks: 2000, scene: 'boss', params: { hp: 9 }, save });
  expect(faults.map(({ message }) => message)).toEqual(['Boss of 9 on floor 7']);
  await expect(replay(game, faults[0].recording)).rejects.toThrow(faults[0].message);
  await expect(playtest(game, { scene: 'bos' })).rejects.toThrow('Did you mean "boss"?');
  await expect(playtest(game, { save: '{}' })).rejects.toThrow('not a save file');
});

test('a game that cannot start on some seeds is a fault, with a replay of such a seed', async () => {
  const play = (ctx) => {
    if (ctx.random.seed !== 1) throw new Error('No way out');
    return { draw() {} };
  };
  const game = gameOf({ play });
  const { faults, ticks } = await playtest(game, { ticks: 60_000 });
  expect([faults.map(({ message }) => message), ticks]).toEqual([['No way out'], 60_000]);
  await expect(replay(game, faults[0].recording)).rejects.toThrow('No way out');
});

test('lamps in a list are progress, and a loss is not, so it lights them all', async () => {
  const { open } = createMaze(2);
  function play(ctx) {
    const lamps = [
      [20, 0],
      [0, 20],
      [20, 20],
    ].map(([x, y]) => ({ x, y, burning: 0 }));
    const state = { hero: { x: 0, y: 0 }, lamps, outcome: null, leaving: 0 };
    function update() {
      const { hero } = state;
      if (state.outcome) return ++state.leaving > 30 && ctx.go('play');
      if (ctx.tick % 4 > 0) return;
      const [dx, dy] = [ctx.input.axis('left', 'right'), ctx.input.axis('up', 'down')];
      if (open.has(`${hero.x + dx},${hero.y}`)) hero.x += dx;
      if (open.has(`${hero.x},${hero.y + dy}`)) hero.y += dy;
      for (const lamp of lamps)
        if (lamp.burning || (lamp.x === hero.x && lamp.y === hero.y)) lamp.burning++;
      if (hero.x + hero.y > 30 && ctx.input.down('use')) state.outcome = 'lost';
    }
    return { state, update, draw() {} };
  }
  const goal = ({ state }) => state.lamps.every(({ burning }) => burning > 0);
  const { solution } = await playtest(gameOf({ play }), { ticks: 6e5, goal });
  expect(solution).toBeDefined();
});
