/** GIF files, each frame as a browser shows it. */
import { GifReader } from 'omggif';
import type { ImportedSprite } from '../imported.ts';
import { checkPixels, copyPixels, createBitmap, crop, type Bitmap } from './bitmap.ts';
import { tidyGif } from './gif-blocks.ts';

const MAX_FRAMES = 65535;
// What becomes of a frame before the next is drawn.
const CLEARED = 2;
const UNDONE = 3;

/** omggif loses rows of an interlaced frame under five high, so it paints them in the file's order, and they are sorted here. */
function paint(reader: GifReader, index: number, frame: Bitmap): void {
  const part = reader.frameInfo(index);
  const rows = Array.from({ length: part.interlaced ? part.height : 0 }, (_, row) => row);
  const passOf = (row: number): number => [8, 4, 2, 1].findIndex((step) => row % step === 0);
  const inFile = rows.toSorted((a, b) => passOf(a) - passOf(b));
  function moveRows(from: number[], to: number[]): void {
    const before = crop(frame, part);
    from.forEach((y, at) => {
      copyPixels(before, { x: 0, y, width: part.width, height: 1 }, frame, part.x, part.y + to[at]);
    });
  }
  part.interlaced = false;
  moveRows(inFile, rows);
  reader.decodeAndBlitFrameRGBA(index, frame.data);
  moveRows(rows, inFile);
}

export function decodeGif(bytes: Buffer): ImportedSprite {
  const reader = new GifReader(tidyGif(bytes));
  const { width, height } = reader;
  const count = reader.numFrames();
  if (count === 0 || count > MAX_FRAMES) {
    throw new Error(`it has ${count} frames; the limit is 1 to ${MAX_FRAMES}`);
  }
  checkPixels(width, height, count);
  const frames: Bitmap[] = [];
  const durations: number[] = [];
  let under = createBitmap(width, height);
  for (let index = 0; index < count; index++) {
    const part = reader.frameInfo(index);
    if (part.x + part.width > width || part.y + part.height > height) {
      throw new Error(`its frame ${index + 1} lies outside the image`);
    }
    const frame = { ...under, data: under.data.slice() };
    paint(reader, index, frame);
    frames.push(frame);
    // In hundredths of a second. Browsers take the shortest to mean a tenth.
    durations.push(part.delay > 1 ? 10 * part.delay : 100);
    if (part.disposal !== UNDONE) under = { ...frame, data: frame.data.slice() };
    if (part.disposal !== CLEARED) continue;
    copyPixels(
      createBitmap(part.width, part.height),
      { ...part, x: 0, y: 0 },
      under,
      part.x,
      part.y,
    );
  }
  return { frames, durations, tags: {}, slices: {} };
}
