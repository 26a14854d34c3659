/** What is in the way of bodies and rays, and how it becomes a list of rectangles. */
import { isOrthogonal } from '../../assets/cells';
import {
  cellAt,
  checkLayer,
  checkStamps,
  checkUnscaled,
  forEachCell,
  chunkKey,
  indexInChunk,
  LARGE_AREA,
  tileOf,
  type TileLayer,
} from '../../assets/tiles';
import { check, checkBox, checkFunction, checkList, checkOneOf } from '../../base/checks';
import type { Rect } from '../../base/geometry';
import { HAIR, spanOf } from '../../shapes/convex';
import { boundsOf, boxAround, checkShape, partsOf, type Shape } from '../../shapes/shape';
import { reachOf, rectsOfTile, TILE_KINDS, type TileKind } from './tile-shapes';

/** Some tile layers, and what their tiles are. */
export interface Tiles {
  tiles?: TileLayer | readonly TileLayer[];
  /** Asked of each tile other than 0. */
  kindOf?(tile: number, column: number, row: number, layer: TileLayer): TileKind;
}

/** What is in the way. A one-way platform stops only what comes down on it from above. */
export interface Solids extends Tiles {
  /** A body is never in its own way. */
  boxes?: readonly (Rect & { oneWay?: boolean })[];
  /** Circles, segments, turned boxes, polygons and a map's objects. */
  shapes?: readonly Shape[];
  /** For a game seen from above, where a slope is a wall and nothing walks up it. */
  topDown?: boolean;
}

/** A solid rectangle. */
export interface Piece extends Rect {
  oneWay: boolean;
  /** Whether it is part of a shape or a slope. */
  isShaped: boolean;
}

const NO_LAYERS: readonly TileLayer[] = [];

export const isList: (tiles: Tiles['tiles']) => tiles is readonly TileLayer[] = Array.isArray;

export function layersOf({ tiles = NO_LAYERS }: Tiles): readonly TileLayer[] {
  return isList(tiles) ? tiles : [tiles];
}

/** Throws unless boxes can collide with a layer as it is drawn. */
export function checkCollides(name: string, layer: TileLayer, tileMatters: boolean): void {
  checkLayer(name, layer);
  checkStamps(layer, tileMatters);
  checkUnscaled(layer);
  if (isOrthogonal(layer)) return;
  throw new Error(
    `"${name}" is ${layer.orientation}, and boxes and rays collide only with orthogonal layers. Go by cells, with findPath and worldToCell.`,
  );
}

export function checkSolids(solids: Solids): void {
  if (solids?.tiles === undefined) {
    const isObject = Object(solids) === solids && !Array.isArray(solids);
    const isSolids =
      isObject &&
      ('tiles' in solids ||
        'boxes' in solids ||
        'shapes' in solids ||
        Object.keys(solids).length === 0);
    check(isSolids, 'solids', 'an object such as { tiles } or { boxes }', solids);
  }
  const { tiles } = solids;
  const hasKinds = solids.kindOf !== undefined;
  if (isList(tiles)) for (const layer of tiles) checkCollides('solids.tiles', layer, hasKinds);
  else if (tiles !== undefined) checkCollides('solids.tiles', tiles, hasKinds);
  if (hasKinds) checkFunction('solids.kindOf', solids.kindOf);
  if (solids.shapes !== undefined) {
    checkList('solids.shapes', solids.shapes);
    for (const shape of solids.shapes) checkShape('solids.shapes[]', shape);
  }
  if (solids.boxes === undefined) return;
  checkList('solids.boxes', solids.boxes);
  for (const box of solids.boxes) checkBox('solids.boxes[]', box);
}

export function kindAt(
  tiles: Tiles,
  layer: TileLayer,
  column: number,
  row: number,
  cell = cellAt(layer, column, row),
): TileKind {
  if (cell === 0) return 'open';
  const kind = tiles.kindOf?.(tileOf(cell), column, row, layer) ?? undefined;
  const isUsual =
    kind === undefined ||
    kind === 'solid' ||
    kind === 'open' ||
    kind === 'oneWay' ||
    typeof kind === 'object';
  if (!isUsual) checkOneOf('kind of tile', kind, TILE_KINDS);
  return kind;
}

/** As `kindAt`, but only the top of a ladder can be stood on. */
export function solidKindAt(
  tiles: Tiles,
  layer: TileLayer,
  column: number,
  row: number,
  cell: number,
): TileKind {
  const kind = kindAt(tiles, layer, column, row, cell);
  if (kind !== 'ladder') return kind;
  return kindAt(tiles, layer, column, row - 1) === kind ? 'open' : kind;
}

