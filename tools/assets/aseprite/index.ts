/**
 * Aseprite's own files.
 *
 *     const hero = readAseprite(readFileSync('hero.aseprite'));
 *     hero.tags.run.frames.map((frame) => hero.frames[frame]);
 */
import type { ImportedSprite } from '../imported.ts';
import { flatten } from './flatten.ts';
import { parseFile } from './parse.ts';
import { slicesByName, tagsByName, warnOfNamesakes } from './timeline.ts';

/** An .aseprite or .ase file, each frame flattened as Aseprite exports it. */
export function readAseprite(bytes: Buffer, warn?: (text: string) => void): ImportedSprite {
  const file = parseFile(bytes);
  warnOfNamesakes(file.tags, file.slices, warn);
  return {
    tags: tagsByName(file.tags, file.frames.length),
    slices: slicesByName(file.slices),
    durations: file.frames.map((frame) => frame.duration),
    frames: flatten(file),
  };
}
