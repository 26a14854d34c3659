// `npm run shot`: plays some steps, and writes pictures of the game, each with its state.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openGame } from '../definition/load.js';
import { asTyped, lineAt, seedOf, START_FLAGS, startOf, textOf } from '../definition/start.js';
import { installedChromium } from './chromium.js';
import { openPage, pageServer } from './page.js';

/** @typedef {import('../../src/engine/testing/shot').Shots} Shots */

const USAGE = `Usage: npm run shot -- [--scene name] [--params JSON] [--save file] [--seed n] [--replay file] [--out folder] [steps…]
Steps: right:60 jump right+jump:10 wait:30 click:120,80 point:9,9 drag:1,2,30,40 type:Ada shot`;
const NO_BROWSER =
  'No pictures were taken, since no browser was found. Install Chrome, Chromium or Edge, or set CHROME_PATH to one. This also gets one: npx playwright-core install chromium';

function readOrder() {
  const text = /** @type {const} */ ({ type: 'string' });
  const options = {
    ...START_FLAGS,
    seed: text,
    replay: text,
    out: text,
    help: /** @type {const} */ ({ type: 'boolean' }),
  };
  // pnpm passes on the `--`.
  const args = process.argv.slice(2).filter((word) => word !== '--');
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const { seed, replay, out, help } = values;
  if (replay !== undefined && (values.scene ?? values.save ?? seed) !== undefined) {
    throw new Error('A replay has its own scene, saves and seed.');
  }
  // The shell has taken the quotes off a text with spaces.
  const words = positionals.map((word) =>
    positionals.length > 1 ? word.replace(/^type:([^"']*\s[^"']*)$/, 'type:"$1"') : word,
  );
  const order = {
    ...startOf(values),
    steps: words.join(' '),
    seed: seed && seedOf(seed),
    replay: textOf(replay),
  };
  return { order, help, folder: out === undefined ? 'shots' : asTyped(out), shown: out ?? 'shots' };
}

/** @type {(times: Shots['times']) => string} */
function describeTimes(times) {
  const sorted = [...times].sort(([, a], [, b]) => a - b);
  if (sorted.length === 0) return 'No tick was played, so a tick took 0 ms.';
  const [[, median], [slowest, most]] = [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
  return `A tick took ${median.toFixed(2)} ms under Node. The slowest of ${sorted.length} was tick ${slowest + 1}, at ${most.toFixed(1)} ms.`;
}

/** @type {(moment: object) => string} */
const jsonOf = (moment) =>
  // A list of numbers keeps to one line.
  `${JSON.stringify(moment, null, 2).replace(/\[\n[-+\d\s.,e]+\]/g, (list) => list.replace(/\s/g, ''))}\n`;

/**
 * Without the stack, or the name of the call that Playwright puts first.
 * @type {(error: Error) => string}
 */
const causeOf = ({ message }) => message.split('\n    at ')[0].replace(/^\w+\.\w+: (Error: )?/, '');

async function main() {
  const { order, help, folder, shown } = readOrder();
  if (help) return console.log(USAGE);
  const browser = installedChromium();
  const game = await openGame('shot', [], browser ? pageServer : undefined);
  const opening = browser ? openPage(browser, game.server) : undefined;
  opening?.catch(() => {});
  /** @type {typeof import('../../src/engine/testing/place')} */
  const { placeOf } = await game.load('src/engine/testing/place.ts');
  /** @type {(error: any, when?: string) => void} */
  function fail(error, when = '') {
    console.error(`${when}${error?.message ?? error}${lineAt(placeOf(error))}`);
    process.exitCode = 1;
  }
  try {
    const definition = await game.definition();
    /** @type {typeof import('../../src/engine/testing/shot')} */
    const { shoot } = await game.load('src/engine/testing/shot.ts');
    const { moments, recording, times, notes, fault } = shoot(definition, order);
    mkdirSync(folder, { recursive: true });
    for (const [tick, moment] of moments) {
      writeFileSync(join(folder, `${tick}.json`), jsonOf(moment));
      rmSync(join(folder, `${tick}.png`), { force: true });
      console.log(join(shown, `${tick}.json`));
    }
    if (fault)
      fail(
        fault.error,
        `The game has stopped${fault.scene ? ` in "${fault.scene}"` : ''}, after ${fault.tick} ticks: `,
      );
    for (const tick of opening ? moments.keys() : []) {
      const shot = await (await opening)?.draw(recording, tick).catch((error) => {
        // A crash under Node has been told of already.
        if (tick === fault?.tick)
          console.log(`There is no ${tick}.png, since that tick cannot be drawn.`);
        else fail(`${tick}.png cannot be drawn: ${causeOf(error)}`);
      });
      if (!shot) break;
      writeFileSync(join(folder, `${tick}.png`), shot.png);
      console.log(join(shown, `${tick}.png`));
      if (shot.hasDiverged && !fault) {
        fail(
          `${tick}.png is not of the same run as ${tick}.json. Look for Math.random, a clock, or a module's variable.`,
        );
      }
    }
    console.log([describeTimes(times), ...notes, ...(browser ? [] : [NO_BROWSER])].join('\n'));
  } catch (error) {
    fail(error);
    const mayNeedParams = order.scene && order.params === undefined && error instanceof TypeError;
    if (mayNeedParams) console.error('If the scene takes parameters, give them with --params.');
  } finally {
    await opening?.then(
      (page) => page.close(),
      () => {},
    );
    await game.close();
  }
}

await main().catch((error) => {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 1;
});
