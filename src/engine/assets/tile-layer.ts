/**
 * Makes a tile layer: an empty one, or one from rows of text.
 *
 *     const level = tileLayer({ rows: ['#####', '#@ $#', '#####'], legend: { '#': 1 } });
 *     const [start] = markersIn(level, '@');
 */
// With extensions, because the build's importers run this file too.
import { check, checkList, checkOneOf, checkRange, checkWhole } from '../base/checks.ts';
import type { Rect } from '../base/geometry';
import { cornerOf, ORIENTATIONS, type CellLayout } from './cells.ts';
import type { SpriteKey } from './keys';
import { MAX_SIDE } from './sprite.ts';
import {
  checkLayer,
  MAX_CELL,
  MAX_TILE,
  setTile,
  type TileAnimation,
  type TileLayer,
} from './tiles.ts';

/** What `tileLayer` takes. */
export interface TileLayerOptions extends Omit<CellLayout, 'tileWidth' | 'tileHeight'> {
  /** Tile 1 is this sprite's first frame, and 0 is empty. Large frames grow up and right. With none, each tile is a plain colour. */
  tileset?: SpriteKey;
  /** 16 by default. */
  tileWidth?: number;
  /** The width by default. */
  tileHeight?: number;
  /** The cells as text, a letter for each. */
  rows?: readonly string[];
  /** The tile of each letter of `rows`. Other letters are empty. */
  legend?: Record<string, number>;
  /** By the tile that is placed. */
  animations?: Record<number, TileAnimation>;
}

/** A letter of a layer's `rows`. Its rectangle is its cell's, in the world. */
export interface Marker extends Rect {
  letter: string;
  column: number;
  row: number;
}

/** A letter keeps its accents, and an emoji is one. */
export const lettersOf = (text: string): string[] => text.normalize().match(/\P{M}\p{M}*/gu) ?? [];

function checkLayout(layout: CellLayout): void {
  const { orientation = 'orthogonal', staggerAxis = 'y', staggerIndex = 'odd' } = layout;
  checkWhole('tileWidth', layout.tileWidth, 1, MAX_SIDE);
  checkWhole('tileHeight', layout.tileHeight, 1, MAX_SIDE);
  checkOneOf('orientation', orientation, ORIENTATIONS);
  checkOneOf('staggerAxis', staggerAxis, ['x', 'y']);
  checkOneOf('staggerIndex', staggerIndex, ['odd', 'even']);
  checkWhole('hexSide', layout.hexSide ?? 0, 0, orientation === 'hexagonal' ? MAX_SIDE : 0);
  if (orientation !== 'staggered') return;
  for (const name of ['tileWidth', 'tileHeight'] as const) {
    check(layout[name] % 2 === 0, name, `even in a ${orientation} layer`, layout[name]);
  }
}

function fillFrom(layer: TileLayer, rows: readonly string[], legend: Record<string, number>): void {
  checkList('rows', rows);
  const tiles = new Map<string, number>();
  for (const [letter, tile] of Object.entries(legend)) {
    check(lettersOf(letter).length === 1, 'legend', 'by single letters', letter);
    checkWhole(`legend.${letter}`, tile, 0, MAX_TILE);
    tiles.set(letter.normalize(), tile);
  }
  let width = 0;
  rows.forEach((text, row) => {
    check(typeof text === 'string' && !text.includes('\n'), 'rows[]', 'one line of text', text);
    const letters = lettersOf(text.replace(/\r$/, ''));
    letters.forEach((letter, column) => setTile(layer, column, row, tiles.get(letter) ?? 0));
    width = Math.max(width, letters.length);
  });
  layer.rows = [...rows];
  layer.bounds = { x: 0, y: 0, width, height: rows.length };
}

/** Makes a layer with its cell (0, 0) at the world's (0, 0). It is empty, but for `rows`. */
export function tileLayer(options: TileLayerOptions): TileLayer {
  check(Object(options) === options, 'options', 'an object', options);
  const { rows, legend = {}, ...given } = options;
  const { tileset = '', tileWidth = 16, tileHeight = tileWidth } = given;
  check(typeof tileset === 'string', 'tileset', "a sprite's key", tileset);
  for (const { tile, duration } of Object.values(options.animations ?? {}).flat()) {
    checkWhole('animations.tile', tile, 0, MAX_TILE);
    checkRange('animations.duration', duration, 0);
  }
  const layer: TileLayer = {
    animations: {},
    ...given,
    tileset,
    tileWidth,
    tileHeight,
    x: 0,
    y: 0,
    alpha: 1,
    tint: 0xffffff,
    extent: { left: MAX_CELL, top: MAX_CELL, right: -MAX_CELL, bottom: -MAX_CELL },
    chunks: {},
    stamps: [],
    dataOnly: false,
    order: { x: 1, y: 1 },
    repeatX: false,
    repeatY: false,
    revision: 0,
  };
  checkLayout(layer);
  if (rows !== undefined) fillFrom(layer, rows, legend);
  return layer;
}

/** Where any of these letters are in the `rows` that a layer was made from, in reading order. */
export function markersIn(layer: TileLayer, letters: string): Marker[] {
  checkLayer('layer', layer);
  check(layer.rows !== undefined, 'layer', 'made from "rows"', layer);
  check(typeof letters === 'string', 'letters', 'a text', letters);
  const { tileWidth: width, tileHeight: height } = layer;
  const wanted = lettersOf(letters);
  return layer.rows!.flatMap((text, row) =>
    lettersOf(text).flatMap((letter, column) => {
      if (!wanted.includes(letter)) return [];
      const { x, y } = cornerOf(layer, { x: column, y: row });
      return { x: layer.x + x, y: layer.y + y, width, height, letter, column, row };
    }),
  );
}
