/** Puts the parts of an isometric, staggered or hexagonal map where they are in the picture that Tiled exports. */
import { ORIENTATIONS, spotSize, type CellLayout } from '../../../src/engine/assets/cells.ts';
import type { MapData, MapTiles } from '../../../src/engine/assets/map.ts';
import { MAX_SIDE } from '../../../src/engine/assets/sprite.ts';
import { checkWhole } from '../../../src/engine/base/checks.ts';
import type { Point, Rect, Size } from '../../../src/engine/base/geometry.ts';
import type { TiledMap } from './format.ts';
import type { Outline } from './shapes.ts';
import type { Tile } from './tilesets.ts';

/** Tiled keeps cells in squares of this side, and an infinite map is as large as those reach. */
const CHUNK = 16;
const ELLIPSE_SIDES = 24;

export function layoutOf(map: TiledMap): CellLayout {
  const { tilewidth: tileWidth, tileheight: tileHeight } = map;
  const orientation = ORIENTATIONS.find((one) => one === map.orientation);
  if (!orientation) throw new Error(`${map.orientation} maps are not supported`);
  if (orientation === 'orthogonal') return { tileWidth, tileHeight };
  if (orientation === 'isometric') return { tileWidth, tileHeight, orientation };
  const hexSide = orientation === 'hexagonal' ? map.hexsidelength : 0;
  checkWhole('hexsidelength', hexSide, 0, MAX_SIDE);
  // Tiled drops a pixel where the two slopes beside a side would differ.
  const fitted = (size: number, side: number): number => 2 * ((size - side) >> 1) + side;
  return {
    tileWidth: fitted(tileWidth, map.staggeraxis === 'x' ? hexSide : 0),
    tileHeight: fitted(tileHeight, map.staggeraxis === 'y' ? hexSide : 0),
    orientation,
    staggerAxis: map.staggeraxis,
    staggerIndex: map.staggerindex,
    hexSide,
  };
}

/** Where the top corner of an isometric map's cell (0, 0) is. */
const apexOf = ({ height, tilewidth }: TiledMap): number => Math.floor((height * tilewidth) / 2);

/** An isometric map's objects are measured along its two axes, with a tile's height to a cell. */
function projectStep({ tilewidth, tileheight }: TiledMap, { x, y }: Point): Point {
  return { x: ((x - y) * tilewidth) / tileheight / 2, y: (x + y) / 2 };
}

export function projectPoint(map: TiledMap, point: Point): Point {
  if (map.orientation !== 'isometric') return point;
  const { x, y } = projectStep(map, point);
  return { x: x + apexOf(map), y };
}

/** On an isometric map, rectangles and ellipses lie on the ground, and so become polygons. */
export function projectOutline(map: TiledMap, outline: Outline, { width, height }: Size): Outline {
  const { shape, text } = outline;
  const isFlat = shape !== 'point' && text === undefined && (outline.points || width || height);
  if (map.orientation !== 'isometric' || !isFlat) return outline;
  const corners = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
  const rim = Array.from({ length: ELLIPSE_SIDES }, (_, at) => {
    const angle = (2 * Math.PI * at) / ELLIPSE_SIDES;
    // Rounded, so that every machine builds the same numbers.
    const along = (side: number, share: number): number => Math.round(8 * side * (1 + share)) / 16;
    return { x: along(width, Math.cos(angle)), y: along(height, Math.sin(angle)) };
  });
  const points = outline.points ?? (shape === 'ellipse' ? rim : corners);
  return {
    shape: shape === 'polyline' ? shape : 'polygon',
    points: points.map((point) => projectStep(map, point)),
  };
}

/** The cells that these layers have held, or nothing if they are empty. */
export function cellsOf(layers: MapTiles[], multiple = 1): Rect | undefined {
  const edge = (
    side: keyof MapTiles['extent'],
    pick: typeof Math.min,
    round: typeof Math.floor,
  ): number => multiple * round(pick(...layers.map(({ extent }) => extent[side])) / multiple);
  const x = edge('left', Math.min, Math.floor);
  const y = edge('top', Math.min, Math.floor);
  const width = edge('right', Math.max, Math.ceil) - x;
  return width > 0 ? { x, y, width, height: edge('bottom', Math.max, Math.ceil) - y } : undefined;
}

