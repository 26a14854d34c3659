/**
 * Places glyphs on whole pixels: lines, wrapping and kerning. `g.text` draws the result, and logic
 * can measure with it.
 *
 *     const { width, height } = layoutText(ctx.assets.font(), 'Hello', 120);
 */
import type { SpriteKey } from '../assets/keys';
import { frameOf, type Font, type Glyph, type Sprite } from '../assets/sprite';
import { check, checkNumber } from '../base/checks';
import type { Size } from '../base/geometry';
import type { Text, TextRun } from './draw';

/** A glyph on its line. `index` counts characters from the start of the text. */
export interface PlacedGlyph {
  glyph: Glyph;
  x: number;
  index: number;
}

/** Text broken into lines. */
export interface TextLayout extends Size {
  /** A line with a sprite in it is as tall as that, and its letters start at `top`. */
  lines: { glyphs: PlacedGlyph[]; width: number; top: number }[];
  /** How many characters there are: the `reveal` that shows them all. */
  length: number;
}

/** Unicode's stand-in for an object in a text. */
const SPRITE = '\ufffc';

/** Joins accents to their letters, and drops what takes no room: a BOM, the CR of a CRLF. */
export function charactersOf(text: string): string[] {
  const tidy = text.normalize().replace(/\r\n?/g, '\n').replaceAll('\t', ' ');
  return [...tidy.replace(/\p{Default_Ignorable_Code_Point}/gu, '')];
}

/** The text without its looks. */
export function plainText(text: Text): string {
  if (typeof text === 'string') return text;
  const runs: unknown[] = Array.isArray(text) ? text : [text];
  const parts = runs.map((run) => ('sprite' in Object(run) ? SPRITE : (Object(run).text ?? run)));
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

/** For screen readers: a sprite is its `text`, if it has one. */
export function spokenText(text: Text): string {
  return [text]
    .flat()
    .map((run) => (typeof run === 'object' ? (run.text ?? '') : run))
    .join('');
}

/** Chinese and Japanese, which break between any two characters but these: none starts, or ends, a line. */
const WIDE = /[\u2e80-\u30ff\u31f0-\u9fff\uf900-\ufaff\uff00-\uff9f\u{20000}-\u{3ffff}]/u;
const CLOSING =
  /[\p{Pe}\p{Pf}!%,.:;?…‥、。・ー々〜ゝゞヽヾ！％，．：；？～ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ]/u;
const OPENING = /[\p{Ps}\p{Pi}$£¥＄￥]/u;

function mayBreakBetween(before: string, after: string): boolean {
  if (after === ' ' || after === '\u00a0' || before === '\u00a0') return false;
  if (!WIDE.test(before + after)) return before === ' ';
  return !CLOSING.test(after) && !OPENING.test(before);
}

/** The run of each character that is in one. */
export function runsOf(text: Text): (TextRun | undefined)[] {
  if (typeof text !== 'object') return [];
  return text.flatMap((run) =>
    charactersOf(plainText([run])).map(() => (typeof run === 'object' ? run : undefined)),
  );
}

export interface Sprites {
  sprite(key: SpriteKey): Sprite;
}

/** A sprite as a letter: untrimmed, centred on the line, and with a pixel after it. */
function glyphOf(run: TextRun | undefined, font: Font, assets?: Sprites): Glyph | undefined {
  if (!run || !('sprite' in run)) return undefined;
  check(assets !== undefined, 'assets', 'ctx.assets, since the text has a sprite', assets);
  const frame = frameOf(assets!.sprite(run.sprite), run.frame ?? 0);
  const { fullWidth: width, fullHeight: height } = frame;
  const top = (font.lineHeight - height) >> 1;
  return { frame: { ...frame, left: 0, top, width, height }, advance: width + 1 };
}

/** Lays text out. Lines break at spaces and within Chinese or Japanese, or else inside a word that is wider than `maxWidth`. */
export function layoutText(
  font: Font,
  text: Text,
  maxWidth = Infinity,
  assets?: Sprites,
): TextLayout {
  check(font?.glyphs !== undefined, 'font', 'a font, from ctx.assets.font', font);
  checkNumber('width', maxWidth);
  const characters = charactersOf(plainText(text));
  const sprites = runsOf(text).map((run) => glyphOf(run, font, assets));
  const lines: TextLayout['lines'] = [];
  let height = 0;
  const inkEnd = ({ glyph, x }: PlacedGlyph): number => x + glyph.frame.left + glyph.frame.width;
  let glyphs: PlacedGlyph[] = [];
  let pen = 0;
  /** The last character after which this line may end. */
  let lastBreak = -1;

  function endLine(): void {
    const most = (of: (one: PlacedGlyph) => number): number =>
      glyphs.reduce((found, one) => Math.max(found, of(one)), 0);
    const extra = most(({ index }) => (sprites[index]?.frame.height ?? 0) - font.lineHeight);
    lines.push({ glyphs, width: most(inkEnd), top: height + Math.ceil(extra / 2) });
    height += font.lineHeight + extra;
    glyphs = [];
    pen = 0;
    lastBreak = -1;
  }

  for (let index = 0; index < characters.length; index++) {
    const character = characters[index];
    if (character === '\n') {
      endLine();
      continue;
    }
    const letter = font.glyphs[character === '\u00a0' ? ' ' : character];
    const glyph = sprites[index] ?? letter ?? font.glyphs[''];
    if (pen > 0) pen += font.kerning[characters[index - 1] + character] ?? 0;
    const placed = { glyph, x: pen, index };
    pen += glyph.advance;
    if (glyphs.length > 0 && mayBreakBetween(characters[index - 1], character)) {
      lastBreak = index - 1;
    }
    if (glyph.frame.width === 0) continue;
    // An indent gives way if it leaves no room for the first glyph.
    if (inkEnd(placed) > maxWidth && glyphs.length === 0) {
      placed.x = 0;
      pen = glyph.advance;
    }
    if (inkEnd(placed) <= maxWidth || glyphs.length === 0) glyphs.push(placed);
    else {
      // Go back to the last break, or by one glyph, and lay out the rest again on the next line.
      index = lastBreak >= 0 ? lastBreak : index - 1;
      glyphs = glyphs.filter((one) => one.index <= index);
      endLine();
    }
  }
  endLine();
  return {
    lines,
    width: lines.reduce((most, line) => Math.max(most, line.width), 0),
    height,
    length: characters.length,
  };
}
