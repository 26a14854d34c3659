/** Sprites and fonts, as they lie in a pack's atlases. */
import { checkFinite } from '../base/checks.ts';
import type { Point, Rect, Size } from '../base/geometry';

/** The largest side of a sprite's frame, of a target and of the native picture. */
export const MAX_SIDE = 4096;

/** Tiled's custom properties, or LDtk's fields. Colours are 0xRRGGBB. */
export type Properties = Record<string, unknown>;

/** One picture in an atlas. Its rectangle is the part of the page left after trimming. */
export interface AtlasFrame extends Rect {
  page: number;
  /** How much was trimmed off the left and the top. */
  left: number;
  top: number;
  /** The size before trimming. */
  fullWidth: number;
  fullHeight: number;
}

/** A named run of frames, with ping-pong and reverse already spelt out. */
export interface Tag {
  frames: number[];
  /** Whether it starts over at its end. */
  loops: boolean;
}

/** A named rectangle of a sprite, from `frame` onwards. */
export interface Slice extends Rect {
  frame: number;
  /** The stretching middle of a nine-patch, relative to the slice. */
  center?: Rect;
  /** Relative to the slice. */
  pivot?: Point;
}

/** An image or animation. Its size is that of its first frame, untrimmed. */
export interface Sprite extends Size {
  frames: AtlasFrame[];
  /** Of each frame, in milliseconds. */
  durations: number[];
  tags: Record<string, Tag>;
  slices: Record<string, Slice[]>;
  /** Of a map's tileset: what its editor says of each tile, by tile number. */
  tiles?: Record<number, TileInfo>;
}

/** What an editor says of one tile. */
export interface TileInfo {
  /** How far from its cell it is drawn. */
  offset?: Point;
  /** Tiled's class. */
  type?: string;
  /** Tiled's custom properties; LDtk's enum tags, each `true`, and its custom `data`. */
  properties?: Properties;
  /** From Tiled's collision editor, in the pixels of the tile's picture. */
  shapes?: TileShape[];
}

/** A shape from an editor. Its rectangle is by its top-left corner, before any turn. */
export interface TileShape extends Rect {
  name: string;
  /** Tiled's class, or the entity's identifier. */
  type: string;
  shape: 'rectangle' | 'ellipse' | 'point' | 'polygon' | 'polyline';
  /** Of a polygon or polyline, relative to (x, y). */
  points?: Point[];
  /** The point that the editor places it by, and turns it about. */
  pivot: Point;
  /** In radians, clockwise. */
  rotation: number;
  properties: Properties;
}

/** A letter. The frame's `left` and `top` place it against the pen, at the top of the line. */
export interface Glyph {
  frame: AtlasFrame;
  advance: number;
}

/** A baked font. */
export interface Font {
  lineHeight: number;
  /** By character. `''` is the box that stands in for a missing one. */
  glyphs: Record<string, Glyph>;
  /** Extra advance, by pair of characters. */
  kerning: Record<string, number>;
}

/** Where its capitals stand; or, if it has none, where a Latin font's would. */
function baselineOf({ glyphs, lineHeight }: Font): number {
  const frame = glyphs.H?.frame;
  return frame ? frame.top + frame.height : Math.round(0.8 * lineHeight);
}

/** The first font, with each letter that it lacks from the next that has it, on one baseline. */
export function joinFonts([first, ...others]: Font[]): Font {
  const glyphs = { ...first.glyphs };
  for (const font of others) {
    const shift =
      font.lineHeight === first.lineHeight && !font.glyphs.H
        ? 0
        : baselineOf(first) - baselineOf(font);
    for (const [letter, { frame, advance }] of Object.entries(font.glyphs)) {
      glyphs[letter] ??= { frame: { ...frame, top: frame.top + shift }, advance };
    }
  }
  return { ...first, glyphs };
}

/** The frame of this number, wrapping round at both ends. */
export function frameOf({ frames }: Sprite, frame: number): AtlasFrame {
  checkFinite('frame', frame);
  return frames[((Math.floor(frame) % frames.length) + frames.length) % frames.length];
}
