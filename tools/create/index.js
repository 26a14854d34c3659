#!/usr/bin/env node
// `npm create pixelfit`: makes a new game in a folder of its own.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { readArguments, run, writeFiles } from './command.js';
import { gameFiles } from './game-files.js';

const USAGE = `Usage: create-pixelfit <folder> [side-view | blank] [--title <text>]

  side-view    Wind Post, a platform adventure, in place of the top-down Last Lantern
  blank        One scene, one sprite and one test
  --title      The game's title; the folder's name by default`;

const STARTERS = /** @type {const} */ (['sample', 'side-view', 'blank']);

/** @type {(question: string) => Promise<string>} */
async function ask(question) {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return (await terminal.question(question).finally(() => terminal.close())).trim();
}

/** @type {(folder: string) => boolean} */
function isFree(folder) {
  if (!existsSync(folder)) return true;
  return statSync(folder).isDirectory() && readdirSync(folder).every((name) => name === '.git');
}

await run(async () => {
  const { positionals, ...values } = readArguments(1);
  if (values.help) return console.log(USAGE);
  let [name] = positionals;
  let { starter } = values;
  if (!name && process.stdin.isTTY && process.stdout.isTTY) {
    name = (await ask('Name of the game (my-game): ')) || 'my-game';
    while (!starter) {
      const answer = await ask(
        'Start from 1 a top-down game, 2 a side-view game, or 3 a blank one (1): ',
      );
      starter = STARTERS[Number(answer || 1) - 1];
    }
  }
  if (!name?.trim() || positionals.length > 1) throw new Error(USAGE);

  const wanted = resolve(name);
  const title = values.title || basename(wanted);
  // Vite reads these signs in a path as parts of a URL or a pattern. The title keeps them.
  const folder = existsSync(wanted)
    ? wanted
    : join(dirname(wanted), basename(wanted).replace(/[#?*%\\]/g, '_'));
  const shown = relative('.', folder) || '.';
  if (!isFree(folder)) throw new Error(`"${shown}" is in use. Choose a new or an empty folder.`);

  writeFiles(folder, await gameFiles(title, starter ?? 'sample'), 'wx');
  console.log(`Made "${title}". Go into the folder ${shown} and run:\n\n  npm start\n`);
});
