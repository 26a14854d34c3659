/** Packs bitmaps into pages: trimmed, each only once, in rows from the tallest down. */
import { createHash } from 'node:crypto';
import type { AtlasFrame } from '../../../src/engine/assets/sprite.ts';
import type { Rect, Size } from '../../../src/engine/base/geometry.ts';
import { copyPixels, inkBounds, type Bitmap } from './bitmap.ts';

/** A larger picture gets a page to itself. */
const PAGE_SIDE = 2048;

interface Trimmed {
  /** The whole, and the part of it that has ink. */
  bitmap: Bitmap;
  bounds: Rect;
  hash: string;
}

export interface AtlasPage extends Size {
  id: number;
  pieces: { trimmed: Trimmed; x: number; y: number }[];
}

export interface Atlas {
  pages: AtlasPage[];
  frameOf(bitmap: Bitmap): AtlasFrame;
}

const trimmings = new WeakMap<Bitmap, Trimmed>();

function trim(bitmap: Bitmap): Trimmed {
  let trimmed = trimmings.get(bitmap);
  if (!trimmed) {
    const bounds = inkBounds(bitmap);
    const { x, y, width, height } = bounds;
    const hash = createHash('sha1').update(`${width}x${height}`);
    for (const bytes of [bitmap.data, bitmap.normals]) {
      for (let row = y; bytes && row < y + height; row++) {
        const start = 4 * (row * bitmap.width + x);
        hash.update(bytes.subarray(start, start + 4 * width));
      }
    }
    trimmed = { bitmap, bounds, hash: hash.digest('hex') };
    trimmings.set(bitmap, trimmed);
  }
  return trimmed;
}

/** The same for bitmaps that look the same, apart from their empty borders. */
export function hashOf(bitmap: Bitmap): string {
  return trim(bitmap).hash;
}

/** Page ids count from `firstPage`. */
export function packAtlas(bitmaps: Bitmap[], firstPage: number): Atlas {
  const unique = [
    ...new Map([...new Set(bitmaps)].map(trim).map((one) => [one.hash, one])).values(),
  ];
  unique.sort((a, b) => b.bounds.height - a.bounds.height);
  const isLarge = ({ bounds }: Trimmed): boolean =>
    Math.max(bounds.width, bounds.height) > PAGE_SIDE - 2;
  const small = unique.filter((one) => !isLarge(one));
  const area = small.reduce((sum, { bounds }) => sum + (bounds.width + 2) * (bounds.height + 2), 0);
  const rowWidth = small.reduce(
    (widest, { bounds }) => Math.max(widest, bounds.width + 2),
    Math.min(PAGE_SIDE, Math.ceil(Math.sqrt(area) / 64) * 80),
  );

  const pages: AtlasPage[] = [];
  const places = new Map<string, { page: number; x: number; y: number }>();
  const addPage = (): number =>
    pages.push({ id: firstPage + pages.length, width: 0, height: 0, pieces: [] });
  function put(trimmed: Trimmed, x: number, y: number, border: number): void {
    const page = pages[pages.length - 1];
    page.pieces.push({ trimmed, x: x + border, y: y + border });
    page.width = Math.max(page.width, x + trimmed.bounds.width + 2 * border);
    page.height = Math.max(page.height, y + trimmed.bounds.height + 2 * border);
    places.set(trimmed.hash, { page: page.id, x: x + border, y: y + border });
  }

  let [x, y] = [0, 0];
  for (const trimmed of small) {
    const { width, height } = trimmed.bounds;
    if (x + width + 2 > rowWidth) [x, y] = [0, pages[pages.length - 1].height];
    if (pages.length === 0 || y + height + 2 > PAGE_SIDE) {
      addPage();
      [x, y] = [0, 0];
    }
    put(trimmed, x, y, 1);
    x += width + 2;
  }
  for (const trimmed of unique.filter(isLarge)) {
    addPage();
    put(trimmed, 0, 0, 0);
  }

  // Many maps' tilesets hold the same tiles.
  const frames = new Map<Bitmap, AtlasFrame>();
  return {
    pages,
    frameOf(bitmap) {
      if (frames.has(bitmap)) return frames.get(bitmap)!;
      const { bounds, hash } = trim(bitmap);
      const { x: left, y: top, width, height } = bounds;
      const full = { fullWidth: bitmap.width, fullHeight: bitmap.height };
      frames.set(bitmap, { ...places.get(hash)!, width, height, left, top, ...full });
      return frames.get(bitmap)!;
    },
  };
}

/** The same for pages with the same pixels, and far cheaper than painting them. */
export function fingerprintOf({ pieces }: AtlasPage): string {
  const listed = pieces.map(({ trimmed, x, y }) => `${trimmed.hash},${x},${y}`).join();
  return createHash('sha1').update(listed).digest('hex');
}

/** All pages are painted here in turn, or each would wait to be collected. */
let easel = new Uint8Array(0);

/** It lasts until the next call. Each piece's edge is repeated around it, so a turned or shrunk quad never shows a neighbour. */
export function paintPage({ width, height, pieces }: AtlasPage): Bitmap {
  const size = 4 * width * height;
  if (easel.length < size) easel = new Uint8Array(size);
  const page: Bitmap = { width, height, data: easel.subarray(0, size).fill(0) };
  for (const { trimmed, x, y } of pieces) {
    const { width: wide, height: high } = trimmed.bounds;
    if (wide === 0) continue;
    copyPixels(trimmed.bitmap, trimmed.bounds, page, x, y);
    copyPixels(page, { x, y, width: 1, height: high }, page, x - 1, y);
    copyPixels(page, { x: x + wide - 1, y, width: 1, height: high }, page, x + wide, y);
    const row = { x: x - 1, width: wide + 2, height: 1 };
    copyPixels(page, { ...row, y }, page, x - 1, y - 1);
    copyPixels(page, { ...row, y: y + high - 1 }, page, x - 1, y + high);
  }
  return page;
}
