/** An ink story as one text, with the files that it includes, so that the game can compile it as it is. */
import { dirname } from 'node:path';
import type { Source } from './files/source.ts';

/** Ink too drops these before it reads anything else. */
const COMMENT = /\/\/.*|\/\*[^]*?(\*\/|$)/g;
const INCLUDE = /^[ \t]*INCLUDE[ \t]+(.*\S)/gm;
const STITCH_OR_KNOT = /^[ \t]*=/m;
const KNOT = /^[ \t]*==/m;

function splitAt(text: string, pattern: RegExp): [string, string] {
  const at = text.search(pattern);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at)];
}

/** Paths count from the story's main file. If this one is only a part, that may be in a folder above. */
function openIncluded(story: Source, path: string): Source {
  const depth = dirname(story.name).split('/').length;
  for (let up = 0; up < depth; up++) {
    const found = story.find('../'.repeat(up) + path);
    if (found) return found;
  }
  return story.open(path);
}

/** As in ink, the lines at the top of an included file play where it is included, and its knots come last. */
export function readInk(story: Source, textOf: (file: Source) => string): string {
  const stitches: string[] = [];
  const knots: string[] = [];
  const included = new Set([story.file]);

  function topOf(file: Source): string {
    const expanded = textOf(file)
      .replace(COMMENT, (comment) => comment.replace(/.+/g, ''))
      .replace(INCLUDE, (_, path: string) => {
        const part = openIncluded(story, path);
        if (included.has(part.file)) throw new Error(`"${path}" is included twice`);
        included.add(part.file);
        return part.reading(() => topOf(part));
      });
    const [beforeKnots, ownKnots] = splitAt(expanded, KNOT);
    const [top, ownStitches] = splitAt(beforeKnots, STITCH_OR_KNOT);
    stitches.push(ownStitches);
    knots.push(ownKnots);
    return top;
  }

  const text = textOf(story);
  if (text.search(INCLUDE) < 0) return text;
  return [topOf(story), ...stitches, ...knots].join('\n');
}
