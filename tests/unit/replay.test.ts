import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRandom, sin } from '../../src/engine';
import { Timeline } from '../../src/engine/replay/timeline';
import { carryOver } from '../../src/engine/dev/hot-reload';
import { headless, replay } from '../../src/engine/testing';
import { createTestHost } from '../../src/engine/testing/host';
import { kitGame } from '../fixtures/kit-game.ts';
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

test('format 1 keeps playing', async () => {
  const game = await replay(
    gameOf(),
    readFileSync(join(import.meta.dirname, '../fixtures/format-1.replay'), 'utf8'),
  );
  expect(game.tick).toBeGreaterThan(300);
});

test("format 1 keeps playing with the kit's objects in its state", async () => {
  const file = readFileSync(join(import.meta.dirname, '../fixtures/format-1-kit.replay'), 'utf8');
  expect((await replay(kitGame, file)).state).toMatchObject({
    hero: { x: 81, y: 162 },
    jumps: 8,
    presses: 9,
  });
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
  expect(await refusal(file.replace('"format":2', '"format":3'))).toMatch(/format 3/);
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
