/** Gathers the sprites that a project's maps draw from. What no level uses is never opened. */
import { cellOf } from '../../../src/engine/assets/tiles.ts';
import type { Rect, Size } from '../../../src/engine/base/geometry.ts';
import type { Source } from '../files/source.ts';
import { checkSides, createBitmap, MAX_PIXELS, type Bitmap } from '../images/bitmap.ts';
import { readImage } from '../images/image.ts';
import { plainSprite, type Imported, type ImportedSprite } from '../imported.ts';
import type { MapData } from '../../../src/engine/assets/map.ts';
import { messageOf } from '../../../src/engine/base/errors.ts';
import { cutBackground } from './background.ts';
import { within } from './within.ts';
import type { Level, TilesetDef } from './format.ts';
import type { Spend } from '../files/limits.ts';
import { cutTileset, type Tileset } from './tileset.ts';

export class Sprites {
  private readonly sprites = new Map<string, ImportedSprite>();
  private readonly tilesets = new Map<string, Tileset>();
  private readonly pictures = new Map<string, { number: number; bitmap: Bitmap }>();
  private readonly backgrounds = new Map<
    string,
    Rect & { sprite: string; file: string; bitmap: Bitmap }
  >();
  readonly unreadable: Record<string, string> = {};
  private backgroundPixels = 0;

  constructor(
    private readonly project: Source,
    private readonly key: string,
    private readonly tilesetDef: (uid: number) => TilesetDef,
    private readonly spend: Spend,
  ) {}

  /** A tileset, not yet cut. The editor's built-in icons have no file, and give nothing. */
  open(uid: number): Tileset | undefined {
    const def = this.tilesetDef(uid);
    const { identifier, relPath } = def;
    if (!relPath || def.embedAtlas) return;
    const key = `${this.key}#tiles/${identifier}`;
    if (!this.tilesets.has(key)) {
      // The path is the project's, even while an external level is being read.
      const image = this.project.reading(() =>
        within('tileset', identifier, () => readImage(this.project.open(relPath))),
      );
      this.spend('pixels', image.width * image.height);
      this.tilesets.set(key, { key, def, image });
    }
    const tileset = this.tilesets.get(key)!;
    if (tileset.def !== def) throw new Error(`two tilesets are named "${identifier}"`);
    return tileset;
  }

  /** A tileset for a layer. Unless it is `needed`, it may be one that has no image yet. */
  tileset(uid: number, needed: boolean): Tileset | undefined {
    const { identifier, embedAtlas } = this.tilesetDef(uid);
    const tileset = this.open(uid);
    if (tileset) {
      this.once(tileset.key, () =>
        within('tileset', identifier, () => cutTileset(tileset, this.spend)),
      );
    } else if (needed) {
      if (!embedAtlas) throw new Error(`the tileset "${identifier}" has no image`);
      this.project.warn("tiles from the editor's built-in icons are left out of its layers");
    }
    return tileset;
  }

  /** The key of a tileset with a plain square for each value of an IntGrid. */
  colors(layer: string, size: number, colors: Map<number, number>): string {
    return this.once(`${this.key}#colors/${layer}`, () => {
      const count = [...colors.keys()].reduce((most, value) => Math.max(most, value), 1);
      this.spend('tiles, placed or in tilesets', count);
      this.spend('pixels', size * size * count);
      const frames = Array.from({ length: count }, () => createBitmap(size, size));
      for (const [value, color] of colors) {
        const rgba = Buffer.from([color >> 16, (color >> 8) & 255, color & 255, 255]);
        Buffer.from(frames[value - 1].data.buffer).fill(rgba);
      }
      return plainSprite(frames);
    });
  }

  /** The key of a tileset for layers that have none. */
  blank(): string {
    return this.once(`${this.key}#blank`, () => plainSprite([createBitmap(1, 1)]));
  }

  /** Where an entity's picture is kept. Those with the same `recipe` share one. */
  picture(recipe: string, size: Size, bake: () => Bitmap): { tileset: string; cell: number } {
    if (!this.pictures.has(recipe)) {
      checkSides(size);
      this.spend('pixels', size.width * size.height);
      this.pictures.set(recipe, { number: this.pictures.size + 1, bitmap: bake() });
    }
    return { tileset: `${this.key}#entities`, cell: cellOf(this.pictures.get(recipe)!.number) };
  }

  /** A level can do without it, so one that cannot be read is an error only if it is drawn. */
  background(level: Level): MapData['backgroundImage'] {
    const { identifier, bgRelPath, bgPos, bgPivotX, bgPivotY, __bgPos, pxWid, pxHei } = level;
    if (!bgRelPath) return;
    const recipe = JSON.stringify([bgRelPath, bgPos, bgPivotX, bgPivotY, __bgPos, pxWid, pxHei]);
    try {
      if (!this.backgrounds.has(recipe)) {
        const file = this.project.open(bgRelPath);
        if (this.backgroundPixels > MAX_PIXELS) {
          throw new Error(`backgrounds are over the limit of ${MAX_PIXELS} pixels in all`);
        }
        const { rect, bitmap } = cutBackground(level, readImage(file));
        this.backgroundPixels += bitmap.width * bitmap.height;
        this.backgrounds.set(recipe, {
          ...rect,
          sprite: `${file.name}#${this.key}/${this.backgrounds.size}`,
          file: file.name,
          bitmap,
        });
      }
    } catch (error) {
      this.project.warn(
        `the background of the level "${identifier}" is left out, as ${messageOf(error)}`,
      );
      const sprite = `#unreadable/${recipe}`;
      this.unreadable[sprite] = `It cannot be read: ${messageOf(error)}`;
      return { x: 0, y: 0, width: 0, height: 0, sprite };
    }
    const { x, y, width, height, sprite } = this.backgrounds.get(recipe)!;
    return { x, y, width, height, sprite };
  }

  all(): Imported[] {
    const pictures = [...this.pictures.values()].map(({ bitmap }) => bitmap);
    if (pictures.length > 0) this.sprites.set(`${this.key}#entities`, plainSprite(pictures));
    const backgrounds = [...this.backgrounds.values()].map(
      ({ sprite: key, file, bitmap }): Imported => ({
        kind: 'sprite',
        key,
        sprite: plainSprite([bitmap]),
        file,
      }),
    );
    return [
      ...[...this.sprites].map(([key, sprite]): Imported => ({ kind: 'sprite', key, sprite })),
      ...backgrounds,
    ];
  }

  private once(key: string, make: () => ImportedSprite): string {
    if (!this.sprites.has(key)) this.sprites.set(key, make());
    return key;
  }
}
