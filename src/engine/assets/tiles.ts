/**
 * A grid of tiles as plain data, kept in chunks so that it can be huge, sparse or endless.
 *
 *     const ground = tileLayer({ tileset: 'tiles', tileWidth: 16, tileHeight: 16 });
 *     setTile(ground, 3, 2, 1); // in update
 *     g.tiles(ground); // in draw
 */
import { check, checkFinite, checkPoint, checkWhole } from '../base/checks.ts';
import { packColor } from '../base/color.ts';
import type { Point, Rect } from '../base/geometry';
import { declarePrivate } from '../base/kinds.ts';
import type { CellLayout } from './cells.ts';
import type { AtlasFrame, Sprite, TileShape } from './sprite.ts';

/** A cell holds tile x 8 + these bits. The diagonal flip comes first. */
export const FLIP_X = 4;
export const FLIP_Y = 2;
export const FLIP_DIAGONAL = 1;

/** On a hexagon, the diagonal flip is a turn by 60 degrees, and this bit is one by 120. */
export const TURN_120 = 1 << 28;

const FLIP_BITS = 3;

export const tileOf = (cell: number): number => (cell & ~TURN_120) >> FLIP_BITS;
export const flipsOf = (cell: number): number => cell & (FLIP_X | FLIP_Y | FLIP_DIAGONAL);
export const cellOf = (tile: number, flips = 0): number => (tile << FLIP_BITS) | flips;

/** Columns and rows run from minus this to just below it. */
export const MAX_CELL = 1 << 18;
export const MAX_TILE = 1 << 24;
const CHUNK_BITS = 4;
const CHUNK_MASK = (1 << CHUNK_BITS) - 1;
/** An area of more cells than this may be nearly all empty, so it is walked by the layer's chunks. */
export const LARGE_AREA = 4096;

/** The tiles that one tile turns into, each for a duration in milliseconds. */
export type TileAnimation = { tile: number; duration: number }[];

/** A tile in a cell of its own at (x, y), over the grid: how LDtk stacks and offsets tiles. */
export interface Stamp extends Point {
  cell: number;
  alpha: number;
}

/** A grid of tiles. Read it with `tileAt` and change it with `setTile`. */
export interface TileLayer extends CellLayout, Point {
  /** Empty if it has none. */
  tileset: string;
  /** The text that it was made from, for `markersIn`. */
  rows?: readonly string[];
  animations: Record<number, TileAnimation>;
  /** How large it is drawn, by LDtk's parallax scaling. */
  scale?: number;
  /** The rectangle of its map or its `rows`, in cells. */
  bounds?: Rect;
  /** Of a map's layer: the tiles that have collision shapes. Each rectangle is where the tile's picture goes, from its cell's bottom-left corner. */
  shapes?: Record<number, Rect & { shapes: TileShape[] }>;
  /** From 0 to 1. */
  alpha: number;
  tint: number;
  /** The columns and rows that have held a tile; `right` and `bottom` are one beyond. */
  extent: { left: number; top: number; right: number; bottom: number };
  chunks: Record<number, number[]>;
  stamps: Stamp[];
  /** Whether the cells are only data, as in an LDtk IntGrid, whose look is its stamps. */
  dataOnly: boolean;
  /** Which way columns and rows are drawn, 1 or -1. It settles how large tiles overlap. */
  order: Point;
  /** Whether the cell (0, 0) repeats without end across, and down: a repeating image. */
  repeatX: boolean;
  repeatY: boolean;
  /** Counts the changes, so that the renderer knows when to look again. */
  revision: number;
}

declarePrivate<TileLayer>({
  having: ['tileset'],
  fields: ['chunks', 'extent', 'revision'],
  summary: ({ chunks }) => Object.entries(chunks),
  merges: { fields: ['chunks', 'extent', 'stamps'], apply: mergeCells },
});

