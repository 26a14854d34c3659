import { describe, expect, test, vi } from 'vitest';
import * as engine from '../../src/engine';
import { Simulation } from '../../src/engine/core/simulation';
import { createRecorder } from '../../src/engine/render/record/recorder';
import { headless, replay } from '../../src/engine/testing';
import { createTestHost } from '../../src/engine/testing/host';

const actions = engine.SCREEN_ACTIONS;

describe('shake, flashes and rumble', () => {
  function quake(ctx) {
    const camera = engine.createCamera({ x: 240, y: 160 });
    const view = ctx.view({ camera });
    return {
      state: { camera, ctx },
      update() {
        engine.shake(camera, 6);
        engine.follow(camera, { x: 240, y: 160 });
        ctx.input.rumble(1, 5);
      },
      draw(g) {
        g.view(view, () => g.rect({ x: 0, y: 0, width: 480, height: 320 }, 0xff0000));
        engine.flash(g, 0.5);
        engine.transition(g, 'fade', 0.5);
      },
    };
  }

  /** What ten ticks put out, and where the camera went. */
  function outputOf(reducedMotion, comfort = {}) {
    const definition = { id: 'comfort', scenes: { quake } };
    const { host, outside } = createTestHost(definition, new Map());
    host.rumble = vi.fn();
    const simulation = new Simulation(
      definition,
      host,
      { ...outside, reducedMotion, lastDevice: 'pad0' },
      1,
    );
    const recorder = createRecorder(host.library, () => {});
    simulation.start();
    simulation.screen.setComfort(comfort);
    const [path, shown] = [[], new Set()];
    let items;
    for (let tick = 0; tick < 10; tick++) {
      simulation.step();
      ({ items } = recorder.record(simulation.stack, simulation.outside, false));
      path.push(simulation.state.camera.x);
      shown.add(items[0].view.camera.x);
    }
    const effects = items.filter(({ kind }) => kind === 'effect').length;
    return {
      path,
      is: [shown.size > 1, effects === 2, host.rumble.mock.calls.length > 0],
      effects,
    };
  }

  test('start from the system, follow the player, and leave the state alone', () => {
    const [plain, reduced] = [outputOf(false), outputOf(true)];
    expect(plain.is).toEqual([true, true, true]);
    expect(reduced).toEqual({ path: plain.path, is: [false, false, false], effects: 1 });
    expect(outputOf(true, { flashes: true }).is).toEqual([false, true, false]);
    expect(outputOf(false, { shake: false }).is).toEqual([false, true, true]);
    expect(outputOf(false, { rumble: false }).is).toEqual([true, true, false]);
  });
});

describe('the options screen', () => {
  let screen;
  const first = (ctx) => (({ screen } = ctx), ctx.push('options'), { draw() {} });
  const definition = { id: 'comfort', actions, scenes: { first, ...engine.createScreens() } };
  function reach(game, name) {
    for (let tries = 0; tries < 20 && !game.announced.startsWith(name); tries++)
      game.play('uiDown');
    expect(game.announced).toMatch(RegExp(`^${name}`));
  }

  test('keeps what is chosen, for the next visit and in a replay', async () => {
    const storage = new Map();
    const game = await headless(definition, storage);
    game.set({ textScale: 2 });
    game.step(20);
    expect(screen.textScale).toBe(2);
    reach(game, 'Text size');
    game.play('uiLeft uiDown uiConfirm');
    await replay(definition, game.recording());
    expect([screen.textScale, screen.shake]).toEqual([3, false]);
    await headless(definition, storage);
    expect(screen.comfort).toEqual({ textScale: 3, shake: false });
  });

  test.each([0, 40, 66])(
    'holds a row under a fingertip of %i while that resizes the text',
    async (fingerSize) => {
      const game = await headless(definition);
      const lastDevice = fingerSize ? 'touch' : 'keyboard';
      function tap(y) {
        for (const isDown of [true, false]) {
          game.point(200, y, isDown);
          game.set({ lastDevice, fingerSize });
          game.step(isDown ? 1 : 30);
        }
      }
      game.step(20);
      reach(game, 'Text size');
      game.set({ lastDevice, fingerSize });
      game.step(2);
      const ys = Array.from({ length: 64 }, (_, at) => 5 * at).filter((y) => {
        game.point(200, y);
        game.set({ lastDevice });
        game.step();
        return game.announced.startsWith('Text size');
      });
      const y = ys.at(-2);
      expect([1, 2, 3, 4].map(() => (tap(y), screen.comfort))).toEqual([
        { textScale: 1 },
        { textScale: 2 },
        { textScale: 3 },
        {},
      ]);
    },
  );

  test('shows a mouse a way out, when Back is out of view', async () => {
    const game = await headless(definition);
    game.set({ textScale: 3 });
    game.play('wait:20 click:460,20 wait:2');
    expect(game.scene).toBe('first');
  });
});

describe.each([1, 2, 3])(
  'at a text size of %i, all of a long text stays on the screen',
  (textScale) => {
    const LONG =
      'The ferryman will not cross while the heron stands on the third post of the jetty';
    test.each([
      [
        'a menu',
        (ctx) =>
          engine.createMenu(ctx, [engine.button(LONG.slice(0, 40), () => {}, 'Far too much')]),
      ],
      ['a question', (ctx) => engine.createQuestion(ctx, { text: LONG, onAnswer() {} })],
      ['a text field', (ctx) => engine.createTextField(ctx, { label: 'Your name', onDone() {} })],
      [
        'dialogue',
        (ctx) => {
          const dialogue = engine.createDialogue(ctx);
          ctx.run(dialogue.say(`${LONG}. ${LONG}.`, 'Ferryman'));
          return { draw: dialogue.draw };
        },
      ],
      [
        'a tooltip',
        (ctx) => {
          const [picker, things] = [
            engine.createPicker(),
            [{ x: 460, y: 300, width: 20, height: 20 }],
          ];
          const tooltip = engine.createTooltip(ctx, { picker, textOf: () => LONG });
          return {
            draw: tooltip.draw,
            update: () => (engine.updatePicker(picker, ctx, things), tooltip.update()),
          };
        },
      ],
    ])('in %s', async (_, make) => {
      const boxes = [];
      function page(ctx) {
        const scene = make(ctx);
        function text(text, at, { width = Infinity, align = 'left', scale }) {
          const size = engine.measureText(ctx, text, width);
          boxes.push({
            ...size,
            x: at.x - size.width * { left: 0, center: 0.5, right: 1 }[align],
            y: at.y,
            scale,
          });
        }
        const spy = new Proxy(
          { text, clip: (_, draw) => draw(spy) },
          { get: (own, name) => own[name] ?? (() => {}) },
        );
        return { update: scene.update, draw: () => scene.draw(spy) };
      }
      const start = (ctx) => ({ update: () => ctx.go('page'), draw() {} });
      const game = await headless({ id: 'sizes', actions, scenes: { start, page } });
      game.set({ textScale });
      game.point(470, 310);
      game.play('wait:60 shot');
      const isOut = ({ x, y, width, height }) =>
        x < 0 || y < 0 || x + width > 480 || y + height > 320;
      expect(new Set(boxes.map(({ scale }) => scale))).toEqual(new Set([textScale]));
      expect(boxes.filter(isOut)).toEqual([]);
    });
  },
);
