/** The whole game as a player gets it: on a slow line, and then in real time in a laptop's window. */
import { capped, outcomeOf } from '../harness/browser.js';
import { labelOf } from '../harness/engines.js';
import { table, withSpread } from '../harness/markdown.js';
import { summarize, turns } from '../harness/stats.js';

const LINE = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 1e5 };
const SECONDS = 1.5;

/** The others are stretched by the browser, which is the cheapest way that they have. */
export const STRETCH =
  'canvas { width: 100vw !important; height: 100vh !important; object-fit: contain; image-rendering: pixelated }';

/** Runs in the page. A game sets `ready` during its first frame. */
function awaitScreen() {
  globalThis.firstScreen = new Promise((set) =>
    Object.defineProperty(globalThis, 'ready', { set }),
  ).then(() => {
    globalThis.probe.sync();
    return performance.now();
  });
}

/** Runs in the page. A browser holds back frames that it cannot composite in time. */
export async function framesASecond(seconds) {
  const next = () => new Promise(globalThis.requestAnimationFrame);
  const start = await next();
  let [frames, now] = [0, start];
  for (; now - start < 1000 * seconds; frames++) now = await next();
  return (1000 * frames) / (now - start);
}

async function visit(tools, engine) {
  const url = await tools.sceneUrl(engine, 'game');
  const page = await tools.open(undefined, {
    screen: [1366, 768, 1],
    realTime: true,
    before: [awaitScreen],
  });
  try {
    await page.cdp.send('Network.enable');
    await page.cdp.send('Network.emulateNetworkConditions', LINE);
    await page.goto(url, { waitUntil: 'commit' });
    const time = await capped(page, 2 * tools.options.cap, page.evaluate('firstScreen'));
    if (engine !== 'pixelfit') await page.addStyleTag({ content: STRETCH });
    await page.evaluate(framesASecond, 1);
    return { time, rate: await page.evaluate(framesASecond, SECONDS) };
  } finally {
    await page.context().close();
  }
}

export default {
  name: 'delivery',
  about:
    'The whole game at 1.6 Mbit/s with 150 ms of latency, and then filling 1366x768 in real time, compositing included.',
  async run(tools) {
    const games = tools.options.engines.map((engine) => ({ engine, visits: [] }));
    for (let round = 0; round < tools.options.rounds; round++)
      for (const game of turns(games, round)) {
        if (game.outcome) continue;
        await visit(tools, game.engine).then(
          (one) => game.visits.push(one),
          (error) => (game.outcome = outcomeOf(error)),
        );
      }
    return games.map(({ engine, visits, outcome }) => ({
      engine,
      ...(outcome ?? {
        firstScreen: summarize(visits.map(({ time }) => time)),
        rate: summarize(visits.map(({ rate }) => rate)),
      }),
    }));
  },
  table: (rows) =>
    table(
      ['Engine', 'Time to first screen', 'Frames a second'],
      rows.map((row) => [
        labelOf(row),
        ...(row.rate
          ? [withSpread(row.firstScreen), withSpread(row.rate)]
          : [row.failure ?? row.hopeless]),
      ]),
    ),
};
