import { describe, expect, test } from 'vitest';
import * as engine from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';

const { createPicker, updatePicker, cutGrid, cutRows, cutColumns, middleOf } = engine;
const area = { x: 100, y: 100, width: 150, height: 100 };
const SLOTS = cutGrid(area, 30, { width: 50, height: 50 });

/** Thirty slots, three to a row, in a scroll area that shows two rows. Slot 1 can be dragged. */
async function start(device = 'keyboard') {
  const log = [];
  function bag(ctx) {
    const picker = createPicker();
    const titles = ['One', 'Two', 'Three'];
    const tabs = engine.createTabs(ctx, { titles, area: { x: 0, y: 0, width: 480, height: 20 } });
    const shelf = engine.createScrollArea(ctx, { area, content: SLOTS, picker });
    const tooltip = engine.createTooltip(ctx, { picker, textOf: (at) => at > 0 && `About ${at}` });
    return {
      state: { picker, tabs, shelf, tooltip },
      update() {
        tabs.update();
        updatePicker(picker, ctx, [...SLOTS.keys()], {
          keys: true,
          boxOf: (at) => shelf.place(SLOTS[at]),
          canDrag: (at) => at === 1,
          textOf: (at) => `Slot ${at}`,
        });
        shelf.update();
        tooltip.update();
        for (const how of ['clicked', 'dropped', 'cancelled']) {
          if (picker[how] !== undefined) log.push([how, picker[how], picker.hovered]);
        }
      },
      draw(g) {
        tabs.draw(g);
        shelf.draw(g, () => {});
        tooltip.draw(g);
      },
    };
  }
  const definition = { id: 'windows', actions: engine.UI_ACTIONS, scenes: { bag } };
  const game = await headless(definition);
  function stroke(points, rest = 0) {
    points.forEach(([x, y], at) => {
      game.point(x, y, at < points.length - 1);
      game.set({ lastDevice: device, fingerSize: 20 });
      game.step(at === 0 ? 1 + rest : 1);
    });
  }
  game.step(20);
  return { game, definition, log, stroke, ...game.state };
}

describe('a picker with keys', () => {
  test('takes the first thing, then the nearest that way, stops at an edge, and is heard', async () => {
    const { game, picker } = await start();
    const steps = ['uiDown', 'uiRight', 'uiDown', 'uiRight', 'uiRight', 'uiUp', 'uiUp', 'uiLeft'];
    expect(steps.map((step) => (game.play(step), picker.hovered))).toEqual([
      0, 1, 4, 5, 5, 2, 2, 1,
    ]);
    expect([picker.pointer, game.announced]).toEqual([middleOf(SLOTS[1]), 'Slot 1']);
  });

  test('clicks, picks up, drops and cancels, and the replay agrees', async () => {
    const { game, definition, log, picker } = await start();
    game.play('uiDown uiConfirm uiRight uiConfirm uiDown');
    expect([picker.dragged, picker.hovered]).toEqual([1, 4]);
    game.play('uiConfirm uiUp uiConfirm uiLeft uiCancel');
    const all = [
      ['clicked', 0, 0],
      ['dropped', 1, 4],
      ['cancelled', 1, 0],
    ];
    await replay(definition, game.recording());
    expect(log).toEqual([...all, ...all]);
  });

  test('gives way to a mouse, which drags the same things', async () => {
    const { game, log, stroke } = await start();
    game.play('uiDown uiRight uiConfirm');
    stroke([
      [175, 125],
      [175, 175],
      [175, 175],
    ]);
    expect(log.slice(0, 2)).toEqual([
      ['cancelled', 1, 1],
      ['dropped', 1, 4],
    ]);
  });

  test('leaves a scroll area only at its end, enters it where it shows, and starts where the game says', async () => {
    const nodes = [
      [180, 10],
      [40, 50],
      [180, 250],
      [10, 600],
    ].map(([x, y]) => ({ x, y, width: 40, height: 20 }));
    const back = { x: 0, y: 210, width: 400, height: 20 };
    const picker = createPicker();
    function tree(ctx) {
      const shelf = engine.createScrollArea(ctx, {
        area: { x: 0, y: 0, width: 400, height: 200 },
        content: nodes,
        picker,
      });
      const boxOf = (at) => (at < 4 ? shelf.place(nodes[at]) : back);
      picker.hovered = 0;
      return {
        update: () => (
          updatePicker(picker, ctx, [0, 1, 2, 3, 4], { keys: true, boxOf }),
          shelf.update()
        ),
        draw() {},
      };
    }
    const game = await headless({ id: 'tree', actions: engine.UI_ACTIONS, scenes: { tree } });
    const steps = 'wait:3 uiDown uiDown uiDown uiDown uiDown uiUp uiHome uiPageDown uiEnd'.split(
      ' ',
    );
    expect(steps.map((step) => (game.play(step), picker.hovered))).toEqual([
      0, 1, 2, 3, 4, 4, 3, 0, 2, 3,
    ]);
  });

  test('can reach each of any rectangles that do not overlap', async () => {
    for (let seed = 1; seed <= 30; seed++) {
      const random = engine.createRandom(seed);
      const cells = cutGrid({ x: 0, y: 0, width: 480, height: 320 }, 48, { width: 60, height: 50 });
      const things = cells
        .filter(() => random.int(0, 3) === 0)
        .map(({ x, y }) => ({ x, y, width: random.int(8, 60), height: random.int(8, 50) }));
      const picker = createPicker();
      const scene = (ctx) => ({
        update: () => updatePicker(picker, ctx, things, { keys: true }),
        draw() {},
      });
      const game = await headless({ id: 'reach', actions: engine.UI_ACTIONS, scenes: { scene } });
      game.play('uiUp');
      const reached = new Set([picker.hovered]);
      for (const from of reached) {
        for (const way of ['uiUp', 'uiDown', 'uiLeft', 'uiRight']) {
          picker.hovered = from;
          game.play(way);
          reached.add(picker.hovered);
        }
      }
      expect(reached.size, `seed ${seed}`).toBe(things.length);
    }
  });
});

