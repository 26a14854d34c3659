/** What importers make of a file: the engine's own assets, with pixels in place of atlas frames. */
import type { MapData, Room } from '../../src/engine/assets/map.ts';
import type { Pack } from '../../src/engine/assets/pack.ts';
import type { Font, Sprite } from '../../src/engine/assets/sprite.ts';
import type { Bitmap } from './images/bitmap.ts';

export interface ImportedSprite extends Omit<Sprite, 'frames' | 'width' | 'height'> {
  frames: Bitmap[];
}

/** `left` and `top` place the bitmap against the pen, at the top of the line. */
export interface ImportedGlyph {
  bitmap: Bitmap;
  left: number;
  top: number;
  advance: number;
}

export interface ImportedFont extends Omit<Font, 'glyphs'> {
  glyphs: Record<string, ImportedGlyph>;
}

export interface ImportedSound {
  /** A file extension. */
  format: string;
  bytes: Buffer;
}

/** A sprite whose key holds a `#` is an atlas's frame, or else a map's own. Two with one such key are the same. */
export type Imported =
  | {
      kind: 'sprite';
      key: string;
      sprite: ImportedSprite;
      /** Of an image layer or a level's background: its path in the project, which may be private. */
      file?: string;
      /** Whether games name it. Any other key with a `#` is a part of a map. */
      isNamed?: boolean;
    }
  | { kind: 'font'; key: string; font: ImportedFont }
  | {
      kind: 'map';
      key: string;
      map: MapData;
      /** Why a picture that the map can do without was not read, by the key that it would have had. */
      unreadable?: Record<string, string>;
      leftOut?: Pack['leftOut'];
    }
  | { kind: 'world'; key: string; rooms: Room[] }
  | { kind: 'data'; key: string; data: unknown }
  | { kind: 'sound'; key: string; sound: ImportedSound };

/** A file's claim to a key. Of those that claim one, only the best is imported. */
export interface Claim {
  kind: Imported['kind'];
  key: string;
  /** The extension, or what it stands for. */
  format: string;
  /** Such a file is often there by chance, as a photo or a spreadsheet is. So it never stops a build. */
  isOptional?: boolean;
  read(): Imported[];
}

/** A file that was imported, by its path in the assets folder. */
export interface ImportedFile {
  path: string;
  assets: Imported[];
}

/** As in Aseprite. */
export const DEFAULT_DURATION = 100;

/** A sprite with no tags or slices. */
export function plainSprite(frames: Bitmap[]): ImportedSprite {
  return { frames, durations: frames.map(() => DEFAULT_DURATION), tags: {}, slices: {} };
}
