/** The sample rate of a sound file. The browser needs it to loop one without a click, and cannot tell it. */

/** The chunks of a WAV, by their names. */
export function chunksOf(bytes: Buffer): Map<string, Buffer> {
  const chunks = new Map<string, Buffer>();
  for (let at = 12; at + 8 <= bytes.length;) {
    const size = bytes.readUInt32LE(at + 4);
    chunks.set(bytes.toString('latin1', at, at + 4), bytes.subarray(at + 8, at + 8 + size));
    at += 8 + size + (size % 2);
  }
  return chunks;
}

/** What follows the ID3 tag that may start a file. Its size is in bytes of seven bits. */
export function withoutId3(bytes: Buffer): Buffer {
  if (bytes.toString('latin1', 0, 3) !== 'ID3') return bytes;
  return bytes.subarray(10 + bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0));
}

/** From a signature to the end, or nothing. */
export function from(bytes: Buffer, signature: string): Buffer | undefined {
  const at = bytes.indexOf(signature, 0, 'latin1');
  return at < 0 ? undefined : bytes.subarray(at);
}

/** Opus is always played at this rate, whatever it was made from. */
export const OPUS_RATE = 48000;

/** By the version in a frame's header: MPEG 2.5, none, MPEG 2 and MPEG 1. */
const MP3_RATES = [[11025, 12000, 8000], [], [22050, 24000, 16000], [44100, 48000, 32000]];

function read(bytes: Buffer): number | undefined {
  if (bytes.toString('latin1', 0, 4) === 'RIFF') {
    return chunksOf(bytes).get('fmt ')?.readUInt32LE(4);
  }
  if (bytes[0] === 0xff) {
    const isMp3 = (bytes[1] & 0xe6) === 0xe2;
    return isMp3 ? MP3_RATES[(bytes[1] >> 3) & 3][(bytes[2] >> 2) & 3] : undefined;
  }
  if (bytes.toString('latin1', 4, 8) === 'ftyp') {
    const rate = from(from(bytes, 'stsd') ?? Buffer.of(), 'mp4a')?.readUInt16BE(28);
    // High-efficiency AAC may state half of its rate.
    return rate && rate > 24000 ? rate : undefined;
  }
  // Ogg and WebM start with the codec's own header.
  const head = bytes.subarray(0, 8192);
  if (from(head, 'OpusHead')) return OPUS_RATE;
  const flac = from(head, 'fLaC');
  return flac ? flac.readUIntBE(18, 3) >> 4 : from(head, '\x01vorbis')?.readUInt32LE(12);
}

/** Nothing if the file does not say, or is cut short. */
export function sampleRateOf(bytes: Buffer): number | undefined {
  try {
    return read(withoutId3(bytes)) || undefined;
  } catch {
    return undefined;
  }
}
