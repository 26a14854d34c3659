/** What is in the way of a ball or a ray, as it truly is, and not as the pixels that a box meets. */
import { forEachCell, tileOf, type TileLayer } from '../../assets/tiles';
import type { Point, Rect } from '../../base/geometry';
import { convexOf, type Convex } from '../../shapes/convex';
import { cornersOf } from '../../shapes/editor-shapes';
import { boundsOf, boxAround, partsOf, type Shape } from '../../shapes/shape';
import { isNear, isOneWay, layersOf, solidKindAt, type Solids } from './solids';
import { partsOfTile, reachOf } from './tile-shapes';

/** Which of the solids was hit. It has one of these. */
export interface Struck {
  box?: Rect;
  shape?: Shape;
  /** Its column and row are `x` and `y`. */
  cell?: Point & { tile: number; layer: TileLayer };
}

export interface Obstacle {
  part: Convex;
  oneWay: boolean;
  struck: Struck;
}

function addTiles(found: Obstacle[], solids: Solids, layer: TileLayer, area: Rect): void {
  const { tileWidth: width, tileHeight: height } = layer;
  const reach = reachOf(layer);
  const cells = {
    left: Math.floor((area.x - layer.x) / width) - reach,
    top: Math.floor((area.y - layer.y) / height) - reach,
    right: Math.ceil((area.x + area.width - layer.x) / width) + reach,
    bottom: Math.ceil((area.y + area.height - layer.y) / height) + reach,
  };
  forEachCell(layer, cells, (cell, x, y) => {
    const kind = solidKindAt(solids, layer, x, y, cell);
    if (kind === 'open') return;
    const struck = { cell: { x, y, tile: tileOf(cell), layer } };
    const square = { points: cornersOf({ x: 0, y: -height, width, height }), radius: 0 };
    const [left, bottom] = [layer.x + x * width, layer.y + (y + 1) * height];
    for (const { points, radius } of partsOfTile(kind, layer, cell) ?? [square]) {
      const part = convexOf(
        points.map(({ x, y }) => ({ x: left + x, y: bottom + y })),
        radius,
      );
      found.push({ part, oneWay: isOneWay(kind), struck });
    }
  });
}

/** Those in an area, and perhaps some around it. `mover` is never in its own way. */
export function obstaclesIn(solids: Solids, area: Rect, mover?: object): Obstacle[] {
  const found: Obstacle[] = [];
  for (const layer of layersOf(solids)) addTiles(found, solids, layer, area);
  for (const box of solids.boxes ?? []) {
    if (box === mover || !isNear(box, area)) continue;
    found.push({ part: convexOf(cornersOf(box)), oneWay: Boolean(box.oneWay), struck: { box } });
  }
  for (const shape of solids.shapes ?? []) {
    if (shape === mover || !isNear(boundsOf(shape), area)) continue;
    for (const part of partsOf(shape)) {
      if (isNear(boxAround([part]), area)) found.push({ part, oneWay: false, struck: { shape } });
    }
  }
  return found;
}
