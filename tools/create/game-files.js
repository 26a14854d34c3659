// Works out every file of a new game, and writes none. Plain JavaScript, since Node 20 runs it as is.
// `npm run upgrade` calls the `gameFiles` of any commit with nothing installed, so import no package but Prettier.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';

/** @typedef {'sample' | 'side-view' | 'blank'} Starter */
/** @typedef {Map<string, string | Buffer>} Files Contents by path, with forward slashes. */

export const ROOT = join(import.meta.dirname, '../..');
export const SAMPLE = ['src/game', 'public/assets', 'public/card.png'];
/** What serves only to develop Pixelfit itself. */
export const NOT_FOR_GAMES = [
  '.ci',
  'bench',
  'docs/images',
  'site',
  'starters',
  'tests',
  'tools/create',
];
const SIDE_VIEW = 'starters/side-view';
const UNUSED_PACKAGES = ['fast-check', 'puppeteer-core'];
const OUR_SCRIPTS = /^((pre)?(blank|bench|site(:build)?|test:(slow|firefox|webkit))|postcheck)$/;
const OUR_FIELDS = ['name', 'version', 'description', 'license', 'bin', 'files'];
const STRAYS =
  /(^|\/)(node_modules|dist|release|\.DS_Store)$|\.(browser|firefox|webkit)\.test\.ts$/;

/** @type {(path: string) => string} */
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** @type {(path: string, places: string[]) => boolean} */
const isWithin = (path, places) => places.some((at) => `${path}/`.startsWith(`${at}/`));

/** @type {(path: string) => string[]} */
function filesUnder(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!stats || STRAYS.test(path)) return [];
  if (stats.isFile()) return [path];
  return readdirSync(join(ROOT, path)).flatMap((name) => filesUnder(`${path}/${name}`));
}

/** @type {(title: string) => string} */
function slugOf(title) {
  const plain = title.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (
    plain
      .slice(0, 40)
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? 'game'
  );
}

/** @type {<T>(object: Record<string, T>, isLeftOut: (key: string) => boolean) => Record<string, T>} */
function without(object, isLeftOut) {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !isLeftOut(key)));
}

/**
 * Which Pixelfit this is, for `npm run upgrade`. A clone that has been upgraded says so itself.
 * @type {(manifest: { version: string, pixelfit?: { version: string } }) => { version: string, commit?: string }}
 */
function pixelfitOf({ version, pixelfit }) {
  if (pixelfit) return pixelfit;
  // A package has no repository. An upgrade then finds the commit by the game's files.
  if (!existsSync(join(ROOT, '.git'))) return { version };
  const { stdout } = spawnSync('git', ['rev-parse', '--verify', 'HEAD'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  return { version, commit: stdout?.trim() || undefined };
}

/** @type {(name: string) => Files} */
function packageFiles(name) {
  // Only what is Pixelfit's own goes, so that whatever the maker has added stays.
  const ours = JSON.parse(read('package.json'));
  const scripts = without(ours.scripts, (script) => OUR_SCRIPTS.test(script));
  if (scripts.prepare?.includes('tools/create')) delete scripts.prepare;
  // Only the scaffolder needs Prettier as it runs.
  const { prettier, ...dependencies } = ours.dependencies;
  const devDependencies = Object.fromEntries(
    Object.entries({ prettier, ...ours.devDependencies })
      .filter(([dependency]) => !UNUSED_PACKAGES.includes(dependency))
      .sort(([a], [b]) => a.localeCompare(b, 'en')),
  );
  const game = { name, version: '0.1.0' };
  const needs = {
    dependencies: Object.keys(dependencies).length > 0 ? dependencies : undefined,
    devDependencies,
  };
  const kept = without(ours, (field) => OUR_FIELDS.includes(field));
  const manifest = {
    ...game,
    private: true,
    ...kept,
    scripts,
    ...needs,
    pixelfit: pixelfitOf(ours),
  };
  const files = new Map([['package.json', `${JSON.stringify(manifest, null, 2)}\n`]]);

  // The first install drops the entries that the game does not need.
  const lockFile = ['package-lock.json', 'tools/create/dist/lock.json'].find((path) =>
    existsSync(join(ROOT, path)),
  );
  if (!lockFile) {
    console.warn('This copy was packed without its lock file, so npm will choose the versions.');
    return files;
  }
  const lock = Object.assign(JSON.parse(read(lockFile)), game);
  lock.packages[''] = { ...game, ...needs, engines: ours.engines };
  return files.set('package-lock.json', `${JSON.stringify(lock, null, 2)}\n`);
}

/**
 * What a game has in place of Pixelfit's own files.
 * @type {(title: string, starter: Starter) => Promise<Files>}
 */
export async function ownFiles(title, starter) {
  const slug = slugOf(title);
  const files = packageFiles(slug);
  // Templates end in .txt, so that npm packs them all and no tool takes them for this project's.
  for (const kind of starter === 'blank' ? ['every', 'blank'] : ['every']) {
    const folder = `tools/create/template/${kind}`;
    for (const path of filesUnder(folder))
      files.set(path.slice(folder.length + 1, -'.txt'.length), read(path));
  }
  if (starter === 'blank') {
    const hero = 'public/assets/hero.aseprite';
    files.set(hero, readFileSync(join(ROOT, 'examples', hero)));
  }
  if (starter === 'side-view') {
    for (const path of ['src', 'public'].flatMap((part) => filesUnder(`${SIDE_VIEW}/${part}`)))
      files.set(path.slice(SIDE_VIEW.length + 1), readFileSync(join(ROOT, path)));
  }
  files.set('LICENSE', `${files.get('LICENSE')}\n${read('tools/vite/engine-license.txt')}`);

  // Each replacement is a function, because a string would give `$` a meaning.
  const heading = title.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#~|$]/g, '\\$&');
  const readme = String(files.get('README.md')).replace('TITLE', () => heading);
  const config = String(files.get('src/game/config.ts') ?? read('src/game/config.ts'))
    .replace(/(?<=^ {2}id: ).*/m, () => `'${slug}-${randomUUID().slice(0, 8)}',`)
    .replace(/(?<=^ {2}title: ).*/m, () => `${JSON.stringify(title)},`);
  const style = JSON.parse(read('.prettierrc.json'));
  for (const [filepath, text] of Object.entries({
    'README.md': readme,
    'src/game/config.ts': config,
  }))
    files.set(filepath, await format(text, { ...style, filepath }));
  return files;
}

/** @type {(title: string, starter: Starter) => Promise<Files>} */
export async function gameFiles(title, starter) {
  const leftOut = starter === 'sample' ? NOT_FOR_GAMES : [...NOT_FOR_GAMES, ...SAMPLE];
  /** @type {string[]} */
  const packed = JSON.parse(read('package.json')).files;
  /** @type {Files} */
  const files = new Map();
  for (const path of packed.filter((entry) => !entry.startsWith('!')).flatMap(filesUnder))
    if (!isWithin(path, leftOut)) files.set(path, readFileSync(join(ROOT, path)));
  return new Map([...files, ...(await ownFiles(title, starter))]);
}
