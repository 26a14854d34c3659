/**
 * The loaded assets of one game, by key.
 *
 *     const { width, height } = ctx.assets.sprite('hero');
 */
import { unknownName } from './errors';
import { DEFAULT_FONT, type Font, type Pack, type Sprite } from './pack';

const HINTS = {
  sprite: 'Sprites are the images in public/assets.',
  font: 'Fonts are the .fnt and .ttf files in public/assets.',
  sound: 'Sounds are the audio files in public/assets.',
};

export class Library {
  readonly sprites = new Map<string, Sprite>();
  readonly fonts = new Map<string, Font>();
  readonly sounds = new Map<string, string[]>();

  add(pack: Pack): void {
    for (const kind of ['sprites', 'fonts', 'sounds'] as const) {
      const shelf: Map<string, unknown> = this[kind];
      for (const [key, asset] of Object.entries(pack[kind])) shelf.set(key, asset);
    }
  }

  sprite(key: string): Sprite {
    return this.sprites.get(key) ?? this.missing('sprite', key, this.sprites);
  }

  font(key = DEFAULT_FONT): Font {
    return this.fonts.get(key) ?? this.missing('font', key, this.fonts);
  }

  sound(key: string): string[] {
    return this.sounds.get(key) ?? this.missing('sound', key, this.sounds);
  }

  private missing(kind: keyof typeof HINTS, key: string, shelf: Map<string, unknown>): never {
    throw unknownName(kind, key, shelf.keys(), HINTS[kind]);
  }
}
