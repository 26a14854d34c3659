/** A file that an importer reads, and the way to the files that it refers to. */
import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { messageOf } from '../../../src/engine/base/errors.ts';
import { parseJson } from './json.ts';

const MAX_FILE_BYTES = 256 * 1024 * 1024;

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
export type Listings = Map<string, Map<string, string[]>>;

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

export class Source {
  /**
   * `file` is absolute, and references may lead anywhere within `root`. `stamps` gathers every file
   * that was read or looked for, so that a change to one of them can be noticed.
   */
  constructor(
    readonly file: string,
    readonly root: string,
    private readonly listings: Listings = new Map(),
    readonly stamps = new Map<string, string>(),
  ) {}

  /** Relative to the project, with forward slashes. */
  get name(): string {
    return relative(this.root, this.file).replaceAll(sep, '/');
  }

  /** In lower case, without the dot. */
  get extension(): string {
    return extname(this.file).slice(1).toLowerCase();
  }

  bytes(): Buffer {
    this.stamps.set(this.file, stampOf(this.file));
    if (statSync(this.file).size > MAX_FILE_BYTES) {
      throw new Error('it is over the limit of 256 MB');
    }
    return readFileSync(this.file);
  }

  text(): string {
    const bytes = this.bytes();
    if (!isUtf8(bytes)) throw new Error('it is not UTF-8 text, or is cut short; save it as UTF-8');
    return new TextDecoder().decode(bytes);
  }

  json(): unknown {
    return parseJson(this.text());
  }

  /** The file that a reference leads to, as it would on Windows: any slashes, any letter case. */
  find(reference: string): Source | undefined {
    const written = reference.replaceAll('\\', '/');
    const wanted = resolve(dirname(this.file), written);
    const inProject = relative(this.root, wanted);
    if (
      inProject.split(sep)[0] === '..' ||
      isAbsolute(inProject) ||
      (sep === '/' && /^\w:\//.test(written))
    ) {
      throw new Error(`it refers to "${reference}", outside the project; copy that file in`);
    }
    let path = this.root;
    if (stampOf(wanted)) path = wanted;
    else {
      for (const name of inProject.split(sep)) {
        path = join(path, findEntry(this.listings, path, name) ?? name);
      }
    }
    this.stamps.set(path, stampOf(path));
    const exists = statSync(path, { throwIfNoEntry: false })?.isFile();
    return exists ? new Source(path, this.root, this.listings, this.stamps) : undefined;
  }

  /** As `find`, but the file must exist. */
  open(reference: string): Source {
    const source = this.find(reference);
    if (!source) throw new Error(`it refers to "${reference}", which does not exist`);
    return source;
  }

  /** Runs `work`, and puts this file's name on any error that has none yet. */
  reading<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof AssetError) throw error;
      throw new AssetError(`${this.name}: ${messageOf(error).replace(/\.$/, '')}.`);
    }
  }
}
