/** What an Aseprite file holds, before any pixel is unpacked. */
import type { Point, Size } from '../../../src/engine/base/geometry.ts';
import type { BlendMode } from './blend.ts';
import type { NamedSlice, TagRange } from './timeline.ts';

/** Bits per pixel. */
export const INDEXED = 8;
export const GREYSCALE = 16;
export const RGBA = 32;

export interface AsepriteFile extends Size {
  depth: number;
  transparentIndex: number;
  hasLayerOpacity: boolean;
  /** Whether each group is drawn by itself, then laid down with its own opacity and blend mode. */
  composesGroups: boolean;
  /** From the bottom, each group before its children. */
  layers: Layer[];
  frames: FileFrame[];
  tilesets: Map<number, Tileset>;
  tags: TagRange[];
  slices: NamedSlice[];
}

export interface Layer {
  name: string;
  isGroup: boolean;
  /** The groups around it, outermost first. */
  groups: Layer[];
  /** Its place in the stack that a cel's z-index moves through. */
  order: number;
  /** False for reference layers, and inside hidden groups. */
  visible: boolean;
  background: boolean;
  blend: BlendMode;
  opacity: number;
  tileset?: number;
}

export interface FileFrame {
  duration: number;
  /** 256 colours of RGBA. */
  palette: Uint8Array;
  cels: Map<Layer, Cel>;
}

export interface Cel extends Point {
  opacity: number;
  zIndex: number;
  /** Linked cels share one. */
  image: StoredImage;
}

/** Pixels or, if it has `masks`, a grid of tiles. */
export interface StoredImage extends Size {
  bytes: Buffer;
  compressed: boolean;
  masks?: TileMasks;
}

/** Which bits of a tilemap's cell mean what. */
export interface TileMasks {
  id: number;
  flipX: number;
  flipY: number;
  diagonal: number;
}

/** Its size is that of one tile. */
export interface Tileset extends Size {
  name: string;
  count: number;
  /** Early files have a real tile 0, and all bits set in an empty cell. */
  zeroIsEmpty: boolean;
  /** All tiles, one below another. Missing if they are in another file. */
  strip?: StoredImage;
}
