/** Adds the fonts that config.ts names in npm packages, and their licences, to what was imported. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf } from '../../../src/engine/base/errors.ts';
import type { PackageFont } from '../../config.ts';
import type { Contents } from '../finish.ts';
import type { ImportedFont } from '../imported.ts';
import { bakeFontOnce } from './font-cache.ts';

const { resolve } = createRequire(import.meta.url);
/** The same object each time, so that its glyphs are not measured again on each save. */
const baked = new WeakMap<PackageFont, ImportedFont>();

/** The nearest one, in the font's folder or above it in its package. */
function licenseOf(file: string): string | undefined {
  for (let folder = dirname(file); /node_modules[\\/]./.test(folder); folder = dirname(folder)) {
    const name = readdirSync(folder).find((one) => /^(licen[cs]e|ofl)(\.txt|\.md)?$/i.test(one));
    if (name) return readFileSync(join(folder, name), 'utf8');
  }
}

export function addPackageFonts(contents: Contents, fonts: Record<string, PackageFont> = {}): void {
  for (const [key, options] of Object.entries(fonts)) {
    try {
      const file = resolve(options.file);
      if (!baked.has(options)) baked.set(options, bakeFontOnce(readFileSync(file), options));
      contents.files.push({
        path: key,
        assets: [{ kind: 'font', key, font: baked.get(options)! }],
      });
      const text = licenseOf(file);
      if (text) contents.credits.push({ path: options.file, text });
    } catch (error) {
      const [cause] = messageOf(error).split('\n');
      contents.bad.push({
        kind: 'font',
        key,
        message: `The font "${key}" in config.ts: ${cause}.`,
      });
    }
  }
}
