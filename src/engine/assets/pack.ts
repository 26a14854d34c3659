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

/** Assets that load together. Files are named relative to the pack. */
export interface Pack {
  /** The lazy folder that it holds, or `''`. */
  group: string;
  pages: Record<number, Page>;
  sprites: Record<string, Sprite>;
  fonts: Record<string, Font>;
  maps: Record<string, MapData>;
  worlds?: Record<string, Room[]>;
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
