/** `g.text`: a quad for each glyph, on whole pixels at any alignment. */
import { checkNumber, checkOneOf, checkPoint, checkWhole } from '../base/checks';
import type { Draw, Text, TextOptions } from '../core/draw';
import type { Library } from '../core/library';
import type { Font } from '../core/pack';
import { charactersOf, layoutText, plainText, type TextLayout } from '../kit/text-layout';
import type { Batch } from './batch';
import { Cache } from './cache';
import { packColor } from './quads';

const TEXT_KIND = 1 << 29;
const DRAWINGS_BETWEEN_SWEEPS = 120;
const PLAIN: TextOptions = {};
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 };
const ALIGNMENT_NAMES = Object.keys(ALIGNMENTS);

/** The colour of each character that has its own. */
function colorsOf(spans: Exclude<Text, string | number>): (number | undefined)[] {
  return spans.flatMap((span) =>
    charactersOf(plainText([span])).map(() => (typeof span === 'object' ? span.color : undefined)),
  );
}

export function textPainter(batch: Batch, library: Library): Draw['text'] {
  const layouts = new Cache<string, { font?: Font; width?: number; layout?: TextLayout }>(
    () => ({}),
  );
  let nextSweep = 0;

  function layoutOf(font: Font, text: string, width: number | undefined): TextLayout {
    if (batch.drawings >= nextSweep) {
      nextSweep = batch.drawings + DRAWINGS_BETWEEN_SWEEPS;
      layouts.sweep();
    }
    const known = layouts.get(text);
    if (known.font !== font || known.width !== width) {
      Object.assign(known, { font, width, layout: layoutText(font, text, width) });
    }
    return known.layout!;
  }

  return (text, at, options = PLAIN) => {
    const { color = 0xffffff, alpha, align = 'left', outline, scale = 1, reveal } = options;
    checkPoint('at', at);
    checkWhole('scale', scale, 1, 256);
    checkOneOf('align', align, ALIGNMENT_NAMES);
    checkNumber('width', options.width ?? 0);
    checkNumber('reveal', reveal ?? 0);
    const font = library.font(options.font);
    const { lines } = layoutOf(font, plainText(text), options.width && options.width / scale);
    const colors = Array.isArray(text) ? colorsOf(text) : undefined;
    const { quads } = batch.list;
    const first = quads.count;
    const x = Math.round(at.x);
    const y = Math.round(at.y);

    // Copies 0 to 7 are the outline, one for each neighbouring pixel; 8 is the text itself.
    for (let copy = outline === undefined ? 8 : 0; copy <= 8; copy++) {
      const cell = (copy + 5) % 9;
      for (let row = 0; row < lines.length; row++) {
        const { glyphs, width } = lines[row];
        const left = (cell % 3) - 1 - Math.floor(width * ALIGNMENTS[align]);
        const top = Math.floor(cell / 3) - 1 + row * font.lineHeight;
        for (const { glyph, x: pen, index } of glyphs) {
          if (reveal !== undefined && index + 1 > reveal) break;
          const paint = packColor(copy < 8 ? outline! : (colors?.[index] ?? color), alpha);
          batch.use(glyph.frame.page);
          quads.frame(glyph.frame, left + pen, top, paint);
          quads.transformLast(x, y, scale, scale, 0);
        }
      }
    }
    if (quads.count > first) batch.track(at, TEXT_KIND, x, y, first);
  };
}
