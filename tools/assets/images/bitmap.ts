/** Pixels in memory: straight RGBA, a byte each, rows from the top. */
import { MAX_SIDE } from '../../../src/engine/assets/sprite.ts';
import type { Rect, Size } from '../../../src/engine/base/geometry.ts';

/** The most pixels that one file may decode to: 256 MB of RGBA. */
export const MAX_PIXELS = 64 * 1024 * 1024;

export const MAX_FRAMES = 65536;

export interface Bitmap extends Size {
  data: Uint8Array;
  /** A normal map of the same size. */
  normals?: Uint8Array;
}

/** Throws unless this many pixels can be decoded. Call it before decoding them. */
export function checkPixels(width: number, height: number, count = 1): void {
  if (width * height * count <= MAX_PIXELS) return;
  const what = count > 1 ? `${count} pictures of ${width}x${height}` : `${width}x${height} pixels`;
  throw new Error(`it holds ${what}; the limit is ${MAX_PIXELS} pixels in all`);
}

/** Throws unless the picture fits on a texture. */
export function checkSides({ width, height }: Size): void {
  if (width <= MAX_SIDE && height <= MAX_SIDE) return;
  throw new Error(
    `a picture of ${width}x${height} is over the limit of ${MAX_SIDE} pixels a side; ` +
      'cut it into frames or tiles',
  );
}

export function createBitmap(width: number, height: number): Bitmap {
  checkPixels(width, height);
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** Copies `part` of one bitmap to (x, y) of another, as far as it lies within both. */
export function copyPixels(from: Bitmap, part: Rect, to: Bitmap, x: number, y: number): void {
  const left = Math.max(0, -part.x, -x);
  const top = Math.max(0, -part.y, -y);
  const right = Math.min(part.width, from.width - part.x, to.width - x);
  const bottom = Math.min(part.height, from.height - part.y, to.height - y);
  if (from.normals) to.normals ??= new Uint8Array(to.data.length);
  const [source, target] = [from.data, to.data];
  for (let row = top; row < bottom && left < right; row++) {
    const start = ((part.y + row) * from.width + part.x + left) * 4;
    const end = start + (right - left) * 4;
    const at = ((y + row) * to.width + x + left) * 4;
    target.set(source.subarray(start, end), at);
    if (from.normals) to.normals!.set(from.normals.subarray(start, end), at);
  }
}

/** A copy of a rectangle. What lies outside the bitmap is transparent. */
export function crop(bitmap: Bitmap, part: Rect): Bitmap {
  const cropped = createBitmap(part.width, part.height);
  copyPixels(bitmap, part, cropped, 0, 0);
  return cropped;
}

/** The smallest rectangle that holds every pixel that is not transparent. */
export function inkBounds({ width, height, data }: Bitmap): Rect {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    const isClear = (x: number): boolean => data[(y * width + x) * 4 + 3] === 0;
    let [first, end] = [0, width];
    while (first < end && isClear(first)) first++;
    while (first < end && isClear(end - 1)) end--;
    if (first === end) continue;
    [left, right] = [Math.min(left, first), Math.max(right, end)];
    [top, bottom] = [Math.min(top, y), y + 1];
  }
  if (right === 0) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}
