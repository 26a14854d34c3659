// What the two commands share.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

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
