/**
 * Gives each cell of one terrain the tile that fits its neighbours.
 *
 *     setTile(walls, x, y, ROCK[0]); // any tile of the set, wherever there is rock
 *     autotile(walls, ROCK);
 */
import { isStaggered } from '../../assets/cells';
import {
  cellAt,
  checkLayer,
  checkStamps,
  forEachCell,
  setTile,
  tileOf,
  type TileLayer,
} from '../../assets/tiles';
import { check } from '../../base/checks';
import type { Rect } from '../../base/geometry';
import { boundsOf, edgesOf } from './grid';

/** What `autotile` takes. */
export interface AutotileOptions {
  /** The cells that have changed. They and their neighbours are done; by default, all. */
  area?: Rect;
  /** Whether the terrain counts as going on beyond the layer's edges, so that it has no border there. */
  endless?: boolean;
}

/** Clockwise from the one above. Each is a bit of a cell's mask, from the lowest. */
const AROUND = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

/** A corner matters only where both edges beside it are filled. */
function withoutLoneCorners(mask: number): number {
  const edges = mask & 0b01010101;
  return mask & (edges | ((edges << 1) & ((edges >> 1) | (edges << 7))));
}

/** `tiles` is a set of 16 or 47, in the order of their masks. docs/reference/grids.md has the order. */
export function autotile(
  layer: TileLayer,
  tiles: readonly number[],
  { area, endless }: AutotileOptions = {},
): void {
  checkLayer('layer', layer);
  checkStamps(layer);
  check(!isStaggered(layer), 'layer', 'orthogonal or isometric', layer.orientation);
  const isSet =
    Array.isArray(tiles) &&
    [16, 47].includes(tiles.length) &&
    tiles.every((tile) => Number.isInteger(tile) && tile > 0);
  check(isSet, 'tiles', 'a list of 16 or 47 tile numbers', tiles);
  const matters = (mask: number): number =>
    tiles.length === 16 ? mask & 0b01010101 : withoutLoneCorners(mask);
  const masks = [...Array(256).keys()].filter((mask) => matters(mask) === mask);
  const terrain = new Set(tiles);
  const bounds = boundsOf({ tiles: layer });
  function isFilled(x: number, y: number): boolean {
    const isBeyond = x < bounds.left || x >= bounds.right || y < bounds.top || y >= bounds.bottom;
    return (isBeyond && Boolean(endless)) || terrain.has(tileOf(cellAt(layer, x, y)));
  }

  const { left, top, right, bottom } = area ? edgesOf(area, 'area') : layer.extent;
  const cells = { left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1 };
  forEachCell(layer, cells, (cell, x, y) => {
    if (!terrain.has(tileOf(cell))) return;
    const mask = AROUND.reduce(
      (sum, [across, down], bit) => sum | (Number(isFilled(x + across, y + down)) << bit),
      0,
    );
    setTile(layer, x, y, tiles[masks.indexOf(matters(mask))]);
  });
}
