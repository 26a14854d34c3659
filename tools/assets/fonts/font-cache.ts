/** Keeps baked fonts between runs. One with Chinese or Japanese in it takes seconds to bake. */
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { ImportedFont } from '../imported.ts';
import { bakeFont, type BakeOptions } from './outline-font.ts';

const FOLDER = join(import.meta.dirname, '../../../node_modules/.cache/pixelfit');
/** So that a change to how fonts are baked is never hidden by the cache. */
const BAKER = join(import.meta.dirname, 'outline-font.ts');

export function bakeFontOnce(bytes: Buffer, options: BakeOptions): ImportedFont {
  const hash = createHash('sha1').update(bytes).update(readFileSync(BAKER));
  const file = join(FOLDER, hash.update(`${options.size} ${options.keep}`).digest('hex'));
  try {
    return deserialize(readFileSync(file));
  } catch {
    // It is not there yet, or is from a newer Node.
  }
  const font = bakeFont(bytes, options);
  try {
    mkdirSync(FOLDER, { recursive: true });
    // Under another name first, since tests run side by side.
    writeFileSync(`${file}.${process.pid}`, serialize(font));
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // In a folder that cannot be written to, it is only slower.
  }
  return font;
}
