/**
 * Between a layer's cells and the world, in any orientation. A cell is `{ x, y }`: its column and row.
 *
 *     const cell = worldToCell(ground, view.toWorld(pointer));
 *     g.sprite('knight', cellToWorld(ground, cell), { origin: 'bottom' });
 */
import { cellOfSpot, cornerOf, isOrthogonal, spotSize } from '../../assets/cells';
import { checkLayer, checkUnscaled, type TileLayer } from '../../assets/tiles';
import { checkPoint, checkWhole } from '../../base/checks';
import type { Point } from '../../base/geometry';
import { directionsOf, stepFrom } from './lattice';

export function checkCell(name: string, cell: Point): void {
  checkPoint(name, cell);
  checkWhole(`${name}.x`, cell.x, -1e9, 1e9);
  checkWhole(`${name}.y`, cell.y, -1e9, 1e9);
}

/** The middle of a cell. */
export function cellToWorld(layer: TileLayer, cell: Point): Point {
  checkLayer('layer', layer);
  checkUnscaled(layer);
  checkCell('cell', cell);
  const { x, y } = cornerOf(layer, cell);
  return { x: layer.x + x + layer.tileWidth / 2, y: layer.y + y + layer.tileHeight / 2 };
}

/** The cell that a point is in, though it be off the map. */
export function worldToCell(layer: TileLayer, point: Point): Point {
  checkLayer('layer', layer);
  checkUnscaled(layer);
  checkPoint('point', point);
  const { tileWidth: width, tileHeight: height, hexSide = 0 } = layer;
  const [x, y] = [point.x - layer.x, point.y - layer.y];
  if (isOrthogonal(layer)) return { x: Math.floor(x / width), y: Math.floor(y / height) };

  /** Below 1 inside the cell's diamond or hexagon. */
  function farness(cell: Point): number {
    const corner = cornerOf(layer, cell);
    const across = Math.abs((2 * (x - corner.x)) / width - 1);
    const down = Math.abs((2 * (y - corner.y)) / height - 1);
    return layer.staggerAxis === 'x'
      ? Math.max(down, across + down * (1 - hexSide / width))
      : Math.max(across, down + across * (1 - hexSide / height));
  }
  const size = spotSize(layer);
  const spot = { x: Math.floor(x / size.x), y: Math.floor(y / size.y) };
  return [-1, 0]
    .flatMap((down) =>
      [-1, 0].map((across) => cellOfSpot(layer, { x: spot.x + across, y: spot.y + down })),
    )
    .filter((cell) => Number.isInteger(cell.x) && Number.isInteger(cell.y))
    .reduce((best, cell) => (farness(cell) <= farness(best) ? cell : best));
}

/** The cells that share an edge with this one, or with `diagonal` a corner too. They may be off the map. */
export function neighborsOf(layer: TileLayer, cell: Point, diagonal = false): Point[] {
  checkLayer('layer', layer);
  checkCell('cell', cell);
  return directionsOf(layer, diagonal).map((steps) => stepFrom(layer, cell, steps));
}
