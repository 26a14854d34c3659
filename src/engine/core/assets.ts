/**
 * What a scene can ask about its assets.
 *
 *     const { width, height } = ctx.assets.sprite('hero');
 */
import type { FontKey, SpriteKey } from './keys';
import type { Library } from './library';
import type { Font, Sprite } from './pack';

/** The loaded assets, by key. */
export interface Assets {
  /** A sprite's size, frames, tags and slices. */
  sprite(key: SpriteKey): Sprite;
  /** A font, for `layoutText`; the bundled one by default. */
  font(key?: FontKey): Font;
}

export function createAssets(library: Library): Assets {
  return {
    sprite: (key) => library.sprite(key),
    font: (key) => library.font(key),
  };
}
