// Players of the built game, each with one device. They `choose` a row, `lower` a slider, and `press`.
export const run = (page, ticks) => page.evaluate((ticks) => runFrames(ticks), ticks);
export const heard = (page) => page.locator('[aria-live]').textContent();
export const row = async (page) => (await heard(page)).split(/[.!?] /).at(-1);

/** Walks the focus to a row. */
function withButtons(page, press) {
  const reach = async (name) => {
    for (let tries = 0; !(await row(page)).startsWith(name); tries++) {
      if (tries > 24) throw new Error(`No "${name}" in: ${await heard(page)}`);
      await press(/Back|Reset/.test(name) ? 'up' : 'down');
    }
  };
  return {
    press,
    reach,
    choose: async (name) => (await reach(name), await press('confirm')),
    lower: async (name) => (await reach(name), await press('left')),
  };
}

/** Feels its way down the screen, scrolling as it must, then clicks. All in native pixels. */
function withPointer(page, { feel, click, scroll }) {
  async function find(name) {
    for (const way of [0, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1]) {
      if (way) await scroll(way);
      const y = await feel(name);
      if (y) return y;
    }
    throw new Error(`No "${name}" in: ${await heard(page)}`);
  }
  // Too slowly for a double click. Drawing only every fifth tick keeps that quick.
  const wait = () => page.evaluate(() => runFrames(6, 12));
  return {
    choose: async (name) => (await click(200, await find(name)), await wait()),
    lower: async (name) => click(300, await find(name)),
  };
}

/** In the page, for speed: the first height at which a pointer that goes no further finds the row. */
function feelFor([name, pointerType, stride]) {
  const canvas = document.querySelector('canvas');
  const said = () =>
    document
      .querySelector('[aria-live]')
      .textContent.split(/[.!?] /)
      .at(-1);
  const send = (type, y, buttons) => {
    const at = game.viewport.toClient(200, y);
    const init = { clientX: at.x, clientY: at.y, pointerId: 9, pointerType, buttons };
    canvas.dispatchEvent(new PointerEvent(type, init));
  };
  const heights = Array.from({ length: Math.ceil(300 / stride) }, (_, at) => 12 + stride * at);
  for (const y of [...heights, ...heights.toReversed()]) {
    const before = said();
    send(
      pointerType === 'touch' ? 'pointerdown' : 'pointermove',
      y,
      Number(pointerType === 'touch'),
    );
    send('pointercancel', y, 0);
    runFrame(2000 / 60);
    if (said() !== before && said().startsWith(name)) return y;
  }
}

const clientOf = (page, x, y) =>
  page.evaluate(([x, y]) => game.viewport.toClient(x + 0.5, y + 0.5), [x, y]);

export const PLAYERS = {
  keyboard(page) {
    const keys = {
      up: 'ArrowUp',
      down: 'ArrowDown',
      left: 'ArrowLeft',
      confirm: 'Enter',
      skip: 'Escape',
      pause: 'Escape',
      spare: 'KeyY',
    };
    return withButtons(
      page,
      async (name) => (await page.keyboard.press(keys[name]), await run(page, 3)),
    );
  },
  gamepad(page) {
    const buttons = { up: 12, down: 13, left: 14, confirm: 0, skip: 9, pause: 9, spare: 3 };
    const tap = (button) =>
      [1, 0].forEach((value) => ((pads[0] ?? plugPad(0)).hold(button, value), runFrames(2)));
    return withButtons(page, (name) => page.evaluate(tap, buttons[name]));
  },
  mouse(page) {
    async function click(x, y, button = 'left') {
      const at = await clientOf(page, x, y);
      await page.mouse.click(at.x, at.y, { button });
      await run(page, 3);
    }
    const places = { skip: [20, 10], pause: [10, 310], spare: [10, 10, 'middle'] };
    return {
      ...withPointer(page, {
        click,
        feel: (name) => page.evaluate(feelFor, [name, 'mouse', 20]),
        async scroll(way) {
          for (let notch = 0; notch < 3; notch++) {
            await page.mouse.wheel(0, 100 * way);
            await page.evaluate(() => new Promise(realFrame).then(() => runFrames(2)));
          }
        },
      }),
      press: (name) => click(...places[name]),
    };
  },
  touch(page) {
    const tapAt = async ({ x, y }) => (await page.touchscreen.tap(x, y), await run(page, 3));
    const send = (type, ...touchPoints) =>
      page.cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
    return {
      ...withPointer(page, {
        click: async (x, y) => tapAt(await clientOf(page, x, y)),
        // A press that is cancelled leaves the focus there, and chooses nothing.
        feel: (name) => page.evaluate(feelFor, [name, 'touch', 42]),
        async scroll(way) {
          await send('touchStart', await clientOf(page, 200, 160 + 120 * way));
          await send('touchMove', await clientOf(page, 200, 160 - 120 * way));
          await send('touchEnd');
          await run(page, 3);
        },
      }),
      async press(name) {
        if (name === 'spare') return;
        const box = await page.locator('[data-touch=pause]').boundingBox();
        await tapAt({ x: box.x + 9, y: box.y + 9 });
      },
    };
  },
};

/** With nothing to show it on, a game costs no GPU time. */
export async function hidePicture() {
  document.querySelector('[role=application]').hidden = true;
  while (game.viewport.picture.width > 0) await new Promise(realFrame);
}

/** Drops a replay on the game, and plays it at a display's rate. */
export async function watch([text, hertz]) {
  const note = document.querySelector('[role=status]');
  note.textContent = '';
  dropFile(text);
  while (!note.textContent) await new Promise((wake) => setTimeout(wake, 20));
  while (note.textContent.startsWith('Playing') && !document.querySelector('[role=alert]'))
    runFrames(1, hertz);
  return [note.textContent, game.tick];
}
