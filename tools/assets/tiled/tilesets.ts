/** Gathers a map's tilesets into one sprite, in which a tile's number is its gid. */
import type { TileInfo } from '../../../src/engine/assets/sprite.ts';
import { cellOf, type TileAnimation } from '../../../src/engine/assets/tiles.ts';
import { dirname } from 'node:path';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import { createBitmap, type Bitmap } from '../images/bitmap.ts';
import { plainSprite, type ImportedSprite } from '../imported.ts';
import { readTiledFile, TILE, TILESET } from './format.ts';
import type { TiledTile, TiledTileset, TilesetUse } from './format.ts';
import type { Images } from './images.ts';
import { checkLimit } from '../files/limits.ts';
import { isRecord } from './properties.ts';
import { propertyReader } from './classes.ts';
import { readTileShapes } from './shapes.ts';

const GAP = createBitmap(0, 0);

export interface Tile {
  bitmap: Bitmap;
  tileset: TiledTileset;
  firstGid: number;
  info: TileInfo;
  described?: TiledTile;
  animation?: TileAnimation;
}

/** The engine's cell. A gid's top three bits are its flips; the fourth is for hexagons. */
export function cellOfGid(gid: number): number {
  const tile = gid & 0x0fffffff;
  return tile && cellOf(tile, gid >>> 29);
}

/** Before Tiled 1.2, JSON kept tiles by id, and their properties apart from them. */
function describedTiles({ tiles, tileproperties, tilepropertytypes }: TiledTileset): TiledTile[] {
  if (Array.isArray(tiles)) return tiles.map((tile) => parse(TILE, tile));
  const byId = isRecord(tiles) ? tiles : {};
  return Object.keys({ ...byId, ...tileproperties }).map((id) =>
    parse(TILE, {
      id,
      properties: tileproperties[id],
      propertytypes: tilepropertytypes[id],
      ...(isRecord(byId[id]) && byId[id]),
    }),
  );
}

export class Tilesets {
  /** By gid, with holes. */
  private readonly tiles: (Tile | undefined)[] = [undefined];
  /** The first gid of each external tileset, by its file's name. */
  private readonly firstGids = new Map<string, number>();
  private readonly keyParts: string[] = [];
  /** Of each tileset, all that decides its tiles. */
  private readonly signatures: string[] = [];
  private embedded = false;

  constructor(
    private readonly source: Source,
    uses: TilesetUse[],
    private readonly images: Images,
  ) {
    checkLimit('tilesets', uses.length);
    const sorted = uses.toSorted((a, b) => a.firstgid - b.firstgid);
    sorted.forEach((use, at) => {
      // An image that has grown since the map was saved must not spill into the next tileset.
      const name = this.add(source, use, use.firstgid, sorted[at + 1]?.firstgid ?? Infinity);
      this.keyParts.push(`${use.firstgid}:${name}`);
    });
  }

  /** The first gid here of a template's tileset, which is added if the map does not list it. */
  borrow(template: Source, use: TilesetUse): number {
    const known = use.source ? this.firstGids.get(template.open(use.source).name) : undefined;
    if (known) return known;
    checkLimit('tilesets', this.keyParts.length + 1);
    const first = this.tiles.length;
    this.keyParts.push(`+:${this.add(template, use, first, Infinity)}`);
    return first;
  }

  tile(gid: number): Tile {
    const tile = this.tiles[gid];
    if (!tile) throw new Error(`tile id ${gid} is out of range: no tileset has it`);
    return tile;
  }

  /** Whether the tileset that starts at `firstGid` has this tile. */
  has(firstGid: number, gid: number): boolean {
    return this.tiles[gid]?.firstGid === firstGid;
  }

  /** Checked when it is asked for, so that a broken one that is never placed does no harm. */
  animation(gid: number): TileAnimation | undefined {
    const { animation, firstGid } = this.tile(gid);
    const lost = animation?.find(({ tile }) => !this.has(firstGid, tile));
    if (!lost) return animation;
    throw new Error(`the animation of tile id ${gid} shows tile id ${lost.tile}, out of range`);
  }

