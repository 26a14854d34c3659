import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRandom, setTile, sin, tileLayer } from '../../src/engine';
import { Timeline } from '../../src/engine/replay/timeline';
import { carryOver } from '../../src/engine/dev/hot-reload';
import { headless, replay } from '../../src/engine/testing';
import { createTestHost } from '../../src/engine/testing/host';
import { kitGame } from '../fixtures/kit-game.ts';
import { summaryOf, townModule } from '../fixtures/town-game.ts';
import { load } from '../support/editing.ts';
import { forAll, int } from '../support/properties.ts';

const best = { name: 'best', version: 1, defaults: { x: 0 } };
const pack = (group) => ({
  group,
  pages: {},
  sprites: {},
  fonts: {},
  maps: {},
  data: {},
  sounds: { [`${group}blip`]: [] },
});

/** A game that depends on every kind of input. */
function gameOf({ speed = 1, bendFrom = Infinity } = {}) {
  function play(ctx, { round } = { round: 0 }) {
    const hero = { x: ctx.saves.read(best).x, y: 0 };
    const state = { hero, round, sum: 0 };
    ctx.every(7, () => (state.sum += ctx.assets.load('late')));
    return {
      state,
      update() {
        const { input, random, width } = ctx;
        hero.x += speed * input.axis('left', 'right') + (ctx.tick >= bendFrom ? 1 : 0);
        hero.y += sin(random.next()) + input.pointer.x / width + +ctx.focused;
        if (input.pointer.pressed) ctx.push('pause', { hero });
        if (!input.pressed('next')) return;
        ctx.audio.play('blip');
        ctx.saves.write(best, { x: hero.x });
        ctx.go('play', { round: round + 1 });
      },
      draw() {},
    };
  }
  const pause = (ctx, { hero }) => ({
    update: () => (hero.y++, ctx.input.pointer.released && ctx.pop()),
    draw() {},
  });
  return {
    id: 'test',
    assets: { '': pack(''), late: pack('late') },
    scenes: { play, pause },
    actions: { left: ['KeyA'], right: ['KeyD'], next: ['KeyN'] },
  };
}

async function played(ticks, seed = 1) {
  const storage = new Map();
  const earlier = await headless(
    { id: 'test', scenes: { a: (ctx) => (ctx.saves.write(best, { x: 77 }), { draw() {} }) } },
    storage,
  );
  const game = await headless({ ...gameOf(), seed }, storage);
  const random = createRandom(seed + earlier.tick);
  while (game.tick < ticks) {
    game[random.pick(['press', 'release'])](
      random.pick(['left', 'right', 'left', 'right', 'next']),
    );
    if (random.chance(0.1)) game.point(random.int(0, 479), 5, random.chance(0.3));
    if (random.chance(0.05)) game.set({ width: random.int(480, 640), focused: random.chance(0.5) });
    game.step(random.int(1, 9));
  }
  game.point(0, 0);
  game.step(4);
  return game;
}

test('a replay arrives at the same state, in silence, and can be played on', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const game = await played(900, seed);
    const again = await replay(gameOf(), `\ufeff${game.recording().replace('\n', '\r\n')}`);
    expect([again.tick, again.state, again.sounds]).toEqual([game.tick, game.state, []]);
    again.press('right');
    again.step(3);
    expect((await replay(gameOf(), again.recording())).state).toEqual(again.state);
  }
});

test('a recording keeps what it was given, though the giver changes its own object', async () => {
  const definition = {
    id: 'reused',
    scenes: {
      play(ctx) {
        const state = { sum: 0 };
        return { state, update: () => (state.sum += ctx.tune('n', 0, 0, 99)), draw() {} };
      },
    },
  };
  const run = await headless(definition);
  const tuned = { n: { from: 0, value: 0 } };
  for (const value of [1, 2, 3]) {
    tuned.n.value = value;
    run.set({ tuned });
    run.step(40);
  }
  expect((await replay(definition, run.recording())).state).toEqual({ sum: 240 });
});

const stored = (name) =>
  readFileSync(join(import.meta.dirname, `../fixtures/${name}.replay`), 'utf8');

