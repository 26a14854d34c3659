// What the two commands share.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';

/**
 * Runs a command, and shows a failure as a message with no stack.
 * @type {(command: () => Promise<void>) => Promise<void>}
 */
export async function run(command) {
  try {
    await command();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

/**
 * The flag `'wx'` fails sooner than replace a file.
 * @type {(folder: string, files: import('./game-files.js').Files, flag: 'w' | 'wx') => void}
 */
export function writeFiles(folder, files, flag) {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag });
  }
}

const STARTERS = /** @type {const} */ (['side-view', 'blank']);

/**
 * The command's arguments, however the package manager passed them on: pnpm keeps the `--`, and where the
 * shell drops that, as PowerShell does, npm 11 keeps each flag and sets a variable instead. npm 12 stops, so a
 * starter is also a plain word, first or last. `needed` is how many plain words the command keeps for itself.
 * @type {(needed: number) => { positionals: string[], title?: string, starter?: import('./game-files.js').Starter, help: boolean }}
 */
export function readArguments(needed) {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(2).filter((argument) => argument !== '--'),
    allowPositionals: true,
    options: {
      blank: { type: 'boolean' },
      'side-view': { type: 'boolean' },
      title: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const keptTitle = process.env.npm_config_title;
  const title = values.title ?? (keptTitle === 'true' ? positionals.pop() : keptTitle);
  const at = [-1, 0].find((end) => STARTERS.some((name) => name === positionals.at(end)));
  const [word] = at !== undefined && positionals.length > needed ? positionals.splice(at, 1) : [];
  const [starter, other] = STARTERS.filter(
    (name) =>
      name === word ||
      (values[name] ?? process.env[`npm_config_${name.replace('-', '_')}`] === 'true'),
  );
  if (other) throw new Error('Choose one of side-view and blank.');
  return {
    positionals,
    title: title?.trim(),
    starter,
    help: values.help ?? false,
  };
}
