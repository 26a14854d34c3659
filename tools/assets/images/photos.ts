/** JPEG and WebP files, through their reference libraries. Colour profiles are ignored, as a PNG's are. */
import startJpeg from '@jsquash/jpeg/codec/dec/mozjpeg_dec.js';
import startWebp from '@jsquash/webp/codec/dec/webp_dec.js';
import startEncoder from '@jsquash/webp/codec/enc/webp_enc.js';
import { defaultOptions } from '@jsquash/webp/meta.js';
import { imageSize } from 'image-size';
import { checkPixels, type Bitmap } from './bitmap.ts';
import { startCodec } from './codec.ts';

interface Decoder {
  decode(
    bytes: Uint8Array,
    turnsUpright?: boolean,
  ): (Omit<Bitmap, 'data'> & { data: Uint8ClampedArray }) | null;
}

function decodeWith(
  start: (options: object) => unknown,
  wasm: string,
  kind: string,
  bytes: Buffer,
): Bitmap {
  const size = imageSize(bytes);
  checkPixels(size.width, size.height);
  const complaints: string[] = [];
  const decoder = startCodec<Decoder>(start, wasm, complaints);
  let image: ReturnType<Decoder['decode']> = null;
  try {
    image = kind === 'JPEG' ? decoder.decode(bytes, true) : decoder.decode(bytes);
  } catch {
    // It has already complained.
  }
  if (complaints.some((text) => /color conversion/i.test(text))) {
    throw new Error('a CMYK JPEG is not read; save it as RGB');
  }
  if (!image || complaints.some((text) => /premature/i.test(text))) {
    throw new Error(
      `the ${kind} image is cut short or damaged${complaints[0] ? ` (${complaints[0]})` : ''}`,
    );
  }
  return { width: image.width, height: image.height, data: Buffer.from(image.data) };
}

export function decodeJpeg(bytes: Buffer): Bitmap {
  return decodeWith(startJpeg, '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm', 'JPEG', bytes);
}

export function decodeWebp(bytes: Buffer): Bitmap {
  if (bytes.toString('latin1', 12, 16) === 'VP8X' && bytes[20] & 2) {
    throw new Error('animated WebP is not read; save it as a GIF or a sheet');
  }
  return decodeWith(startWebp, '@jsquash/webp/codec/dec/webp_dec.wasm', 'WebP', bytes);
}

/** One for all pages: each would hold hundreds of megabytes until it was collected. */
let encoder: { encode(...image: unknown[]): Uint8Array } | undefined;

/** Without loss. For pixel art it is about half the size of a PNG. */
export function encodeWebp({ width, height, data }: Bitmap, isInHaste: boolean): Buffer {
  encoder ??= startCodec<NonNullable<typeof encoder>>(
    startEncoder,
    '@jsquash/webp/codec/enc/webp_enc.wasm',
  );
  // Without loss, both are only how hard it tries.
  const effort = isInHaste ? { method: 0, quality: 0 } : { method: 4, quality: 100 };
  return Buffer.from(
    encoder.encode(data, width, height, { ...defaultOptions, ...effort, lossless: 1 }),
  );
}
