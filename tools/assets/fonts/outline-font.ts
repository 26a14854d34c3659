/** Bakes a pixel font in TrueType, OpenType or WOFF form to bitmaps, each pixel on or off. */
import { create, type Font, type Glyph } from 'fontkit';
import type { Point } from '../../../src/engine/base/geometry.ts';
import { createBitmap } from '../images/bitmap.ts';
import type { ImportedFont, ImportedGlyph } from '../imported.ts';

const LARGEST_SIZE = 64;
/** Enough for 60,000 characters of 32 pixels. */
const MAX_BAKED_PIXELS = 64e6;

/** The glyph's closed outlines. A curve counts as the line to its end: pixel fonts have none. */
function outlinesOf(glyph: Glyph, pixelsPerUnit: number): Point[][] {
  const outlines: Point[][] = [];
  for (const { command, args } of glyph.path.commands) {
    if (command === 'moveTo') outlines.push([]);
    if (command === 'closePath') continue;
    const [x, y] = args.slice(-2);
    outlines.at(-1)!.push({ x: x * pixelsPerUnit, y: -y * pixelsPerUnit });
  }
  return outlines;
}

/** The smallest size at which the letters' corners are whole pixels apart. */
function nativeSizeOf(font: Font): number {
  const sample = font.characterSet.filter((code) => code > 32).slice(0, 94);
  const glyphs = sample.map((code) => outlinesOf(font.glyphForCodePoint(code), 1).flat());
  const gaps = glyphs.flatMap((corners) =>
    corners.flatMap(({ x, y }) => [x - corners[0].x, y - corners[0].y]),
  );
  for (let size = 4; size <= LARGEST_SIZE; size++) {
    const inPixels = gaps.map((gap) => (gap * size) / font.unitsPerEm);
    const strays = inPixels.filter((gap) => Math.abs(gap - Math.round(gap)) > 0.1);
    if (strays.length <= gaps.length / 50) return size;
  }
  throw new Error(
    'its letters are on no pixel grid; put the size in its name, as in "name.8px.ttf"',
  );
}

function bake(glyph: Glyph, pixelsPerUnit: number, ascent: number): ImportedGlyph {
  const outlines = outlinesOf(glyph, pixelsPerUnit);
  const corners = outlines.flat();
  const span = (axis: 'x' | 'y'): number[] => {
    const values = corners.length > 0 ? corners.map((corner) => corner[axis]) : [0];
    return [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))];
  };
  const [[left, right], [top, bottom]] = [span('x'), span('y')];
  if (Math.max(right - left, bottom - top) > 8 * LARGEST_SIZE) {
    throw new Error('a glyph is too large');
  }
  const bitmap = createBitmap(right - left, bottom - top);
  for (let at = 0; at < bitmap.width * bitmap.height; at++) {
    const x = left + (at % bitmap.width) + 0.501;
    const y = top + Math.floor(at / bitmap.width) + 0.501;
    let winding = 0;
    for (const outline of outlines) {
      outline.forEach((from, index) => {
        const to = outline[(index + 1) % outline.length];
        if (from.y <= y === to.y <= y) return;
        const crossing = from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x);
        if (crossing < x) winding += Math.sign(to.y - from.y);
      });
    }
    if (winding !== 0) bitmap.data.fill(255, at * 4, at * 4 + 4);
  }
  return {
    bitmap,
    left,
    top: ascent + top,
    advance: Math.round(glyph.advanceWidth * pixelsPerUnit),
  };
}

export interface BakeOptions {
  /** In pixels; found from the outlines by default. */
  size?: number;
  /** Which characters to keep; all by default. */
  keep?: RegExp;
}

export function bakeFont(bytes: Buffer, { size, keep = /./su }: BakeOptions = {}): ImportedFont {
  if (size !== undefined && (size < 1 || size > LARGEST_SIZE)) {
    throw new Error(`its size is ${size} pixels, and a font's is from 1 to ${LARGEST_SIZE}`);
  }
  const font = create(bytes);
  if (!('characterSet' in font)) throw new Error('it is a collection of fonts, not one font');
  size ??= nativeSizeOf(font);
  const codes = font.characterSet.filter(
    (code) => code >= 32 && keep.test(String.fromCodePoint(code)),
  );
  if (codes.length * size * size > MAX_BAKED_PIXELS) {
    throw new Error(
      `${codes.length} characters of ${size} pixels are over the limit of ${MAX_BAKED_PIXELS} pixels in all; ` +
        'bake it smaller, and draw it with "scale"',
    );
  }
  const pixelsPerUnit = size / font.unitsPerEm;
  const ascent = Math.round(font.ascent * pixelsPerUnit);
  const glyphs: ImportedFont['glyphs'] = {};
  for (const code of codes) {
    const glyph = font.glyphForCodePoint(code);
    if (glyph.id !== 0) glyphs[String.fromCodePoint(code)] = bake(glyph, pixelsPerUnit, ascent);
  }
  const lineHeight = ascent + Math.round((font.lineGap - font.descent) * pixelsPerUnit);
  return { lineHeight, glyphs, kerning: {} };
}
