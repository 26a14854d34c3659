/** Imports a game's assets folder, and on later calls only what has changed. */
import { join } from 'node:path';
import { MAX_SIDE } from '../../src/engine/assets/sprite.ts';
import { listFiles } from './files/scan.ts';
import { AssetError, Source, stampOf, type Listings } from './files/source.ts';
import { checkSides } from './images/bitmap.ts';
import type { Imported, ImportedFile } from './imported.ts';
import { claimOf, SOUND_FORMATS, type Claim } from './importers.ts';
import { readWorld } from './tiled/world.ts';

/** People keep exports beside their sources. Of files that share a key, the first here wins. */
const PRECEDENCE: Partial<Record<Claim['kind'], string[]>> = {
  sprite: ['aseprite', 'json', 'png'],
  map: ['tmx', 'json'],
  // These do not hide each other: they are one sound, and each browser takes the first it can play.
  sound: SOUND_FORMATS,
};
const SAFARI_FORMATS = ['m4a', 'aac', 'mp3', 'flac', 'wav', 'json'];

interface Entry {
  path: string;
  source: Source;
  claim?: Claim;
  assets?: Imported[];
}

export interface Contents {
  files: ImportedFile[];
  warnings: string[];
}

/** The entries to import among those that claim one key. */
function settle(rivals: Entry[]): Entry[] {
  const { kind, key } = rivals[0].claim!;
  const rank = ({ claim }: Entry): number => PRECEDENCE[kind]?.indexOf(claim!.format) ?? -1;
  const ranked = rivals.toSorted((a, b) => rank(a) - rank(b));
  const clash = ranked.findIndex(
    (one, at) => at + 1 < ranked.length && (rank(one) < 0 || rank(one) === rank(ranked[at + 1])),
  );
  if (clash < 0) return kind === 'sound' ? ranked : ranked.slice(0, 1);
  const [first, second] = ranked.slice(clash).map(({ source }) => source.name);
  throw new AssetError(
    `${first} and ${second} are both the ${kind} "${key}". Rename or remove one.`,
  );
}

export class Catalog {
  private entries = new Map<string, Entry>();
  private readonly listings: Listings = new Map();

  /** References may lead anywhere within `root`. */
  constructor(
    readonly folder: string,
    private readonly root: string,
  ) {}

  /** Every file that an asset was made from, some perhaps outside the folder. */
  get sources(): string[] {
    return [...this.entries.values()].flatMap(({ source }) => [...source.stamps.keys()]);
  }

  read(): Contents {
    this.listings.clear();
    const paths = listFiles(this.folder).filter((path) => !/(^|\/)\./.test(path));
    this.entries = new Map(paths.map((path) => [path, this.entryFor(path)]));
    const rivals = new Map<string, Entry[]>();
    for (const entry of this.entries.values()) {
      const name = entry.claim && `${entry.claim.kind} ${entry.claim.key}`;
      if (name) rivals.set(name, [...(rivals.get(name) ?? []), entry]);
    }
    const winners = [...rivals.values()].flatMap(settle);
    for (const entry of winners) entry.assets ??= entry.source.reading(entry.claim!.read);

    const warnings = paths
      .filter((path) => /\.(jpe?g|gif|webp|bmp)$/i.test(path))
      .map((path) => `${path} is left out: only PNG and Aseprite images are read.`);
    for (const [{ claim }, ...others] of rivals.values()) {
      const formats = [claim!.format, ...others.map((other) => other.claim!.format)];
      if (claim!.kind !== 'sound' || formats.some((format) => SAFARI_FORMATS.includes(format))) {
        continue;
      }
      warnings.push(
        `The sound "${claim!.key}" is only ${formats.join(' and ')}, which Safari before 18.4 cannot play. Add an mp3, m4a or wav beside it.`,
      );
    }
    const files = winners
      .filter((entry) => this.ships(entry))
      .map(({ path, assets }) => ({ path, assets: assets! }));
    // Last and always afresh, since a world is made of other files.
    for (const { path, source } of this.entries.values()) {
      if (source.extension !== 'world') continue;
      const world = source.reading(() =>
        readWorld(source, path, files, (text) => warnings.push(text)),
      );
      files.push({ path, assets: [world] });
    }
    return { files, warnings };
  }

  private entryFor(path: string): Entry {
    const known = this.entries.get(path);
    const stamps = [...(known?.source.stamps ?? [])];
    if (known && stamps.every(([file, stamp]) => stampOf(file) === stamp)) return known;
    const source = new Source(join(this.folder, path), this.root, this.listings);
    return { path, source, claim: source.reading(() => claimOf(source, path)) };
  }

  /** An image too large for a texture is fine if a map or a sheet cuts it up. It is then no sprite. */
  private ships({ source, assets, claim }: Entry): boolean {
    const frames = assets!.flatMap((asset) => (asset.kind === 'sprite' ? asset.sprite.frames : []));
    const tooLarge = frames.find(({ width, height }) => Math.max(width, height) > MAX_SIDE);
    if (!tooLarge) return true;
    const isCutUp = [...this.entries.values()].some(
      (other) => other.source !== source && other.source.stamps.has(source.file),
    );
    if (!isCutUp || claim!.kind !== 'sprite') source.reading(() => checkSides(tooLarge));
    return false;
  }
}
