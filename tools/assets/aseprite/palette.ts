/** Palette chunks. Each changes some colours of the palette before it, from its frame onwards. */
import type { Reader } from './reader.ts';

export function readPalette(chunk: Reader, previous: Uint8Array): Uint8Array {
  const palette = previous.slice();
  const size = chunk.u32();
  const first = chunk.u32();
  // A pixel is one byte, so it cannot reach later colours.
  const last = Math.min(chunk.u32(), 255);
  chunk.skip(8);
  for (let index = first; index <= last; index++) {
    const named = chunk.u16() & 1;
    palette.set(chunk.bytes(4), index * 4);
    if (named) chunk.string();
  }
  return palette.fill(0, size * 4);
}

/** Not only in old files: Aseprite still writes it for a small, opaque palette. */
export function readOldPalette(chunk: Reader, previous: Uint8Array, sixBit: boolean): Uint8Array {
  const palette = previous.slice();
  const channel = (value: number): number => (sixBit ? (value << 2) | (value >> 4) : value);
  let index = 0;
  for (let packets = chunk.u16(); packets > 0; packets--) {
    index += chunk.u8();
    for (let left = chunk.u8() || 256; left > 0; left--) {
      const colour = chunk.bytes(3);
      if (index < 256) palette.set([...colour.map(channel), 255], index * 4);
      index++;
    }
  }
  return palette;
}
