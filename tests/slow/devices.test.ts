import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { NATIVE, open, settle, siteUrl } from '../browser/support/browser.ts';
import { writeFiles } from '../support/files.ts';
import { fakePads, tapAudio } from '../browser/support/probes.ts';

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

test('a pad with no standard mapping does nothing at rest, and all of it can be bound', async () => {
  const page = await start(await open({ screen: NATIVE, before: [fakePads] }));
  const seen = await page.evaluate(() => {
    const REST = [0, 0, -1, 0, 0, -1, 0, 0];
    const pad = Object.assign(plugPad(0), { mapping: '', axes: [...REST] });
    const heard = () => (runFrames(), input.listen() ?? '');
    const tilt = (axis, value) => {
      pad.axes[axis] = value;
      const result = [heard(), walk()];
      pad.axes = [...REST];
      return [...result, heard()];
    };
    const log = [
      heard(),
      heard(),
      input.lastDevice,
      tilt(0, 1),
      tilt(7, -1),
      tilt(2, 1),
      tilt(3, -1),
    ];
    pad.hold(14, 1);
    log.push(heard(), walk().x);
    input.rebind('jump', 'PadAxis5Plus');
    const jumps = () => (runFrames(), input.down('jump'));
    return [...log, jumps(), ((pad.axes[5] = 1), jumps()), input.prompt('jump')];
  });
  const still = { x: 0, y: 0 };
  expect(seen).toEqual([
    '',
    '',
    'keyboard',
    ['PadRight', { x: 1, y: 0 }, ''],
    ['PadAxis7Minus', { x: 0, y: -1 }, ''],
    ['PadAxis2Plus', still, ''],
    ['PadAxis3Minus', still, ''],
    'PadButton14',
    0,
    false,
    true,
    'Axis 5 Plus',
  ]);
});

test("an odd pad's hat is a d-pad, and an axis that was held as it woke finds its rest", async () => {
  const page = await start(await open({ screen: NATIVE, before: [fakePads] }));
  const seen = await page.evaluate(() => {
    const signs = () => Object.values(walk()).map((value) => Math.round(value) + 0);
    const pad = Object.assign(plugPad(0), { mapping: '', axes: [-1, -1, 9 / 7] });
    const log = [signs()];
    for (const hat of [-1, -3 / 7, 3 / 7, 9 / 7]) log.push(((pad.axes[2] = hat), signs()));
    pad.axes[0] = 0;
    log.push(signs());
    runFrames(40);
    return [...log, ((pad.axes[0] = -1), signs())].join(' ');
  });
  expect(seen).toBe('0,0 0,-1 1,0 -1,1 0,0 0,0 -1,0');
});

test.each([
  ['all at once', [1, -1]],
  ['hidden until half-way', [0.1, 0.6, 1, 0.5, 0, -0.5, -1]],
  ['from its end', [-0.9, -0.5, 0, 0.5, 1, 0, -1]],
])('a trigger that reads 0 until it is pulled, %s, is bound as pulled', async (_, pull) => {
  const page = await start(await open({ screen: NATIVE, before: [fakePads] }));
  const seen = await page.evaluate((pull) => {
    const pad = Object.assign(plugPad(0), { mapping: '', axes: [0, 0, 0, 0, 0, 0] });
    input.rebind('jump', 'PadAxis5Plus');
    input.rebind('left', 'PadAxis5Minus');
    runFrames(40);
    const heard = pull.flatMap(
      (value) => ((pad.axes[5] = value), runFrames(), input.listen() ?? []),
    );
    const held = (value) => (
      (pad.axes[5] = value),
      runFrames(),
      ['jump', 'left'].filter(input.down)
    );
    return [heard, held(-1), held(1), held(-1)];
  }, pull);
  expect(seen).toEqual([['PadAxis5Plus'], [], ['jump'], []]);
});

