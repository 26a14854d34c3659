/** A one-sprite game in each engine: what it downloads, and how soon the sprite is drawn. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { writeAssets } from '../harness/assets.js';
import { capped, outcomeOf } from '../harness/browser.js';
import { labelOf } from '../harness/engines.js';
import { figure, table, withSpread } from '../harness/markdown.js';
import { summarize, turns } from '../harness/stats.js';
import { COLORS } from '../scenes/common/world.js';
import { checkPictures } from './picture-check.js';

const ONE_SPRITE = { still: true, covers: [{ colors: [COLORS.fill], least: 1e-4, most: 1e-3 }] };

/** Runs in the page. A game calls `spriteDrawn` at any point of the first frame with its sprite. */
function awaitSprite() {
  globalThis.firstFrame = new Promise((drawn) => (globalThis.spriteDrawn = drawn)).then(() => {
    globalThis.probe.sync();
    return performance.now();
  });
}

async function load(tools, { url, folder }) {
  const page = await tools.open(undefined, { realTime: true, before: [awaitSprite] });
  const scripts = new Set();
  page.on('request', (request) => /^http.*\.js$/.test(request.url()) && scripts.add(request.url()));
  try {
    await page.goto(url, { waitUntil: 'commit' });
    const time = await capped(page, tools.options.cap, page.evaluate('firstFrame'));
    const picture = await tools.screenshot(page);
    checkPictures(ONE_SPRITE, picture, picture);
    let bytes = 0;
    for (const script of scripts)
      bytes += gzipSync(readFileSync(join(folder, 'assets', basename(script)))).length;
    return { time, bytes };
  } finally {
    await page.context().close();
  }
}

export default {
  name: 'startup',
  about:
    'A one-sprite game, from this machine with an empty cache. Only scripts that it fetched count.',
  async run(tools) {
    const publicDir = writeAssets(join(tools.temp, 'one-sprite'), { onlySprite: true });
    const games = [];
    for (const engine of tools.options.engines) {
      const page = { entry: `bench/scenes/${engine}/one-sprite.js`, plain: engine !== 'pixelfit' };
      const site = await tools.build(`${engine}-one-sprite`, { ...page, publicDir });
      games.push({ engine, site, loads: [] });
    }
    for (let round = 0; round < tools.options.rounds; round++)
      for (const game of turns(games, round)) {
        if (game.outcome) continue;
        await load(tools, game.site).then(
          (loaded) => game.loads.push(loaded),
          (error) => (game.outcome = outcomeOf(error)),
        );
      }
    return games.map(({ engine, loads, outcome }) => ({
      engine,
      ...(outcome ?? {
        kilobytes: loads[0].bytes / 1000,
        firstFrame: summarize(loads.map(({ time }) => time)),
      }),
    }));
  },
  table: (rows) =>
    table(
      ['Engine', 'JavaScript, gzipped kB', 'Time to first frame'],
      rows.map((row) => [
        labelOf(row),
        ...(row.firstFrame
          ? [figure(row.kilobytes), withSpread(row.firstFrame)]
          : [row.failure ?? row.hopeless]),
      ]),
    ),
};
