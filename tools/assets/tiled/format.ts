/** The parts of Tiled's files that are read, with Tiled's defaults, whether from XML or JSON. */
import * as v from 'valibot';
import { parseJson } from '../files/json.ts';
import { MAX_CELL } from '../../../src/engine/assets/tiles.ts';
import type { Source } from '../files/source.ts';
import { COLOR, isRecord } from './properties.ts';
import { xmlToJson } from './xml.ts';

const number = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === 'string' && value.trim() ? Number(value) : value)),
  v.number(),
  v.minValue(-(2 ** 32)),
  v.maxValue(2 ** 32),
);
const whole = v.pipe(number, v.integer());
const count = v.pipe(whole, v.minValue(0));
const positive = v.pipe(whole, v.minValue(1));
const column = v.pipe(whole, v.minValue(-MAX_CELL), v.maxValue(MAX_CELL));
const flag = v.pipe(
  v.picklist(['0', '1', 'false', 'true', 0, 1]),
  v.transform((value) => value === '1' || value === 'true' || value === 1),
);
const boolean = v.union([v.boolean(), flag]);
const text = v.optional(v.string(), '');
const color = v.optional(v.union([v.literal(''), v.pipe(v.string(), v.regex(COLOR))]), '');
const zero = v.optional(number, 0);
const one = v.optional(number, 1);
const anything = v.optional(v.unknown());
/** Checked one by one as they are reached, so that nesting has a limit and errors have a name. */
const later = v.optional(v.array(v.unknown()), []);
const points = v.optional(v.array(v.object({ x: number, y: number })));
const cells = v.optional(v.union([v.string(), v.custom<unknown[]>(Array.isArray)]), '');
const custom = { properties: anything, propertytypes: anything };

export const TILE = v.object({
  ...custom,
  id: count,
  type: text,
  class: text,
  image: text,
  x: v.optional(count, 0),
  y: v.optional(count, 0),
  width: v.optional(count),
  height: v.optional(count),
  objectgroup: v.optional(v.object({ objects: later })),
  animation: v.optional(v.array(v.object({ tileid: count, duration: count })), []),
});

export const TILESET = v.object({
  tilewidth: count,
  tileheight: count,
  margin: v.optional(count, 0),
  spacing: v.optional(count, 0),
  image: text,
  transparentcolor: color,
  tileoffset: v.optional(v.object({ x: zero, y: zero }), {}),
  objectalignment: v.optional(
    v.pipe(v.string(), v.regex(/^(unspecified|center|(top|bottom)?(left|right)?)$/)),
    'unspecified',
  ),
  tilerendersize: v.optional(v.picklist(['tile', 'grid']), 'tile'),
  fillmode: v.optional(v.picklist(['stretch', 'preserve-aspect-fit']), 'stretch'),
  tiles: anything,
  tileproperties: v.optional(v.record(v.string(), v.unknown()), {}),
  tilepropertytypes: v.optional(v.record(v.string(), v.unknown()), {}),
});

/** A tileset where it is used: the name of its file, or else all of it. */
const TILESET_USE = v.looseObject({ firstgid: v.optional(positive, 1), source: text });

/** Without defaults where a template can fill in. */
export const OBJECT = v.object({
  ...custom,
  id: v.optional(count, 0),
  template: text,
  name: text,
  type: text,
  class: text,
  x: zero,
  y: zero,
  width: v.optional(number),
  height: v.optional(number),
  rotation: v.optional(number),
  opacity: v.optional(number),
  visible: v.optional(boolean),
  gid: v.optional(whole),
  ellipse: v.optional(boolean),
  capsule: v.optional(boolean),
  point: v.optional(boolean),
  polygon: points,
  polyline: points,
  text: v.optional(v.object({ text })),
});

export const TEMPLATE = v.object({ tileset: v.optional(TILESET_USE), object: OBJECT });

export const LAYER = v.object({
  ...custom,
  class: text,
  type: v.picklist(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: text,
  visible: v.optional(boolean, true),
  opacity: one,
  tintcolor: color,
  mode: v.optional(v.string(), 'normal'),
  x: zero,
  y: zero,
  offsetx: v.optional(number),
  offsety: v.optional(number),
  parallaxx: one,
  parallaxy: one,
  width: v.optional(count),
  height: v.optional(count),
  encoding: text,
  compression: text,
  data: cells,
  chunks: v.optional(
    v.array(v.object({ x: column, y: column, width: count, height: count, data: cells })),
  ),
  image: text,
  transparentcolor: color,
  repeatx: v.optional(boolean, false),
  repeaty: v.optional(boolean, false),
  draworder: v.optional(v.picklist(['topdown', 'index']), 'topdown'),
  objects: later,
  layers: later,
});

export const MAP = v.object({
  ...custom,
  class: text,
  orientation: v.optional(v.string(), 'orthogonal'),
  staggeraxis: v.optional(v.picklist(['x', 'y']), 'y'),
  staggerindex: v.optional(v.picklist(['odd', 'even']), 'odd'),
  hexsidelength: v.optional(whole, 0),
  renderorder: v.optional(
    v.picklist(['right-down', 'right-up', 'left-down', 'left-up']),
    'right-down',
  ),
  width: count,
  height: count,
  tilewidth: positive,
  tileheight: positive,
  infinite: v.optional(boolean, false),
  backgroundcolor: color,
  parallaxoriginx: zero,
  parallaxoriginy: zero,
  tilesets: v.optional(v.array(TILESET_USE), []),
  layers: v.array(v.unknown()),
});

export const WORLD = v.object({
  maps: v.optional(v.array(v.object({ fileName: v.string(), x: zero, y: zero })), []),
  patterns: v.optional(
    v.array(
      v.object({
        regexp: v.string(),
        multiplierX: one,
        multiplierY: one,
        offsetX: zero,
        offsetY: zero,
      }),
    ),
    [],
  ),
});

export type TiledTile = v.InferOutput<typeof TILE>;
export type TiledTileset = v.InferOutput<typeof TILESET>;
export type TilesetUse = v.InferOutput<typeof TILESET_USE>;
export type TiledObject = v.InferOutput<typeof OBJECT>;
export type TiledLayer = v.InferOutput<typeof LAYER>;
export type TiledMap = v.InferOutput<typeof MAP>;

/** A file in the shape of Tiled's JSON. Its content tells the format, whatever its extension. */
export function readTiledFile(source: Source, type: 'map' | 'tileset' | 'template'): unknown {
  const content = source.text().trimStart();
  if (content === '') throw new Error('it is empty');
  const json = content[0] === '<' ? xmlToJson(content) : parseJson(content);
  if (!isRecord(json) || (json.type ?? type) !== type) throw new Error(`it is not a Tiled ${type}`);
  return json;
}
