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

/**
 * The command's arguments, however the package manager passed them on: pnpm keeps the `--`, and
 * where the shell drops that, as PowerShell does, npm keeps each flag and sets a variable instead.
 * @type {() => { positionals: string[], title?: string, starter?: import('./game-files.js').Starter, help: boolean }}
 */
export function readArguments() {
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
  const [starter, other] = /** @type {const} */ (['side-view', 'blank']).filter(
    (name) => values[name] ?? process.env[`npm_config_${name.replace('-', '_')}`] === 'true',
  );
  if (other) throw new Error('Choose one of --side-view and --blank.');
  const title = values.title ?? (keptTitle === 'true' ? positionals.pop() : keptTitle);
  return {
    positionals,
    title: title?.trim(),
    starter,
    help: values.help ?? false,
  };
}
