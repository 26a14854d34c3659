/** Turns tile, auto and IntGrid layers into cells and stamps. */
import {
  cellOf,
  FLIP_X,
  FLIP_Y,
  setCell,
  type Stamp,
  type TileLayer,
} from '../../../src/engine/assets/tiles.ts';
import { tileLayer } from '../../../src/engine/assets/tile-layer.ts';
import type { Context } from './context.ts';
import type { Layer, LayerDef, Tile } from './format.ts';
import { LIMITS, storedCells } from '../files/limits.ts';
import { tileNumber, type Tileset } from './tileset.ts';

function toStamp(tile: Tile, layer: Layer, def: LayerDef, tileset: Tileset): Stamp {
  const flipX = (tile.f & 1) !== 0;
  const flipY = (tile.f & 2) !== 0;
  // A tile of another size than the grid is aligned by the layer's pivot, and flips about its cell.
  const spare = layer.__gridSize - tileset.def.tileGridSize;
  const left = tile.px[0] + spare * (flipX ? 1 - def.tilePivotX : def.tilePivotX);
  const top = tile.px[1] + spare * (flipY ? 1 - def.tilePivotY : def.tilePivotY);
  const number = tileNumber(tileset, tile, layer.__type !== 'Tiles');
  const cell = cellOf(number, (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0));
  // The engine stands a tile on the bottom of its cell.
  return { x: left, y: top - spare, cell, alpha: tile.a };
}

/** Cells are drawn before stamps, so a tile becomes one only if nothing earlier lies under it. */
function place(stamps: Stamp[], into: TileLayer, layer: Layer): void {
  const { __gridSize: grid, __cWid: columns, __cHei: rows } = layer;
  const covered = new Set<number>();
  for (const stamp of stamps) {
    const column = stamp.x / grid;
    const row = stamp.y / grid;
    const onGrid = Number.isInteger(column) && Number.isInteger(row);
    const inside = column >= 0 && column < columns && row >= 0 && row < rows;
    if (onGrid && inside && stamp.alpha === 1 && !covered.has(row * columns + column)) {
      setCell(into, column, row, stamp.cell);
    } else {
      into.stamps.push(stamp);
    }
    for (let y = Math.floor(row); y <= Math.ceil(row); y++) {
      for (let x = Math.floor(column); x <= Math.ceil(column); x++) {
        if (x >= 0 && x < columns) covered.add(y * columns + x);
      }
    }
  }
}

function fillValues(into: TileLayer, layer: Layer, colors?: Map<number, number>): void {
  const { intGridCsv: values, __cWid: columns, __cHei: rows } = layer;
  if (values.length !== columns * rows) {
    throw new Error(`it has ${values.length} IntGrid values for ${columns}x${rows} cells`);
  }
  values.forEach((value, at) => {
    if (value === 0) return;
    if (colors && !colors.has(value)) throw new Error(`the IntGrid value ${value} is not defined`);
    setCell(into, at % columns, Math.floor(at / columns), cellOf(value));
  });
}

export function readTiles(layer: Layer, def: LayerDef, { sprites, spend }: Context): TileLayer {
  const { __gridSize: grid, __cWid: columns, __cHei: rows } = layer;
  if (columns * rows > LIMITS['cells in a layer']) {
    throw new Error(`it has ${columns}x${rows} cells; the limit is ${LIMITS['cells in a layer']}`);
  }
  const tiles = layer.__type === 'Tiles' ? layer.gridTiles : layer.autoLayerTiles;
  spend('cells', storedCells(columns, rows));
  spend('tiles, placed or in tilesets', tiles.length);
  const uid = layer.overrideTilesetUid ?? layer.__tilesetDefUid ?? undefined;
  if (uid === undefined && tiles.length > 0) throw new Error('it has tiles but no tileset');
  const empty = (tileset: string): TileLayer => ({
    ...tileLayer({ tileset, tileWidth: grid, tileHeight: grid }),
    bounds: { x: 0, y: 0, width: columns, height: rows },
  });

  if (layer.__type === 'IntGrid' && uid === undefined) {
    const colors = new Map(def.intGridValues.map((one, at) => [one.value ?? at + 1, one.color]));
    const result = empty(sprites.colors(layer.__identifier, grid, colors));
    fillValues(result, layer, colors);
    return result;
  }

  const tileset = uid === undefined ? undefined : sprites.tileset(uid, tiles.length > 0);
  const result = empty(tileset?.key ?? sprites.blank());
  if (layer.__type === 'IntGrid') {
    result.dataOnly = true;
    fillValues(result, layer);
  }
  if (!tileset || tiles.length === 0) return result;
  if (layer.__type !== 'Tiles' && (def.tilePivotX !== 0 || def.tilePivotY !== 0)) {
    throw new Error('a tile pivot on an auto layer is not supported; set it to the top left');
  }
  const stamps = tiles.map((tile) => toStamp(tile, layer, def, tileset));
  // Tiles larger than the grid overlap, and only stamps keep their order.
  if (result.dataOnly || tileset.def.tileGridSize > grid) result.stamps = stamps;
  else place(stamps, result, layer);
  return result;
}
