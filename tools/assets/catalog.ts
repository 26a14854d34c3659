/** Imports a game's assets folder, and on later calls only what has changed. A bad file spoils only its own key. */
import { join } from 'node:path';
import ignore from 'ignore';
import type { BadAsset } from '../../src/engine/assets/pack.ts';
import { messageOf } from '../../src/engine/base/errors.ts';
import { listFiles } from './files/scan.ts';
import { Shared, Source, stampOf } from './files/source.ts';
import { finish, type Contents, type Entry } from './finish.ts';
import type { Imported } from './imported.ts';
import { claimOf } from './importers.ts';
import { packCells } from './packing.ts';
import { compareClaims, isClash, isSameAsset } from './rivals.ts';

/** Its assets, or nothing if it is bad. */
function assetsOf(entry: Entry): Imported[] | undefined {
  try {
    if (!entry.error) entry.assets ??= entry.source.reading(entry.claim!.read);
  } catch (error) {
    entry.error = messageOf(error);
  }
  for (const asset of entry.assets ?? []) if (asset.kind === 'map') packCells(asset.map);
  return entry.assets;
}

/** Whether a file shows the same as the one that beat it. */
function isCopyOf(winner: Entry, loser: Entry): boolean {
  // Reading a font takes long, and two fonts are never quite the same.
  if (!/sprite|map/.test(loser.claim!.kind)) return false;
  if (loser.copyOf?.winner !== winner) {
    const assets = assetsOf(loser);
    loser.copyOf = { winner, isSame: assets !== undefined && isSameAsset(winner.assets!, assets) };
  }
  return loser.copyOf.isSame;
}

/** Returns the entries to import among those that claim one key. */
function settle(rivals: Entry[], { bad, warnings }: Pick<Contents, 'bad' | 'warnings'>): Entry[] {
  const { kind, key } = rivals[0].claim!;
  const ranked = rivals.toSorted((a, b) => compareClaims(a.claim!, b.claim!));
  for (const [at, first] of ranked.entries()) {
    const second = ranked.slice(at + 1).find(({ claim }) => isClash(first.claim!, claim!));
    if (!second) continue;
    const names = `${first.source.name} and ${second.source.name}`;
    bad.push({
      kind,
      key,
      message: `${names} are both the ${kind} "${key}". Rename or remove one.`,
    });
    return [];
  }

  const winners: Entry[] = [];
  for (const [at, entry] of ranked.entries()) {
    const [winner] = winners;
    if (winner && kind !== 'sound') {
      // The image of a sheet is a part of it, and no rival.
      const isPart = ranked
        .slice(0, at)
        .some(({ source, assets }) => assets && source.trail.stamps.has(entry.source.file));
      if (isPart || isCopyOf(winner, entry)) continue;
      const why = /sprite|map/.test(kind) ? 'differs from' : 'is hidden by';
      warnings.push(
        `${entry.source.name} ${why} ${winner.source.name}, which is the ${kind} "${key}". To use it, rename it or remove the other.`,
      );
    } else if (assetsOf(entry)) winners.push(entry);
    else {
      bad.push({ kind, key, message: entry.error!, isOptional: entry.claim!.isOptional });
      if (!entry.claim!.isOptional && kind !== 'sound') break;
    }
  }
  return winners;
}

export class Catalog {
  private entries = new Map<string, Entry>();
  private readonly shared = new Shared();
  private readonly ignored: ReturnType<typeof ignore>;

  /** References may lead anywhere within `root`. `patterns` are of files to pass over, as in a .gitignore. */
  constructor(
    readonly folder: string,
    private readonly root: string,
    patterns: readonly string[] = [],
  ) {
    this.ignored = ignore().add(
      patterns.map((one) => one.normalize().replaceAll('\\', '/').replace(/^\.\//, '/')),
    );
  }

  /** Every file that an asset was made from, some perhaps outside the folder, with its stamp as it was read. */
  get sources(): Map<string, string> {
    return new Map([...this.entries.values()].flatMap(({ source }) => [...source.trail.stamps]));
  }

  read(): Contents {
    const paths = listFiles(this.folder).filter(
      (path) => !/(^|\/)\./.test(path) && !this.ignored.ignores(path.normalize()),
    );
    this.shared.reset(paths.map((path) => join(this.folder, path)));
    const isNewProject = paths.some(
      (path) => /\.tiled-project$/i.test(path) && !this.entries.has(path),
    );
    if (isNewProject) this.entries.clear();
    const hasSameFiles =
      paths.length === this.entries.size && paths.every((path) => this.entries.has(path));
    this.entries = new Map(paths.map((path) => [path, this.entryFor(path, hasSameFiles)]));

    const entries = [...this.entries.values()];
    const report = { bad: [] as BadAsset[], warnings: [] as string[] };
    const rivals = new Map<string, Entry[]>();
    for (const entry of entries) {
      const { claim, path, error } = entry;
      const name = claim && `${claim.kind} ${claim.key}`;
      if (name) rivals.set(name, [...(rivals.get(name) ?? []), entry]);
      else if (error) {
        report.bad.push({ key: path.replace(/(\.sheet)?\.\w+$/i, ''), message: error });
      }
    }
    const winners = [...rivals.values()].flatMap((some) => settle(some, report));
    const contents = finish(entries, winners, report);
    // It holds every image that was decoded.
    this.shared.results.clear();
    return contents;
  }

  private entryFor(file: string, hasSameFiles: boolean): Entry {
    const known = this.entries.get(file);
    if (known) {
      const { stamps, warnings } = known.source.trail;
      // What was not found, or was guessed, may be any file that has come or gone.
      const isSure = hasSameFiles || (!known.error && warnings.size === 0);
      if (isSure && [...stamps].every(([path, stamp]) => stampOf(path) === stamp)) return known;
    }
    const source = new Source(join(this.folder, file), this.root, this.shared);
    // macOS writes accents apart from their letters, and keyboards do not.
    const entry: Entry = { path: file.normalize(), source };
    try {
      entry.claim = source.reading(() => claimOf(source, entry.path));
    } catch (error) {
      entry.error = messageOf(error);
    }
    return entry;
  }
}
