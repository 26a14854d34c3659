/** Prints each suite's table as it comes, and writes them all to results/ at the end. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as prettier from 'prettier';
import { describeMachine } from './machine.js';
import { measureTable } from './markdown.js';
import { RESULTS } from './paths.js';
import { plot } from './plot.js';
import { judge } from './targets.js';

export async function createReport(tools) {
  mkdirSync(RESULTS, { recursive: true });
  const machine = await describeMachine(tools);
  const results = {};
  const parts = [];
  function say(...paragraphs) {
    const text = `${paragraphs.filter(Boolean).join('\n\n')}\n`;
    parts.push(text);
    console.log(text);
  }
  say(
    '# Benchmark',
    Object.entries(machine)
      .map(([name, value]) => `- ${name}: ${value}`)
      .join('\n'),
    `Times are in milliseconds: the median of ${tools.options.rounds} interleaved rounds (least to most).`,
  );

  return {
    results,
    add({ name, about, table = measureTable }, rows, seconds) {
      results[name] = rows;
      const format = rows[0]?.measure ? measureTable : table;
      say(`## ${name} (${Math.round(seconds)} s)`, about, format(rows));
    },
    async finish() {
      const targets = judge(results);
      if (targets.length > 0) say('## Targets', measureTable(targets));
      const { options } = tools;
      // The repository's format check looks in here too.
      const tidy = async (text, parser) =>
        prettier.format(text, { ...(await prettier.resolveConfig(import.meta.filename)), parser });
      const files = {
        'results.md': await tidy(parts.join('\n'), 'markdown'),
        'results.json': await tidy(JSON.stringify({ machine, options, results, targets }), 'json'),
        'plot.svg': plot(results, machine),
      };
      for (const [name, text] of Object.entries(files)) writeFileSync(join(RESULTS, name), text);
      const folder = relative('.', RESULTS);
      console.log(`Took ${Math.round(process.uptime())} s. Tables, plot and pictures: ${folder}`);
    },
  };
}
