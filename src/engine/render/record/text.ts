/** `g.text`: a quad for each glyph, on whole pixels at any alignment. */
import { Cache } from '../../base/cache';
import type { Font } from '../../assets/sprite';
import { checkNumber, checkOneOf, checkPoint, checkWhole } from '../../base/checks';
import { packColor } from '../../base/color';
import type { Point } from '../../base/geometry';
import type { Text, TextOptions } from '../../draw/draw';
import { charactersOf, layoutText, plainText, type TextLayout } from '../../draw/text-layout';
import { Batch } from './batch';
import { THING_KINDS } from './motion';

const FRAMES_BETWEEN_SWEEPS = 120;
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 };
const ALIGNMENT_NAMES = Object.keys(ALIGNMENTS);
/** Where the text is drawn. An outline is the text again at each neighbouring pixel, underneath. */
const IN_PLACE = [{ x: 0, y: 0 }];
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
const OUTLINED = [...AROUND.filter(({ x, y }) => x !== 0 || y !== 0), ...IN_PLACE];

/** Remembers how each text is laid out, for as long as it is drawn. */
export class TextLayouts {
  private readonly cache = new Cache<string, { font?: Font; width?: number; layout?: TextLayout }>(
    () => ({}),
  );
  private frames = 0;

  get(font: Font, text: string, width: number | undefined): TextLayout {
    const known = this.cache.get(text);
    if (known.font !== font || known.width !== width) {
      Object.assign(known, { font, width, layout: layoutText(font, text, width) });
    }
    return known.layout!;
  }

  countFrame(): void {
    this.frames++;
    if (this.frames % FRAMES_BETWEEN_SWEEPS === 0) this.cache.sweep();
  }
}

/** The colour of each character that has its own. */
function colorsOf(text: Text): (number | undefined)[] {
  return [text]
    .flat()
    .flatMap((run) =>
      charactersOf(plainText([run])).map(() => (typeof run === 'object' ? run.color : undefined)),
    );
}

export function addText(
  batch: Batch,
  layouts: TextLayouts,
  font: Font,
  text: Text,
  at: Point,
  options: TextOptions,
): void {
  const {
    color = 0xffffff,
    alpha,
    align = 'left',
    width,
    outline,
    scale = 1,
    reveal = Infinity,
  } = options;
  checkPoint('at', at);
  checkWhole('scale', scale, 1, 256);
  checkOneOf('align', align, ALIGNMENT_NAMES);
  checkNumber('width', width ?? 0);
  checkNumber('reveal', reveal);
  const { lines } = layouts.get(font, plainText(text), width && width / scale);
  const { quads } = batch;
  const first = quads.count;
  const x = Math.round(at.x);
  const y = Math.round(at.y);

  for (const shift of outline === undefined ? IN_PLACE : OUTLINED) {
    const isOutline = shift.x !== 0 || shift.y !== 0;
    const paint = packColor(isOutline ? outline! : color, alpha);
    const colors = isOutline || typeof text !== 'object' ? undefined : colorsOf(text);
    for (let row = 0; row < lines.length; row++) {
      const left = shift.x - Math.floor(lines[row].width * ALIGNMENTS[align]);
      const top = shift.y + row * font.lineHeight;
      for (const { glyph, x: pen, index } of lines[row].glyphs) {
        if (index + 1 > reveal) break;
        const own = colors?.[index];
        const ink = own === undefined ? paint : packColor(own, alpha);
        batch.use(glyph.frame.page);
        if (scale === 1) quads.frame(glyph.frame, x + left + pen, y + top, ink);
        else {
          quads.frame(glyph.frame, left + pen, top, ink);
          quads.transformLast(x, y, scale, scale, 0);
        }
      }
    }
  }
  if (quads.count > first) batch.track(at, THING_KINDS.text, x, y, first);
}