function mergeCells(edited: TileLayer, before: TileLayer, after: TileLayer): void {
  for (const key of Object.keys({ ...before.chunks, ...after.chunks }).map(Number)) {
    if (before.chunks[key] === after.chunks[key]) continue;
    const { left, top, right, bottom } = edgesOfChunk(key);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const cell = cellAt(after, column, row);
        if (cell === cellAt(before, column, row)) continue;
        setCell(edited, column, row, cell);
        clearStamps(edited, column, row);
      }
    }
  }
  // An LDtk cell may be emptied of its stamps alone.
  const left = new Set(after.stamps.map(({ x, y }) => `${x} ${y}`));
  for (const { x, y } of before.stamps.filter(({ x, y }) => !left.has(`${x} ${y}`))) {
    clearStamps(edited, Math.round(x / edited.tileWidth), Math.round(y / edited.tileHeight));
  }
}

export function checkLayer(name: string, layer: TileLayer): void {
  check(layer?.chunks !== undefined, name, 'a tile layer, from tileLayer or map.tiles', layer);
  checkPoint(name, layer);
}

function refuse(layer: TileLayer, why: string): never {
  throw new Error(`The layer "${'name' in layer ? layer.name : layer.tileset}" ${why}`);
}

/** By a layer's stamps, which `setTile` replaces: the first that is not simply on top of a cell's tile. */
const knownStrays = new WeakMap<Stamp[], Stamp | undefined>();

function firstStray(layer: TileLayer): Stamp | undefined {
  const { stamps, tileWidth: width, tileHeight: height } = layer;
  const isStray = ({ x, y }: Stamp): boolean =>
    x % width !== 0 || y % height !== 0 || cellAt(layer, x / width, y / height) === 0;
  if (!knownStrays.has(stamps)) knownStrays.set(stamps, stamps.find(isStray));
  return knownStrays.get(stamps);
}

/**
 * Logic sees only cells, so this throws if a layer has stamps that would change an answer. A stack
 * does not, unless it matters which tile a cell holds.
 */
export function checkStamps(layer: TileLayer, tileMatters = true): void {
  if (layer.stamps.length === 0 || layer.dataOnly) return;
  const stamp = tileMatters ? layer.stamps[0] : firstStray(layer);
  if (!stamp) return;
  refuse(
    layer,
    `can only be drawn: its tile at (${stamp.x}, ${stamp.y}) is stacked, off the grid, translucent or larger than a cell. In LDtk, move such tiles to a layer of their own, or use an IntGrid layer for the game's logic.`,
  );
}

/** Throws if a layer's cells have no place in the world, which is so with LDtk's parallax scaling. */
export function checkUnscaled(layer: TileLayer): void {
  if ((layer.scale ?? 1) === 1) return;
  refuse(
    layer,
    `is drawn at a scale of ${layer.scale}, so its cells are not where they seem. In LDtk, set its parallax to 0, or use another layer for the game's logic.`,
  );
}

export function chunkKey(column: number, row: number): number {
  return (((row + MAX_CELL) >> CHUNK_BITS) << 15) | ((column + MAX_CELL) >> CHUNK_BITS);
}

export function indexInChunk(column: number, row: number): number {
  return ((row & CHUNK_MASK) << CHUNK_BITS) | (column & CHUNK_MASK);
}

/** The tile and its flips. */
export function cellAt({ extent, chunks }: TileLayer, column: number, row: number): number {
  if (column < extent.left || column >= extent.right) return 0;
  if (row < extent.top || row >= extent.bottom) return 0;
  return chunks[chunkKey(column, row)]?.[indexInChunk(column, row)] ?? 0;
}

/** The cells that a chunk holds. */
function edgesOfChunk(key: number): TileLayer['extent'] {
  const left = ((key & 0x7fff) << CHUNK_BITS) - MAX_CELL;
  const top = ((key >> 15) << CHUNK_BITS) - MAX_CELL;
  return { left, top, right: left + CHUNK_MASK + 1, bottom: top + CHUNK_MASK + 1 };
}

