/**
 * Keeps a mesh of the part of a tile layer that a view can see, rounded out to whole chunks. It is
 * rebuilt only when the view leaves it or a tile changes, so cost follows the screen, not the map.
 * One mesh for the whole window keeps large tiles overlapping in the right order.
 */
import { cellOfSpot, cornerOf, isOrthogonal, spotOf, spotSize } from '../../assets/cells';
import type { Library } from '../../assets/library';
import type { Sprite } from '../../assets/sprite';
import {
  animatedTile,
  cellAt,
  FLIP_DIAGONAL,
  flipsOf,
  tileFrame,
  tileOf,
  TURN_120,
  type TileLayer,
} from '../../assets/tiles';
import { Cache } from '../../base/cache';
import { packColor } from '../../base/color';
import type { Point, Rect } from '../../base/geometry';
import type { ItemOf, QuadRun } from '../frame';
import { Quads } from '../quads';

const CHUNK = 8;
/** Of tiles 1, 2 and so on, in a layer with no tileset. */
const PLAIN_COLORS = [0x64748b, 0x4c9f4c, 0xb8323f, 0x3070c0, 0xffab40, 0xa552b5];

/** A rectangle of cells, or of spots if they are not orthogonal, as quads in runs of one page. */
interface TileWindow {
  cells: TileLayer['extent'];
  /** What it was built from. */
  tileset?: Sprite;
  revision: number;
  appearance: number;
  /** The last frame that showed it. */
  shown: number;
  quads: Quads;
  runs: QuadRun[];
}

function isSameCells(a: TileWindow['cells'], b: TileWindow['cells']): boolean {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;
}

/** How far any tile can reach from the bottom-left corner of its cell. */
function reachOf({ frames, tiles = {} }: Sprite): number {
  let size = 0;
  let offset = 0;
  for (const frame of frames) size = Math.max(size, frame.fullWidth, frame.fullHeight);
  for (const { offset: by } of Object.values(tiles)) {
    if (by) offset = Math.max(offset, Math.abs(by.x), Math.abs(by.y));
  }
  return size + offset;
}

export class TileWindows {
  private readonly windows = new Cache<TileLayer, TileWindow[]>(() => []);
  private readonly reaches = new Cache(reachOf);
  private frame = 0;

  constructor(private readonly library: Library) {}

  countFrame(): void {
    this.frame++;
  }

  /** A window that covers `shown`, which is from the layer's own corner. */
  covering({ layer, time, appearance }: ItemOf<'tiles'>, shown: Rect): TileWindow {
    const { revision, scale = 1 } = layer;
    const seen = {
      x: shown.x / scale,
      y: shown.y / scale,
      width: shown.width / scale,
      height: shown.height / scale,
    };
    const size = isOrthogonal(layer)
      ? { x: layer.tileWidth, y: layer.tileHeight }
      : spotSize(layer);
    const tileset = layer.tileset ? this.library.sprite(layer.tileset) : undefined;
    const reach =
      (tileset ? this.reaches.get(tileset) : layer.tileWidth) +
      (isOrthogonal(layer) ? 0 : layer.tileHeight);
    const cells = {
      left: CHUNK * Math.floor((seen.x - reach) / size.x / CHUNK),
      top: CHUNK * Math.floor((seen.y - reach) / size.y / CHUNK),
      right: CHUNK * Math.ceil((seen.x + seen.width + reach) / size.x / CHUNK),
      bottom: CHUNK * Math.ceil((seen.y + seen.height + reach) / size.y / CHUNK),
    };

    const windows = this.windows.get(layer);
    // One shown on the last frame may be another view's, still to be drawn on this one.
    let window =
      windows.find((one) => isSameCells(one.cells, cells)) ??
      windows.find(({ shown }) => shown < this.frame - 1);
    if (!window) {
      window = { cells, revision: NaN, appearance, shown: 0, quads: new Quads(), runs: [] };
      windows.push(window);
    }
    if (
      window.tileset !== tileset ||
      window.revision !== revision ||
      window.appearance !== appearance ||
      !isSameCells(window.cells, cells)
    ) {
      Object.assign(window, { cells, tileset, revision, appearance });
      build(window, layer, tileset, time);
    }
    window.shown = this.frame;
    return window;
  }

  sweep(): void {
    this.windows.sweep();
    this.reaches.sweep();
  }
}

