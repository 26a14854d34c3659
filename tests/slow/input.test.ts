import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { createRandom } from '../../src/engine';
import { NINE_SCREENS, open, settle, siteUrl } from '../browser/support/browser.ts';
import { writeFiles } from '../support/files.ts';

/** A game whose state is a log of every press and release. */
function startLogger(css) {
  const parent = css && document.body.appendChild(document.createElement('div'));
  if (parent) parent.style.cssText = css;
  addEventListener('pointerup', () => runFrames(3));
  const logger = ({ input }) => {
    const state = { clicks: [], edges: [], input };
    const update = () => {
      const { pressed, x, y, inside } = input.pointer;
      if (pressed) state.clicks.push({ x, y, inside });
      for (const action of ['left', 'right', 'up', 'jump']) {
        if (input.pressed(action)) state.edges.push(`+${action}`);
        if (input.released(action)) state.edges.push(`-${action}`);
      }
    };
    return { state, update, draw() {} };
  };
  return play(logger, { scale: css ? 'fractional' : 'integer' }, { parent }).then(() => {});
}

const clicksOf = (frame) => frame.evaluate(() => game.state.clicks.splice(0));
const edgesOf = (page) => page.evaluate(() => game.state.edges.splice(0));

async function press(page, x, y, touch) {
  if (touch) return page.touchscreen.tap(x, y);
  for (const type of ['mousePressed', 'mouseReleased']) {
    await page.cdp.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
  }
}

/** Presses 200 game pixels, corners included, in a picture at this place in the top page. */
async function expectExactPresses(page, frame, { x, y, width, height }, touch) {
  const random = createRandom(7);
  const pixels = [
    [0, 0],
    [479, 0],
    [0, 319],
    [479, 319],
  ];
  while (pixels.length < 200) pixels.push([random.int(0, 479), random.int(0, 319)]);
  for (const [index, [column, row]] of pixels.entries()) {
    const [across, down] = [column + random.range(0.1, 0.9), row + random.range(0.1, 0.9)];
    await press(
      page,
      x + (across * width) / 480,
      y + (down * height) / 320,
      touch && index % 2 === 0,
    );
  }
  expect(await clicksOf(frame)).toEqual(pixels.map(([x, y]) => ({ x, y, inside: true })));
}

test.each(NINE_SCREENS)('clicks and taps land on their pixel: %ix%i at %f', async (...screen) => {
  const page = await open({ screen, hasTouch: true });
  await page.evaluate(startLogger);
  await page.evaluate(() => game.viewport.setMode('auto'));
  await settle(page);
  const picture = await page.evaluate(() => game.viewport.picture);
  const inCss = Object.fromEntries(
    Object.entries(picture).map(([name, size]) => [name, size / screen[2]]),
  );
  await expectExactPresses(page, page, inCss, true);
  await press(page, 2, 2);
  expect(await clicksOf(page)).toMatchObject([{ inside: false }]);
});

test('clicks land in a scrolled page, and under a scale transform', async () => {
  const page = await open();
  await page.evaluate(
    startLogger,
    'margin:1000px 50px;width:900px;height:600px;transform-origin:0 0',
  );
  await page.evaluate(() => scrollTo(0, 950));
  await settle(page);
  await expectExactPresses(page, page, { x: 58, y: 50, width: 900, height: 600 });
  await page.evaluate(() => (document.querySelector('div').style.transform = 'scale(0.7, 1.1)'));
  await settle(page);
  await expectExactPresses(page, page, { x: 58, y: 50, width: 630, height: 660 });
});

