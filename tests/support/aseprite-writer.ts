/**
 * Writes Aseprite files.
 *
 *     aseprite({
 *       width: 2, height: 1, depth: 8, palette: [[0, 0, 0, 0], [255, 0, 0]],
 *       layers: [{ name: 'body' }],
 *       frames: [{ duration: 80, cels: [{ pixels: [0, 1] }] }, { cels: [{ link: 0 }] }],
 *       tags: [{ name: 'idle', from: 0, to: 1, direction: 'pingpong' }],
 *     });
 *
 * Pixels go row by row, nested or flat: [r, g, b, a] at depth 32, [value, alpha] at 16, an index
 * at 8. Each function below lists the options of its part, with their defaults.
 */
import { deflateSync } from 'node:zlib';

export const BLENDS = `normal multiply screen overlay darken lighten colorDodge colorBurn hardLight
  softLight difference exclusion hue saturation color luminosity addition subtract divide`.split(
  /\s+/,
);
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

/** Add these to a tile's number. */
export const FLIP = { x: 0x80000000, y: 0x40000000, diagonal: 0x20000000 };

const join = (...parts) => Buffer.concat(parts.flat(Infinity).filter(Boolean));
const zeros = (count) => Buffer.alloc(count);
const u8 = (...values) => Buffer.from(values);
const u16 = (...values) => join(values.map((value) => u8(value, value >> 8)));
const u32 = (...values) => join(values.map((value) => u16(value, value >> 16)));
const string = (text) => join(u16(Buffer.byteLength(text)), Buffer.from(text));
const bytes = (pixels) => Buffer.from(Array.isArray(pixels) ? pixels.flat(Infinity) : pixels);
const sized = (body) => join(u32(body.length + 4), body);
const chunk = (type, ...parts) => sized(join(u16(type), parts));
const code = (names, value) => (typeof value === 'number' ? value : names.indexOf(value));

/** `flags`: 1 for layer opacity, 2 for groups' own opacity and blend, 4 for layer UUIDs. */
export function aseprite({
  width,
  height,
  depth = 32,
  flags = 1,
  transparentIndex = 0,
  palette = [[0, 0, 0]],
  oldPalette = false,
  tilesets = [],
  layers = [{}],
  frames = [{}],
  tags = [],
  slices = [],
}) {
  const paletteChunk = oldPalette ? oldPaletteChunk : newPaletteChunk;
  const body = frames.map(({ duration = 100, cels = [], palette: own }, index) => {
    const first = index === 0;
    const chunks = [
      (first || own) && paletteChunk(own ?? palette),
      first && tilesets.map(tilesetChunk),
      first && tags.length > 0 && tagsChunk(tags),
      first && layers.map((layer, at) => layerChunk(layer, at, flags)),
      first && slices.map(sliceChunk),
      cels.map((cel, at) => celChunk({ layer: at, width, height, ...cel })),
    ];
    const count = chunks.flat().filter(Boolean).length;
    return sized(join(u16(0xf1fa, Math.min(count, 0xffff), duration, 0), u32(count), chunks));
  });
  const header = join(
    [u16(0xa5e0, frames.length, width, height, depth), u32(flags), u16(100), zeros(8)],
    [u32(transparentIndex), u16(palette.length), u8(1, 1), u16(0, 0, 16, 16), zeros(84)],
  );
  return sized(join(header, body));
}

function newPaletteChunk(colours) {
  const entries = colours.map(([r, g, b, a = 255]) => u8(0, 0, r, g, b, a));
  return chunk(0x2019, u32(colours.length, 0, colours.length - 1), zeros(8), entries);
}

function oldPaletteChunk(colours) {
  return chunk(0x0004, u16(1), u8(0, colours.length), bytes(colours.map((c) => c.slice(0, 3))));
}

/** Layers go from the bottom. A group's children follow it, one `level` deeper. */
function layerChunk(layer, index, fileFlags) {
  const { name = `Layer ${index + 1}`, level = 0, blend = 'normal', opacity = 255 } = layer;
  const { visible = true, background, reference, group, tileset } = layer;
  const flags = (visible ? 3 : 2) | (background ? 12 : 0) | (reference ? 64 : 0);
  const type = group ? 1 : tileset === undefined ? 0 : 2;
  return chunk(
    0x2004,
    [u16(flags, type, level, 0, 0, code(BLENDS, blend)), u32(opacity), string(name)],
    type === 2 && u32(tileset),
    fileFlags & 4 && u32(index + 1, 0, 0, 0),
  );
}

/**
 * A cel has `pixels`, `tiles` (its size then counts tiles) or a `link` to an earlier frame.
 * `layer` defaults to its place in the list, and its size to the sprite's.
 */
function celChunk(cel) {
  const { layer, x = 0, y = 0, width, height, opacity = 255, zIndex = 0 } = cel;
  const { pixels, raw, tiles, link } = cel;
  const write = (type, ...rest) =>
    chunk(0x2005, u16(layer, x, y), u8(opacity), u16(type, zIndex), zeros(5), rest);
  if (link !== undefined) return write(1, u16(link));
  if (raw) return write(0, u16(width, height), bytes(pixels));
  if (!tiles) return write(2, u16(width, height), deflateSync(bytes(pixels)));
  const masks = u32(0x1fffffff, FLIP.x, FLIP.y, FLIP.diagonal);
  return write(3, u16(width, height, 32), masks, zeros(10), deflateSync(u32(...tiles.flat())));
}

/** `tiles` holds each tile's pixels, starting with the empty tile 0. */
function tilesetChunk({ name = 'Tileset', width, height, tiles = [], external }, id) {
  const strip = deflateSync(Buffer.concat(tiles.map(bytes)));
  return chunk(
    0x2023,
    [u32(id, external ? 5 : 6, tiles.length), u16(width, height, 1), zeros(14), string(name)],
    external ? u32(1, 0) : [u32(strip.length), strip],
  );
}

function tagsChunk(tags) {
  const entries = tags.map(({ name, from, to, direction = 'forward', repeat = 0 }) =>
    join(u16(from, to), u8(code(DIRECTIONS, direction)), u16(repeat), zeros(10), string(name)),
  );
  return chunk(0x2018, u16(tags.length), zeros(8), entries);
}

/** Keys are `{ frame, x, y, width, height, center, pivot }`, as in the engine. */
function sliceChunk({ name, keys }) {
  const rect = ({ x, y, width, height }) => u32(x, y, width, height);
  const flags = (keys[0].center ? 1 : 0) | (keys[0].pivot ? 2 : 0);
  const entries = keys.map(({ frame = 0, center, pivot, ...bounds }) =>
    join(u32(frame), rect(bounds), center && rect(center), pivot && u32(pivot.x, pivot.y)),
  );
  return chunk(0x2022, u32(keys.length, flags, 0), string(name), entries);
}
