import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { siteUrl } from '../../../tests/browser/support/browser.ts';
import { devServer } from '../../../tests/browser/support/dev-server.ts';
import { fakeDisplay } from '../../../tests/browser/support/probes.ts';
import { writeFiles } from '../../../tests/support/files.ts';
import { productionBuild } from '../../../tests/support/site.ts';
import { openInWebKit } from '../../../tests/webkit/webkit.ts';
import { createRandom } from '../../engine';
import { headless } from '../../engine/testing';
import { game as definition } from '../game';
import { hidePicture, watch } from '../../../tests/browser/support/players.ts';

beforeAll(() => productionBuild({ build: { outDir: join(inject('sites'), 'sample') } }));

const heard = () => document.querySelector('[aria-live]')?.textContent ?? '';

/** Plays by real key presses, once a click has given the game the keyboard. */
async function takeKeyboard(page) {
  await page.until(heard).toBe('Play');
  page.xdotool('mousemove', 20, 200, 'click', 1);
  const said = () => page.evaluate(heard);
  return async function choose(name) {
    for (let tries = 0; !(await said()).split('. ').at(-1).startsWith(name); tries++) {
      const before = await said();
      expect(tries, before).toBeLessThan(20);
      page.xdotool('key', 'Down');
      await page.until(heard).not.toBe(before);
    }
    await page.evaluate(() => {
      window.pressedAt = Infinity;
      addEventListener('keydown', () => (window.pressedAt = game.tick), {
        once: true,
        capture: true,
      });
    });
    page.xdotool('key', 'Return');
    // Otherwise the next key may come before the same tick, and move the focus first.
    await page.until(() => game.tick > window.pressedAt + 1).toBe(true);
  };
}

test('the sample is played in WebKit, and its saves are exported and imported', async () => {
  const page = await openInWebKit(siteUrl('sample'));
  const choose = await takeKeyboard(page);
  await choose('Play');
  await page.until(() => 'moth' in game.state).toBe(true);
  page.xdotool('key', 'Escape');
  await page.until(() => Boolean(game.state.heroes)).toBe(true);
  const start = await page.evaluate(() => game.state.heroes[0].x);
  page.xdotool('keydown', 'd');
  await page.until(() => game.state.heroes[0].x).toBeGreaterThan(start + 20);
  page.xdotool('keyup', 'd', 'key', 'Escape');
  await page.until(heard).toBe('Paused. Resume');
  await choose('Options');
  await page.until(heard).toMatch(/^Options\./);
  await choose('Mute');
  await choose('Export');
  const downloads = () =>
    readdirSync(page.home, { recursive: true }).filter((name) => name.endsWith('saves.json'));
  await expect.poll(downloads, { timeout: 20_000 }).toHaveLength(1);
  await choose('Mute');
  await page.until(heard).toBe('Mute: Off');

  // Automation cancels a picker at once, which shows that one opened. The file is then put in by script.
  await page.evaluate(() =>
    addEventListener('cancel', ({ target }) => (window.picker = target), true),
  );
  await choose('Import');
  await page.until(() => Boolean(window.picker)).toBe(true);
  await page.evaluate(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'saves.json'));
      picker.files = transfer.files;
      picker.dispatchEvent(new Event('change'));
    },
    readFileSync(join(page.home, downloads()[0]), 'utf8'),
  );
  const question = () => [...document.querySelectorAll('button')].map((one) => one.textContent);
  await page.until(question).toContain('Import');
  await page.evaluate(() =>
    [...document.querySelectorAll('button')].find((one) => one.textContent === 'Import').click(),
  );
  await page.until(() => 'logoDrop' in game.state).toBe(true);
  await (
    await takeKeyboard(page)
  )('Options');
  await page.until(heard).toMatch(/^Options\./);
  await choose('Mute: On');
});

test("in another site's frame, the screens offer the export first", async () => {
  writeFiles(join(inject('sites'), 'host-webkit'), {
    'index.html': `<body style="margin:0"><iframe width=960 height=640 src="${siteUrl('sample', 'localhost')}"></iframe>`,
  });
  const page = await openInWebKit(siteUrl('host-webkit'));
  await page.enterFrame();
  const choose = await takeKeyboard(page);
  await choose('Options');
  await page.until(heard).toMatch(/^Options. This browser forgets saves.*Export saves$/);
  await page.evaluate(() => addEventListener('cancel', () => (window.hasPicker = true), true));
  await choose('Import');
  await page.until(() => window.hasPicker).toBe(true);
});

test('three minutes of random play under Node have the same checksums in WebKit', async () => {
  const [run, random] = [await headless(definition), createRandom(1)];
  run.go('play', { level: 0, players: 1 });
  while (run.tick < 10_800) {
    const action =
      run.scene === 'play' ? random.pick(['left', 'right', 'up', 'down', 'fire', 'dash']) : 'Enter';
    for (const held of run.scene === 'play' ? [] : ['up', 'down']) run.release(held);
    if (random.chance(0.5)) run.press(action);
    else run.release(action);
    run.step(3);
  }
  const page = await openInWebKit((await devServer()).url);
  await page.until(() => Boolean(window.game?.viewport)).toBe(true);
  await page.evaluate(fakeDisplay);
  await page.evaluate(hidePicture);
  expect(await page.evaluate(watch, [run.recording(), 12])).toEqual([
    expect.stringContaining('every checksum matched'),
    run.tick,
  ]);
});
