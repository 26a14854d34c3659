/** Keeps large pictures compressed between uses, so that a build's memory does not grow with its pixels. */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Rect } from '../../../src/engine/base/geometry.ts';
import { crop, type Bitmap } from './bitmap.ts';

const LEAST_BYTES = 32 * 1024;
/** The latest two stay unpacked, and others as far as they fit in this. */
const MAX_UNPACKED_BYTES = 24 * 1024 * 1024;

let unpackedBytes = 0;
const unpacked = new Map<Uint8Array, Uint8Array>();

function remember(packed: Uint8Array, data: Uint8Array): Uint8Array {
  unpacked.set(packed, data);
  unpackedBytes += data.length;
  for (const [oldest, { length }] of unpacked) {
    if (unpackedBytes <= MAX_UNPACKED_BYTES || unpacked.size <= 2) break;
    unpacked.delete(oldest);
    unpackedBytes -= length;
  }
  return data;
}

/** The same picture, which must never be changed. */
export function stowed(bitmap: Bitmap): Bitmap {
  const { width, height, normals } = bitmap;
  if (4 * width * height < LEAST_BYTES) return bitmap;
  // A copy, or it would hold on to all of zlib's buffer.
  const packed = new Uint8Array(deflateRawSync(bitmap.data, { level: 1 }));
  remember(packed, bitmap.data);
  return {
    ...{ width, height, normals },
    get data() {
      return (
        unpacked.get(packed) ??
        remember(packed, inflateRawSync(packed, { chunkSize: 4 * width * height + 1 }))
      );
    },
  };
}

const parts = new WeakMap<Bitmap, Map<string, Bitmap>>();

/** As `crop`, for a part that will not be changed. All who ask for it get the same one. */
export function partOf(bitmap: Bitmap, rect: Rect): Bitmap {
  const key = [rect.x, rect.y, rect.width, rect.height].join();
  if (key === [0, 0, bitmap.width, bitmap.height].join()) return bitmap;
  const known = parts.get(bitmap) ?? new Map<string, Bitmap>();
  parts.set(bitmap, known);
  if (!known.has(key)) known.set(key, stowed(crop(bitmap, rect)));
  return known.get(key)!;
}