/** Plays a stored file, which must say once that it is old; then its new recording, which must not. */
async function playOlder(definition, name, changed) {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const afresh = (await replay(definition, stored(name))).recording();
  const game = await replay(definition, afresh);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/not compared.*recording\(\)/)]]);
  if (changed) await expect(replay(changed(), afresh)).rejects.toThrow('diverges');
  return game;
}

test('format 1 keeps playing, and can be recorded afresh with checksums', async () => {
  const game = await playOlder(gameOf(), 'format-1', () => gameOf({ speed: 2 }));
  expect(game.tick).toBeGreaterThan(300);
});

test("format 1 keeps playing with the kit's objects in its state", async () => {
  const { state } = await playOlder(kitGame, 'format-1-kit');
  expect(state).toMatchObject({ hero: { x: 81, y: 162 }, jumps: 8, presses: 9 });
});

// The last two were saved after an edit: in mid-transition, and under a pushed scene.
test.each([
  ['plain', 0, [266, 3, 8, 1, 1, 5], 6],
  ['closing', 1, [266, 3, 62, 0, 2, 55], 6],
  ['covered', 1, [253, 3, 62, 0, 2, 55], 5],
])('format 2 keeps playing, from its checkpoint: %s', async (name, version, seen, days) => {
  const definition = { ...load(townModule(version)), actions: kitGame.actions };
  const game = await playOlder(definition, `format-2-${name}`);
  expect(summaryOf(game)).toEqual([...seen, [137, 451, 998, 552], ['Rope', 'Bread'], days]);
});

const bytes = (n) => Uint8Array.of(n).buffer;

test.each([
  ['a BigInt', BigInt],
  ['a Date', (n) => new Date(n)],
  ['a symbol', Symbol],
  ['a RegExp', RegExp],
  ['an Error', Error],
  ['an ArrayBuffer', bytes],
  ['a DataView', (n) => new DataView(bytes(n))],
  ["a list's named field", (n) => Object.assign([], { n })],
  ["a Map's own field", (n) => Object.assign(new Map(), { n })],
  [
    'a getter',
    (n) => ({
      get n() {
        return n;
      },
    }),
  ],
  [
    'a tile',
    (n) => {
      const layer = tileLayer({ tileset: 'hero', tileWidth: 8, tileHeight: 8 });
      return (setTile(layer, 0, 0, n), layer);
    },
  ],
])('a changed rule diverges, though only %s shows it', async (_, make) => {
  const at = (n) => ({
    id: 'gold',
    scenes: { play: () => ({ state: { gold: make(n) }, draw() {} }) },
  });
  const game = await headless(at(1));
  game.step(40);
  expect((await replay(at(1), game.recording())).tick).toBe(40);
  await expect(replay(at(2), game.recording())).rejects.toThrow('diverges');
});

test("the kit's private fields are in no checksum", async () => {
  const game = await headless(kitGame);
  const { camera, look, timer } = game.state;
  Object.assign(camera, { seed: 5, shaking: 0.1 }).axes.x.pace = 9;
  look.elapsed = timer.elapsed = 3;
  await replay(kitGame, game.recording());
  game.step();
  camera.x++;
  await expect(replay(kitGame, game.recording())).rejects.toThrow('diverges');
});

test('a replay sends nothing again, even by a bare fetch', async () => {
  const fetch = vi.fn(async () => {});
  vi.stubGlobal('fetch', fetch);
  onTestFinished(vi.unstubAllGlobals);
  const post = () => globalThis.fetch('scores', { method: 'POST' });
  const definition = { id: 'post', scenes: { play: () => (post(), { update: post, draw() {} }) } };
  const game = await headless(definition);
  game.step(2);
  await replay(definition, game.recording());
  expect([fetch.mock.calls.length, globalThis.fetch]).toEqual([3, fetch]);
});

test('a divergence is reported with its tick', async () => {
  const game = await headless(gameOf());
  game.step(200);
  await expect(replay(gameOf({ bendFrom: 100 }), game.recording())).rejects.toThrow(
    'diverges at tick 120; it last matched at tick 90',
  );
});

