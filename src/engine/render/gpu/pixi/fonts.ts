/** The game's fonts, for Pixi's `BitmapText`. */
import { AbstractBitmapFont, Cache, Rectangle, Texture } from 'pixi.js';
import type { Font } from '../../../assets/sprite';
import type { PixiTools } from '../../../draw/draw';
import type { Textures } from '../textures';

/** Pixi finds fonts by name, in a cache that all the games of a page share. */
let count = 0;

/** Its size is its line height, which leaves Pixi nothing to centre. */
class AtlasFont extends AbstractBitmapFont<AtlasFont> {
  constructor({ glyphs, kerning, lineHeight }: Font, { pages }: Textures) {
    super();
    count++;
    Object.assign(this, {
      fontFamily: `pixelfit-${count}`,
      lineHeight,
      baseMeasurementFontSize: lineHeight,
      baseRenderedFontSize: lineHeight,
      fontMetrics: { fontSize: lineHeight, ascent: 0, descent: 0 },
    });
    for (const [letter, { frame, advance }] of Object.entries(glyphs)) {
      const { x, y, width, height, left, top, page } = frame;
      const source = width > 0 ? pages.get(page)!.color : undefined;
      this.chars[letter] = {
        id: letter.codePointAt(0) ?? 0,
        xOffset: left,
        yOffset: top,
        xAdvance: advance,
        kerning: {},
        texture: source && new Texture({ source, frame: new Rectangle(x, y, width, height) }),
      };
    }
    for (const [[first, second], amount] of Object.entries(kerning)) {
      if (this.chars[second]) this.chars[second].kerning[first] = amount;
    }
  }
}

export class PixiFonts {
  private readonly fonts = new Map<Font, AtlasFont>();

  constructor(private readonly textures: Textures) {}

  styleOf(key?: string): ReturnType<PixiTools['font']> {
    const font = this.textures.library.font(key);
    let made = this.fonts.get(font);
    if (!made) {
      made = new AtlasFont(font, this.textures);
      this.fonts.set(font, made);
      Cache.set(`${made.fontFamily}-bitmap`, made);
    }
    return { fontFamily: made.fontFamily, fontSize: font.lineHeight, fill: 0xffffff };
  }

  destroy(): void {
    for (const font of this.fonts.values()) {
      Cache.remove(`${font.fontFamily}-bitmap`);
      font.destroy();
    }
  }
}