/** Calls `visit`, in no set order, for each cell that is not empty, from `left` and `top` to just before `right` and `bottom`. */
export function forEachCell(
  layer: TileLayer,
  area: TileLayer['extent'],
  visit: (cell: number, column: number, row: number) => void,
): void {
  const isLarge = (area.right - area.left) * (area.bottom - area.top) > LARGE_AREA;
  const parts = isLarge ? Object.keys(layer.chunks).map(Number).map(edgesOfChunk) : [layer.extent];
  for (const part of parts) {
    const [left, right] = [Math.max(area.left, part.left), Math.min(area.right, part.right)];
    const [top, bottom] = [Math.max(area.top, part.top), Math.min(area.bottom, part.bottom)];
    for (let row = top; row < bottom && left < right; row++) {
      for (let column = left; column < right; column++) {
        const cell = cellAt(layer, column, row);
        if (cell) visit(cell, column, row);
      }
    }
  }
}

export function setCell(layer: TileLayer, column: number, row: number, cell: number): void {
  const { extent, chunks } = layer;
  if (cell === cellAt(layer, column, row)) return;
  const key = chunkKey(column, row);
  chunks[key] ??= Array<number>(1 << (2 * CHUNK_BITS)).fill(0);
  chunks[key][indexInChunk(column, row)] = cell;
  extent.left = Math.min(extent.left, column);
  extent.top = Math.min(extent.top, row);
  extent.right = Math.max(extent.right, column + 1);
  extent.bottom = Math.max(extent.bottom, row + 1);
  layer.revision++;
}

/** The tile in a cell, or 0 if there is none. In an LDtk IntGrid it is the cell's value. */
export function tileAt(layer: TileLayer, column: number, row: number): number {
  checkLayer('layer', layer);
  checkStamps(layer);
  checkFinite('column', column);
  checkFinite('row', row);
  return tileOf(cellAt(layer, Math.floor(column), Math.floor(row)));
}

/** Puts a tile in a cell, in place of all that is there; 0 empties it. */
export function setTile(
  layer: TileLayer,
  column: number,
  row: number,
  tile: number,
  flips?: { flipX?: boolean; flipY?: boolean; flipDiagonal?: boolean },
): void {
  checkLayer('layer', layer);
  checkWhole('column', column, -MAX_CELL, MAX_CELL - 1);
  checkWhole('row', row, -MAX_CELL, MAX_CELL - 1);
  checkWhole('tile', tile, 0, MAX_TILE);
  const bits =
    (flips?.flipX ? FLIP_X : 0) |
    (flips?.flipY ? FLIP_Y : 0) |
    (flips?.flipDiagonal ? FLIP_DIAGONAL : 0);
  setCell(layer, column, row, tile === 0 ? 0 : cellOf(tile, bits));
  clearStamps(layer, column, row);
}

function clearStamps(layer: TileLayer, column: number, row: number): void {
  if (layer.stamps.length === 0) return;
  layer.stamps = layer.stamps.filter(
    ({ x, y }) =>
      Math.round(x / layer.tileWidth) !== column || Math.round(y / layer.tileHeight) !== row,
  );
  layer.revision++;
}

/** The tile that an animation shows at a time in milliseconds. */
export function animatedTile(animation: TileAnimation, time: number): number {
  let total = 0;
  for (const step of animation) total += step.duration;
  let left = ((time % total) + total) % total;
  for (const { tile, duration } of animation) {
    if (left < duration) return tile;
    left -= duration;
  }
  return animation[0].tile;
}

/** The frame of a tile. Throws if the tileset lacks it. */
export function tileFrame(tileset: Sprite, key: string, tile: number): AtlasFrame {
  const frame = tileset.frames[tile - 1];
  if (frame) return frame;
  throw new Error(`There is no tile ${tile} in "${key}", which has 1 to ${tileset.frames.length}.`);
}

/** A number that changes when a layer's colour or any of its animations does. */
export function appearanceOf({ tint, alpha, animations }: TileLayer, time: number): number {
  let appearance = packColor(tint, alpha);
  for (const tile in animations) {
    appearance = (Math.imul(appearance, 31) + animatedTile(animations[tile], time)) | 0;
  }
  return appearance;
}
