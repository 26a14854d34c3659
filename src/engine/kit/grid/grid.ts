/** What paths and sight go over: tile layers, taken a whole cell at a time. */
import { cellAt, checkLayer, checkStamps, tileOf, type TileLayer } from '../../assets/tiles';
import { check, checkFunction, checkRange, checkWhole } from '../../base/checks';
import type { Rect } from '../../base/geometry';
import { kindAt, layersOf, type Tiles } from '../world/solids';

/** Every tile but 0 is a wall, unless `kindOf` says `'open'`, `'oneWay'` or `'ladder'`. */
export interface Grid extends Tiles {
  tiles: NonNullable<Tiles['tiles']>;
  /** Whether a step can go past a corner, at √2 times the cost. It never cuts a wall's. */
  diagonal?: boolean;
  /** Of entering a cell that is no wall; 1 by default. `tile` is that of the last layer that has one, or 0. */
  cost?(tile: number, column: number, row: number): number;
  /** In cells: a rectangle, or edges as in a layer's `extent`. By default the map's, or a generated layer's extent. */
  bounds?: Rect | TileLayer['extent'];
}

/** Returns its layers, which share one orientation and size of cell. */
export function checkGrid(grid: Grid): readonly TileLayer[] {
  check(grid?.tiles !== undefined, 'grid', 'an object such as { tiles }', grid);
  const layers = layersOf(grid);
  checkLayer('grid.tiles', layers[0]);
  for (const layer of layers) {
    checkLayer('grid.tiles', layer);
    checkStamps(layer, Boolean(grid.kindOf ?? grid.cost));
    const isAlike = (['orientation', 'tileWidth', 'tileHeight'] as const).every(
      (key) => layer[key] === layers[0][key],
    );
    check(isAlike, 'grid.tiles', 'layers with cells of one size and shape', grid.tiles);
  }
  if (grid.kindOf !== undefined) checkFunction('grid.kindOf', grid.kindOf);
  if (grid.cost !== undefined) checkFunction('grid.cost', grid.cost);
  return layers;
}

export function edgesOf(bounds: NonNullable<Grid['bounds']>, name = 'bounds'): TileLayer['extent'] {
  for (const key of 'left' in bounds
    ? ['left', 'top', 'right', 'bottom']
    : ['x', 'y', 'width', 'height']) {
    checkWhole(`${name}.${key}`, Reflect.get(bounds, key), -1e9, 1e9);
  }
  if ('left' in bounds) return bounds;
  const { x, y, width, height } = bounds;
  return { left: x, top: y, right: x + width, bottom: y + height };
}

export function boundsOf(grid: Grid): TileLayer['extent'] {
  // A map is a rectangle too, but in pixels. It means its own cells.
  if (grid.bounds && !('layers' in grid.bounds)) return edgesOf(grid.bounds);
  const all = layersOf(grid).map(({ bounds, extent }) => edgesOf(bounds ?? extent));
  return {
    left: Math.min(...all.map(({ left }) => left)),
    top: Math.min(...all.map(({ top }) => top)),
    right: Math.max(...all.map(({ right }) => right)),
    bottom: Math.max(...all.map(({ bottom }) => bottom)),
  };
}

export function isWall(grid: Grid, layers: readonly TileLayer[], x: number, y: number): boolean {
  for (const layer of layers) {
    const kind = kindAt(grid, layer, x, y);
    if (kind === 'solid' || typeof kind !== 'string') return true;
  }
  return false;
}

/** Infinity for a wall. */
export function costAt(grid: Grid, layers: readonly TileLayer[], x: number, y: number): number {
  if (isWall(grid, layers, x, y)) return Infinity;
  if (!grid.cost) return 1;
  const cell = layers.reduce((below, layer) => cellAt(layer, x, y) || below, 0);
  const cost = grid.cost(tileOf(cell), x, y);
  checkRange('grid.cost()', cost, 0, Infinity);
  return cost;
}
