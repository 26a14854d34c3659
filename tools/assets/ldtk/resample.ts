/** Makes a picture by taking, for each of its pixels, one of a tile's. */
import { createBitmap, type Bitmap } from '../images/bitmap.ts';
import type { TileRect } from './format.ts';

/** A picture across or down: its length on the map, and the tile's pixel for each of its own. */
export interface Axis {
  shown: number;
  pixels: number;
  from(at: number): number;
}

export function bake(
  image: Bitmap,
  tile: Omit<TileRect, 'tilesetUid'>,
  across: Axis,
  down: Axis,
): Bitmap {
  const inImage = (axis: Axis, start: number, length: number, end: number): number[] =>
    Array.from({ length: axis.pixels }, (_, at) => axis.from(at)).map((at) =>
      at >= 0 && at < length && start + at < end ? start + at : -1,
    );
  const columns = inImage(across, tile.x, tile.w, image.width);
  const rows = inImage(down, tile.y, tile.h, image.height);
  function sample(source: Uint8Array): Uint8Array {
    const { data } = createBitmap(columns.length, rows.length);
    rows.forEach((row, y) => {
      for (let x = 0; row >= 0 && x < columns.length; x++) {
        if (columns[x] < 0) continue;
        const from = (row * image.width + columns[x]) * 4;
        const to = (y * columns.length + x) * 4;
        for (let channel = 0; channel < 4; channel++) data[to + channel] = source[from + channel];
      }
    });
    return data;
  }
  const bitmap = { width: columns.length, height: rows.length, data: sample(image.data) };
  return image.normals ? { ...bitmap, normals: sample(image.normals) } : bitmap;
}
