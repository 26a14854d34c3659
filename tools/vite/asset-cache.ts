/** Keeps what the dev server made of the assets, so that a start with nothing changed imports none of them. */
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../assets/files/scan.ts';
import { stampOf } from '../assets/files/source.ts';

/** All that a page and the terminal need of one import. */
export interface Summary {
  /** Each group's pack, and all of the files. */
  entries: [group: string, entry: string][];
  files: string[];
  sources: [file: string, stamp: string][];
  warnings: string[];
  types: string;
}

const PROJECT = join(import.meta.dirname, '../..');
/** The code that imports, and the packages that it uses. */
const IMPORTERS = ['tools/assets', 'src/engine/assets', 'src/engine/base'].map((path) =>
  join(PROJECT, path),
);
const INSTALLED = join(PROJECT, 'node_modules/.package-lock.json');
const SUMMARY = 'summary.json';

const hashOf = (value: unknown): string =>
  createHash('sha1')
    .update(JSON.stringify(value, (_, one) => (one instanceof RegExp ? String(one) : one)))
    .digest('hex');

export class AssetCache {
  private readonly folder: string;
  private isTidy = false;

  constructor(
    cacheDir: string,
    private readonly assets: string,
    private readonly options: object,
  ) {
    this.folder = join(cacheDir, 'pixelfit', hashOf(assets));
  }

  /** Changes with the options, the importers, and any file of the assets folder. Take it before an import. */
  key(): string {
    const files = [this.assets, ...IMPORTERS].flatMap((folder) =>
      listFiles(folder).map((path) => join(folder, path)),
    );
    return hashOf([this.options, [...files, INSTALLED].map((file) => [file, stampOf(file)])]);
  }

  /** Nothing, unless it is still true. */
  summary(): Summary | undefined {
    const { key, ...summary } = this.stored();
    const isTrue =
      key === this.key() && summary.sources.every(([file, stamp]) => stampOf(file) === stamp);
    if (isTrue) this.tidy(summary);
    return isTrue ? summary : undefined;
  }

  keep(key: string, summary: Summary): void {
    this.write(SUMMARY, JSON.stringify({ key, ...summary }));
    this.tidy(summary);
  }

  private stored(): Summary & { key?: string } {
    try {
      return JSON.parse(String(this.read(SUMMARY)));
    } catch {
      // There is none, or a power cut has damaged it.
      return {} as Summary;
    }
  }

  /** Drops the files of earlier runs. Those of this run stay, since a game that refuses an edit goes back to them. */
  private tidy(summary: Summary): void {
    if (this.isTidy) return;
    this.isTidy = true;
    const wanted = new Set([SUMMARY, ...summary.files]);
    for (const name of existsSync(this.folder) ? readdirSync(this.folder) : []) {
      if (!wanted.has(name)) rmSync(join(this.folder, name), { force: true });
    }
  }

  read(name: string): Buffer | undefined {
    const file = join(this.folder, name);
    return existsSync(file) ? readFileSync(file) : undefined;
  }

  write(name: string, content: string | Buffer): void {
    const file = join(this.folder, name);
    try {
      mkdirSync(this.folder, { recursive: true });
      // Under another name first, so that no half of it is ever read.
      writeFileSync(`${file}.${process.pid}`, content);
      renameSync(`${file}.${process.pid}`, file);
    } catch {
      // In a folder that cannot be written to, it is only slower.
    }
  }
}