/** The box around a rectangle of cells, as Tiled reckons it. */
function boxOf(map: TiledMap, { x, y, width, height }: Rect): Rect {
  const layout = layoutOf(map);
  const step = spotSize(layout);
  if (layout.orientation === 'isometric') {
    return {
      x: Math.trunc((x - y - height) * step.x) + apexOf(map),
      y: Math.trunc((x + y) * step.y),
      width: Math.floor((width + height) * step.x),
      height: Math.floor((width + height) * step.y),
    };
  }
  const { tileWidth, tileHeight, hexSide = 0 } = layout;
  return layout.staggerAxis === 'x'
    ? {
        x: x * step.x,
        y: y * tileHeight,
        width: (width + 1) * step.x - hexSide,
        height: height * tileHeight + (width > 1 ? step.y : 0),
      }
    : {
        x: x * tileWidth,
        y: y * step.y,
        width: width * tileWidth + (height > 1 ? step.x : 0),
        height: (height + 1) * step.y - hexSide,
      };
}

/**
 * Puts an isometric layer's cell (0, 0) in its place. With an odd tile size, every other row falls
 * between pixels. Which way Tiled rounds it follows from the cell at which it starts to draw.
 */
export function placeIsometric(map: TiledMap, layer: MapTiles, used: Tile[]): void {
  const { tilewidth: width, tileheight: height } = map;
  const [halfWidth, halfHeight] = [width >> 1, height >> 1];
  layer.x += apexOf(map) - halfWidth;
  const cells = cellsOf([layer], CHUNK);
  if (!cells || (width % 2 === 0 && height % 2 === 0)) return;

  const most = (size: (tile: Tile) => number): number =>
    used.reduce((a, tile) => Math.max(a, size(tile)), 0);
  const side = most(({ bitmap }) => Math.max(bitmap.width, bitmap.height));
  const box = boxOf(map, cells);
  const x = box.x - apexOf(map) - (side + most(({ tileset }) => tileset.tileoffset.x) - width);
  const y = box.y - most(({ tileset }) => tileset.tileoffset.y);
  const column = Math.floor(y / height + x / width);
  const row = Math.floor(y / height - x / width);
  const left = ((column - row) * width) / 2 - halfWidth;
  const isAbove = ((column + row) * height) / 2 + height - y > halfHeight;
  const isLeft = x - left < halfWidth;
  const sideStep = (isLeft ? -1 : 1) * Number(isAbove);
  const first = column - row + sideStep;
  const second = first + (isAbove === isLeft ? 1 : -1);
  // How far the first two rows that it draws are from their true places. The rest repeat them.
  const errors = [first, second].map((spot) => {
    const start = left + (spot - column + row) * halfWidth + apexOf(map);
    return Math.trunc(start) - (apexOf(map) - halfWidth) - (spot * width) / 2;
  });
  layer.rounding = { x: Math.max(...errors), y: height % 2 ? 0.5 + 0.5 * Number(isAbove) : 0 };
}

/** Moves everything so that (0, 0) is the corner of Tiled's picture, and returns the size of that. */
export function fitToPicture(
  map: TiledMap,
  layers: MapData['layers'],
  grids: MapTiles[],
  offsets: Point[],
): Size {
  const stated = { x: 0, y: 0, width: map.width, height: map.height };
  const box = boxOf(map, (map.infinite && cellsOf(grids, CHUNK)) || stated);
  // The picture grows to make room for the layers' offsets.
  const margin = (axis: 'x' | 'y', way: number): number =>
    Math.ceil(Math.max(0, ...offsets.map((offset) => way * offset[axis])));
  const shift = { x: margin('x', -1) - box.x, y: margin('y', -1) - box.y };
  const objects = layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
  const parts = objects.flatMap((object) => [object, object.pivot, object.picture ?? []].flat());
  for (const point of [...layers, ...parts]) {
    point.x += shift.x;
    point.y += shift.y;
  }
  return {
    width: box.width + margin('x', -1) + margin('x', 1),
    height: box.height + margin('y', -1) + margin('y', 1),
  };
}