describe('a scroll area', () => {
  test('follows the focus, and hides from the pointer what it does not show', async () => {
    const { game, log, shelf, stroke } = await start();
    stroke([
      [125, 225],
      [125, 225],
    ]);
    game.play('uiDown '.repeat(12));
    expect([log, shelf.state.scroll]).toEqual([[], 400]);
    game.play('uiUp uiUp');
    expect(shelf.state.scroll).toBe(350);
  });

  test('scrolls under a finger, with no click and no drag, unless the finger rests first', async () => {
    const { log, shelf, stroke } = await start('touch');
    stroke([
      [175, 140],
      [175, 120],
      [175, 120],
    ]);
    expect([shelf.state.scroll, log.map(([how]) => how)]).toEqual([20, ['cancelled']]);
    stroke(
      [
        [175, 110],
        [175, 160],
        [175, 160],
      ],
      30,
    );
    expect([shelf.state.scroll, log[1]]).toEqual([20, ['dropped', 1, 4]]);
  });

  test('scrolls while a thing is dragged to its end', async () => {
    const { shelf, stroke } = await start();
    stroke([[175, 125], ...Array(11).fill([175, 198])]);
    expect(shelf.state.scroll).toBe(30);
  });

  test('with no picker, scrolls by the arrows and the page keys', async () => {
    const page = (ctx) =>
      engine.createScrollArea(ctx, { area, content: [{ ...area, height: 900 }] });
    const game = await headless({ id: 'page', actions: engine.UI_ACTIONS, scenes: { page } });
    const steps = ['uiDown:10', 'uiPageDown', 'uiEnd', 'uiHome'];
    expect(steps.map((step) => (game.play(step), game.state.scroll))).toEqual([30, 130, 800, 0]);
  });
});

test('a long press that shows a tooltip is no click, and one that shows none is', async () => {
  const { log, stroke } = await start('touch');
  stroke(
    [
      [225, 125],
      [225, 125],
    ],
    40,
  );
  stroke(
    [
      [125, 125],
      [125, 125],
    ],
    40,
  );
  expect(log.filter(([how]) => how === 'clicked')).toEqual([['clicked', 0, 0]]);
});

test('tabs turn by keys, shoulder buttons, their ends and a click', async () => {
  const { game, tabs } = await start();
  const steps = ['KeyE', 'PadRB', 'KeyE', 'PadLB', 'click:5,5', 'click:475,5', 'click:60,5'];
  expect(steps.map((step) => (game.play(`${step} wait:20`), tabs.state.index))).toEqual([
    1, 2, 0, 2, 1, 2, 0,
  ]);
  expect(game.announced).toBe('One');
});

test.each([
  ['uiConfirm', false],
  ['uiDown uiConfirm', true],
  ['uiDown uiCancel', false],
])('a question answers %s with %s', async (steps, expected) => {
  const answers = [];
  const ask = (ctx) =>
    engine.createQuestion(ctx, { text: 'Sure?', onAnswer: (is) => answers.push(is) });
  const game = await headless({ id: 'ask', actions: engine.UI_ACTIONS, scenes: { ask } });
  game.play(`wait:20 ${steps}`);
  expect(answers).toEqual([expected]);
});

test('cuts fill their rectangle to the pixel, with even gaps', () => {
  const random = engine.createRandom(1);
  for (let round = 0; round < 200; round++) {
    const whole = { x: random.int(-9, 9), y: 3, width: random.int(200, 480), height: 7 };
    const [count, gap] = [random.int(1, 12), random.int(0, 5)];
    const parts = cutColumns(whole, count, gap);
    const ends = parts.map(({ x, width }) => x + width + gap);
    expect([whole.x, ...ends]).toEqual([...parts.map(({ x }) => x), whole.x + whole.width + gap]);
    expect(
      parts.every(({ width }) => Number.isInteger(width) && Math.abs(width - parts[0].width) <= 1),
    ).toBe(true);
  }
  expect(cutRows(area, [20, 'rest', 10], 5).map(({ y, height }) => [y, height])).toEqual([
    [100, 20],
    [125, 60],
    [190, 10],
  ]);
});