test('a list scrolls by as much as the wheel has turned', async () => {
  const page = await open({ screen: [960, 640, 1] });
  await page.evaluate(async () => {
    const area = { x: 0, y: 0, width: 480, height: 320 };
    const options = { items: Array(999).fill(0), area, cell: { height: 20 }, drawCell() {} };
    await play((ctx) => engine.createList(ctx, options), { actions: engine.UI_ACTIONS });
  });
  await page.mouse.move(400, 300);
  for (const [pixels, scroll] of [
    [100, 50],
    [1500, 800],
    [-10, 795],
  ]) {
    await page.evaluate(() => new Promise(realFrame).then(() => runFrames(2)));
    await page.mouse.wheel(0, pixels);
    await expect.poll(() => page.evaluate(() => (runFrames(), game.state.scroll))).toBe(scroll);
  }
});

test('where the browser fakes what a canvas holds, a sprite cursor is the arrow', async () => {
  function fake() {
    const noise = () => new ImageData(crypto.getRandomValues(new Uint8ClampedArray(256)), 8);
    CanvasRenderingContext2D.prototype.getImageData = noise;
  }
  const page = await open({ screen: NATIVE, before: [fake] });
  await page.evaluate(() => play(() => ({ draw: (g) => g.cursor({ sprite: 'hero' }) })));
  expect(await page.evaluate(() => getComputedStyle(document.querySelector('canvas')).cursor)).toBe(
    'default',
  );
});

test('a pad alone starts the sound', async () => {
  const page = await open({ screen: NATIVE, before: [fakePads, tapAudio] });
  await page.evaluate(async () => {
    await play((ctx) => (ctx.audio.music('loop'), { draw() {} }));
    await audioContext.suspend();
    plugPad(0);
    runFrames(2);
  });
  expect(await page.evaluate(() => audioContext.state)).toBe('suspended');
  const loudest = await page.evaluate(async () => {
    pads[0].hold(0, 1);
    runFrames();
    return Math.max(...(await listen(1)).left);
  });
  expect(loudest).toBeCloseTo(0.5, 1);
});

test('with both Shift keys down, one keyup lets go of both', async () => {
  const actions = { run: ['ShiftLeft', 'ShiftRight'] };
  const page = await start(await open({ screen: NATIVE }), { actions });
  const seen = await page.evaluate(() => {
    const runs = () => (runFrames(2), input.down('run'));
    for (const code of ['ShiftLeft', 'ShiftRight']) sendKey('keydown', code, { shiftKey: true });
    return [runs(), (sendKey('keyup', 'ShiftRight'), runs())];
  });
  expect(seen).toEqual([true, false]);
});

test.each(['key', 'click', 'pad'])(
  'a %s proves the focus, whatever the page says',
  async (device) => {
    const deny = () => (document.hasFocus = () => false);
    const page = await start(await open({ screen: NATIVE, before: [deny, fakePads] }));
    const isFocused = () => page.evaluate(() => (runFrames(3), game.state.focused));
    expect(await isFocused()).toBe(false);
    if (device === 'key') await page.keyboard.press('Space');
    if (device === 'click') await page.mouse.click(9, 9);
    if (device === 'pad') await page.evaluate(() => plugPad(0).hold(0, 1));
    expect(await isFocused()).toBe(true);
  },
);

test.each([
  ['below the fold', 'localhost', 2000, true, 'typed'],
  ['in view, on a page of its own site', '127.0.0.1', 0, true, 'typed'],
  ['in view, with nobody typing', 'localhost', 0, false, ''],
])('a frame %s takes the keyboard only if it is free', async (_, host, top, isTyping, text) => {
  writeFiles(join(inject('sites'), 'host-typing'), {
    'index.html': `<link rel=icon href=data:,><input><iframe style="display:block;margin-top:${top}px" src="${siteUrl('lab', host)}"></iframe>`,
  });
  const page = await open({ url: siteUrl('host-typing') });
  if (isTyping) await page.click('input');
  const frame = await start(page.frames()[1]);
  // A frame's messages reach its page in order, so this comes after any call for the focus.
  await page.evaluate(() => void (window.heard = new Promise((hear) => (onmessage = hear))));
  await frame.evaluate(() => (runFrames(30), parent.postMessage('started', '*')));
  await page.evaluate(() => heard.then(() => {}));
  await page.keyboard.type('typed');
  expect(await page.inputValue('input')).toBe(text);
  expect(await frame.evaluate(() => (runFrames(), input.down('right')))).toBe(!isTyping);
});
