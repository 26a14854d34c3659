import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { openInFirefox } from '../../../tests/firefox/firefox.ts';
import {
  differences,
  imageOf,
  NATIVE,
  open,
  screenshot,
  siteUrl,
} from '../../../tests/browser/support/browser.ts';
import { devServer, started } from '../../../tests/browser/support/dev-server.ts';
import { productionBuild } from '../../../tests/support/site.ts';
import { replay } from '../../engine/testing';
import { game as definition } from '../game';
import { hidePicture, watch } from '../../../tests/browser/support/players.ts';

const TEN_MINUTES = 36_000;

test('ten minutes of random play replay alike in Node, Chromium and Firefox, at any rate', async ({
  annotate,
}) => {
  const { url } = await devServer();
  const page = await open({ url, screen: NATIVE });
  await started(page);
  await page.evaluate(hidePicture);
  const [file, playTicks] = await page.evaluate((ticks) => {
    let seed = 1;
    const random = (range) => (seed = (seed * 16807) % 2147483647) % range;
    let playing = 0;
    while (game.tick < ticks) {
      const code = game.state.heroes
        ? ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyJ', 'Space'][random(6)]
        : 'Enter';
      if (!game.state.heroes) for (const held of ['KeyW', 'KeyS']) sendKey('keyup', held);
      if (random(3) === 0) sendKey(random(2) ? 'keydown' : 'keyup', code);
      playing += game.state.heroes ? 1 : 0;
      runFrames();
    }
    return [game.recording(), playing];
  }, TEN_MINUTES);
  await annotate(`${file.length} bytes`);
  expect(playTicks).toBeGreaterThan(0.7 * TEN_MINUTES);
  expect(file.length).toBeLessThan(100_000);
  expect((await replay(definition, file)).tick).toBe(TEN_MINUTES);

  const matched = [expect.stringContaining('every checksum matched'), TEN_MINUTES];
  const inFirefox = openInFirefox(url, 480, 320).then(async (firefox) => {
    await firefox.waitForFunction(() => window.game?.viewport, { polling: 100, timeout: 100_000 });
    await firefox.evaluate(hidePicture);
    return firefox.evaluate(watch, [file, 60]);
  });
  for (const hertz of [30, 60, 144])
    expect(await page.evaluate(watch, [file, hertz])).toEqual(matched);
  expect(await inFirefox).toEqual(matched);
});

test('the build starts in Firefox, draws what Chromium draws, and takes a click', async () => {
  await productionBuild({ build: { outDir: join(inject('sites'), 'sample') } });
  const pages = [
    await open({ url: siteUrl('sample'), screen: [960, 640, 1] }),
    await openInFirefox(siteUrl('sample'), 960, 640),
  ];
  for (const page of pages) {
    await expect
      .poll(() => page.evaluate(() => Boolean(window.game)), { timeout: 60_000 })
      .toBe(true);
    await page.evaluate(() => runFrames(60));
  }
  expect(
    differences(imageOf(Buffer.from(await pages[1].screenshot())), (await screenshot(pages[0])).at),
  ).toEqual([]);
  await pages[1].mouse.click(480, 560);
  expect(
    await pages[1].evaluate(
      () => (runFrames(4), document.querySelector('[aria-live]').textContent),
    ),
  ).toMatch(/^Options/);
});
