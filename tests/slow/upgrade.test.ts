// Games of past releases, made by those releases' own scaffolders, are upgraded to this working tree.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { attempt, linkModules, PROJECT, run } from '../support/commands.ts';
import { writeFiles } from '../support/files.ts';
import { tempFolder } from '../support/temp.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const manifestOf = (game) => JSON.parse(read(game, 'package.json'));
const git = async (cwd, ...args) => (await run(cwd, 'git', args)).trim();
const { version } = manifestOf(PROJECT);

async function commit(cwd) {
  await git(cwd, 'add', '--all', '--', '.', ':!node_modules');
  const who = ['user.name=T', 'user.email=t@example.com', 'commit.gpgsign=false'];
  await git(cwd, ...who.flatMap((one) => ['-c', one]), 'commit', '--allow-empty', '-m', 'Work');
}

function edit(game, path, from, to) {
  expect(read(game, path)).toMatch(from);
  writeFiles(game, { [path]: read(game, path).replace(from, to) });
}

/** This working tree as a commit on top of its history, with nothing installed. */
let source;
beforeAll(async () => {
  source = mkdtempSync(join(tmpdir(), 'pixelfit-source-'));
  await git(PROJECT, 'clone', '--no-checkout', '.', source);
  const paths = await git(PROJECT, 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const path of paths.split('\n').filter((one) => existsSync(join(PROJECT, one))))
    cpSync(join(PROJECT, path), join(source, path));
  await commit(source);
});
afterAll(() => rmSync(source, { recursive: true, force: true }));

async function cloneAt(release) {
  const clone = join(tempFolder(), 'clone');
  await git(source, 'clone', '.', clone);
  await git(clone, 'checkout', '-B', 'work', release);
  return clone;
}

/** `how` is the scaffolder's flag; or `'clone'`, or `'swap'` for `npm run blank` in one. */
async function gameAt(release, how, folder = join(tempFolder(), 'my game')) {
  const clone = await cloneAt(release);
  if (how === 'clone') return clone;
  linkModules(clone);
  if (how === 'swap') {
    await run(clone, 'node tools/create/blank.js');
    rmSync(join(clone, 'node_modules'));
  } else {
    await run(clone, process.execPath, ['tools/create/index.js', folder, ...(how ? [how] : [])]);
    if (!existsSync(join(folder, '../.git'))) await git(folder, 'init');
  }
  const game = how === 'swap' ? clone : folder;
  await commit(game);
  return game;
}

const upgrade = (game, from = source) =>
  attempt(game, process.execPath, [join(source, 'tools/upgrade.js'), from]);

test.each([
  ['66ab044', '--blank'],
  ['66ab044', 'swap'],
  ['fee051a', '--blank'],
  ['fee051a', '--side-view'],
  ['fee051a', ''],
  ['fee051a', 'clone'],
])(
  'a game of %s (%s) keeps its edits, and passes its check, tests and build',
  async (release, how) => {
    const game = await gameAt(release, how);
    // Since 66ab044, this file has moved too.
    const camera =
      release === '66ab044' ? 'src/engine/kit/camera.ts' : 'src/engine/kit/world/camera.ts';
    edit(game, camera, 'SHAKE_DECAY = 0.85', 'SHAKE_DECAY = 0.8');
    await run(game, 'npm pkg set version=2.0.0 scripts.deploy=upload devDependencies.ms=^2.1.3');
    await commit(game);

    const { status, output } = await upgrade(game);
    expect(status, output).toBe(0);
    expect(output).toMatch(/## 0\.3\.0[^]*Guard a push[^]*git reset --hard/);
    expect(output.includes('## 0.2.0')).toBe(release === '66ab044');
    expect(await git(game, 'status', '--porcelain', 'src/game', 'public', 'README.md')).toBe('');
    const newest = read(source, 'src/engine/kit/world/camera.ts');
    expect(read(game, 'src/engine/kit/world/camera.ts')).toBe(
      newest.replace('DECAY = 0.85', 'DECAY = 0.8'),
    );
    const pagesOf = (root) =>
      readdirSync(join(root, 'docs'))
        .filter((name) => name.endsWith('.md'))
        .map((name) => [name, read(root, 'docs', name)]);
    expect(pagesOf(game)).toEqual(pagesOf(source));
    expect(manifestOf(game)).toMatchObject({
      version: '2.0.0',
      scripts: { deploy: 'upload', upgrade: 'node tools/upgrade.js' },
      devDependencies: { ms: '^2.1.3' },
      pixelfit: { version, commit: await git(source, 'rev-parse', 'HEAD') },
    });
    const isClone = how === 'clone';
    expect([
      existsSync(join(game, 'tests')),
      'fast-check' in manifestOf(game).devDependencies,
    ]).toEqual([isClone, isClone]);

    linkModules(game);
    await run(game, 'npm run build');
    // A whole clone's other tests are Pixelfit's own, which this run is already making.
    if (!isClone) await run(game, 'npm test');
    await run(game, 'npm run check');
    await commit(game);
    expect(await run(game, `npm run upgrade "${source}"`)).toContain('newest Pixelfit already');
  },
);

/** A later Pixelfit than this one. */
async function later(change) {
  const next = await cloneAt('HEAD');
  await change(next);
  await commit(next);
  return next;
}

test('a conflict is left as git leaves it, in package.json too, and the undo that it names works', async () => {
  const game = await gameAt('HEAD', 'blank');
  const change = (decay) => async (folder) => {
    edit(folder, 'src/engine/kit/world/camera.ts', 'DECAY = 0.85', `DECAY = ${decay}`);
    await run(folder, `npm pkg set scripts.start=start-${decay} scripts.only-${10 * decay}=yes`);
  };
  await change(0.8)(game);
  await commit(game);
  const { status, output } = await attempt(game, `npm run upgrade "${await later(change(0.9))}"`);
  expect([status, output]).toEqual([1, expect.stringMatching(/package\.json\s+src.*camera\.ts/)]);
  expect(await git(game, 'status', '--porcelain')).toBe(
    'UU package.json\nUU src/engine/kit/world/camera.ts',
  );
  expect(read(game, 'src/engine/kit/world/camera.ts')).toMatch(
    /<{7}.*\n.*0\.8;\n={7}\n.*0\.9;\n>{7}/,
  );
  expect(read(game, 'package.json')).toMatch(
    /<{7}.*\n.*start-0\.8.*\n={7}\n.*start-0\.9.*\n>{7}[^<]*only-8[^<]*only-9/,
  );
  expect((await upgrade(game)).output).toMatch(/conflicts first:\s+package\.json/);
  await run(game, /"(git reset[^"]*)"/.exec(output)[1]);
  expect(await git(game, 'status', '--porcelain')).toBe('');
});