/** From the top of the picture down, and from the left, as Tiled draws them. */
function* cellsAtSpots(layer: TileLayer, window: TileWindow['cells']): Generator<Point> {
  const { left, top, right, bottom } = layer.extent;
  if (left >= right) return;
  const corners = [left - 1, right].flatMap((x) =>
    [top - 1, bottom].map((y) => spotOf(layer, { x, y })),
  );
  const range = (axis: 'x' | 'y', start: number, end: number): number[] => [
    Math.max(start, Math.min(...corners.map((spot) => spot[axis]))),
    Math.min(end, Math.max(...corners.map((spot) => spot[axis]))),
  ];
  const [firstX, lastX] = range('x', window.left, window.right);
  const [firstY, lastY] = range('y', window.top, window.bottom);
  for (let y = firstY; y <= lastY; y++) {
    for (let x = firstX; x <= lastX; x++) {
      const cell = cellOfSpot(layer, { x, y });
      if (Number.isInteger(cell.x) && Number.isInteger(cell.y)) yield cell;
    }
  }
}

function build(
  window: TileWindow,
  layer: TileLayer,
  tileset: Sprite | undefined,
  time: number,
): void {
  const { cells, quads, runs } = window;
  const { tileWidth, tileHeight, extent, order, animations, scale = 1 } = layer;
  const isHexagonal = layer.orientation === 'hexagonal';
  quads.count = 0;
  runs.length = 0;

  /** Counts the next quad into a run. */
  function count(page: number | undefined): void {
    if (runs.length === 0 || runs.at(-1)!.page !== page) {
      runs.push({
        page,
        start: quads.count,
        count: 0,
        hasSolids: !tileset,
        blend: 'normal',
        firstStyle: undefined,
      });
    }
    runs.at(-1)!.count++;
  }

  function add(cell: number, x: number, y: number, color: number): void {
    const animation = animations[tileOf(cell)];
    const tile = animation ? animatedTile(animation, time) : tileOf(cell);
    if (!tileset) {
      const plain = PLAIN_COLORS.at((tile - 1) % PLAIN_COLORS.length)!;
      count(undefined);
      return quads.solid(x, y, tileWidth, tileHeight, packColor(plain, layer.alpha));
    }
    const frame = tileFrame(tileset, layer.tileset, tile);
    if (frame.width === 0) return;
    count(frame.page);
    const offset = tileset.tiles?.[tile]?.offset;
    const turns = isHexagonal ? (cell & FLIP_DIAGONAL) + (cell & TURN_120 ? 2 : 0) : 0;
    const flips = flipsOf(cell) & (isHexagonal ? ~FLIP_DIAGONAL : ~0);
    const height = flips & FLIP_DIAGONAL ? frame.fullWidth : frame.fullHeight;
    const left = x + (offset?.x ?? 0);
    const top = y + tileHeight - height + (offset?.y ?? 0);
    if (turns === 0) {
      quads.flipped(frame, left, top, color, flips);
      // Its edges are rounded, so that tiles still meet.
      if (scale !== 1) quads.transformLast(0, 0, scale, scale, 0);
      return;
    }
    const middle = { x: frame.fullWidth >> 1, y: height >> 1 };
    quads.flipped(frame, -middle.x, -middle.y, color, flips);
    quads.transformLast(left + middle.x, top + middle.y, 1, 1, (turns * Math.PI) / 3);
  }

  const color = packColor(layer.tint, layer.alpha);
  if (!isOrthogonal(layer)) {
    for (const place of cellsAtSpots(layer, cells)) {
      const cell = cellAt(layer, place.x, place.y);
      const { x, y } = cornerOf(layer, place);
      if (cell !== 0) add(cell, x, y, color);
    }
    return quads.finish();
  }

  const { repeatX, repeatY } = layer;
  const left = repeatX ? cells.left : Math.max(cells.left, extent.left);
  const top = repeatY ? cells.top : Math.max(cells.top, extent.top);
  const columns = (repeatX ? cells.right : Math.min(cells.right, extent.right)) - left;
  const rows = (repeatY ? cells.bottom : Math.min(cells.bottom, extent.bottom)) - top;
  for (let down = 0; down < rows && !layer.dataOnly; down++) {
    const row = top + (order.y > 0 ? down : rows - 1 - down);
    for (let across = 0; across < columns; across++) {
      const column = left + (order.x > 0 ? across : columns - 1 - across);
      const cell = cellAt(layer, repeatX ? 0 : column, repeatY ? 0 : row);
      if (cell !== 0) add(cell, column * tileWidth, row * tileHeight, color);
    }
  }
  for (const { cell, x, y, alpha } of layer.stamps) {
    const inside =
      x >= cells.left * tileWidth &&
      x < cells.right * tileWidth &&
      y >= cells.top * tileHeight &&
      y < cells.bottom * tileHeight;
    if (inside) add(cell, x, y, packColor(layer.tint, layer.alpha * alpha));
  }
  quads.finish();
}
