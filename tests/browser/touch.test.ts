import { expect, test } from 'vitest';
import { overlaps } from '../../src/engine';
import { colorsOf, NATIVE, open, screenshot, settle } from './support/browser.ts';
import { heroAt } from './support/lab-assets.ts';

const STICK = { stick: ['left', 'right', 'up', 'down'] };

/** A scene that reads every action, and notes the pointer's edges in `edges`. */
async function start(page, options) {
  await page.evaluate(async (options) => {
    window.edges = [];
    const scene = (ctx) => ({
      state: ctx,
      update() {
        Object.keys(ctx.input.bindings).forEach(ctx.input.down);
        edges.push(
          ...['pressed', 'released', 'cancelled'].filter((edge) => ctx.input.pointer[edge]),
        );
      },
      draw() {},
    });
    const menu = (ctx) => ({ update: () => ctx.input.pressed('jump'), draw() {} });
    await play(scene, { scale: 'auto', scenes: { scene, menu }, ...options });
    window.input = game.state.input;
    window.walk = () => (runFrames(), input.vector('left', 'right', 'up', 'down'));
    runFrames(2);
  }, options);
  const touch = async (type, ...touchPoints) => {
    await page.cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
    await settle(page);
    await page.evaluate(() => runFrames());
  };
  return Object.assign(page, {
    touch,
    boxOf: (name) => page.locator(`[data-touch=${name}]`).boundingBox(),
  });
}

const phone = async (options, screen = [390, 844, 1]) =>
  start(await open({ screen, hasTouch: true, isMobile: true }), options);

test.each([
  [390, 844, 3],
  [844, 390, 3],
])('touch controls sit in the bars and work at once: %ix%i', async (...screen) => {
  const touch = [{ stick: ['left', 'right', 'up', 'down'] }, { button: 'jump', label: '<b>' }];
  const page = await start(await open({ screen, hasTouch: true, isMobile: true }), {
    touch,
    scale: 'auto',
  });
  await page.cdp.send('Emulation.setSafeAreaInsetsOverride', {
    insets: { left: 20, right: 20, bottom: 34 },
  });
  await settle(page);
  await page.evaluate(() => runFrames(2));
  const [stick, button] = await Promise.all(
    ['left', 'jump'].map((name) => page.locator(`[data-touch=${name}]`).boundingBox()),
  );
  const picture = await page.evaluate(() =>
    Object.fromEntries(Object.entries(game.viewport.picture).map(([key, size]) => [key, size / 3])),
  );
  for (const box of [stick, button]) {
    expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44);
    expect(overlaps(box, picture)).toBe(false);
    expect(
      box.x >= 20 && box.x + box.width <= screen[0] - 20 && box.y + box.height <= screen[1] - 34,
    ).toBe(true);
  }
  expect(await page.textContent('[data-touch=jump]')).toBe('<b>');

  const fingers = [
    { x: stick.x + stick.width - 4, y: stick.y + stick.height / 2 },
    { x: button.x + 28, y: button.y + 28 },
    { x: picture.x + 0.1, y: picture.y + 0.1 },
  ].map((at, id) => ({ ...at, id }));
  fingers[2] = {
    id: 2,
    x: picture.x + picture.width / 2 + 0.2,
    y: picture.y + picture.height / 2 + 0.2,
  };
  const send = (type, touchPoints) =>
    page.cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
  await send('touchStart', fingers);
  const seen = () =>
    page.evaluate(() => [
      Math.round(walk().x),
      input.down('jump'),
      input.pointer.down,
      input.pointer.x,
    ]);
  expect(await seen()).toEqual([1, true, true, 240]);
  await send('touchMove', [fingers[0], fingers[1], { ...fingers[2], y: 5 }]);
  await send('touchEnd', []);
  await page.evaluate(() => runFrames());
  expect((await seen()).slice(0, 3)).toEqual([0, false, false]);
  expect(
    await page.evaluate(() => [visualViewport.scale, scrollY, String(getSelection())]),
  ).toEqual([1, 0, '']);

  await page.keyboard.press('Space');
  await page.evaluate(() => runFrames(2));
  expect(await page.isVisible('[data-touch=jump]')).toBe(false);
});

test('two sticks and four buttons stay apart and on the screen as a phone changes size', async () => {
  const touch = [STICK, { dpad: STICK.stick }, ...Array(4).fill({ button: 'jump' })];
  const page = await phone({ touch });
  for (const sides of [
    [320, 480],
    [360, 640],
    [375, 629],
    [430, 932],
  ]) {
    for (const [width, height] of [sides, sides.toReversed()]) {
      await page.setViewportSize({ width, height });
      await settle(page);
      const boxes = await Promise.all(
        (await page.locator('[data-touch]').all()).map((one) => one.boundingBox()),
      );
      expect(boxes).toHaveLength(6);
      for (const [at, box] of boxes.entries()) {
        expect(boxes.slice(at + 1).filter((other) => overlaps(box, other))).toEqual([]);
        expect(
          Math.min(box.x, box.y, width - box.x - box.width, height - box.y - box.height),
        ).toBeGreaterThanOrEqual(0);
      }
    }
  }
});

test('a second finger leaves a stick alive, and a near miss is the stick and no shot', async () => {
  const page = await phone({ touch: [STICK] }, NATIVE);
  const { x, y, width, height } = await page.boxOf('left');
  const thumb = { id: 0, x: x + width + 15, y: y + height / 2 };
  const stray = { id: 1, x: x + 5, y: y + height / 2 };
  const way = () => page.evaluate(() => Math.round(walk().x));
  await page.touch('touchStart', thumb);
  expect(await way()).toBe(1);
  await page.touch('touchStart', thumb, stray);
  expect(await way()).toBe(1);
  await page.touch('touchEnd', stray);
  expect(await way()).toBe(1);
  await page.touch('touchMove', { ...stray, id: 0 });
  expect(await way()).toBe(-1);
  await page.touch('touchEnd');
  expect([await way(), await page.evaluate(() => edges)]).toEqual([0, []]);
});

