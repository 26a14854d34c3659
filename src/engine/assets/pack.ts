/**
 * The engine's own asset format. The Vite plugin turns editors' files into packs at build time,
 * so the game carries no parsers.
 */
import type { MapData, Room } from './map';
import type { Font, Sprite } from './sprite';

/** An atlas image, and its twin of normals if any sprite on it has a normal map. */
export interface Page {
  file: string;
  normals?: string;
}

/** A file that could not be imported. */
export interface BadAsset {
  key: string;
  /** Unless the file is too damaged to tell. */
  kind?: string;
  message: string;
  /** Whether a build goes on without it. */
  isOptional?: boolean;
}

/** In seconds. */
export interface LoopMarker {
  loopFrom: number;
  loopTo?: number;
}

/** Assets that load together. Files are named relative to the pack. */
export interface Pack {
  /** The lazy folder that it holds, or `''`. */
  group: string;
  pages: Record<number, Page>;
  sprites: Record<string, Sprite>;
  fonts: Record<string, Font>;
  maps: Record<string, MapData>;
  /** Further keys of sprites, each with the sprite's own. */
  aliases?: Record<string, string>;
  /** The error for each picture of a map that does not ship, by its key. */
  leftOut?: Record<string, string>;
  /** On the dev server and in tests, where a bad file fails only the key that is used. */
  bad?: BadAsset[];
  worlds?: Record<string, Room[]>;
  data: Record<string, unknown>;
  /** Each sound's files, in the order to try them. */
  sounds: Record<string, { name: string; bytes: number; rate?: number }[]>;
  /** Of the sounds whose files say where they loop. */
  markers?: Record<string, LoopMarker>;
}

/**
 * The default export of `virtual:assets`: a pack for each group, as a URL in the browser and as
 * data under Node. The group `''` loads at the start.
 */
export type AssetManifest = Record<string, string | Pack>;

/** The key of the bundled font, for the definition's `fonts`. No file can have it. */
export const DEFAULT_FONT = '';
