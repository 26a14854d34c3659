/** The outside of a replay file. It is apart from the reading of one, so that a build can write one cheaply. */
import { hashText } from '../base/json';

export const KIND = 'pixelfit-replay';
export const FORMAT = 3;
export const MAX_REPLAY_BYTES = 32e6;
export const MAX_UNPACKED_BYTES = 128e6;
export const MAX_TICKS = 24 * 60 * 60 * 60;

/** `packed` is `bytes` of JSON as raw DEFLATE. */
export function envelopeOf(id: string, bytes: number, packed: Uint8Array): string {
  const data = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  return `${JSON.stringify({ kind: KIND, format: FORMAT, id, bytes, check: hashText(data), data })}\n`;
}
