/**
 * Keeps a mesh of the part of a tile layer that a view can see, rounded out to whole chunks. It is
 * rebuilt only when the view leaves it or a tile changes, so cost follows the screen, not the map.
 * One mesh for the whole window keeps large tiles overlapping in the right order.
 */
import type { Library } from '../core/library';
import type { Frame, Sprite } from '../core/pack';
import { animatedTile, cellAt, FLIP_DIAGONAL, type TileLayer } from '../core/tiles';
import type { Rect } from '../base/geometry';
import { Cache } from './cache';
import { packColor, Quads } from './quads';

const CHUNK = 8;

/** Columns `left` up to `right` and rows `top` up to `bottom`, as quads in runs of one page. */
export class TileWindow {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** What it was built from. */
  revision = -1;
  look = 0;
  /** The last frame that showed it. */
  shown = -1;
  readonly quads = new Quads();
  readonly runs: { page: number; start: number }[] = [];
}

/** The frame of a tile. Throws if the tileset lacks it. */
export function tileFrame(tileset: Sprite, key: string, tile: number): Frame {
  const frame = tileset.frames[tile - 1];
  if (frame) return frame;
  throw new Error(`There is no tile ${tile} in "${key}", which has 1 to ${tileset.frames.length}.`);
}

/** A number that changes when a layer's colour or any of its animations does. */
export function lookOf({ tint, alpha, animations }: TileLayer, time: number): number {
  let look = packColor(tint, alpha);
  for (const tile in animations)
    look = (Math.imul(look, 31) + animatedTile(animations[tile], time)) | 0;
  return look;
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

  constructor(private readonly library: Library) {}

  /** A window that covers `seen`, in the layer's own pixels. `frame` counts the frames shown. */
  covering(layer: TileLayer, seen: Rect, time: number, look: number, frame: number): TileWindow {
    const { tileWidth, tileHeight } = layer;
    const tileset = this.library.sprite(layer.tileset);
    const reach = this.reaches.get(tileset);
    const left = CHUNK * Math.floor((seen.x - reach) / tileWidth / CHUNK);
    const top = CHUNK * Math.floor((seen.y - reach) / tileHeight / CHUNK);
    const right = CHUNK * Math.ceil((seen.x + seen.width + reach) / tileWidth / CHUNK);
    const bottom = CHUNK * Math.ceil((seen.y + seen.height + reach) / tileHeight / CHUNK);

    const windows = this.windows.get(layer);
    let spare: TileWindow | undefined;
    for (const one of windows) {
      const fits =
        one.left === left && one.top === top && one.right === right && one.bottom === bottom;
      if (fits && one.revision === layer.revision && one.look === look) {
        one.shown = frame;
        return one;
      }
      // One shown on the last frame may be another view's, still to be drawn on this one.
      if (fits || (!spare && one.shown < frame - 1)) spare = one;
    }
    if (!spare) windows.push((spare = new TileWindow()));
    spare.left = left;
    spare.top = top;
    spare.right = right;
    spare.bottom = bottom;
    spare.look = look;
    spare.revision = layer.revision;
    spare.shown = frame;
    build(spare, layer, tileset, time);
    return spare;
  }

  sweep(): void {
    this.windows.sweep();
    this.reaches.sweep();
  }
}

function build(window: TileWindow, layer: TileLayer, tileset: Sprite, time: number): void {
  const { quads, runs } = window;
  const { tileWidth, tileHeight, extent, order, animations } = layer;
  quads.count = runs.length = 0;

  function add(cell: number, x: number, y: number, color: number): void {
    const animation = animations[cell >> 3];
    const tile = animation ? animatedTile(animation, time) : cell >> 3;
    const frame = tileFrame(tileset, layer.tileset, tile);
    if (frame.width === 0) return;
    if (runs[runs.length - 1]?.page !== frame.page)
      runs.push({ page: frame.page, start: quads.count });
    const offset = tileset.tiles?.[tile]?.offset;
    const rise = (cell & FLIP_DIAGONAL ? frame.fullWidth : frame.fullHeight) - tileHeight;
    quads.flipped(frame, x + (offset?.x ?? 0), y - rise + (offset?.y ?? 0), color, cell & 7);
  }

  const { repeatX, repeatY } = layer;
  const left = repeatX ? window.left : Math.max(window.left, extent.left);
  const top = repeatY ? window.top : Math.max(window.top, extent.top);
  const columns = (repeatX ? window.right : Math.min(window.right, extent.right)) - left;
  const rows = (repeatY ? window.bottom : Math.min(window.bottom, extent.bottom)) - top;
  const color = packColor(layer.tint, layer.alpha);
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
      x >= window.left * tileWidth &&
      x < window.right * tileWidth &&
      y >= window.top * tileHeight &&
      y < window.bottom * tileHeight;
    if (inside) add(cell, x, y, packColor(layer.tint, layer.alpha * alpha));
  }
  quads.finish();
}
