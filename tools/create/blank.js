// `npm run blank`: turns a clone into the game that `blank` or `side-view` makes. Pixelfit's own tests and
// benchmarks go with the sample.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readArguments, run, writeFiles } from './command.js';
import { NOT_FOR_GAMES, ownFiles, ROOT, SAMPLE } from './game-files.js';

const CREATE = join(ROOT, 'tools/create');
/** These are made from the present ones, or from the assets, so a change to them is not lost. */
const DERIVED = ['package-lock.json', 'src/assets.d.ts'];

/** @type {(...args: string[]) => string} */
const git = (...args) => execFileSync('git', args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' });

/** @type {(paths: string[], ...flags: string[]) => string[]} */
function uncommitted(paths, ...flags) {
  try {
    return git('status', '--porcelain', '--untracked-files=all', ...flags, '--', ...paths)
      .split('\n')
      .filter((line) => line && !/\.DS_Store|Thumbs\.db/.test(line))
      .map((line) => line.slice(3));
  } catch {
    throw new Error('Nothing was changed: this needs git, and a commit to go back to.');
  }
}

await run(async () => {
  const { positionals, help, starter = 'blank', ...values } = readArguments(0);
  if (help) return console.log('Usage: npm run blank [side-view] "My Game"');
  const title = values.title || positionals.join(' ').trim() || basename(ROOT);
  const files = await ownFiles(title, starter);
  const replaced = [...files.keys()].filter((path) => !DERIVED.includes(path));
  // Ignored files count only where they could be overwritten, since `git rm` leaves them alone.
  const atRisk = [
    ...uncommitted([...SAMPLE, ...replaced], '--ignored'),
    ...uncommitted(NOT_FOR_GAMES),
  ];
  if (atRisk.length > 0)
    throw new Error(`Nothing was changed. Commit or move these first:\n  ${atRisk.join('\n  ')}`);

  const removed = [...SAMPLE, ...NOT_FOR_GAMES];
  git('rm', '-r', '--quiet', '--ignore-unmatch', '--', ...removed);
  // The copy of the lock file, which git ignores.
  rmSync(join(CREATE, 'dist'), { recursive: true, force: true });
  if (existsSync(CREATE) && readdirSync(CREATE).length === 0) rmdirSync(CREATE);
  writeFiles(ROOT, files, 'w');
  // Or `git commit -a` would record the removals and none of the new game.
  git('add', '--', ...replaced);
  console.log(`This is now the ${starter} game "${title}". Git still has the old README and
${removed.join(', ')}. If you cloned it, "origin" is still Pixelfit's. Run:\n\n  npm start\n`);
});
