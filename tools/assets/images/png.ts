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
