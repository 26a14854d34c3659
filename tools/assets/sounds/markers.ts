/** Where a sound's own file says that it loops. A marker that cannot be followed gets a warning. */
import { basename } from 'node:path';
import type { LoopMarker } from '../../../src/engine/assets/pack.ts';
import type { Source } from '../files/source.ts';
import { chunksOf, from, OPUS_RATE, sampleRateOf, withoutId3 } from './sample-rate.ts';

/** In seconds. The end is just after the last sample that is played. */
interface Marks {
  start?: number;
  end?: number;
  /** Of the whole sound, or 0 if the file does not say. */
  duration?: number;
  warning?: string;
}

const TAG = /LOOP_?(START|LENGTH|END) ?=/gi;

/** The first loop of the `smpl` chunk. Many programs write that with room for a loop, but with none. */
function marksOfWav(bytes: Buffer, rate: number): Marks | undefined {
  const chunks = chunksOf(bytes);
  const [format, data, sampler] = ['fmt ', 'data', 'smpl'].map((name) => chunks.get(name));
  if (!sampler || sampler.length < 52 || sampler.readUInt32LE(28) === 0) return;
  const [type, first, last] = [40, 44, 48].map((at) => sampler.readUInt32LE(at));
  if (first === last) return;
  return {
    start: first / rate,
    end: last === 0 ? undefined : (last + 1) / rate,
    duration: data && format!.length >= 12 ? data.length / format!.readUInt32LE(8) : 0,
    warning: type === 0 ? undefined : 'its loop is marked to go backwards, but plays forwards',
  };
}

/** A count of samples, or a time such as `1:02.5` or `62.5`. */
function secondsOf(value: string, rate: number): number {
  if (/^\d+$/.test(value)) return Number(value) / rate;
  if (!/^(\d+:){0,2}\d+(\.\d+)?$/.test(value)) return NaN;
  return value.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
}

/** The values of `LOOPSTART`, `LOOPLENGTH` and `LOOPEND` among Vorbis comments, by `START` and so on. */
function commentsIn(headers: Buffer): Record<string, string> {
  const text = headers.toString('latin1');
  const comments: Record<string, string> = {};
  for (const { index, 0: tag, 1: name } of text.matchAll(TAG)) {
    // Each has its length before it. Otherwise this is in the middle of another comment.
    const end = index < 4 ? Infinity : index + headers.readUInt32LE(index - 4);
    if (end <= text.length) {
      comments[name.toUpperCase()] = text.slice(index + tag.length, end).trim();
    }
  }
  return comments;
}

function marksOfComments(comments: Record<string, string>, rate: number): Marks | undefined {
  const entries = Object.entries(comments);
  if (entries.length === 0) return;
  const bad = entries.find(([, value]) => Number.isNaN(secondsOf(value, rate)));
  if (bad) {
    return {
      warning: `LOOP${bad[0]} is "${bad[1]}", not a count of samples or a time like 1:02.5`,
    };
  }
  const [start, length, end] = ['START', 'LENGTH', 'END'].map((name) =>
    secondsOf(comments[name] ?? '0', rate),
  );
  return { start, end: length > 0 ? start + length : end || undefined };
}

function marksOfFlac(bytes: Buffer, rate: number): Marks | undefined {
  let at = 4;
  for (let isLast = false; !isLast && at + 4 <= bytes.length;) {
    isLast = bytes[at] >= 128;
    at += 4 + bytes.readUIntBE(at + 1, 3);
  }
  const marks = marksOfComments(commentsIn(bytes.subarray(0, at)), rate);
  return marks && { ...marks, duration: bytes.readUInt32BE(22) / rate };
}

/** The header packets, out of the pages that they are cut over, and how many samples there are. */
function readOgg(bytes: Buffer): { headers: Buffer; samples: number } {
  const parts: Buffer[] = [];
  let samples = 0;
  for (let at = 0; at + 27 <= bytes.length;) {
    const start = at + 27 + bytes[at + 26];
    samples = Math.max(samples, Number(bytes.readBigInt64LE(at + 6)));
    at = bytes.subarray(at + 27, start).reduce((sum, size) => sum + size, start);
    // They come before any sound, so at time 0 or none.
    if (samples === 0) parts.push(bytes.subarray(start, at));
  }
  return { headers: Buffer.concat(parts), samples };
}

function marksOfOgg(bytes: Buffer, rate: number): Marks | undefined {
  const { headers, samples } = readOgg(bytes);
  const comments = commentsIn(headers);
  const opus = from(headers, 'OpusHead');
  // Comments are copied from the file that an Opus was made from, and so count in its samples.
  const firstRate = opus && opus.length >= 16 ? opus.readUInt32LE(12) : rate;
  const marks = marksOfComments(comments, firstRate || OPUS_RATE);
  // ffmpeg states the rate to which it has resampled.
  const isRateLost =
    opus && (firstRate === 0 || /OpusTags.{4}(Lavf|ffmpeg)/s.test(headers.toString('latin1')));
  const hasCounts = Object.values(comments).some((value) => /^0*[1-9]\d*$/.test(value));
  const doubt = `its loop is taken to count ${firstRate || OPUS_RATE} samples a second, but it does not say from which rate it was made; write the loop as times, such as LOOPSTART=0:01.500`;
  return (
    marks && {
      duration: samples / rate,
      ...(isRateLost && hasCounts && { warning: doubt }),
      ...marks,
    }
  );
}

const READERS: Record<string, typeof marksOfWav | undefined> = {
  RIFF: marksOfWav,
  fLaC: marksOfFlac,
  OggS: marksOfOgg,
};

function marksOf(file: Buffer): Marks | undefined {
  const bytes = withoutId3(file);
  const rate = sampleRateOf(bytes);
  const marks = rate ? READERS[bytes.toString('latin1', 0, 4)]?.(bytes, rate) : undefined;
  const { start = 0, end = Infinity, duration } = marks ?? {};
  if (start >= end) return { warning: 'its loop ends before it starts, so the whole of it loops' };
  if (start >= (duration || Infinity)) {
    return { warning: 'its loop starts after its end, so the whole of it loops' };
  }
  return marks;
}

export function loopMarkerOf(bytes: Buffer): LoopMarker | undefined {
  const { start, end } = marksOf(bytes) ?? {};
  return start === undefined ? undefined : { loopFrom: start, ...(end && { loopTo: end }) };
}

/** Whether it has such a tag in a place that is not read, as an MP3 may. That may be in UTF-16. */
function hasUnreadTag(bytes: Buffer): boolean {
  return /LOOP_?(START|LENGTH|END)/i.test(bytes.toString('latin1').replaceAll('\0', ''));
}

/** A marker in one of a sound's files does for all. */
function hasMarkedTwin(source: Source): boolean {
  const stem = basename(source.file).replace(/\.\w+$/, '');
  return ['ogg', 'opus', 'flac', 'wav'].some((format) => {
    const twin = source.find(`${stem}.${format}`);
    return twin && loopMarkerOf(twin.bytes());
  });
}

export function warnOfMarker(source: Source, bytes: Buffer): void {
  const marks = marksOf(bytes);
  if (marks?.warning) source.warn(marks.warning);
  if (!marks && hasUnreadTag(bytes) && !hasMarkedTwin(source)) {
    source.warn('its loop tags are read only in Ogg and FLAC; put one beside it, or use loopFrom');
  }
}
