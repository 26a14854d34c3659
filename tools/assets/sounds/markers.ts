/** Where a sound's own file says that it loops. A marker that makes no sense is passed over. */
import type { LoopMarker } from '../../../src/engine/assets/pack.ts';

/** In samples. The end is the first that is not played. */
interface Marks {
  rate?: number;
  start?: number;
  end?: number;
}

/** The first loop of the `smpl` chunk. */
function marksOfWav(bytes: Buffer): Marks {
  const marks: Marks = {};
  for (let at = 12; at + 8 <= bytes.length;) {
    const name = bytes.toString('latin1', at, at + 4);
    const size = bytes.readUInt32LE(at + 4);
    const chunk = bytes.subarray(at + 8, at + 8 + size);
    if (name === 'fmt ' && chunk.length >= 8) marks.rate = chunk.readUInt32LE(4);
    if (name === 'smpl' && chunk.length >= 52) {
      marks.start = chunk.readUInt32LE(44);
      marks.end = chunk.readUInt32LE(48) + 1;
    }
    at += 8 + size + (size % 2);
  }
  return marks;
}

/** The header packets, out of the pages that they are cut over. Those come before any sound, so at time 0 or none. */
function headersOf(bytes: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 0; at + 27 <= bytes.length && bytes.readBigInt64LE(at + 6) <= 0;) {
    const start = at + 27 + bytes[at + 26];
    at = bytes.subarray(at + 27, start).reduce((sum, size) => sum + size, start);
    parts.push(bytes.subarray(start, at));
  }
  return Buffer.concat(parts);
}

/** The comments `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`. */
function marksOfOgg(bytes: Buffer): Marks {
  const headers = headersOf(bytes);
  const text = headers.toString('latin1');
  function comment(name: string): number | undefined {
    const at = text.search(RegExp(`LOOP_?${name} ?=`, 'i'));
    // Each has its length before it.
    const [, value] = at < 4 ? [] : text.slice(at, at + headers.readUInt32LE(at - 4)).split('=');
    return /^\s*\d+\s*$/.test(value ?? '') ? Number(value) : undefined;
  }
  const isVorbis = text.startsWith('\x01vorbis') && headers.length >= 16;
  const [start, length] = [comment('START'), comment('LENGTH')];
  const end = length && start !== undefined ? start + length : comment('END');
  // Opus always counts 48,000 to a second.
  return { rate: isVorbis ? headers.readUInt32LE(12) : 48000, start, end };
}

export function loopMarkerOf(bytes: Buffer): LoopMarker | undefined {
  const read = { RIFF: marksOfWav, OggS: marksOfOgg }[bytes.toString('latin1', 0, 4)];
  const { rate, start, end } = read?.(bytes) ?? {};
  if (!rate || start === undefined) return undefined;
  return {
    loopFrom: start / rate,
    ...(end !== undefined && end > start && { loopTo: end / rate }),
  };
}
