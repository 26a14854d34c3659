/** A file that an importer reads, and the way to the files that it refers to. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { messageOf } from '../../../src/engine/base/errors.ts';
import { parseJson } from './json.ts';
import { decodeText } from './text.ts';

export const MEGABYTE = 1024 * 1024;
const MAX_FILE_BYTES = 256 * MEGABYTE;

/** An error that names its file. It has no stack, which would only bury the message. */
export class AssetError extends Error {
  constructor(message: string) {
    super(message);
    this.stack = message;
  }
}

/** Changes when the file does, and is empty while there is none. */
export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.mtimeMs},${stats.ctimeMs},${stats.size}` : '';
}

/** Each folder's entries by their folded name. Every image looks for a twin, so one listing serves all. */
type Listings = Map<string, Map<string, string[]>>;

const fold = (text: string): string => text.normalize().toLowerCase();

/** The entry of a folder with this name, or failing that the one that differs only in case. */
function findEntry(listings: Listings, folder: string, name: string): string | undefined {
  let listing = listings.get(folder);
  if (!listing) {
    listing = new Map<string, string[]>();
    listings.set(folder, listing);
    const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
    for (const entry of isFolder ? readdirSync(folder) : []) {
      listing.set(fold(entry), [...(listing.get(fold(entry)) ?? []), entry]);
    }
  }
  const alike = listing.get(fold(name)) ?? [];
  if (alike.includes(name)) return name;
  if (alike.length > 1) throw new Error(`"${name}" could be "${alike[0]}" or "${alike[1]}"`);
  return alike[0];
}

/** What the files of one import share. */
export class Shared {
  readonly listings: Listings = new Map();
  readonly results = new Map<string, { value: unknown; trail: Trail }>();
  private readonly byName = new Map<string, string[]>();

  /** Starts another import. `files` are where a dead reference is looked for. */
  reset(files: string[]): void {
    for (const cache of [this.listings, this.results, this.byName]) cache.clear();
    for (const file of files) {
      const name = fold(basename(file));
      if (!this.byName.get(name)?.push(file)) this.byName.set(name, [file]);
    }
  }

  named(name: string): string[] {
    return this.byName.get(fold(name)) ?? [];
  }

  withExtension(extension: string): string[] {
    return [...this.byName].flatMap(([name, files]) => (name.endsWith(extension) ? files : []));
  }
}

/** What reading a file has involved. */
export class Trail {
  /** Every file that was read or looked for, so that a change to one can be noticed. */
  readonly stamps = new Map<string, string>();
  /** What was guessed or left out. */
  readonly warnings = new Set<string>();
}

export class Source {
  /** `file` is absolute, and references may lead anywhere within `root`. */
  constructor(
    readonly file: string,
    readonly root: string,
    readonly shared = new Shared(),
    readonly trail = new Trail(),
  ) {}

  /** Another file, as part of reading this one. */
  at(file: string): Source {
    return new Source(file, this.root, this.shared, this.trail);
  }

  warn(text: string): void {
    this.trail.warnings.add(`${this.name}: ${text.replace(/\.$/, '')}.`);
  }

  /** Does `work` only once in an import, however many files ask with this `key`. None may change the result. */
  once<T>(key: string, work: (source: Source) => T): T {
    let known = this.shared.results.get(key);
    if (!known) {
      const trail = new Trail();
      try {
        known = { value: work(new Source(this.file, this.root, this.shared, trail)), trail };
      } finally {
        this.follow(trail);
      }
      this.shared.results.set(key, known);
    } else this.follow(known.trail);
    return known.value as T;
  }

  private follow({ stamps, warnings }: Trail): void {
    for (const [file, stamp] of stamps) this.trail.stamps.set(file, stamp);
    for (const warning of warnings) this.trail.warnings.add(warning);
  }

  /** Relative to the project, with forward slashes. */
  get name(): string {
    return relative(this.root, this.file).replaceAll(sep, '/');
  }

  /** In lower case, without the dot. */
  get extension(): string {
    return extname(this.file).slice(1).toLowerCase();
  }

  bytes(limit = MAX_FILE_BYTES): Buffer {
    this.trail.stamps.set(this.file, stampOf(this.file));
    if (statSync(this.file).size > limit) {
      throw new Error(`it is over the limit of ${limit / MEGABYTE} MB`);
    }
    return readFileSync(this.file);
  }

  text(limit = MAX_FILE_BYTES): string {
    const text = decodeText(this.bytes(limit));
    if (text === undefined) {
      throw new Error('it is not UTF-8 text, or is cut short; save it as UTF-8');
    }
    return text;
  }

  json(): unknown {
    return parseJson(this.text());
  }

  /** The file that a reference leads to, as it would on Windows: any slashes, any letter case. */
  find(reference: string): Source | undefined {
    const wanted = this.resolve(reference);
    if (!wanted) return;
    let path = this.root;
    if (stampOf(wanted)) path = wanted;
    else {
      for (const name of relative(this.root, wanted).split(sep)) {
        path = join(path, findEntry(this.shared.listings, path, name) ?? name);
      }
    }
    this.trail.stamps.set(path, stampOf(path));
    const exists = statSync(path, { throwIfNoEntry: false })?.isFile();
    return exists ? this.at(path) : undefined;
  }

  /** As `find`, but the file must exist. If it has moved, the only one of its name will do. */
  open(reference: string): Source {
    const source = this.find(reference);
    if (source) return source;
    const alike = this.shared.named(reference.split(/[\\/]/).pop()!).map((file) => this.at(file));
    if (alike.length === 1) {
      this.warn(`"${reference}" is not there, so ${alike[0].name} is used`);
      return alike[0];
    }
    const where = this.resolve(reference) ? 'which does not exist' : 'outside the project';
    const names = alike.slice(0, 4).map(({ name }) => name);
    const mend =
      alike.length > 1 ? `point it to ${names.join(' or ')} in its editor` : 'copy that file in';
    throw new Error(`it refers to "${reference}", ${where}; ${mend}`);
  }

  /** Nothing if it leads out of the project. */
  private resolve(reference: string): string | undefined {
    const written = reference.replaceAll('\\', '/');
    const wanted = resolve(dirname(this.file), written);
    const inProject = relative(this.root, wanted);
    const isOutside =
      inProject.split(sep)[0] === '..' ||
      isAbsolute(inProject) ||
      (sep === '/' && /^\w:\//.test(written));
    return isOutside ? undefined : wanted;
  }

  /** Runs `work`, and puts this file's name on any error that has none yet. */
  reading<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof AssetError) throw error;
      throw new AssetError(`${this.name}: ${messageOf(error).replace(/[^.?]$/, '$&.')}`);
    }
  }
}
