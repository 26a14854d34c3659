/**
 * Measures Pixelfit beside its peers, and writes bench/results/.
 *
 *     npm run bench
 *     npm run bench -- sprites-10000 map --engines pixelfit,pixi --rounds 3
 *
 * A filter is a name, or its start up to a hyphen. --seconds is the length of one engine's turn
 * in a round, --cap the seconds after which a page is given up, and --gpu uses the graphics card.
 */
import { parseArgs } from 'node:util';
import { ENGINES } from './harness/engines.js';
import { installPeers } from './harness/install.js';
import { createReport } from './harness/report.js';
import { createTools } from './harness/tools.js';
import { findSuites } from './suites/index.js';

function quit(message) {
  console.error(message);
  process.exit(1);
}

const { values, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    engines: { type: 'string', default: Object.keys(ENGINES).join() },
    rounds: { type: 'string', default: '3' },
    seconds: { type: 'string', default: '0.25' },
    cap: { type: 'string', default: '10' },
    gpu: { type: 'boolean', default: false },
  },
});
const options = { engines: values.engines.split(','), gpu: values.gpu };
for (const name of ['rounds', 'seconds', 'cap'])
  if (!((options[name] = Number(values[name])) > 0)) quit(`--${name} takes a number above 0.`);
for (const engine of options.engines)
  if (!ENGINES[engine]) quit(`Unknown engine "${engine}". Try: ${Object.keys(ENGINES).join(', ')}`);

const suites = await findSuites();
const matches = (name, filter) => `${name}-`.startsWith(`${filter}-`);
for (const filter of filters)
  if (!suites.some(({ name }) => matches(name, filter)))
    quit(`Nothing is called "${filter}". Try: ${suites.map(({ name }) => name).join(', ')}`);

installPeers(options.engines);
const tools = await createTools(options);
try {
  const report = await createReport(tools);
  for (const suite of suites) {
    if (filters.length > 0 && !filters.some((filter) => matches(suite.name, filter))) continue;
    const start = performance.now();
    const rows = await suite.run(tools, report.results).catch((error) => {
      console.error(error);
      return [{ measure: suite.name, failure: error.message.split('\n')[0] }];
    });
    await tools.closePages();
    report.add(suite, rows, (performance.now() - start) / 1000);
    // A missed target or a slow peer is a finding; a scene that does not draw is a fault.
    if (rows.some((row) => row.failure)) process.exitCode = 1;
  }
  await report.finish();
} finally {
  await tools.close();
}
