// Merges package.json key by key. By lines, a package of the maker's would conflict with its neighbour.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { splitAtZeros, tryGit } from './git.js';

/** @typedef {import('./source.js').Release} Release */

const OWN_KEYS = ['name', 'version', 'description', 'pixelfit'];
const PACKAGE_LISTS = ['dependencies', 'devDependencies'];

/** @type {(folder: string) => string} */
const textIn = (folder) => new TextDecoder().decode(readFileSync(join(folder, 'package.json')));

/** @type {(folder: string) => Record<string, any>} */
export const readManifest = (folder) => JSON.parse(textIn(folder));

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isTable = (value) => Object(value) === value && !Array.isArray(value);

/**
 * Of three values (the base's, the maker's and the newest), the one that has changed. If both have,
 * the one at `side`.
 * @type {(values: unknown[], side: number) => any}
 */
function merge(values, side) {
  const [base, mine, theirs] = values;
  if (isDeepStrictEqual(base, theirs) || isDeepStrictEqual(mine, theirs)) return mine;
  if (!isTable(mine) || !isTable(theirs))
    return isDeepStrictEqual(base, mine) ? theirs : values[side];
  const keys = Object.keys({ ...mine, ...theirs, ...Object(base) });
  return Object.fromEntries(
    keys.map((key) => [
      key,
      merge(
        values.map((one) => Object(one)[key]),
        side,
      ),
    ]),
  );
}

/**
 * Whether a file of the maker's own imports a package.
 * @type {(name: string, base: Release) => boolean}
 */
function isImported(name, base) {
  const patterns = [...`'"`].flatMap((quote) => [
    '-e',
    quote + name + quote,
    '-e',
    `${quote}${name}/`,
  ]);
  const files = ['*.ts', '*.mts', '*.js', '*.mjs', '*.cjs'];
  const found = splitAtZeros(tryGit(['grep', '-lzF', ...patterns, '--', ...files]).stdout);
  return found.some((path) => path.startsWith('src/game/') || !existsSync(join(base.folder, path)));
}

/**
 * The merged file, three times: with the base's, the maker's and the newest value wherever they conflict.
 * @type {(base: Release, newest: Release) => string[]}
 */
export function mergeManifest(base, newest) {
  const [before, mine, after] = [base.folder, '.', newest.folder].map(readManifest);
  const pixelfit = { version: newest.version, commit: newest.commit };
  for (const key of OWN_KEYS) after[key] = before[key];
  for (const list of PACKAGE_LISTS) {
    for (const [name, range] of Object.entries(before[list] ?? {})) {
      const isDropped = PACKAGE_LISTS.every((one) => !after[one]?.[name]);
      if (isDropped && isImported(name, base)) after[list] = { ...after[list], [name]: range };
    }
  }
  const indent = /^[ \t]+/m.exec(textIn('.'))?.[0] ?? 2;
  return [0, 1, 2].map((side) => {
    const merged = { ...merge([before, mine, after], side), pixelfit };
    for (const list of PACKAGE_LISTS.filter((one) => merged[one])) {
      // As npm would sort them.
      const sorted = Object.entries(merged[list]).sort(([a], [b]) => a.localeCompare(b, 'en'));
      merged[list] = Object.fromEntries(sorted);
    }
    return `${JSON.stringify(merged, null, indent)}\n`;
  });
}
