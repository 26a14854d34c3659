/** Times one scene in every engine. All its pages stay open and still, and take turns to run. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { outcomeOf, TooSlow } from '../harness/browser.js';
import { labelOf } from '../harness/engines.js';
import { inPairs } from '../harness/in-pairs.js';
import { figure, table, withSpread } from '../harness/markdown.js';
import { RESULTS } from '../harness/paths.js';
import { median, summarize, turns } from '../harness/stats.js';
import { checkPictures } from './picture-check.js';

/** Milliseconds of main thread a frame, past which a case is not worth its rounds. */
const HOPELESS = 500;

export function frameSuite(scene) {
  return {
    name: scene.name,
    about: scene.about,
    run: (tools, results) => run(scene, tools, results[scene.after]),
    table: (rows) =>
      table(
        ['Engine', 'Main thread', 'Whole frame', 'Draw calls', 'Note'],
        rows.map((row) => [
          labelOf(row),
          ...(row.main
            ? [withSpread(row.main), withSpread(row.whole), figure(row.drawCalls), row.note]
            : [row.failure ? 'FAILED' : 'hopeless', '', '', row.failure ?? row.hopeless]),
        ]),
      ),
  };
}

async function run(scene, tools, smaller = []) {
  const { engines, rounds, seconds } = tools.options;
  const cases = scene.cases
    .filter(({ engine }) => engines.includes(engine))
    .map((about) => ({ ...about, samples: [] }));

  async function attempt(one, work) {
    if (one.outcome) return;
    try {
      await work();
    } catch (error) {
      one.outcome = outcomeOf(error);
      await one.page?.context().close();
    }
  }

  async function load(one) {
    if (one.tooLarge && scene.size >= one.tooLarge.size)
      throw new TooSlow(`not run: ${one.tooLarge.why}`);
    const before = smaller.find((row) => labelOf(row) === labelOf(one));
    if (before?.hopeless) throw new TooSlow(`not run: hopeless in ${scene.after}`);
    if (before?.main?.median * scene.growth > HOPELESS)
      throw new TooSlow(`not run: ${figure(before.main.median)} ms in ${scene.after}`);
    const url = await tools.sceneUrl(one.engine, one.scene, scene.size);
    const page = (one.page = await tools.open());
    await page.goto(url, { waitUntil: 'commit' });
    // A crowd of sprites, drawn now, would hold up the page that loads beside this one.
    await tools.ready(page, { mute: scene.primitives > 0 });
  }

  async function warmUp(one) {
    await tools.measure(one.page, { least: 1, most: 1, hertz: one.hertz });
    one.last = await tools.screenshot(one.page);
    const { main } = await tools.measure(one.page, {
      hertz: one.hertz,
      // Code that runs once a frame takes thousands of frames to be optimised, and until then ratios wander.
      seconds: 2,
      // Pixelfit starts to blend once a display has drifted a quarter of a tick from 60 Hz.
      least: one.hertz ? 20 : 2,
      most: 3600,
      mute: !scene.still,
    });
    if (Math.min(...main) > HOPELESS) throw new TooSlow(`${figure(Math.min(...main))} ms a frame`);
  }

  async function takeTurn(one) {
    const least = one.samples[0]?.whole[0] > HOPELESS ? 1 : 2;
    const sample = await tools.measure(one.page, { seconds, least, hertz: one.hertz });
    one.samples.push(sample);
    // Also waits for the browser to show the frame, which would otherwise slow the next turn.
    one.before = one.last;
    one.last = await tools.screenshot(one.page);
  }

  async function check(one) {
    const folder = join(RESULTS, 'pictures');
    mkdirSync(folder, { recursive: true });
    const file = `${scene.name}-${labelOf(one).replace(/\W+/g, '-').toLowerCase()}.png`;
    writeFileSync(join(folder, file), one.last.bytes);
    checkPictures(
      { ...scene, ...one.picture },
      one.before,
      one.last,
      one.samples.at(-1).primitives,
    );
  }

  await inPairs(cases, (one) => attempt(one, () => load(one)));
  for (const one of cases) await attempt(one, () => warmUp(one));
  for (let round = 0; round < rounds; round++)
    for (const one of turns(cases, round)) await attempt(one, () => takeTurn(one));
  for (const one of cases) await attempt(one, () => check(one));

  return cases.map(({ engine, path, note, samples, outcome }) => ({
    engine,
    path,
    note,
    ...(outcome ?? {
      main: summarize(samples.map(({ main }) => median(main))),
      whole: summarize(samples.map(({ whole }) => median(whole))),
      drawCalls: median(samples.map(({ drawCalls }) => drawCalls)),
      frames: samples.reduce((sum, { main }) => sum + main.length, 0),
    }),
  }));
}