test('in a cross-origin frame, a click lands and takes the keyboard, and the page stays put', async () => {
  writeFiles(join(inject('sites'), 'host-input'), {
    'index.html': `<body style="margin:0;height:3000px"><input style="position:fixed;right:0">
      <iframe style="margin:30px;border:0" width=960 height=640 src="${siteUrl('lab', 'localhost')}"></iframe>`,
  });
  const page = await open({ url: siteUrl('host-input') });
  const frame = page.frames()[1];
  await frame.evaluate(startLogger);
  await settle(frame);
  await page.click('input');
  await expectExactPresses(page, frame, { x: 30, y: 30, width: 960, height: 640 });
  await page.keyboard.press('ArrowRight');
  await frame.evaluate(() => runFrames(2));
  expect(await edgesOf(frame)).toEqual(['+right', '-right']);

  for (const key of ['ArrowDown', 'Space']) {
    for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  // The game has no use for this key, so the page scrolls. Each press goes as far as the first did.
  const stops = await page.evaluateHandle(() => {
    const stops = [];
    addEventListener('scrollend', () => stops.push(scrollY));
    return stops;
  });
  for (const count of [1, 2]) {
    await page.keyboard.press('PageDown');
    await expect.poll(() => stops.jsonValue(), { timeout: 20_000 }).toHaveLength(count);
  }
  const [first, second] = await stops.jsonValue();
  expect([first > 0, second]).toEqual([true, 2 * first]);
});

test('the pointer is right after a resize, in the bars and in fullscreen', async () => {
  const page = await open();
  await page.evaluate(startLogger);
  await press(page, 361, 141);
  expect(await clicksOf(page)).toEqual([{ x: 100, y: 50, inside: true }]);
  await page.setViewportSize({ width: 1920, height: 1080 });
  for (const fullscreen of [false, true]) {
    if (fullscreen) await page.evaluate(() => document.documentElement.requestFullscreen());
    await settle(page);
    await press(page, 541, 211);
    await press(page, 100, 500);
    expect(await clicksOf(page)).toEqual([
      { x: 100, y: 50, inside: true },
      { x: -47, y: 146, inside: false },
    ]);
  }
  const back = await page.evaluate(() => game.viewport.toClient(100.5, 50));
  expect(back).toEqual({ x: 541.5, y: 210 });
});

test('several fingers and a pen are told apart', async () => {
  const page = await open({ hasTouch: true });
  await page.evaluate(startLogger);
  const touch = (type, ...touchPoints) =>
    page.cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
  const seen = () =>
    page.evaluate(
      () => (runFrames(), game.state.input.pointers.map(({ x, y, pressed }) => [x, y, pressed])),
    );
  await touch('touchStart', { id: 1, x: 200, y: 100 });
  expect(await seen()).toEqual([[20, 30, true]]);
  await touch('touchStart', { id: 1, x: 200, y: 100 }, { id: 2, x: 400, y: 300 });
  expect(await seen()).toEqual([
    [20, 30, false],
    [120, 130, true],
  ]);
  await touch('touchCancel');
  // Chromium does not wait for the page to have a cancel.
  await expect.poll(seen, { timeout: 20_000 }).toEqual([]);
  await page.cdp.send('Input.dispatchMouseEvent', {
    type: 'mousePressed',
    x: 162,
    y: 44,
    button: 'left',
    pointerType: 'pen',
  });
  expect(await seen()).toEqual([[1, 2, true]]);
  expect(await clicksOf(page)).toMatchObject([{ x: 20 }, { x: 1 }]);
});

test.each(['blur', 'hide'])('on %s, a held key is released once', async (how) => {
  const page = await open();
  await page.evaluate(startLogger);
  const edges = await page.evaluate((how) => {
    sendKey('keydown', 'ArrowRight');
    runFrames();
    if (how === 'blur') dispatchEvent(new Event('blur'));
    else [true, false].forEach(setHidden);
    runFrames();
    const next = [...game.state.edges];
    runFrames(60);
    return [next, game.state.edges];
  }, how);
  expect(edges).toEqual([
    ['+right', '-right'],
    ['+right', '-right'],
  ]);
});

test.each([60, 144, 20])(
  'at %i Hz a tap within a frame is one press, and so is a held key',
  async (hertz) => {
    const page = await open();
    await page.evaluate(startLogger);
    await page.evaluate((hertz) => {
      runFrames(30, hertz);
      for (let tap = 0; tap < 5; tap++) {
        sendKey('keydown', 'Space');
        sendKey('keyup', 'Space');
        runFrames(7, hertz);
      }
      for (let repeat = 0; repeat <= 10; repeat++) {
        sendKey('keydown', 'Space', { repeat: repeat > 0 });
        runFrames(1, hertz);
      }
    }, hertz);
    expect((await edgesOf(page)).join('')).toBe(`${'+jump-jump'.repeat(5)}+jump`);
  },
);

test('keys go by their place, whatever they type', async () => {
  const page = await open();
  await page.evaluate(startLogger);
  await page.evaluate(() => {
    for (const [code, down, up] of [
      ['KeyW', 'z', 'z'],
      ['KeyZ', 'w', 'w'],
      ['KeyW', 'w', 'W'],
    ]) {
      sendKey('keydown', code, { key: down });
      sendKey('keyup', code, { key: up });
      runFrames(3);
    }
  });
  expect(await edgesOf(page)).toEqual(['+up', '-up', '+up', '-up']);
});

test('shortcuts, unbound keys and text fields are left to the browser', async () => {
  const page = await open();
  await page.evaluate(startLogger);
  const allowed = await page.evaluate(() => [
    sendKey('keydown', 'Tab'),
    sendKey('keydown', 'KeyR', { ctrlKey: true }),
    sendKey('keydown', 'KeyD', { ctrlKey: true }),
    sendKey('keydown', 'KeyW', { metaKey: true }),
    sendKey('keydown', 'ArrowLeft', { altKey: true }),
  ]);
  expect(allowed).toEqual([true, true, true, true, true]);
  await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
  await page.keyboard.type('a wad');
  expect(await page.inputValue('input')).toBe('a wad');
  await page.evaluate(() => runFrames(5));
  expect(await edgesOf(page)).toEqual([]);
});
