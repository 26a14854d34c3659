/** The last steps of an import, which need all of its files: animations, worlds, credits, and the report of what is left. */
import { extname } from 'node:path';
import type { BadAsset } from '../../src/engine/assets/pack.ts';
import { MAX_SIDE } from '../../src/engine/assets/sprite.ts';
import { messageOf } from '../../src/engine/base/errors.ts';
import { MEGABYTE, type Source } from './files/source.ts';
import { checkSides } from './images/bitmap.ts';
import {
  plainSprite,
  type Claim,
  type Imported,
  type ImportedFile,
  type ImportedSprite,
} from './imported.ts';
import { DECLARATION } from './importers.ts';
import { applyDeclaration } from './sheets/declared.ts';
import { numberedSeries } from './sheets/frames.ts';
import { readWorld } from './tiled/world.ts';

/** A file of the assets folder, and what has been made of it. */
export interface Entry {
  path: string;
  source: Source;
  claim?: Claim;
  assets?: Imported[];
  error?: string;
  /** Of a file that has lost its key. */
  copyOf?: { winner: Entry; isSame: boolean };
  /** Of a `.sheet.json`. */
  applied?: { from: ImportedSprite; to: ImportedSprite };
}

export interface Contents {
  files: ImportedFile[];
  /** Licences and credits, for licenses.txt. */
  credits: { path: string; text: string }[];
  bad: BadAsset[];
  warnings: string[];
}

const SAFARI_FORMATS = ['m4a', 'aac', 'mp3', 'flac', 'wav', 'json'];
const CREDITS =
  /licen[cs]|copying|copyright|credit|attribution|authors|notice|(?<![a-z])(ofl|cc0|cc[-_ ]by)(?![a-z])/i;
/** Editors' own files, which hold no asset. */
const PROJECT_FILES = /\.tiled-(project|session)$/i;

/** In one warning. */
const MAX_NAMES = 12;

