// `npm run playtest`: has the bot play the game, and writes a replay file of each fault.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gameFile, openGame } from '../definition/load.js';
import { lineAt, seedOf, START_FLAGS, startOf } from '../definition/start.js';
import { startCoverage } from './coverage.js';
import { plot } from './plot.js';

/** @typedef {import('../../src/engine/testing').PlaytestReport} Report */

const USAGE =
  'Usage: npm run playtest -- [seconds] [seed] [--scene name] [--params JSON] [--save file]';
const FOLDER = 'playtests';
const TICKS_PER_MINUTE = 3600;
/** Where the output is not a terminal, progress gets a line this many seconds apart. */
const LOG_SECONDS = 10;
const MAX_PLOTS = 12;

/** @type {(name: string, recording: string) => string} */
function save(name, recording) {
  mkdirSync(FOLDER, { recursive: true });
  const file = `${FOLDER}/${name}.replay`;
  // An earlier run's fault may not be mended yet.
  if (existsSync(file) && readFileSync(file, 'utf8') !== recording)
    return save(`${name}b`, recording);
  writeFileSync(file, recording);
  return file;
}

/**
 * Returns what to call with each report. It saves faults as they come, so Ctrl+C loses none.
 * @type {(seed: string) => (report: Report) => void}
 */
function follow(seed) {
  const start = performance.now();
  const { isTTY } = process.stdout;
  const name = seed.replace(/\W/g, '_');
  let [told, isSolved, nextLog] = [0, false, LOG_SECONDS];
  return ({ faults, ticks, reached, unreached, solution }) => {
    const seconds = Math.round((performance.now() - start) / 1000);
    if (isTTY) process.stdout.write('\r\x1b[K');
    for (const { message, place, recording, ticks: length } of faults.slice(told)) {
      told++;
      console.log(
        `Fault, after ${seconds} s: ${message}${lineAt(place)}\n  ${save(`${name}-fault-${told}`, recording)}, of ${length} ticks`,
      );
    }
    if (solution && !isSolved)
      console.log(`Reached the goal, after ${seconds} s.\n  ${save(`${name}-goal`, solution)}`);
    isSolved = solution !== undefined;
    const scenes = `${reached.length} of ${reached.length + unreached.length} scenes`;
    const line = `${seconds} s: ${Math.round(ticks / TICKS_PER_MINUTE)} minutes of play, ${scenes}, faults: ${told}`;
    if (isTTY) process.stdout.write(line);
    else if (seconds >= nextLog) console.log(line);
    if (seconds >= nextLog) nextLog = seconds + LOG_SECONDS;
  };
}

/** @type {(report: Report, hasGoal: boolean, coverage: string) => string} */
function summaryOf({ faults, reached, unreached, positions, solution, notes }, hasGoal, coverage) {
  const areas = Object.entries(positions).filter(([, points]) => points.length > 3);
  return [
    ...areas
      .slice(0, MAX_PLOTS)
      .map(([area, points]) => `\nWhere it went in ${area}: ${plot(points)}`),
    ...(areas.length > MAX_PLOTS ? [`And in ${areas.length - MAX_PLOTS} more areas.`] : []),
    `\nScenes reached: ${reached.join(', ')}`,
    `Not reached: ${unreached.join(', ') || 'none'}`,
    ...(hasGoal
      ? [
          solution
            ? 'The goal was reached.'
            : 'The goal was not reached. Try more seconds, or a hint.',
        ]
      : []),
    ...notes,
    coverage,
    faults.length === 0
      ? 'No faults were found in what it ran.'
      : `Faults: ${faults.length}. To see one, drop its file on the game under npm start, or run: npm run shot -- --replay <file>`,
  ].join('\n');
}

async function main() {
  // pnpm passes on the `--`.
  const args = process.argv.slice(2).filter((word) => word !== '--');
  const { values, positionals: words } = parseArgs({
    args,
    options: START_FLAGS,
    allowPositionals: true,
  });
  const [time = '60', seed = String(Math.floor(Math.random() * 1e6)), ...more] = words;
  if (!(Number(time) > 0 && Number(time) < Infinity) || more.length > 0) throw new Error(USAGE);
  const start = startOf(values);
  const coverage = await startCoverage();
  const game = await openGame('playtest');
  try {
    const definition = await game.definition();
    /** @type {typeof import('../../src/engine/testing')} */
    const { playtest } = await game.load('src/engine/testing/index.ts');
    const guidance = await game.load(gameFile('playtest'));
    console.log(`Playing for ${time} s, with the seed ${seed}.`);
    const onProgress = follow(seed);
    const report = await playtest(definition, {
      ...guidance,
      ...start,
      seconds: Number(time),
      seed: seedOf(seed),
      onProgress,
    });
    onProgress(report);
    console.log(`\n${summaryOf(report, 'goal' in guidance, await coverage())}`);
    process.exitCode = report.faults.length > 0 ? 1 : 0;
  } finally {
    await game.close();
  }
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
