// Makes the images, sounds and folders that tests need.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';

/** `colorAt` gives 0xRRGGBB, [0xRRGGBB, alpha], or null for a transparent pixel. */
export function png(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const pixel = colorAt(at % width, Math.floor(at / width));
    const [color, alpha] = Array.isArray(pixel) ? pixel : [pixel ?? 0, pixel === null ? 0 : 255];
    image.data.writeUInt32BE(color * 256 + alpha, at * 4);
  }
  return PNG.sync.write(image);
}

/** 16-bit mono; `sampleAt` gives -1 to 1 for a time in seconds. */
export function wav(seconds, sampleAt, rate = 44100) {
  const count = Math.round(seconds * rate);
  const bytes = Buffer.alloc(44 + 2 * count);
  bytes.write('RIFF....WAVEfmt ');
  [16, 0x10001, rate, 2 * rate, 0x100002].forEach((word, at) =>
    bytes.writeUInt32LE(word, 16 + 4 * at),
  );
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.write('data', 36);
  bytes.writeUInt32LE(2 * count, 40);
  for (let at = 0; at < count; at++)
    bytes.writeInt16LE(Math.round(32767 * sampleAt(at / rate)), 44 + 2 * at);
  return bytes;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isData = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, path), isData ? content : JSON.stringify(content));
  }
  return folder;
}

/** The WAV with a `smpl` chunk, whose loop has both these samples in it. */
export function withLoop(sound, first, last) {
  const chunk = Buffer.alloc(68);
  chunk.write('smpl');
  for (const [at, word] of [
    [4, 60],
    [36, 1],
    [52, first],
    [56, last],
  ])
    chunk.writeUInt32LE(word, at);
  const bytes = Buffer.concat([sound, chunk]);
  bytes.writeUInt32LE(bytes.length - 8, 4);
  return bytes;
}