test('a button shows however its condition is ordered, and not in a menu or a dialogue', async () => {
  const page = await open({ screen: NATIVE, hasTouch: true, isMobile: true });
  await page.evaluate(
    async (touch) => {
      function field(ctx) {
        const dialogue = engine.createDialogue(ctx, undefined, 'talk');
        window.talk = () => ctx.run(dialogue.say('Hello'));
        return { state: ctx, update: () => window.isNear && ctx.input.pressed('jump'), draw() {} };
      }
      const menu = (ctx) => engine.createMenu(ctx, [engine.label('Menu')]);
      const actions = {
        ...engine.UI_ACTIONS,
        left: [],
        right: [],
        up: [],
        down: [],
        jump: [],
        talk: [],
      };
      await play(field, { scenes: { field, menu }, actions, touch });
    },
    [STICK, { button: 'jump' }, { button: 'talk' }],
  );
  async function shownAfter(act) {
    await page.evaluate(`${act}; runFrames(2)`);
    return Promise.all(
      ['left', 'jump', 'talk'].map((name) => page.isVisible(`[data-touch=${name}]`)),
    );
  }
  expect(await shownAfter('')).toEqual([true, true, true]);
  expect(await shownAfter('talk()')).toEqual([false, false, true]);
  expect(await shownAfter('game.state.go("menu")')).toEqual([false, false, false]);
});

test.each(['jump', 'fire'])(
  'two fingers that drum, overlapping, are six presses of %s',
  async (action) => {
    const page = await phone({
      touch: [{ button: 'jump' }],
      actions: { jump: [], fire: ['MouseLeft'] },
    });
    const { x, y } = action === 'jump' ? await page.boxOf('jump') : { x: 150, y: 400 };
    await page.evaluate((action) => {
      window.presses = 0;
      game.state.every(1, () => (presses += input.pressed(action)));
    }, action);
    const finger = (id) => ({ id, x: x + 15 + 20 * (id % 2), y: y + 25 });
    await page.touch('touchStart', finger(1));
    for (let id = 2; id <= 6; id++) {
      await page.touch('touchStart', finger(id - 1), finger(id));
      await page.touch('touchEnd', finger(id - 1));
    }
    expect(await page.evaluate(() => (runFrames(4), presses))).toBe(6);
  },
);

test('a stick shows in a pushed scene only if that uses it, and a hidden one takes no touch', async () => {
  const page = await phone({ touch: [STICK, { button: 'jump' }] }, NATIVE);
  const { x, y } = await page.boxOf('left');
  const shown = () =>
    Promise.all(['left', 'jump'].map((name) => page.isVisible(`[data-touch=${name}]`)));
  await page.evaluate(() => ((window.ctx = game.state).push('menu'), runFrames(2)));
  expect(await shown()).toEqual([false, true]);
  await page.touch('touchStart', { x: x + 9, y: y + 9 });
  expect(await page.evaluate(() => input.pointer.down)).toBe(true);
  await page.evaluate(() => (ctx.pop(), runFrames()));
  expect(await shown()).toEqual([true, true]);
});

test("controls wear the game's sprites in whole pixels, and the default has hard edges", async () => {
  const touch = [STICK, { button: 'jump', sprite: 'hero' }];
  const page = await phone({ touch }, [844, 390, 3]);
  await settle(page);
  const [image, box] = [await screenshot(page), await page.boxOf('jump')];
  const [left, top] = [3 * box.x, 3 * box.y + 21];
  for (const [x, y] of [
    [1, 0],
    [7, 4],
    [3, 2],
  ]) {
    for (const within of [0, 20])
      expect(image.at(left + 21 * x + within, top + 21 * y + within)).toBe(heroAt(x, y));
  }
  const leftHalf = { ...image, width: image.width / 2 };
  expect(colorsOf(leftHalf).length).toSatisfy((count) => count >= 3 && count <= 5);
});

test('a cancel and a lost focus are no release, a lifted finger is nowhere, and taps never zoom', async () => {
  const page = await phone({}, NATIVE);
  const seen = () =>
    page.evaluate(() => (runFrames(2), [edges.splice(0), input.pointer.x, input.pointer.inside]));
  await page.touch('touchStart', { x: 50, y: 50 });
  // Chromium does not wait for the page to have a cancel.
  await page.evaluate(() =>
    addEventListener('pointercancel', () => (window.isCancelled = true), true),
  );
  await page.touch('touchCancel');
  await expect.poll(() => page.evaluate(() => window.isCancelled), { timeout: 20_000 }).toBe(true);
  expect(await seen()).toEqual([['pressed', 'cancelled'], 50, false]);
  await page.touch('touchStart', { x: 60, y: 50 });
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await page.touch('touchEnd');
  expect(await seen()).toEqual([['pressed', 'cancelled'], 60, false]);

  await page.evaluate(() => addEventListener('touchend', (event) => (window.ended = event)));
  await page.touch('touchStart', { x: 70, y: 50 });
  await page.touch('touchEnd');
  expect(await page.evaluate(() => [input.pointer.inside, ended.defaultPrevented])).toEqual([
    true,
    true,
  ]);
  expect(await seen()).toEqual([['pressed', 'released'], 70, false]);
});
