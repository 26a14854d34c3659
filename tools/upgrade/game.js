// The game's side of an upgrade: whether it is ready for one, and the merge itself.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { entriesOf, git, splitAtZeros, tryGit } from './git.js';

/** @typedef {import('./git.js').Entry} Entry */
/** @typedef {import('./source.js').Release} Release */

/** What git's merge leaves alone. The last two are merged by key, and by npm. */
const OWN =
  /^(src\/game\/|public\/|(src\/assets\.d\.ts|README\.md|LICENSE|package(-lock)?\.json)$)/;
const AUTHOR = { GIT_AUTHOR_NAME: 'Pixelfit', GIT_AUTHOR_EMAIL: 'upgrade@localhost' };
const COMMITTER = { GIT_COMMITTER_NAME: 'Pixelfit', GIT_COMMITTER_EMAIL: 'upgrade@localhost' };

/** A new game's first install drops the packages that only Pixelfit's own tests need. */
function isLockOnlyPruned() {
  const committed = tryGit(['show', 'HEAD:./package-lock.json']);
  if (!committed.ok || !existsSync('package-lock.json')) return false;
  const before = JSON.parse(committed.stdout).packages;
  const now = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages;
  return Object.keys(now).every(
    (path) => path in before && now[path].version === before[path].version,
  );
}

const conflicts = () =>
  splitAtZeros(git(['diff', '--name-only', '-z', '--relative', '--diff-filter=U']));

/** Throws, saying what to do, unless git could take the game back to just how it is. */
export function checkReady() {
  if (!existsSync('src/engine') || !existsSync('package.json')) {
    throw new Error("Run this in your game's folder, which has src/engine and package.json.");
  }
  if (!tryGit(['cat-file', '-e', 'HEAD:./package.json']).ok) {
    throw new Error(`Nothing was changed. An upgrade is a merge by git, so first commit your game:

  git init
  git add --all
  git commit --message "My game"`);
  }
  const unsettled = conflicts();
  if (unsettled.length > 0) {
    throw new Error(
      `Nothing was changed. Settle these conflicts first:\n  ${unsettled.join('\n  ')}`,
    );
  }
  // The undo resets the whole repository, so changes outside the game's folder count too.
  const changed = splitAtZeros(git(['diff', '--name-only', '-z', '--no-relative', 'HEAD']));
  const added = splitAtZeros(
    git(['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules']),
  );
  const lock = `${git(['rev-parse', '--show-prefix'])}package-lock.json`;
  const atRisk = [...changed.filter((path) => path !== lock || !isLockOnlyPruned()), ...added];
  if (atRisk.length > 0) {
    throw new Error(
      `Nothing was changed. Commit these first:\n  ${atRisk.slice(0, 20).join('\n  ')}`,
    );
  }
}

/** @type {(entries: Entry[], options?: import('./git.js').Options) => void} */
function stage(entries, options) {
  const input = entries.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join('');
  git(['update-index', '-z', '--index-info'], { ...options, input });
}

/**
 * A commit of the game as it would be with that release's files. Its own are as they are now, so
 * that git takes none of them for a file of ours that has moved.
 * @type {(release: Release, parents: string[]) => string}
 */
function commitOf({ folder }, parents) {
  const prefix = git(['rev-parse', '--show-prefix']);
  const env = {
    ...AUTHOR,
    ...COMMITTER,
    GIT_DIR: git(['rev-parse', '--absolute-git-dir']),
    GIT_WORK_TREE: folder,
    GIT_INDEX_FILE: `${folder}.index`,
  };
  const options = { cwd: folder, env };
  git(['add', '--all', '--force'], options);
  const ours = entriesOf([git(['write-tree'], options)], options)
    .filter(({ path }) => !OWN.test(path))
    .map((entry) => ({ ...entry, path: prefix + entry.path }));
  const own = entriesOf(['--full-tree', 'HEAD']).filter(
    ({ path }) => !path.startsWith(prefix) || OWN.test(path.slice(prefix.length)),
  );
  git(['read-tree', '--empty'], options);
  stage([...ours, ...own], options);
  const tree = git(['write-tree'], options);
  return git(['commit-tree', '--no-gpg-sign', '-m', 'Upgrade Pixelfit', ...parents, tree], options);
}

/**
 * Writes the merged package.json. Where its three texts differ, that is a conflict like any other.
 * @type {(texts: string[], scratch: string) => void}
 */
function writeManifest(texts, scratch) {
  const [base, mine, theirs] = texts.map((text, at) => {
    writeFileSync(`${scratch}.${at}`, text);
    return `${scratch}.${at}`;
  });
  const labels = ['-L', 'HEAD', '-L', 'base', '-L', 'Pixelfit'];
  const { ok, stdout } = tryGit(['merge-file', '--stdout', ...labels, mine, base, theirs]);
  writeFileSync('package.json', stdout);
  git(['add', 'package.json']);
  if (ok) return;
  const path = `${git(['rev-parse', '--show-prefix'])}package.json`;
  const stages = [base, mine, theirs].map(
    (file, at) => `100644 ${git(['hash-object', '-w', file])} ${at + 1}\t${path}\n`,
  );
  git(['update-index', '--force-remove', 'package.json']);
  git(['update-index', '--index-info'], { input: stages.join('') });
}

/**
 * Takes out again what the merge has brought back: files that the maker deleted, and new ones in
 * folders that they deleted. Returns their paths.
 * @type {(base: Release) => string[]}
 */
function keepDeleted(base) {
  const before = new Set(splitAtZeros(git(['ls-tree', '-r', '-t', '-z', '--name-only', 'HEAD'])));
  /** @type {(path: string) => boolean} */
  const isDeleted = (path) =>
    path !== '.' &&
    (existsSync(join(base.folder, path)) ? !before.has(path) : isDeleted(posix.dirname(path)));
  // Stage 2 of a conflict is the maker's side.
  const stages = splitAtZeros(git(['ls-files', '-z', '--unmerged']));
  const gone = conflicts().filter((path) => !stages.some((line) => line.endsWith(` 2\t${path}`)));
  const added = splitAtZeros(
    git(['diff', '--cached', '--name-only', '-z', '--relative', '--diff-filter=A', '-M30%']),
  );
  const paths = [...gone, ...added.filter(isDeleted)];
  if (paths.length > 0) git(['--literal-pathspecs', 'rm', '--quiet', '--force', '--', ...paths]);
  return paths;
}

/**
 * Applies the difference between two releases, and commits nothing.
 * @type {(base: Release, newest: Release, manifests: string[]) => { conflicts: string[], leftOut: string[] }}
 */
export function pick(base, newest, manifests) {
  const change = commitOf(newest, ['-p', commitOf(base, [])]);
  // At git's usual 50%, an edit is left behind by a file that has both moved and changed.
  const renames = ['-c', 'merge.directoryRenames=false', '-c', 'merge.renames=true'];
  const { ok, stderr } = tryGit([
    ...renames,
    'cherry-pick',
    '--no-commit',
    '-X',
    'find-renames=30%',
    change,
  ]);
  if (!ok && conflicts().length === 0) throw new Error(`Git could not merge:\n${stderr.trim()}`);
  writeManifest(manifests, `${newest.folder}.package`);
  const leftOut = keepDeleted(base);
  return { conflicts: conflicts(), leftOut };
}