function some(names: string[]): string {
  const more = names.length - MAX_NAMES;
  return names.slice(0, MAX_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Runs `work` on a file. If it throws, that file is bad. */
function attempt(
  { bad }: Contents,
  source: Source,
  about: Omit<BadAsset, 'message'>,
  work: () => void,
): boolean {
  try {
    source.reading(work);
    return true;
  } catch (error) {
    bad.push({ ...about, message: messageOf(error) });
    return false;
  }
}

/** `bat-1.png` and `bat-2.png` are also the sprite "bat", unless something else is. */
function addAnimations(contents: Contents, entries: Entry[]): string[] {
  const taken = new Set(
    entries.flatMap(({ claim }) => (claim?.kind === 'sprite' ? claim.key : [])),
  );
  const stills = contents.files.flatMap(({ path, assets: [asset, other] }) =>
    asset.kind === 'sprite' && !other && asset.sprite.frames.length === 1 && !isTooLarge(asset)
      ? { path, ...asset }
      : [],
  );
  const series = [...numberedSeries(stills.map(({ key }) => key))].filter(
    ([key, members]) => members.length > 1 && !taken.has(key),
  );
  for (const [key, members] of series) {
    const sprite = plainSprite(members.map((at) => stills[at].sprite.frames[0]));
    contents.files.push({
      path: stills[members[0]].path,
      assets: [{ kind: 'sprite', key, sprite }],
    });
  }
  return series.map(([key]) => key);
}

function declare(contents: Contents, entry: Entry): string {
  const { source, path } = entry;
  const key = path.replace(DECLARATION, '');
  const file = contents.files.find(
    ({ assets: [asset] }) => asset.kind === 'sprite' && asset.key === key,
  );
  if (!file && contents.bad.some((one) => one.key === key)) return key;
  const isGood = attempt(contents, source, { kind: 'sprite', key }, () => {
    const [asset, ...rest] = file?.assets ?? [];
    if (asset?.kind !== 'sprite') {
      throw new Error(
        `there is no image "${key}" for it to describe; name it as the image is named`,
      );
    }
    if (entry.applied?.from !== asset.sprite) {
      entry.applied = { from: asset.sprite, to: applyDeclaration(source, asset.sprite) };
    }
    file!.assets = [{ ...asset, sprite: entry.applied.to }, ...rest];
  });
  if (!isGood) contents.files = contents.files.filter((other) => other !== file);
  return key;
}

function isTooLarge(asset: Imported): boolean {
  return (
    asset.kind === 'sprite' &&
    asset.sprite.frames.some(({ width, height }) => Math.max(width, height) > MAX_SIDE)
  );
}

/** An image too large for a texture is fine if a map or a sheet cuts it up. It is then no sprite. */
function dropTooLarge(contents: Contents, winners: Entry[], used: Set<string>): void {
  for (const file of contents.files.filter(({ assets }) => assets.some(isTooLarge))) {
    contents.files = contents.files.filter((other) => other !== file);
    const { source, claim } = winners.find(({ path }) => path === file.path)!;
    const { kind, key, isOptional } = claim!;
    if (kind === 'sprite' && used.has(source.file)) continue;
    attempt(contents, source, { kind, key, isOptional }, () => {
      for (const asset of file.assets) {
        if (asset.kind === 'sprite') asset.sprite.frames.forEach(checkSides);
      }
    });
  }
}

function warnOfSounds({ warnings }: Contents, winners: Entry[]): void {
  const sounds = winners.map(({ claim }) => claim!).filter(({ kind }) => kind === 'sound');
  const playable = new Set(
    sounds.filter(({ format }) => SAFARI_FORMATS.includes(format)).map(({ key }) => key),
  );
  const others = sounds
    .filter(({ key }) => !playable.has(key))
    .map(({ key, format }) => `"${key}" is only ${format}`);
  if (others.length > 0) {
    warnings.push(
      `Safari before 18.4 cannot play some sounds: ${some(others)}. Add an mp3, m4a or wav beside each.`,
    );
  }
}

export function finish(
  entries: Entry[],
  winners: Entry[],
  report: Pick<Contents, 'bad' | 'warnings'>,
): Contents {
  const files = winners.map(({ path, assets }) => ({ path, assets: assets! }));
  const contents: Contents = { files, credits: [], ...report };
  const { warnings } = contents;
  const used = new Set(
    entries.flatMap(({ source }) =>
      [...source.trail.stamps.keys()].filter((file) => file !== source.file),
    ),
  );
  const guessed = new Set(addAnimations(contents, entries));
  const leftOut: string[] = [];

  for (const entry of entries.filter(({ claim, error }) => !claim && !error)) {
    const { path, source } = entry;
    if (DECLARATION.test(path)) guessed.delete(declare(contents, entry));
    else if (source.extension === 'world') {
      attempt(
        contents,
        source,
        { kind: 'world', key: path.slice(0, -'.world'.length), isOptional: true },
        () => {
          contents.files.push({
            path,
            assets: [readWorld(source, path, contents.files, (text) => warnings.push(text))],
          });
        },
      );
    } else if (CREDITS.test(path) && ['', 'txt', 'md'].includes(source.extension)) {
      attempt(contents, source, { key: path, isOptional: true }, () =>
        contents.credits.push({ path, text: source.text(MEGABYTE) }),
      );
    } else if (!used.has(source.file) && !PROJECT_FILES.test(path)) leftOut.push(path);
  }
  dropTooLarge(contents, winners, used);

  const said = entries
    .filter((entry) => !entry.copyOf)
    .flatMap(({ source }) => [...source.trail.warnings]);
  warnings.push(...said);
  warnOfSounds(contents, winners);
  if (guessed.size > 0) {
    warnings.push(
      `Numbered images are also played as one sprite: ${some([...guessed].map((key) => `"${key}"`))}.`,
    );
  }
  if (leftOut.length > 0) {
    // One of each type first, so that a long list hides no kind of file.
    const types = leftOut.map((path) => extname(path));
    const firsts = leftOut.filter((_, at) => types.indexOf(types[at]) === at);
    const names = leftOut.length > MAX_NAMES ? [...new Set([...firsts, ...leftOut])] : leftOut;
    warnings.push(
      `Left out, as nothing reads or uses them: ${some(names)}. Convert them, or list them under "ignore" in config.ts.`,
    );
  }
  // A bad image is also the cause of each map that uses it.
  const optional = contents.bad.filter(
    ({ message, isOptional }) =>
      isOptional && !contents.bad.some((other) => !other.isOptional && other.message === message),
  );
  warnings.push(...optional.map(({ message }) => `${message} It is left out.`));
  return { ...contents, warnings: [...new Set(warnings)] };
}

/** The one message for all the files that stop a build, if there are any. */
export function describeBadFiles({ bad }: Pick<Contents, 'bad'>): string | undefined {
  const messages = new Set(
    bad.filter(({ isOptional }) => !isOptional).map(({ message }) => message),
  );
  if (messages.size === 0) return;
  return [
    ...messages,
    'Mend or remove each, or list it under "ignore" in src/game/config.ts.',
  ].join('\n');
}
