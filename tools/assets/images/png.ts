/** PNG files. Colour profiles are ignored, so a palette's numbers reach the screen unchanged. */
import { PNG } from 'pngjs';
import { messageOf } from '../../../src/engine/base/errors.ts';
import { checkPixels, type Bitmap } from './bitmap.ts';

export function decodePng(bytes: Buffer): Bitmap {
  if (bytes.length < 24 || bytes.toString('latin1', 1, 4) !== 'PNG') {
    throw new Error('it is not a PNG image');
  }
  checkPixels(bytes.readUInt32BE(16), bytes.readUInt32BE(20));
  // Some editors keep data of their own after the last chunk, which pngjs would refuse.
  const end = bytes.lastIndexOf('IEND');
  if (end < 0) throw new Error('the PNG image is cut short');
  try {
    const { width, height, data } = PNG.sync.read(bytes.subarray(0, end + 8));
    return { width, height, data };
  } catch (error) {
    throw new Error(`the PNG image is damaged (${messageOf(error)})`, { cause: error });
  }
}

export function encodePng({ width, height, data }: Bitmap, compression = 9): Buffer {
  const image = { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) };
  // Pixel art repeats itself exactly, which row filters would hide from the compressor.
  const options = { deflateLevel: compression, deflateStrategy: 0, filterType: 0 };
  return PNG.sync.write(image as PNG, options);
}
