/** Cuts a tileset's image into tiles, numbered as LDtk numbers them plus one. */
import type { TileInfo } from '../../../src/engine/assets/sprite.ts';
import { checkPixels, crop, type Bitmap } from '../images/bitmap.ts';
import { plainSprite, type ImportedSprite } from '../imported.ts';
import type { Tile, TilesetDef } from './format.ts';
import { LIMITS, type Spend } from '../files/limits.ts';

export interface Tileset {
  key: string;
  def: TilesetDef;
  image: Bitmap;
}

/** By the size that the project recorded, which its ids count in. A partial tile counts too. */
function gridOf(def: TilesetDef): { columns: number; rows: number; step: number } {
  const step = def.tileGridSize + def.spacing;
  const along = (size: number): number => Math.max(0, Math.ceil((size - 2 * def.padding) / step));
  return { columns: along(def.pxWid), rows: along(def.pxHei), step };
}

function readTileInfo(def: TilesetDef, count: number): Record<number, TileInfo> {
  const entries = new Map<number, [string, unknown][]>();
  function add(id: number, name: string, value: unknown): void {
    if (id < 0 || id >= count) return;
    if (!entries.has(id)) entries.set(id, []);
    entries.get(id)!.push([name, value]);
  }
  for (const tag of def.enumTags) for (const id of tag.tileIds) add(id, tag.enumValueId, true);
  for (const { tileId, data } of def.customData) add(tileId, 'data', data);
  return Object.fromEntries(
    [...entries].map(([id, all]) => [id + 1, { properties: Object.fromEntries(all) }]),
  );
}

export function cutTileset({ def, image }: Tileset, spend: Spend): ImportedSprite {
  const { columns, rows, step } = gridOf(def);
  const { tileGridSize: size, padding } = def;
  const count = columns * rows;
  if (count === 0 || count > LIMITS['tiles in a tileset']) {
    throw new Error(`it has ${count} tiles; the limit is 1 to ${LIMITS['tiles in a tileset']}`);
  }
  checkPixels(size, size, count);
  spend('tiles, placed or in tilesets', count);
  spend('pixels', size * size * count);
  const frames = Array.from({ length: count }, (_, id) => {
    const x = padding + (id % columns) * step;
    const y = padding + Math.floor(id / columns) * step;
    return crop(image, { x, y, width: size, height: size });
  });
  return { ...plainSprite(frames), tiles: readTileInfo(def, count) };
}

/** The editor draws an auto tile from `src`, which stays right if the image has been widened. */
export function tileNumber({ def, image }: Tileset, tile: Tile, auto: boolean): number {
  const { columns, rows, step } = gridOf(def);
  const name = `the tileset "${def.identifier}"`;
  if (tile.t < 0 || tile.t >= columns * rows) {
    throw new Error(`tile id ${tile.t} is out of range: ${name} has 0 to ${columns * rows - 1}`);
  }
  const [column, row] =
    auto && tile.src
      ? tile.src.map((at) => (at - def.padding) / step)
      : [tile.t % columns, Math.floor(tile.t / columns)];
  const fits = (at: number, count: number, size: number): boolean =>
    Number.isInteger(at) && at >= 0 && at < count && def.padding + at * step < size;
  if (!fits(column, columns, image.width) || !fits(row, rows, image.height)) {
    throw new Error(
      `tile id ${tile.t} is not on the ${image.width}x${image.height} image of ${name}; ` +
        'open the project in LDtk and save it again',
    );
  }
  return row * columns + column + 1;
}
