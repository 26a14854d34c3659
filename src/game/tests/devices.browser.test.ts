// Plays the built game from title to game over and through every option, with one device at a time.
// It finds its way as a screen reader would, by the live region.
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { open, settle, siteUrl } from '../../../tests/browser/support/browser.ts';
import { fakePads } from '../../../tests/browser/support/probes.ts';
import { productionBuild } from '../../../tests/support/site.ts';

beforeAll(() => productionBuild({ build: { outDir: join(inject('sites'), 'sample') } }));

const run = (page, ticks) => page.evaluate((ticks) => runFrames(ticks), ticks);
const heard = (page) => page.locator('[aria-live]').textContent();
const row = async (page) => (await heard(page)).split(/[.!] /).at(-1);

/** A player with buttons, who walks the focus to a row. */
function withButtons(page, press) {
  const reach = async (name) => {
    for (let tries = 0; !(await row(page)).startsWith(name); tries++) {
      if (tries > 16) throw new Error(`No "${name}" in: ${await heard(page)}`);
      await press('down');
    }
  };
  return {
    press,
    choose: async (name) => (await reach(name), await press('confirm')),
    lower: async (name) => (await reach(name), await press('left')),
  };
}

const PLAYERS = {
  keyboard(page) {
    const keys = {
      down: 'ArrowDown',
      left: 'ArrowLeft',
      confirm: 'Enter',
      pause: 'Escape',
      spare: 'KeyY',
    };
    return withButtons(
      page,
      async (name) => (await page.keyboard.press(keys[name]), await run(page, 3)),
    );
  },
  gamepad(page) {
    const buttons = { down: 13, left: 14, confirm: 0, pause: 9, spare: 3 };
    const tap = (button) =>
      [1, 0].forEach((value) => ((pads[0] ?? plugPad(0)).hold(button, value), runFrames(2)));
    return withButtons(page, (name) => page.evaluate(tap, buttons[name]));
  },
  touch(page) {
    const tapAt = async (x, y) => (await page.touchscreen.tap(x, y), await run(page, 3));
    // A finger that slides off a row leaves the focus there and presses nothing.
    const feel = async (x, y) => {
      const send = (type, ...touchPoints) =>
        page.cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
      await send('touchStart', { x, y });
      await send('touchMove', { x: 1, y: 1 });
      await send('touchEnd');
      await run(page, 3);
    };
    let line = 0;
    async function find(name, across) {
      for (let tries = 0; tries < 40; tries++, line = (line + 1) % 20) {
        const at = await page.evaluate(
          ([line, across]) => {
            const { width, height, toClient } = game.viewport;
            return [
              toClient(width / 2 - 40, height / 2 - 152 + 16 * line),
              toClient(width / 2 + across, 0),
            ];
          },
          [line, across],
        );
        const before = await row(page);
        await feel(at[0].x, at[0].y);
        if (!before.startsWith(name) && (await row(page)).startsWith(name))
          return tapAt(at[1].x, at[0].y);
      }
      throw new Error(`No "${name}" in: ${await heard(page)}`);
    }
    return {
      choose: (name) => find(name, 0),
      lower: (name) => find(name, 115),
      async press(name) {
        const box = await page
          .locator(name === 'pause' ? '[data-touch=pause]' : 'canvas')
          .boundingBox();
        await tapAt(box.x + box.width / 2, box.y + (name === 'pause' ? box.height / 2 : 2));
      },
    };
  },
};

test.each([
  ['keyboard', [480, 320, 1]],
  ['gamepad', [480, 320, 1]],
  ['touch', [390, 844, 1]],
  ['touch', [844, 390, 1]],
])('by %s alone, on %j', async (device, screen) => {
  const page = await open({
    url: siteUrl('sample'),
    screen,
    hasTouch: device === 'touch',
    before: [fakePads],
  });
  await page.waitForFunction(() => window.game, null, { polling: 50 });
  await run(page, 2);
  const { choose, lower, press } = PLAYERS[device](page);
  // Gamepads give no gesture in every browser; evaluating in the page stands in for one.
  const expectRow = (text) =>
    expect
      .poll(async () => (await settle(page), await run(page, 1), row(page)), { timeout: 9000 })
      .toBe(text);

  await choose('Options');
  for (const name of ['Volume', 'Music', 'Effects']) {
    await lower(name);
    await expectRow(`${name}: 90%`);
  }
  for (const [name, value] of [
    ['Mute', 'On'],
    ['Scaling', 'integer'],
    ['Fullscreen', 'On'],
    ['CRT', 'On'],
    ['Screen shake', 'Off'],
    ['Flashes', 'Off'],
  ]) {
    await choose(name);
    await expectRow(`${name}: ${value}`);
  }
  expect(
    await page.evaluate(() => [game.viewport.mode, Boolean(document.fullscreenElement)]),
  ).toEqual(['integer', true]);
  const [download] = await Promise.all([page.waitForEvent('download'), choose('Export')]);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose('Import')]);
  await chooser.setFiles(await download.path());
  await expect
    .poll(async () => (await run(page, 1), heard(page)), { timeout: 9000 })
    .toContain('Saves imported');

  await choose('Controls');
  await choose('Dash');
  await press('spare');
  await expectRow(device === 'touch' ? 'Dash: Dash' : 'Dash: Y');
  await choose('Reset');
  await choose('Back');
  await choose('Back');

  await choose('Play');
  const waitFor = async (text, act) => {
    for (let tries = 0; !(await heard(page)).includes(text); tries++) {
      if (tries > 200) throw new Error(`Never heard "${text}", only: ${await heard(page)}`);
      await act();
    }
  };
  await waitFor(
    'Paused',
    async () => (
      await press('confirm'),
      await page.evaluate(() => runFrames(4, 12)),
      await press('pause')
    ),
  );
  await choose('Resume');
  await page.evaluate(
    () => (dispatchEvent(new Event('blur')), runFrames(3), dispatchEvent(new Event('focus'))),
  );
  expect(await heard(page)).toContain('Paused');
  await choose('Resume');
  // With nothing to show it on, the long wait for the monsters costs no drawing.
  await page.evaluate(() => (document.querySelector('[role=application]').hidden = true));
  await settle(page);
  await waitFor('The light is out', () => page.evaluate(() => runFrames(60, 12)));
  expect(page.problems).toEqual([]);
});