export function isOneWay(kind: TileKind): boolean {
  return typeof kind === 'object' ? Boolean(kind.oneWay) : kind === 'oneWay' || kind === 'ladder';
}

/** Whether two rectangles overlap or touch. */
export function isNear(a: Rect, b: Rect): boolean {
  return (
    a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height
  );
}

/** The solid rectangles in some area. It runs for every body on every tick, so it reuses them. */
export class Pieces {
  /** Only the first `count` are in use. */
  readonly all: Piece[] = [];
  count = 0;
  hasShapes = false;

  clear(): void {
    this.count = 0;
    this.hasShapes = false;
  }

  add(
    x: number,
    y: number,
    width: number,
    height: number,
    oneWay: boolean,
    isShaped: boolean,
  ): void {
    if (this.count === this.all.length) this.all.push({ oneWay, isShaped, x, y, width, height });
    const piece = this.all[this.count];
    piece.x = x;
    piece.y = y;
    piece.width = width;
    piece.height = height;
    piece.oneWay = oneWay;
    piece.isShaped = isShaped;
    this.count++;
    this.hasShapes ||= isShaped;
  }

  /** Adds those of the tiles between four edges, and perhaps of some around them. */
  addTiles(
    tiles: Tiles,
    layer: TileLayer,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const { x, y, tileWidth, tileHeight, extent } = layer;
    const reach = reachOf(layer);
    const firstColumn = Math.max(extent.left, Math.floor((left - x) / tileWidth) - reach);
    const firstRow = Math.max(extent.top, Math.floor((top - y) / tileHeight) - reach);
    const endColumn = Math.min(extent.right, Math.ceil((right - x) / tileWidth) + reach);
    const endRow = Math.min(extent.bottom, Math.ceil((bottom - y) / tileHeight) + reach);
    if ((endColumn - firstColumn) * (endRow - firstRow) > LARGE_AREA && endRow > firstRow) {
      const area = { left: firstColumn, top: firstRow, right: endColumn, bottom: endRow };
      return this.addArea(tiles, layer, area);
    }
    let key = -1;
    let chunk: number[] | undefined;
    for (let row = firstRow | 0; row < endRow; row++) {
      for (let column = firstColumn | 0; column < endColumn; column++) {
        // Finding a chunk is most of the cost of a cell.
        if (key !== chunkKey(column, row)) {
          key = chunkKey(column, row);
          chunk = layer.chunks[key];
        }
        const cell = chunk?.[indexInChunk(column, row)];
        if (cell) this.addCell(tiles, layer, cell, column, row);
      }
    }
  }

  /** Apart from `addTiles`, which a closure would slow. */
  private addArea(tiles: Tiles, layer: TileLayer, area: TileLayer['extent']): void {
    forEachCell(layer, area, (cell, column, row) => this.addCell(tiles, layer, cell, column, row));
  }

  addCell(tiles: Tiles, layer: TileLayer, cell: number, column: number, row: number): void {
    const kind = solidKindAt(tiles, layer, column, row, cell);
    if (kind === 'open') return;
    const { tileWidth: width, tileHeight: height } = layer;
    const x = layer.x + column * width;
    const y = layer.y + row * height;
    const oneWay = isOneWay(kind);
    const rects = rectsOfTile(kind, layer, cell);
    if (!rects) return this.add(x, y, width, height, oneWay, false);
    for (const rect of rects) {
      this.add(x + rect.x, y + height + rect.y, rect.width, rect.height, oneWay, true);
    }
  }

  /** Adds every pixel of an area that a shape reaches into, so that even the thinnest is a wall. */
  addShape(shape: Shape, area: Rect): void {
    if (!isNear(boundsOf(shape), area)) return;
    for (const part of partsOf(shape)) {
      const { y, height } = boxAround([part]);
      const [top, bottom] = [Math.floor(y + HAIR), Math.ceil(y + height - HAIR)];
      // A level line between two rows of pixels is in neither.
      const thickness = Math.min(1, bottom - top);
      const last = Math.min(bottom - thickness, area.y + area.height);
      for (let row = Math.max(top, Math.floor(area.y) - 1); row <= last; row++) {
        const [from, to] = spanOf(part, row - HAIR / 100, row + thickness + HAIR / 100);
        const [left, right] = [Math.floor(from + HAIR), Math.ceil(to - HAIR)];
        if (left <= right) this.add(left, row, right - left, thickness, false, true);
      }
    }
  }
}

/** The pieces of the tiles in a rectangle, and perhaps of some around it. */
export function tilePiecesIn(tiles: Tiles, { x, y, width, height }: Rect): Piece[] {
  const pieces = new Pieces();
  for (const layer of layersOf(tiles)) pieces.addTiles(tiles, layer, x, y, x + width, y + height);
  return pieces.all;
}
