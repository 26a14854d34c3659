// `npm run upgrade <source>`: merges the newest Pixelfit of a git URL or path into the game in this folder.
//
// Git does the merge. A new game's files are worked out at the commit that this game has, and at the newest.
// Both become commits with no history, and the difference between them is cherry-picked.
// It needs only Node and git, since an older game runs it from a clone in which nothing is installed.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkReady, pick } from './upgrade/game.js';
import { git } from './upgrade/git.js';
import { mergeManifest } from './upgrade/manifest.js';
import { baseOf, cloneSource, releaseAt } from './upgrade/source.js';
import { stepsBetween } from './upgrade/steps.js';

const USAGE = `Usage: npm run upgrade <source>

  source    The git URL of Pixelfit, or the path of a clone of it`;

/** @type {(paths: string[]) => string} */
const listOf = (paths) => `\n${paths.map((path) => `  ${path}\n`).join('')}`;

/** @type {(source: string, scratch: string) => Promise<void>} */
async function upgrade(source, scratch) {
  checkReady();
  const clone = cloneSource(source, scratch);
  const base = await releaseAt(clone, baseOf(clone));
  const newest = await releaseAt(clone, git(['rev-parse', 'HEAD'], { cwd: clone }));
  const [from, to] = [base, newest].map(({ commit }) => commit.slice(0, 7));
  if (!newest.history.includes(base.commit)) {
    throw new Error(
      `Nothing was changed. This game has ${from}, which the source's ${to} does not include.`,
    );
  }
  if (base.commit === newest.commit) {
    return console.log(`This game has the source's newest Pixelfit already: ${to}.`);
  }

  const { conflicts, leftOut } = pick(base, newest, mergeManifest(base, newest));
  console.log(`Merged Pixelfit ${newest.version} (${from} to ${to}). Nothing is committed yet.\n`);
  console.log(stepsBetween(base, newest));
  if (leftOut.length > 0) {
    console.log(`These are left out, as you have deleted them or their folder:${listOf(leftOut)}`);
  }
  if (conflicts.length > 0) {
    process.exitCode = 1;
    console.log(
      `You and Pixelfit have both changed these. Settle each, and "git add" or "git rm" it:${listOf(conflicts)}`,
    );
  }
  console.log('Next, run "npm install", "npm run check" and "npm test", and commit.');
  console.log('To undo the upgrade instead, run "git reset --hard".');
}

const scratch = mkdtempSync(join(tmpdir(), 'pixelfit-upgrade-'));
try {
  // pnpm passes on the `--`.
  const [source, ...rest] = process.argv.slice(2).filter((argument) => argument !== '--');
  if (!source || source.startsWith('-') || rest.length > 0) throw new Error(USAGE);
  await upgrade(source, scratch);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
