/** JPEG and WebP files, through their reference decoders. Colour profiles are ignored, as a PNG's are. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import startJpeg from '@jsquash/jpeg/codec/dec/mozjpeg_dec.js';
import startWebp from '@jsquash/webp/codec/dec/webp_dec.js';
import { imageSize } from 'image-size';
import { checkPixels, type Bitmap } from './bitmap.ts';

const { resolve } = createRequire(import.meta.url);
const compiled = new Map<string, WebAssembly.Module>();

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
  if (!compiled.has(wasm)) compiled.set(wasm, new WebAssembly.Module(readFileSync(resolve(wasm))));
  const complaints: string[] = [];
  // Given its instance at once, the decoder fills this in at once. A fresh one leaves no memory behind.
  const options = {
    printErr: (text: string) => complaints.push(text),
    instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(compiled.get(wasm)!, imports);
      use(instance);
      return instance.exports;
    },
  };
  start(options);
  const decoder = options as unknown as Decoder;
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
  return { width: image.width, height: image.height, data: new Uint8Array(image.data) };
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
