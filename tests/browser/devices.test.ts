import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { overlaps } from '../../src/engine';
import { NATIVE, open, settle, siteUrl } from './support/browser.ts';
import { writeFiles } from '../support/files.ts';
import { fakePads } from './support/probes.ts';

async function start(page, options) {
  await page.evaluate(async (options) => {
    await play((ctx) => ({ state: ctx, draw() {} }), options);
    window.input = game.state.input;
    window.walk = (actions = input) => (runFrames(), actions.vector('left', 'right', 'up', 'down'));
  }, options);
  return page;
}

test("a stick's dead zone is round", async () => {
  const page = await start(await open({ screen: NATIVE, before: [fakePads] }));
  const [still, slant, corner] = await page.evaluate(() =>
    [
      [0.12, 0.08],
      [0.9, 0.15],
      [1, 1],
    ].map((axes) => ((plugPad(0).axes = axes), runFrames(), walk())),
  );
  expect(still).toEqual({ x: 0, y: 0 });
  expect((Math.atan2(slant.y, slant.x) * 180) / Math.PI).toBeCloseTo(9.5, 0);
  expect(Math.hypot(corner.x, corner.y)).toSatisfy((length) => length > 0.99 && length <= 1);
});

test('unplugging releases, a spare pad takes over, and each player has their own device', async () => {
  const page = await start(await open({ screen: NATIVE, before: [fakePads] }));
  const seen = await page.evaluate(() => {
    const now = () => (
      runFrames(),
      [input.pads.join(), input.from('pad1').down('jump'), input.from('keyboard').down('jump')]
    );
    plugPad(0).hold(0, 1);
    const log = [now(), input.prompt('jump')];
    pads[0] = null;
    log.push(now());
    plugPad(1).hold(0, 1);
    log.push(now());
    plugPad(0).hold(15, 1);
    sendKey('keydown', 'KeyA', { key: 'q' });
    input.from('pad1').rumble(0.5, 6);
    return [...log, walk(input.from('pad2')).x, walk(input.from('keyboard')).x, rumbles];
  });
  expect(seen).toEqual([
    ['pad1', true, false],
    'A',
    ['', false, false],
    ['pad1', true, false],
    1,
    -1,
    [[1, { duration: 100, strongMagnitude: 0.5, weakMagnitude: 0.5 }]],
  ]);
  expect(page.problems).toEqual([]);
});

test('a frame that forbids gamepads changes nothing else', async () => {
  writeFiles(join(inject('sites'), 'host-no-pads'), {
    'index.html': `<link rel=icon href=data:,><iframe allow="gamepad 'none'" src="${siteUrl('lab', 'localhost')}"></iframe>`,
  });
  const page = await open({ url: siteUrl('host-no-pads') });
  const frame = await start(page.frames()[1]);
  await expect(frame.evaluate(() => navigator.getGamepads())).rejects.toThrow(/policy/);
  expect(
    await frame.evaluate(
      () => (runFrames(3), sendKey('keydown', 'KeyD'), [walk().x, game.state.screen.canFullscreen]),
    ),
  ).toEqual([1, false]);
});

test("mouse buttons and the wheel are actions, and prompts follow the player's layout", async () => {
  const azerty = () => (navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z']]));
  const actions = { up: ['KeyW'], a: ['MouseLeft'], b: ['MouseRight'], c: ['WheelDown'] };
  const page = await start(await open({ screen: NATIVE, before: [azerty] }), { actions });
  const held = () =>
    page.evaluate(() => (runFrames(), ['a', 'b', 'c'].filter(input.down).join('')));
  await page.mouse.move(9, 9);
  await page.mouse.down();
  await page.mouse.down({ button: 'right' });
  await page.mouse.wheel(0, 100);
  await settle(page);
  expect(await held()).toBe('abc');
  await page.mouse.up();
  await settle(page);
  expect(await held()).toBe('b');
  expect(await page.evaluate(() => ['up', 'b'].map(input.prompt))).toEqual(['Z', 'Mouse Right']);
});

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
