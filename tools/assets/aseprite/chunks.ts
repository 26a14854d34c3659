/** The chunks that describe layers, cels, tilesets, tags and slices. */
import type { Slice } from '../../../src/engine/assets/sprite.ts';
import type { Rect } from '../../../src/engine/base/geometry.ts';
import { BLEND_MODES } from './blend.ts';
import type { AsepriteFile, Cel, Layer, StoredImage, Tileset } from './file.ts';
import type { Reader } from './reader.ts';
import { DIRECTIONS, type NamedSlice, type TagRange } from './timeline.ts';

const MAX_NESTING = 64;
const LAYER_FLAG = { visible: 1, background: 8, reference: 64 };
const LAYER_TYPE = { image: 0, group: 1, tilemap: 2 };
const CEL_TYPE = { raw: 0, linked: 1, compressed: 2, tilemap: 3 };
const TILESET_FLAG = { external: 1, embedded: 2, zeroIsEmpty: 4 };
const SLICE_FLAG = { center: 1, pivot: 2 };

export function readLayer(chunk: Reader, file: AsepriteFile): Layer {
  const [flags, type, level] = [chunk.u16(), chunk.u16(), chunk.u16()];
  chunk.skip(4);
  const [mode, opacity] = [chunk.u16(), chunk.u8()];
  chunk.skip(3);
  const name = chunk.string();
  if (type > LAYER_TYPE.tilemap) {
    throw new Error(`layer "${name}" is of type ${type}, which is not supported`);
  }
  if (level > MAX_NESTING) {
    throw new Error(`layer "${name}" is ${level} groups deep; the limit is ${MAX_NESTING}`);
  }

  const previous = file.layers.at(-1);
  const path = previous ? [...previous.groups, previous] : [];
  if (level > 0 && !path[level - 1]?.isGroup) {
    throw new Error(`layer "${name}" is in a group that does not exist`);
  }
  const groups = path.slice(0, level);
  const siblingsBelow = path[level] ? path[level].order + 1 : 0;
  const isGroup = type === LAYER_TYPE.group;
  const background = (flags & LAYER_FLAG.background) !== 0;
  const shown = (flags & LAYER_FLAG.visible) !== 0 && !(flags & LAYER_FLAG.reference);
  const blends = isGroup ? file.composesGroups : !background;
  if (blends && mode >= BLEND_MODES.length) {
    throw new Error(`layer "${name}" has blend mode ${mode}, which is not supported`);
  }
  return {
    name,
    isGroup,
    groups,
    order: file.composesGroups ? siblingsBelow : file.layers.length,
    visible: shown && (groups.at(-1)?.visible ?? true),
    background,
    blend: blends ? BLEND_MODES[mode] : 'normal',
    opacity: blends && file.hasLayerOpacity ? opacity : 255,
    tileset: type === LAYER_TYPE.tilemap ? chunk.u32() : undefined,
  };
}

export function readCel(chunk: Reader, file: AsepriteFile): [Layer, Cel] {
  const layer = file.layers[chunk.u16()];
  if (!layer || layer.isGroup) {
    throw new Error(`frame ${file.frames.length} has a cel that belongs to no image layer`);
  }
  const subject = `layer "${layer.name}" in frame ${file.frames.length}`;
  const [x, y, opacity] = [chunk.i16(), chunk.i16(), chunk.u8()];
  const [type, zIndex] = [chunk.u16(), chunk.i16()];
  chunk.skip(5);
  const image =
    type === CEL_TYPE.linked
      ? file.frames[chunk.u16()]?.cels.get(layer)?.image
      : readCelImage(chunk, type, subject);
  if (!image) throw new Error(`${subject} links to a cel that does not exist`);
  return [layer, { x, y, opacity, zIndex, image }];
}

function readCelImage(chunk: Reader, type: number, subject: string): StoredImage {
  if (type > CEL_TYPE.tilemap) {
    throw new Error(`${subject} has a cel of type ${type}, which is not supported`);
  }
  const shape = { width: chunk.u16(), height: chunk.u16(), compressed: type !== CEL_TYPE.raw };
  if (type !== CEL_TYPE.tilemap) return { ...shape, bytes: chunk.bytes() };
  const bits = chunk.u16();
  if (bits !== 32) throw new Error(`${subject} has ${bits}-bit tiles, which are not supported`);
  const masks = { id: chunk.u32(), flipX: chunk.u32(), flipY: chunk.u32(), diagonal: chunk.u32() };
  chunk.skip(10);
  return { ...shape, masks, bytes: chunk.bytes() };
}

export function readTileset(chunk: Reader): [id: number, Tileset] {
  const [id, flags, count] = [chunk.u32(), chunk.u32(), chunk.u32()];
  const [width, height] = [chunk.u16(), chunk.u16()];
  chunk.skip(16);
  const name = chunk.string();
  if (width * height === 0) throw new Error(`tileset "${name}" has tiles of ${width}x${height}`);
  const zeroIsEmpty = (flags & TILESET_FLAG.zeroIsEmpty) !== 0;
  const tileset: Tileset = { name, width, height, count, zeroIsEmpty };
  if (flags & TILESET_FLAG.external) chunk.skip(8);
  if (flags & TILESET_FLAG.embedded) {
    const bytes = chunk.bytes(count > 0 ? chunk.u32() : 0);
    tileset.strip = { width, height: height * count, bytes, compressed: true };
  }
  return [id, tileset];
}

export function readTags(chunk: Reader, frameCount: number): TagRange[] {
  const count = chunk.u16();
  chunk.skip(8);
  return Array.from({ length: count }, () => {
    const [from, to, code, repeat] = [chunk.u16(), chunk.u16(), chunk.u8(), chunk.u16()];
    chunk.skip(10);
    const name = chunk.string();
    if (code >= DIRECTIONS.length) {
      throw new Error(`tag "${name}" has direction ${code}, which is not supported`);
    }
    // Aseprite opens files whose tags run past the last frame.
    const end = from < frameCount ? Math.min(to, frameCount - 1) : to;
    return { name, from, to: end, direction: DIRECTIONS[code], repeat };
  });
}

export function readSlice(chunk: Reader): NamedSlice {
  const [count, flags] = [chunk.u32(), chunk.u32()];
  chunk.skip(4);
  const name = chunk.string();
  const keys: Slice[] = [];
  while (keys.length < count) {
    const key: Slice = { frame: chunk.u32(), ...readRect(chunk) };
    if (flags & SLICE_FLAG.center) key.center = readRect(chunk);
    if (flags & SLICE_FLAG.pivot) key.pivot = { x: chunk.i32(), y: chunk.i32() };
    keys.push(key);
  }
  return { name, keys };
}

function readRect(chunk: Reader): Rect {
  return { x: chunk.i32(), y: chunk.i32(), width: chunk.u32(), height: chunk.u32() };
}
