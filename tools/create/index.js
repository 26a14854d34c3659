#!/usr/bin/env node
// `npm create pixelfit`: makes a new game in a folder of its own.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { readArguments, run, writeFiles } from './command.js';
import { gameFiles } from './game-files.js';

const USAGE = `Usage: create-pixelfit <folder> [--blank] [--title <text>]

  --blank   One scene, one sprite and one test, in place of the sample game
  --title   The game's title; the folder's name by default`;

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
  const { positionals, ...values } = readArguments();
  if (values.help) return console.log(USAGE);
  let [name] = positionals;
  let { blank } = values;
  if (!name && process.stdin.isTTY && process.stdout.isTTY) {
    name = (await ask('Name of the game (my-game): ')) || 'my-game';
    blank ||= /^n/i.test(await ask('Start from the sample game? (Y/n): '));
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

  writeFiles(folder, await gameFiles(title, blank), 'wx');
  console.log(`Made "${title}". Go into the folder ${shown} and run:\n\n  npm start\n`);
});
