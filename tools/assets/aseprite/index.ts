/**
 * Aseprite's own files.
 *
 *     const hero = readAseprite(readFileSync('hero.aseprite'));
 *     hero.tags.run.frames.map((frame) => hero.frames[frame]);
 */
import type { ImportedSprite } from '../imported.ts';
import { flatten } from './flatten.ts';
import { parseFile } from './parse.ts';
import { slicesByName, tagsByName } from './timeline.ts';

/** An .aseprite or .ase file, each frame flattened as Aseprite exports it. */
export function readAseprite(bytes: Buffer): ImportedSprite {
  const file = parseFile(bytes);
  return {
    tags: tagsByName(file.tags, file.frames.length),
    slices: slicesByName(file.slices),
    durations: file.frames.map((frame) => frame.duration),
    frames: flatten(file),
  };
}
