/** GIF files, each frame as a browser shows it. */
import { GifReader } from 'omggif';
import type { ImportedSprite } from '../imported.ts';
import { checkPixels, copyPixels, createBitmap, type Bitmap } from './bitmap.ts';

const MAX_FRAMES = 65535;
const TRAILER = 0x3b;
// What becomes of a frame before the next is drawn.
const CLEARED = 2;
const UNDONE = 3;

export function decodeGif(bytes: Buffer): ImportedSprite {
  // omggif would make do with the frames that have arrived.
  if (bytes.lastIndexOf(Buffer.from([0, TRAILER])) < Math.max(13, bytes.length - 64)) {
    throw new Error('the GIF image is cut short');
  }
  const reader = new GifReader(bytes);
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
    reader.decodeAndBlitFrameRGBA(index, frame.data);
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
