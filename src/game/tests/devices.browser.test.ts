// Plays the built game through every screen, with one device at a time.
// It finds its way as a screen reader would, by the live region.
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { open, settle, siteUrl } from '../../../tests/browser/support/browser.ts';
import { fakePads } from '../../../tests/browser/support/probes.ts';
import { productionBuild } from '../../../tests/support/site.ts';
import { heard, PLAYERS, row, run } from '../../../tests/browser/support/players.ts';

beforeAll(() => productionBuild({ build: { outDir: join(inject('sites'), 'sample') } }));

const passIris = () => runFrames(12, 12);

async function start(device, screen) {
  const page = await open({
    url: siteUrl('sample'),
    screen,
    hasTouch: device === 'touch',
    before: [fakePads],
  });
  await page.waitForFunction(() => window.game, null, { polling: 50 });
  await run(page, 2);
  const expectHeard = (text, read = heard) =>
    expect
      .poll(async () => (await settle(page), await run(page, 1), read(page)), { timeout: 9000 })
      .toMatch(text);
  return { page, expectHeard, ...PLAYERS[device](page) };
}

test.each([
  ['keyboard', [480, 320, 1]],
  ['gamepad', [480, 320, 1]],
  ['mouse', [480, 320, 1]],
  ['touch', [360, 640, 1]],
  ['touch', [640, 360, 1]],
])('by %s alone, on %j', async (device, screen) => {
  const { page, expectHeard, choose, lower, press } = await start(device, screen);
  await choose('Play');
  expect(await page.isVisible('[data-touch=left]')).toBe(false);
  await press('skip');
  await page.evaluate(passIris);
  expect(await page.evaluate(() => game.state.heroes.length)).toBe(1);
  expect(await page.isVisible('[data-touch=left]')).toBe(device === 'touch');
  await press('pause');
  await expectHeard(/^Paused/);
  expect(await page.isVisible('[data-touch=left]')).toBe(false);
  await choose('Resume');
  await page.evaluate(
    () => (dispatchEvent(new Event('blur')), runFrames(3), dispatchEvent(new Event('focus'))),
  );
  await expectHeard(/^Paused/);
  await choose('Options');
  await choose('Back');
  await choose('Quit');

  await choose('Options');
  await lower('Music');
  await expectHeard(/Music: [1-9]0%/, row);
  for (const [name, value] of [
    ['Mute', 'On'],
    ['CRT', 'On'],
    ['CRT', 'Off'],
    ['Screen shake', 'Off'],
    ['Flashes', 'Off'],
  ]) {
    await choose(name);
    await expectHeard(`${name}: ${value}`, row);
  }
  await choose('Controls');
  await choose('Dash');
  await press('spare');
  await expectHeard(
    { touch: 'Use a keyboard', mouse: /Dash: Mouse.Middle/ }[device] ?? /Dash: .*Y/,
  );
  await choose('Reset');
  await expectHeard('Reset all controls?');
  await choose('Reset');
  await expectHeard('are reset');
  await choose('Back');

  // Gamepads give no gesture in every browser; evaluating in the page stands in for one.
  const [download] = await Promise.all([page.waitForEvent('download'), choose('Export')]);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose('Import')]);
  await chooser.setFiles(await download.path());
  await page.getByRole('button', { name: 'Import' }).click();
  await expectHeard(/^Play/);
  await choose('Options');
  await choose('Fullscreen');
  await expectHeard('Fullscreen: On', row);
  await choose('Back');
  await choose('Two players');
  if (/touch|gamepad/.test(device)) await expectHeard('needs a pad');
  expect(page.problems).toEqual([]);
});

test('a new scale is no mouse move, leaving fullscreen pauses, and the dark wins in the end', async () => {
  const { page, expectHeard, choose, press } = await start('keyboard', [700, 500, 1]);
  await choose('Options');
  await page.mouse.move(350, 125);
  await expectHeard('Music', row);
  await choose('Scaling');
  await expectHeard('Scaling: integer', row);
  await run(page, 3);
  expect([await row(page), await page.evaluate(() => game.viewport.mode)]).toEqual([
    'Scaling: integer',
    'integer',
  ]);
  await choose('Fullscreen');
  await expectHeard('Fullscreen: On', row);
  await choose('Back');
  await choose('Play');
  await press('skip');
  await page.evaluate(passIris);
  await page.evaluate(() => document.exitFullscreen());
  await expectHeard(/^Paused/);
  await choose('Resume');

  // With nothing to show it on, the long wait for the monsters costs no drawing.
  await page.evaluate(() => (document.querySelector('[role=application]').hidden = true));
  await settle(page);
  for (let tries = 0; tries < 200 && !(await heard(page)).includes('out'); tries++) {
    await page.evaluate(() => runFrames(60, 12));
  }
  expect(await heard(page)).toContain('The light is out');
});