  /** Maps with the same external tilesets share a sprite. Ask once every template has been read. */
  key(mapKey: string): string {
    return this.embedded ? `${mapKey}#tilesets` : `tilesets#${this.keyParts.join('|')}`;
  }

  sprite(): ImportedSprite {
    return this.source.once(`sprite ${this.signatures.join()}`, () => this.gather());
  }

  private gather(): ImportedSprite {
    const frames = Array.from(this.tiles.slice(1), (tile) => tile?.bitmap ?? GAP);
    const tiles: Record<number, TileInfo> = {};
    this.tiles.forEach((tile, gid) => {
      if (tile && Object.keys(tile.info).length > 0) tiles[gid] = tile.info;
    });
    return { ...plainSprite(frames.length > 0 ? frames : [GAP]), tiles };
  }

  /** Gives the name of the tileset's file, if it has one. */
  private add(from: Source, use: TilesetUse, first: number, end: number): string {
    const file = use.source ? from.open(use.source) : from;
    checkLimit('tiles', first);
    const what = use.source ? file.name : `${dirname(file.name)} ${JSON.stringify(use)}`;
    const signature = `${first} ${end} ${what}`;
    const tiles = file.once(`tileset ${signature}`, (source) => {
      if (!use.source) return this.read(source, parse(TILESET, use), first, end);
      return source.reading(() =>
        this.read(source, parse(TILESET, readTiledFile(source, 'tileset')), first, end),
      );
    });
    tiles.forEach((tile, id) => {
      this.tiles[first + id] = tile;
    });
    this.signatures.push(signature);
    this.embedded ||= !use.source;
    if (!use.source) return '';
    this.firstGids.set(file.name, first);
    return file.name;
  }

  /** By their ids, with holes. */
  private read(file: Source, tileset: TiledTileset, first: number, end: number): Tile[] {
    const tiles: Tile[] = [];
    const propertiesOf = propertyReader(file);
    const { tileoffset: offset, tilewidth: width, tileheight: height, margin, spacing } = tileset;
    const put = (id: number, bitmap: Bitmap): void => {
      checkLimit('tiles', first + id);
      const info = offset.x || offset.y ? { offset } : {};
      tiles[id] = { bitmap, tileset, firstGid: first, info };
    };

    if (tileset.image) {
      if (width * height === 0) throw new Error(`a tileset has tiles of ${width}x${height}`);
      const sheet = this.images.open(file, tileset.image, tileset.transparentcolor).bitmap;
      // As in Tiled, the image settles the columns and the count, whatever the file says.
      let id = 0;
      for (let y = margin; y + height <= sheet.height; y += height + spacing) {
        for (let x = margin; x + width <= sheet.width && first + id < end; x += width + spacing) {
          put(id, this.images.cut(sheet, { x, y, width, height }));
          id++;
        }
      }
    }

    for (const described of describedTiles(tileset)) {
      const { id, image, x, y, animation } = described;
      if (first + id >= end) continue;
      if (!tileset.image) {
        const whole = image ? this.images.open(file, image).bitmap : GAP;
        const width = described.width || Math.max(0, whole.width - x);
        const height = described.height || Math.max(0, whole.height - y);
        put(id, this.images.cut(whole, { x, y, width, height }));
      }
      const tile = tiles[id];
      if (!tile) continue;
      const type = described.type || described.class;
      const properties = propertiesOf(type, described);
      tile.described = described;
      if (type) tile.info.type = type;
      if (Object.keys(properties).length > 0) tile.info.properties = properties;
      const shapes = readTileShapes(described.objectgroup?.objects ?? []);
      if (shapes.length > 0) tile.info.shapes = shapes;
      if (animation.length === 0) continue;
      tile.animation = animation.map(({ tileid, duration }) => ({
        tile: first + tileid,
        duration,
      }));
    }
    return tiles;
  }
}
