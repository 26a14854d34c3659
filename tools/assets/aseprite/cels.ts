/** Unpacks cels, of pixels or of tiles, into RGBA. */
import { inflateSync } from 'node:zlib';
import type { Size } from '../../../src/engine/base/geometry.ts';
import { checkPixels, createBitmap, type Bitmap } from '../images/bitmap.ts';
import { GREYSCALE, RGBA } from './file.ts';
import type { AsepriteFile, Layer, StoredImage, TileMasks, Tileset } from './file.ts';

export type CelDecoder = (layer: Layer, image: StoredImage, palette: Uint8Array) => Bitmap;

/** In pixels. */
export function celSize(file: AsepriteFile, layer: Layer, image: StoredImage): Size {
  const unit = image.masks ? tilesetOf(file, layer) : { width: 1, height: 1 };
  return { width: image.width * unit.width, height: image.height * unit.height };
}

/** Only tilesets stay unpacked, so that memory does not grow with the number of cels. */
export function celDecoder(file: AsepriteFile): CelDecoder {
  const strips = new Map<Tileset, Buffer>();
  const pixelSize = file.depth / 8;
  let tilePixels = 0;

  function stripOf(tileset: Tileset): Buffer {
    const { strip, name } = tileset;
    if (!strip) throw new Error(`tileset "${name}" is in an external file, which is not supported`);
    if (!strips.has(tileset)) {
      tilePixels += strip.width * strip.height;
      checkPixels(strip.width, Math.ceil(tilePixels / strip.width));
      strips.set(tileset, unpack(strip, pixelSize, `tileset "${name}"`));
    }
    return strips.get(tileset)!;
  }

  return (layer, image, palette) => {
    const { width, height } = celSize(file, layer, image);
    const bitmap = createBitmap(width, height);
    const stored = unpack(image, image.masks ? 4 : pixelSize, `a cel of layer "${layer.name}"`);
    const tileset = image.masks && tilesetOf(file, layer);
    const put = pixelWriter(file, layer, palette, tileset ? stripOf(tileset) : stored, bitmap.data);
    if (tileset) layTiles(stored, image.width, image.masks!, tileset, put);
    else for (let pixel = 0; pixel < width * height; pixel++) put(pixel, pixel);
    return bitmap;
  };
}

function tilesetOf(file: AsepriteFile, layer: Layer): Tileset {
  const tileset = file.tilesets.get(layer.tileset ?? -1);
  if (!tileset) throw new Error(`layer "${layer.name}" has tiles but no tileset`);
  return tileset;
}

function unpack(image: StoredImage, unitSize: number, subject: string): Buffer {
  const length = image.width * image.height * unitSize;
  let { bytes } = image;
  try {
    if (image.compressed && length > 0) bytes = inflateSync(bytes, { maxOutputLength: length });
  } catch (error) {
    throw new Error(`${subject} is damaged`, { cause: error });
  }
  if (bytes.length < length) throw new Error(`${subject} is cut short`);
  return bytes;
}

/** Converts one pixel. Both places count pixels, not bytes. */
type PixelWriter = (from: number, to: number) => void;

function pixelWriter(
  file: AsepriteFile,
  layer: Layer,
  palette: Uint8Array,
  stored: Uint8Array,
  rgba: Uint8Array,
): PixelWriter {
  const copy = (colours: Uint8Array, from: number, to: number): void => {
    for (let channel = 0; channel < 4; channel++) {
      rgba[to * 4 + channel] = colours[from * 4 + channel];
    }
  };
  if (file.depth === RGBA) return (from, to) => copy(stored, from, to);
  if (file.depth === GREYSCALE) {
    return (from, to) => {
      rgba.fill(stored[from * 2], to * 4, to * 4 + 3);
      rgba[to * 4 + 3] = stored[from * 2 + 1];
    };
  }
  return (from, to) => {
    if (stored[from] !== file.transparentIndex || layer.background) copy(palette, stored[from], to);
  };
}

function layTiles(
  cells: Buffer,
  columns: number,
  masks: TileMasks,
  { width, height, count, zeroIsEmpty }: Tileset,
  put: PixelWriter,
): void {
  const idShift = 31 - Math.clz32(masks.id & -masks.id);
  for (let index = 0; index < cells.length >> 2; index++) {
    const cell = cells.readUInt32LE(index * 4);
    const id = (cell & masks.id) >>> idShift;
    if (id >= count || cell === (zeroIsEmpty ? 0 : 0xffffffff)) continue;
    const left = (index % columns) * width;
    const top = Math.floor(index / columns) * height;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        let tileX = cell & masks.flipX ? width - 1 - x : x;
        let tileY = cell & masks.flipY ? height - 1 - y : y;
        if (cell & masks.diagonal) [tileX, tileY] = [tileY, tileX];
        // A tile that is not square loses what a diagonal flip moves out of its cell.
        if (tileX >= width || tileY >= height) continue;
        put((id * height + tileY) * width + tileX, (top + y) * columns * width + left + x);
      }
    }
  }
}