test('a damaged, oversized or foreign file is refused', async () => {
  const file = (await played(100)).recording();
  const refusal = (text, id = 'test') =>
    replay({ ...gameOf(), id }, text).then(
      () => 'played',
      (error) => error.message,
    );
  expect(await refusal(file, 'other')).toMatch(/of the game "test", not "other"/);
  expect(await refusal('{"hello":1}')).toMatch(/not a Pixelfit replay/);
  expect(await refusal(file.replace('"format":3', '"format":4'))).toMatch(/format 4/);
  expect(await refusal(file.replace(/"bytes":\d+/, '"bytes":9999999999'))).toMatch(/limit/);
  expect(await refusal(file.padEnd(33e6))).toMatch(/limit/);
  for (let at = file.indexOf('"data"') + 8; at < file.length - 3; at += 23) {
    expect(await refusal(file.slice(0, at))).toMatch(/damaged/);
    expect(
      await refusal(`${file.slice(0, at)}${file[at] === 'A' ? 'B' : 'A'}${file.slice(at + 1)}`),
    ).toMatch(/damaged/);
  }
});

function liveTimeline(script) {
  const storage = new Map();
  const parts = createTestHost(gameOf(), storage);
  const timeline = Timeline.begin(
    { definition: gameOf(), host: parts.host, world: parts.outside, mode: 'play' },
    5,
  );
  const states = [];
  for (let tick = 0; tick < 200; tick++) {
    script(parts.queue, tick);
    states.push(structuredClone(timeline.simulation.state));
    timeline.simulation.step();
  }
  return { timeline, states, storage, ...parts };
}
const runAndAdvance = (queue, tick) => {
  queue.control('keyboard', 'KeyD', 1);
  queue.control('keyboard', 'KeyN', +(tick % 70 === 50));
};

test('scrubbing reaches any earlier state, and writes no saves', () => {
  const { timeline, states, storage } = liveTimeline(runAndAdvance);
  const saved = new Map(storage);
  forAll(
    [int(0, 199)],
    (tick) => {
      const past = timeline.fork(timeline.recording, {}, tick);
      while (past.simulation.tick < tick) past.step();
      expect([past.simulation.state, past.divergence]).toEqual([states[tick], undefined]);
    },
    60,
  );
  expect([storage, timeline.recording.checkpoints.length]).toEqual([saved, 4]);
});

test('the wanted music follows a scrub, across a change of scene, and an event lasts one tick', async () => {
  const seen = [];
  const title = (ctx) => (
    ctx.audio.music('blip'),
    { update: () => ctx.tick === 4 && ctx.go('play'), draw() {} }
  );
  const play = (ctx) => ({
    update: () => (seen.push(ctx.saves.imported?.message), ctx.tick === 9 && ctx.audio.music(null)),
    draw() {},
  });
  const definition = { ...gameOf(), scenes: { title, play } };
  const { host, outside, queue } = createTestHost(definition, new Map());
  const timeline = Timeline.begin({ definition, host, world: outside, mode: 'play' }, 1);
  for (let tick = 0; tick < 12; tick++) {
    if (tick === 5)
      for (const message of ['one', 'two']) queue.send('imported', { ok: false, message });
    timeline.simulation.step();
  }
  expect(seen.slice(0, 3)).toEqual(['one', 'two', undefined]);
  const musicAt = (tick) => {
    const past = timeline.fork(timeline.recording, {}, tick);
    past.skip(tick);
    return past.simulation.audio.wanted.music;
  };
  expect([7, 12, 2].map(musicAt)).toEqual(['blip', null, 'blip']);
});

test('new code is replayed if it can be, else given the old state, under a pushed scene too', async () => {
  const { timeline } = liveTimeline((queue, tick) => {
    runAndAdvance(queue, tick);
    if (tick === 198) queue.pointer({ id: 1, x: 0, y: 0, down: true, inside: true });
  });
  const heroOf = ({ simulation }) => simulation.stack[0].scene.state.hero;
  const before = { ...heroOf(timeline) };
  for (const [speed, exact] of [
    [1, true],
    [2, false],
  ]) {
    const next = await carryOver(timeline, gameOf({ speed }));
    expect([next.notes.length === 0, heroOf(next.timeline)]).toEqual([exact, before]);
    next.timeline.simulation.step();
    expect(heroOf(next.timeline).y).toBe(before.y + 1);
  }
});
