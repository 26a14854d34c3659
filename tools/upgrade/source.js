// Pixelfit's side of an upgrade: which commit a game came from, and what a game has at any commit.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { entriesOf, git, tryGit } from './git.js';
import { readManifest } from './manifest.js';

/**
 * @typedef {object} Release
 * @property {string} commit
 * @property {string} version
 * @property {string[]} history It and every commit before it.
 * @property {string} folder Holds a game's files as they are at that commit.
 */

/** @type {(path: string, content: string | Buffer) => void} */
function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/**
 * Returns the clone's folder.
 * @type {(source: string, scratch: string) => string}
 */
export function cloneSource(source, scratch) {
  const clone = join(scratch, 'source');
  // npm runs a script in the game's root, but a path was typed where the maker stood.
  const folders = [process.env.INIT_CWD ?? '.', '.'].map((from) => resolve(from, source));
  const url = folders.find(existsSync) ?? source.replace(/^git\+/, '');
  const { ok, stderr } = tryGit(['clone', '--quiet', '--bare', '--', url, clone]);
  if (!ok)
    throw new Error(`Nothing was changed. Git could not clone the source:\n${stderr.trim()}`);
  if (!tryGit(['cat-file', '-e', 'HEAD:tools/create/game-files.js'], { cwd: clone }).ok) {
    throw new Error(`Nothing was changed. "${source}" is not Pixelfit's repository.`);
  }
  // Scaffolders import Prettier, but only for files that an upgrade leaves alone.
  write(join(scratch, 'node_modules/prettier/index.js'), 'exports.format = (text) => text;');
  return clone;
}

/**
 * The commit that the game records. If the source has no such commit, the one whose files match best.
 * @type {(clone: string) => string}
 */
export function baseOf(clone) {
  const { commit = '', version } = readManifest('.').pixelfit ?? {};
  const recorded = tryGit(['rev-parse', '--verify', '--end-of-options', `${commit}^{commit}`], {
    cwd: clone,
  });
  if (recorded.ok) return recorded.stdout.trim();

  const game = new Map(entriesOf(['HEAD']).map(({ path, blob }) => [path, blob]));
  let best = { commit: '', matches: 0, engineFiles: 0 };
  // Oldest first, and the first of equals wins: a change that the game has already merges cleanly.
  for (const commit of git(['rev-list', '--reverse', 'HEAD'], { cwd: clone }).split('\n')) {
    const entries = entriesOf([commit], { cwd: clone });
    const same = entries.filter(({ path, blob }) => game.get(path) === blob);
    const engineFiles = same.filter(({ path }) => path.startsWith('src/engine/')).length;
    if (same.length > best.matches) best = { commit, matches: same.length, engineFiles };
  }
  const all = [...game.keys()].filter((path) => path.startsWith('src/engine/')).length;
  const isShallow = git(['rev-parse', '--is-shallow-repository'], { cwd: clone }) === 'true';
  if (isShallow) {
    throw new Error(
      'Nothing was changed. The source lacks its history: run "git fetch --unshallow" there.',
    );
  }
  if (4 * best.engineFiles < all || (version && isOlder(versionAt(clone, best.commit), version))) {
    throw new Error(`Nothing was changed. No commit of the source is like this game's engine.
- Is the source up to date?
- If you have reformatted the engine, put back its .prettierrc.json, run "npm run format", and commit.
- Otherwise add the game's commit to package.json: "pixelfit": { "commit": "…" }`);
  }
  return best.commit;
}

/** @type {(a: string, b: string) => boolean} */
const isOlder = (a, b) => a.localeCompare(b, 'en', { numeric: true }) < 0;

/** @type {(clone: string, commit: string) => string} */
function versionAt(clone, commit) {
  return JSON.parse(git(['show', `${commit}:package.json`], { cwd: clone })).version;
}

/** @type {(clone: string, commit: string) => Promise<Release>} */
export async function releaseAt(clone, commit) {
  const checkout = `${clone}-${commit}`;
  if (!existsSync(checkout)) git(['worktree', 'add', '--detach', checkout, commit], { cwd: clone });
  const history = git(['rev-list', commit], { cwd: clone }).split('\n');
  const release = { commit, history, version: versionAt(clone, commit), folder: checkout };
  // A clone that is still whole has all of Pixelfit's files.
  if (existsSync('tools/create')) return release;

  const folder = `${checkout}-game`;
  const { gameFiles } = await import(
    pathToFileURL(join(checkout, 'tools/create/game-files.js')).href
  );
  for (const [path, content] of await gameFiles('Game', 'blank'))
    write(join(folder, path), content);
  return { ...release, folder };
}
