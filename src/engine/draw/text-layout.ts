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
import { mayBreakBefore, SOFT_HYPHEN, SPACE } from './line-breaks';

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

/** All that takes no room, but for the marks that say where a line breaks. */
const UNSEEN = /(?![\u00ad\u200b\u2060\ufeff])\p{Default_Ignorable_Code_Point}/gu;
const MARKED = /\P{Default_Ignorable_Code_Point}\p{Default_Ignorable_Code_Point}*/gu;

/** As `charactersOf`, but each keeps any soft hyphen, zero-width space or word joiner that follows it. */
export function markedCharactersOf(text: string): string[] {
  const tidy = text.normalize().replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, '\n');
  return tidy.replaceAll('\t', ' ').replace(UNSEEN, '').match(MARKED) ?? [];
}

const unmarked = ([character]: string): string => character;

/** Joins accents to their letters, and drops what takes no room: a BOM, the CR of a CRLF. */
export function charactersOf(text: string): string[] {
  return markedCharactersOf(text).map(unmarked);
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

/** Few fonts have every kind of space and hyphen. */
function letterOf({ glyphs }: Font, character: string): Glyph {
  if (character !== '\u00a0' && glyphs[character]) return glyphs[character];
  if (SPACE.test(character)) return glyphs[' '] ?? glyphs[''];
  return (/[\u2010\u2011]/.test(character) && glyphs['-']) || glyphs[''];
}

/** Lays text out. Lines break where Unicode allows, or else inside a word that is wider than `maxWidth`. */
export function layoutText(
  font: Font,
  text: Text,
  maxWidth = Infinity,
  assets?: Sprites,
): TextLayout {
  check(font?.glyphs !== undefined, 'font', 'a font, from ctx.assets.font', font);
  checkNumber('width', maxWidth);
  const marked = markedCharactersOf(plainText(text));
  const characters = marked.map(unmarked);
  const sprites = runsOf(text).map((run) => glyphOf(run, font, assets));
  const lines: TextLayout['lines'] = [];
  let height = 0;
  const inkEnd = ({ glyph, x }: PlacedGlyph): number => x + glyph.frame.left + glyph.frame.width;
  let glyphs: PlacedGlyph[] = [];
  let pen = 0;

  function endLine(): void {
    const most = (of: (one: PlacedGlyph) => number): number =>
      glyphs.reduce((found, one) => Math.max(found, of(one)), 0);
    const extra = most(({ index }) => (sprites[index]?.frame.height ?? 0) - font.lineHeight);
    lines.push({ glyphs, width: most(inkEnd), top: height + Math.ceil(extra / 2) });
    height += font.lineHeight + extra;
    glyphs = [];
    pen = 0;
  }

  /** Ends the line before the character `at`, with a hyphen after a soft one. Does nothing if that would not fit. */
  function endLineBefore(at: number): boolean {
    const kept = glyphs.filter(({ index }) => index < at);
    const { glyph, x, index } = kept.at(-1)!;
    if (index === at - 1 && marked[index].includes(SOFT_HYPHEN) && !sprites[index]) {
      kept.push({ glyph: letterOf(font, '-'), x: x + glyph.advance, index });
      if (inkEnd(kept.at(-1)!) > maxWidth) return false;
    }
    glyphs = kept;
    endLine();
    return true;
  }

  /** Ends a line that has no room for this character, and gives the one that starts the next. */
  function wrap(index: number): number {
    for (let at = index; at > glyphs[0].index; at--) {
      if (mayBreakBefore(marked, at) && endLineBefore(at)) return at;
    }
    endLine();
    return index;
  }

  for (let index = 0; index < characters.length; index++) {
    const character = characters[index];
    if (character === '\n') {
      endLine();
      continue;
    }
    const glyph = sprites[index] ?? letterOf(font, character);
    if (pen > 0) pen += font.kerning[characters[index - 1] + character] ?? 0;
    const placed = { glyph, x: pen, index };
    pen += glyph.advance;
    if (glyph.frame.width === 0) continue;
    // An indent gives way if it leaves no room for the first glyph.
    if (inkEnd(placed) > maxWidth && glyphs.length === 0) {
      placed.x = 0;
      pen = glyph.advance;
    }
    if (inkEnd(placed) <= maxWidth || glyphs.length === 0) glyphs.push(placed);
    else index = wrap(index) - 1;
  }
  // A page of a longer text may end at a soft hyphen.
  if (maxWidth === Infinity || glyphs.length === 0 || !endLineBefore(characters.length)) endLine();
  return {
    lines,
    width: lines.reduce((most, line) => Math.max(most, line.width), 0),
    height,
    length: characters.length,
  };
}
