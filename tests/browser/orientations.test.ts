// The expected pictures are from Tiled 1.8's tmxrasterizer. With it on the path, REDRAW=1 makes them afresh.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { differences, imageOf, NATIVE, open, screenshot, siteUrl } from './support/browser.ts';
import { png } from '../support/files.ts';
import { orientedMap } from '../support/oriented-maps.ts';
import { buildGame, FIXTURES } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';

const NUMBERS = [...Array(12).keys()];

test('isometric, staggered and hexagonal maps are drawn as Tiled draws them, from anywhere', async () => {
  const files = Object.entries(Object.assign({}, ...NUMBERS.map(orientedMap)));
  const folder = tempFolder({
    'icon.png': png(1, 1, () => 0),
    ...Object.fromEntries(files.map(([name, content]) => [`assets/${name}`, content])),
  });
  await buildGame(join(import.meta.dirname, 'lab'), folder, join(inject('sites'), 'oriented'));
  const page = await open({ url: siteUrl('oriented'), screen: NATIVE });
  await page.evaluate(() =>
    play((ctx) => ({ state: ctx, draw: (g) => window.shown && g.map(shown.key, shown) })),
  );

  for (const number of NUMBERS) {
    const [key, path] = [`map-${number}`, join(FIXTURES, `oriented/map-${number}.png`)];
    if (process.env.REDRAW) {
      const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
      execFileSync('tmxrasterizer', ['--no-smoothing', join(folder, `assets/${key}.tmx`), path], {
        env,
        stdio: 'ignore',
      });
    }
    const wanted = imageOf(readFileSync(path));
    // The second place has most of it off the screen.
    for (const at of [
      { x: 0, y: 0 },
      { x: 13 - (wanted.width >> 1), y: 320 - (wanted.height >> 1) },
    ]) {
      const size = await page.evaluate(
        (shown) => {
          window.shown = shown;
          runFrames();
          const { x, y, width, height } = game.state.assets.map(shown.key);
          return [x, y, width, height];
        },
        { key, at },
      );
      expect.soft(size, key).toEqual([0, 0, wanted.width, wanted.height]);
      const colorAt = (x, y) =>
        x >= 0 && y >= 0 && x < wanted.width && y < wanted.height ? wanted.at(x, y) : undefined;
      expect
        .soft(
          differences(await screenshot(page), (x, y) => colorAt(x - at.x, y - at.y)),
          key,
        )
        .toEqual([]);
    }
  }
});
