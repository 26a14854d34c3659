/**
 * Places glyphs on whole pixels: lines, wrapping and kerning. `g.text` draws the result, and logic
 * can measure with it.
 *
 *     const { width, height } = layoutText(ctx.assets.font(), 'Hello', 120);
 */
import type { Font, Glyph } from '../assets/sprite';
import { check, checkNumber } from '../base/checks';
import type { Size } from '../base/geometry';
import type { Text } from './draw';

/** A glyph on its line. `index` counts characters from the start of the text. */
export interface PlacedGlyph {
  glyph: Glyph;
  x: number;
  index: number;
}

/** Text broken into lines. */
export interface TextLayout extends Size {
  lines: { glyphs: PlacedGlyph[]; width: number }[];
  /** How many characters there are: the `reveal` that shows them all. */
  length: number;
}

/** Joins accents to their letters, and drops what takes no room: a BOM, the CR of a CRLF. */
export function charactersOf(text: string): string[] {
  const tidy = text.normalize().replace(/\r\n?/g, '\n').replaceAll('\t', ' ');
  return [...tidy.replace(/\p{Default_Ignorable_Code_Point}/gu, '')];
}

/** The text without its colours. */
export function plainText(text: Text): string {
  if (typeof text === 'string') return text;
  const runs: unknown[] = Array.isArray(text) ? text : [text];
  const parts = runs.map((run) => Object(run).text ?? run);
  for (const part of parts) {
    check(
      typeof part === 'string' || Number.isFinite(part),
      'text',
      'a text, a number or a list of them',
      part,
    );
  }
  return parts.join('');
}

/** Lays text out. Lines break at spaces, or inside a word that is wider than `maxWidth`. */
export function layoutText(font: Font, text: Text, maxWidth = Infinity): TextLayout {
  check(font?.glyphs !== undefined, 'font', 'a font, from ctx.assets.font', font);
  checkNumber('width', maxWidth);
  const characters = charactersOf(plainText(text));
  const lines: TextLayout['lines'] = [];
  const inkEnd = ({ glyph, x }: PlacedGlyph): number => x + glyph.frame.left + glyph.frame.width;
  let glyphs: PlacedGlyph[] = [];
  let pen = 0;
  /** The last space on this line that has a glyph before it. */
  let lastSpace = -1;

  function endLine(): void {
    lines.push({ glyphs, width: glyphs.reduce((most, one) => Math.max(most, inkEnd(one)), 0) });
    glyphs = [];
    pen = 0;
    lastSpace = -1;
  }

  for (let index = 0; index < characters.length; index++) {
    const character = characters[index];
    if (character === '\n') {
      endLine();
      continue;
    }
    const glyph = font.glyphs[character === '\u00a0' ? ' ' : character] ?? font.glyphs[''];
    if (pen > 0) pen += font.kerning[characters[index - 1] + character] ?? 0;
    const placed = { glyph, x: pen, index };
    pen += glyph.advance;
    if (character === ' ' && glyphs.length > 0) lastSpace = index;
    if (glyph.frame.width === 0) continue;
    // An indent gives way if it leaves no room for the first glyph.
    if (inkEnd(placed) > maxWidth && glyphs.length === 0) {
      placed.x = 0;
      pen = glyph.advance;
    }
    if (inkEnd(placed) <= maxWidth || glyphs.length === 0) glyphs.push(placed);
    else {
      // Go back to the last space, or by one glyph, and lay out the rest again on the next line.
      index = lastSpace >= 0 ? lastSpace : index - 1;
      glyphs = glyphs.filter((one) => one.index <= index);
      endLine();
    }
  }
  endLine();
  return {
    lines,
    width: lines.reduce((most, line) => Math.max(most, line.width), 0),
    height: lines.length * font.lineHeight,
    length: characters.length,
  };
}
