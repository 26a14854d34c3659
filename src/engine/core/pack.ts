/**
 * The engine's own asset format. The Vite plugin turns editors' files into packs at build time,
 * so the game carries no parsers.
 */
import type { Point, Rect, Size } from '../base/geometry';
import type { MapData, Properties } from './map';

/** One picture in an atlas. Its rectangle is the part of the page left after trimming. */
export interface Frame extends Rect {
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
  frames: Frame[];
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
}

/** A letter. The frame's `left` and `top` place it against the pen, at the top of the line. */
export interface Glyph {
  frame: Frame;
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

/** An atlas image, and its twin of normals if any sprite on it has a normal map. */
export interface Page {
  file: string;
  normals?: string;
}

/** Assets that load together. Files are named relative to the pack. */
export interface Pack {
  /** The lazy folder that it holds, or `''`. */
  group: string;
  pages: Record<number, Page>;
  sprites: Record<string, Sprite>;
  fonts: Record<string, Font>;
  maps: Record<string, MapData>;
  data: Record<string, unknown>;
  /** Each sound's files, in the order to try them. */
  sounds: Record<string, string[]>;
}

/**
 * The default export of `virtual:assets`: a pack for each group, as a URL in the browser and as
 * data under Node. The group `''` loads at the start.
 */
export type AssetManifest = Record<string, string | Pack>;

/** The key of the bundled font. No file can have it. */
export const DEFAULT_FONT = '';

/** The largest side of a sprite's frame, of a target and of the native picture. */
export const MAX_SIDE = 4096;

/** The native size of a game that states none. */
export const DEFAULT_SIZE: Size = { width: 480, height: 320 };
