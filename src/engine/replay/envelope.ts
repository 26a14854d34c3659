/** What any writer of a replay file needs. It is apart from the reading of one, so that a build can write one cheaply. */
import { hashText } from '../base/json';
import type { Recording } from './recording';

export const KIND = 'pixelfit-replay';
export const FORMAT = 3;
export const MAX_REPLAY_BYTES = 32e6;
export const MAX_UNPACKED_BYTES = 128e6;
export const MAX_TICKS = 24 * 60 * 60 * 60;

const gapsOf = (ticks: number[]): number[] => ticks.map((tick, at) => tick - (ticks[at - 1] ?? 0));

/** All of a file's content but its table of changes. `changeTicks` and `changeIndices` say when each of those came. */
export function contentOf(
  recording: Recording,
  changeTicks: number[],
  changeIndices: number[],
): object {
  const {
    checkpoints: [start],
    end,
    fault,
  } = recording;
  const { tick, seed, outside, sound, format1 } = start;
  const checksums = [...recording.checksums].filter(([at]) => at >= tick).sort(([a], [b]) => a - b);
  return {
    start: format1 ? { tick, seed, outside, sound, ...format1 } : start,
    end,
    fault,
    changeGaps: gapsOf(changeTicks),
    changeIndices,
    checksumGaps: gapsOf(checksums.map(([at]) => at)),
    checksums: checksums.map(([, sum]) => sum),
  };
}

/** `packed` is `bytes` of JSON as raw DEFLATE. */
export function envelopeOf(id: string, bytes: number, packed: Uint8Array): string {
  const data = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  return `${JSON.stringify({ kind: KIND, format: FORMAT, id, bytes, check: hashText(data), data })}\n`;
}