test('an edit follows a file that moves, in a game within a larger repository, and only new steps are printed', async () => {
  const repository = tempFolder({ 'notes.txt': 'mine' });
  await git(repository, 'init');
  await commit(repository);
  const game = await gameAt('HEAD', 'blank', join(repository, 'game'));
  appendFileSync(join(game, 'src/engine/core/pace.ts'), '// Mine.\n');
  // A file of ours that the maker has taken into their game is theirs.
  await git(game, 'mv', 'src/engine/kit/motion/noise.ts', 'src/game/noise.ts');
  writeFiles(game, { 'src/game/story.ts': "import 'inkjs/full';" });
  await commit(game);
  const next = await later(async (next) => {
    mkdirSync(join(next, 'src/engine/time'));
    await git(next, 'mv', 'src/engine/core/pace.ts', 'src/engine/time/tempo.ts');
    edit(next, 'src/engine/time/tempo.ts', /^[^]*?STEADY/, 'export const EVEN');
    appendFileSync(join(next, 'src/engine/kit/motion/noise.ts'), '// Ours.\n');
    edit(next, 'CHANGELOG.md', '### Changed\n\n', '$&- Pace is now tempo. Rename it.\n');
    await run(next, 'npm pkg delete devDependencies.inkjs devDependencies.@pixi/ui');
  });
  const { output } = await upgrade(game, next);
  expect(read(game, 'src/engine/time/tempo.ts')).toMatch(/^export const EVEN[^]*Mine/);
  expect(output.match(/^[#-].*/gm)).toEqual([
    `## ${version}`,
    '### Changed',
    '- Pace is now tempo. Rename it.',
  ]);
  expect(await git(game, 'status', '--porcelain', 'src/game', '../notes.txt')).toBe('');
  const { devDependencies } = manifestOf(game);
  expect(['inkjs', '@pixi/ui'].map((name) => name in devDependencies)).toEqual([true, false]);
});

test('what the maker has deleted stays deleted', async () => {
  const game = await gameAt('fee051a', '--blank');
  // Since then the first has changed, the second has moved, and the folders have new files.
  const deleted = [
    'src/engine/kit/effects/crt.ts',
    'src/engine/kit/screens/page.ts',
    'docs',
    'examples',
  ];
  await git(game, 'rm', '-r', ...deleted);
  await commit(game);
  const { status, output } = await upgrade(game);
  expect([status, output]).toEqual([0, expect.stringMatching(/left out[^]*crt\.ts/)]);
  const gone = [...deleted, 'src/engine/kit/screens/common.ts'];
  expect(gone.filter((path) => existsSync(join(game, path)))).toEqual([]);
  expect(existsSync(join(game, 'src/engine/saves/transfer.ts'))).toBe(true);
});

test('it refuses what it could not undo, or cannot place, and says what to do', async () => {
  const game = await gameAt('HEAD', 'blank');
  async function refusal(from) {
    const before = await attempt(game, 'git status --porcelain');
    const { status, output } = await upgrade(game, from);
    expect([status, await attempt(game, 'git status --porcelain')]).toEqual([1, before]);
    return output;
  }
  for (const path of ['src/game/new.ts', 'src/engine/index.ts', 'package-lock.json']) {
    writeFiles(game, { [path]: { packages: { 'node_modules/mine': { version: '1.0.0' } } } });
    expect(await refusal()).toContain(`Commit these first:\n  ${path}`);
    await run(game, 'git reset --hard && git clean -fd');
  }
  expect(await refusal(join(game, 'nowhere'))).toContain('could not clone');
  expect(await refusal(game)).toContain("not Pixelfit's repository");
  const older = await cloneAt('fee051a');
  expect(await refusal(`file://${older}`)).toContain("which the source's fee051a does not include");

  // As npm leaves it after a first install.
  const lock = JSON.parse(read(game, 'package-lock.json'));
  delete lock.packages['node_modules/fast-check'];
  writeFiles(game, { 'package-lock.json': lock });
  expect(await upgrade(game)).toEqual({ status: 0, output: expect.stringContaining('already') });

  rmSync(join(game, '.git'), { recursive: true });
  expect(await refusal()).toMatch(/git init\s+git add --all\s+git commit/);
});
