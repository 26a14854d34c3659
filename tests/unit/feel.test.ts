// Chance, easings, tasks, pace, transitions, the picker and surfaces, without a screen.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createPicker,
  createRandom,
  ease,
  layoutText,
  noise,
  together,
  topmost,
} from '../../src/engine';
import { transitionTo, tween, tweenColor, updatePicker, wait } from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';
import { importFolder } from '../support/assets.ts';
import { png } from '../support/files.ts';

const draw = () => {};
const actions = { jump: ['Space'] };
const start = (play, more) => headless({ id: 'feel', actions, scenes: { play, ...more } });
const countsOf = (times, next) => {
  const counts = {};
  for (let left = times; left > 0; left--) {
    const key = next();
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return counts;
};

test('every order of a shuffle is as likely, and a weighted pick follows its weights', () => {
  const random = createRandom(1);
  const orders = Object.values(countsOf(12_000, () => random.shuffle([1, 2, 3]).join()));
  expect(orders.map((count) => Math.round(count / 400))).toEqual([5, 5, 5, 5, 5, 5]);
  const picks = countsOf(10_000, () => random.weighted([0, 1, 0, 4, 0], (weight) => weight));
  expect(Object.entries(picks).map(([item, count]) => [item, Math.round(count / 500)])).toEqual([
    ['1', 4],
    ['4', 16],
  ]);
  expect(() => random.weighted([0], () => 0)).toThrow('some weight');
});

test('noise is within 0 and 1, continuous, and of its seed', () => {
  const place = fc.double({ min: -1e6, max: 1e6, noNaN: true });
  fc.assert(
    fc.property(place, place, (x, y) => {
      const value = noise(x, y, 'a');
      return value >= 0 && value <= 1 && Math.abs(noise(x + 0.01, y - 0.01, 'a') - value) < 0.04;
    }),
    { seed: 1 },
  );
  const cells = [...Array(900).keys()].map((at) => noise(at % 30, Math.floor(at / 30) - 15));
  expect(new Set(cells).size).toBe(900);
  expect(cells.reduce((a, b) => a + b) / 900).toBeCloseTo(0.5, 1);
  expect(noise(1, 2, 1)).not.toBe(noise(1, 2, 2));
});

test('the standard easings have their published values', () => {
  const atQuarter = {
    sineIn: 1 - Math.cos(Math.PI / 8),
    quadOut: 0.4375,
    cubicInOut: 0.0625,
    quintIn: 1 / 1024,
    expoOut: 1 - 2 ** -2.5,
    circIn: 1 - Math.sqrt(15) / 4,
    backIn: -0.0641366,
    elasticOut: 1 + 2 ** -2.5 * Math.sin((1.75 * 2 * Math.PI) / 3),
    bounceOut: 7.5625 / 16,
    bounceIn: 1 - (7.5625 * (0.75 - 2.25 / 2.75) ** 2 + 0.9375),
  };
  for (const [name, value] of Object.entries(atQuarter)) {
    expect(ease(name, 0.25), name).toBeCloseTo(value, 6);
    expect([-1, 0, 1, 2].map((t) => ease(name, t))).toEqual([0, 0, 1, 1]);
  }
});

test('tweens run side by side, colours by channel, and a coroutine can wait for a task', async () => {
  const game = await start((ctx) => {
    const state = { x: 0, color: 0xff0000, log: [] };
    const timer = ctx.after(30, draw);
    ctx.run(
      (function* () {
        yield* together(
          tween(state, { x: 8 }, 4, 'linear'),
          tweenColor(state, { color: 0x0000ff }, 10, 'linear'),
          wait(2),
        );
        state.log.push(ctx.tick);
        yield* timer;
        state.log.push(ctx.tick);
        yield ctx.run(wait(5));
        state.log.push(ctx.tick);
      })(),
    );
    return { state, draw };
  });
  game.step(2);
  expect([game.state.x, game.state.color]).toEqual([4, 0xcc0033]);
  game.step(40);
  expect(game.state).toEqual({ x: 8, color: 0xff, log: [10, 29, 36] });
});

test('hit-stop and slow motion hold timers, lose no press, and replay', async () => {
  function play(ctx) {
    const state = { presses: 0, beats: 0 };
    ctx.every(1, () => state.beats++);
    function update() {
      if (ctx.input.pressed('jump')) state.presses++;
      if (ctx.tick === 0) ctx.hitStop(10);
      if (ctx.tick >= 10) ctx.slowMotion(0.4);
    }
    return { state, update, draw };
  }
  const game = await start(play);
  game.step();
  for (let tap = 0; tap < 3; tap++) {
    game.press('jump');
    game.step();
    game.release('jump');
    game.step(2);
  }
  expect(game.state).toEqual({ presses: 0, beats: 1 });
  game.step(11);
  expect(game.state).toEqual({ presses: 3, beats: 11 });
  game.step(100);
  expect(game.state.beats).toBe(51);
  const again = await replay({ id: 'feel', actions, scenes: { play } }, game.recording());
  expect(again.state).toEqual(game.state);
});

test('a transition holds the old scene while it closes, and lets the new one run', async () => {
  const counting = (leave) => (ctx, params) => {
    const state = { age: 0, params };
    return { state, draw, update: () => (state.age++, leave(ctx)) };
  };
  const scenes = {
    play: counting((ctx) => transitionTo(ctx, { shape: 'iris', ticks: 5 }, 'next', { door: 2 })),
    next: counting(draw),
  };
  const game = await start(scenes.play, scenes);
  game.step(5);
  game.draw();
  expect([game.scene, game.state.age]).toEqual(['play', 1]);
  game.step(3);
  expect([game.scene, game.state]).toEqual(['next', { age: 2, params: { door: 2 } }]);
  expect((await replay({ id: 'feel', actions, scenes }, game.recording())).state.age).toBe(2);
});

test('the top-most thing is the last, and a turned one is hit where it is drawn', () => {
  const flat = { x: 0, y: 0, width: 40, height: 10 };
  const upright = { ...flat, rotation: Math.PI / 2 };
  const hit = (x, y) => topmost([flat, upright], { x, y });
  expect([hit(20, 5), hit(2, 5), hit(20, -12), hit(2, -12)]).toEqual([
    upright,
    flat,
    upright,
    undefined,
  ]);
});

test('a picker tells a click from a drag, under a view, and a pause cancels', async () => {
  const game = await start(
    (ctx) => {
      const things = [{ name: 'a', x: 0, y: 0, width: 20, height: 20 }];
      const view = ctx.view({ camera: { x: 0, y: 0, zoom: 2 } });
      const state = { picker: createPicker(), log: [] };
      function update() {
        updatePicker(state.picker, ctx, things, { view });
        state.log.push(...['clicked', 'dropped', 'cancelled'].filter((what) => state.picker[what]));
        if (ctx.input.pressed('jump')) ctx.push('pause');
      }
      return { state, update, draw };
    },
    { pause: (ctx) => ({ draw, update: () => ctx.input.pointer.released && ctx.pop() }) },
  );
  const { picker, log } = game.state;
  const point = (...where) => (game.point(...where), game.step());
  point(250, 170);
  expect(picker.hovered.name).toBe('a');
  [
    [250, 170, true],
    [251, 171, true],
    [251, 171],
  ].forEach((where) => point(...where));
  [
    [250, 170, true],
    [350, 190, true],
  ].forEach((where) => point(...where));
  expect([picker.dragged.name, picker.dragTo]).toEqual(['a', { x: 50, y: 10 }]);
  [
    [350, 190],
    [400, 170, true],
    [250, 170, true],
    [250, 170],
    [250, 170, true],
  ].forEach((where) => point(...where));
  game.press('jump');
  [
    [300, 170, true],
    [300, 170],
    [300, 170],
  ].forEach((where) => point(...where));
  expect(log).toEqual(['clicked', 'dropped', 'cancelled']);
});

test('an icon wraps and is revealed as one letter, and its line grows to fit it', async () => {
  const { assets } = await importFolder({ 'big.png': png(20, 30, () => 1) });
  const font = assets.font();
  const { lines, height, length } = layoutText(font, ['aa ', { sprite: 'big' }, ' b'], 22, assets);
  expect([lines.map(({ glyphs }) => glyphs.length), length]).toEqual([[2, 1, 1], 6]);
  expect([lines[1].width, height]).toEqual([20, 30 + 2 * font.lineHeight]);
  expect(() => layoutText(font, [{ sprite: 'big' }])).toThrow('ctx.assets');
});

test('a surface is repainted when it is blank, and after skipped paint', async () => {
  const log = [];
  function play(ctx) {
    const paper = ctx.surface({ width: 4, height: 4 }, () => log.push('repaint'));
    const update = () => (ctx.tick === 2 ? paper.clear() : paper.paint(() => log.push('paint')));
    return { state: { paper, ctx }, update, draw: (g) => g.sprite(paper, { x: 0, y: 0 }) };
  }
  const game = await start(play);
  game.step(4);
  game.draw();
  expect(log.splice(0)).toEqual(['repaint', 'paint', 'paint', 'repaint', 'paint']);
  (await replay({ id: 'feel', actions, scenes: { play } }, game.recording())).draw();
  expect(log).toEqual(['repaint']);
  const { paper, ctx } = game.state;
  expect(() => paper.paint((g) => g.sprite(paper, { x: 0, y: 0 }))).toThrow('on itself');
  expect(() => paper.paint(() => ctx.random.next())).toThrow('cannot be used in draw');
});
