/** A recording as a small text file. docs/reference/replays.md has the format. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import { hashText } from '../base/json';
import { idleOutside, type Changes } from '../core/host';
import type { Checkpoint } from './checkpoint';
import {
  contentOf,
  envelopeOf,
  FORMAT,
  KIND,
  MAX_REPLAY_BYTES,
  MAX_TICKS,
  MAX_UNPACKED_BYTES,
} from './envelope';
import { withScrolling } from './older-formats';
import type { Recording } from './recording';
import type { Timeline } from './timeline';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const anObject = v.record(v.string(), v.unknown());
const Envelope = v.object({ id: v.string(), bytes: count, check: count, data: v.string() });
const seconds = v.optional(v.number());
const Music = v.object({
  music: v.nullable(v.string()),
  fade: v.number(),
  loopFrom: seconds,
  loopTo: seconds,
  from: seconds,
  muffled: v.optional(v.record(v.string(), v.number())),
});
const Situation = {
  tick: count,
  seed: v.number(),
  outside: anObject,
  sound: v.optional(Music, { music: null, fade: 0 }),
};
const Graph = { roots: anObject, nodes: anObject };
const Moment = {
  ...Situation,
  ...Graph,
  requests: count,
  depth: count,
  opener: v.optional(v.number()),
};
const Start = v.object({
  ...Moment,
  scene: v.string(),
  birth: v.pipe(
    v.object({ ...Graph, fingerprints: v.optional(anObject), looks: v.optional(anObject) }),
    // As format 2 calls them.
    v.transform(({ looks, fingerprints = looks ?? {}, ...graph }) => ({ ...graph, fingerprints })),
  ),
});
const Graphs = v.object({ ...Moment, scene: v.optional(v.string()), starts: v.array(Start) });
const Format1 = v.pipe(
  v.object({
    ...Situation,
    scenes: v.pipe(v.array(v.string()), v.minLength(1)),
    snapshot: v.pipe(v.array(v.array(v.unknown())), v.minLength(1)),
  }),
  v.transform(({ scenes, snapshot, ...situation }) => ({
    ...situation,
    ...{ roots: {}, nodes: {}, requests: 0, depth: 0, starts: [] },
    format1: { scenes, snapshot },
  })),
);
const Content = v.object({
  start: v.union([Graphs, Format1]),
  end: count,
  fault: v.optional(v.string()),
  changes: v.array(anObject),
  changeGaps: v.array(count),
  changeIndices: v.array(count),
  checksumGaps: v.array(count),
  checksums: v.array(count),
});

function ticksOf(gaps: number[]): number[] {
  let tick = 0;
  return gaps.map((gap) => {
    tick += gap;
    return tick;
  });
}

/** The timeline's recording, with a last checksum if it is at its end. */
export function writeReplay(timeline: Timeline): string {
  timeline.check();
  return fileOf(timeline.recording, timeline.setup.definition.id);
}

export function fileOf(recording: Recording, id: string): string {
  const [start] = recording.checkpoints;
  const ticks = [...recording.changes.keys()]
    .filter((at) => at >= start.tick)
    .sort((a, b) => a - b);
  // The same few changes come again and again, so each is written once.
  const table = new Map<string, number>();
  const indices = ticks.map((tick) => {
    const json = JSON.stringify(recording.changes.get(tick));
    if (!table.has(json)) table.set(json, table.size);
    return table.get(json)!;
  });
  const changes = [...table.keys()].map((json) => JSON.parse(json));
  const content = strToU8(JSON.stringify({ changes, ...contentOf(recording, ticks, indices) }));
  return envelopeOf(id, content.length, deflateSync(content));
}

function unlessDamaged<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error('This replay is damaged or cut short.', { cause });
  }
}

/** Throws, saying why, unless the text is a whole replay of the game with this id. */
export function readReplay(text: string, id: string): Recording {
  if (typeof text !== 'string') throw new Error("A replay is the file's text, as a string.");
  if (text.length > MAX_REPLAY_BYTES) throw new Error('This replay is over the limit of 32 MB.');
  if (!text.slice(0, 200).includes(KIND) && !text.slice(-200).includes(KIND)) {
    throw new Error('This is not a Pixelfit replay.');
  }
  const parsed = unlessDamaged(() => Object(JSON.parse(text.trim())));
  if (unlessDamaged(() => v.parse(v.pipe(count, v.minValue(1)), parsed.format)) > FORMAT) {
    throw new Error(
      `This replay is of format ${parsed.format}, and this engine reads up to ${FORMAT}.`,
    );
  }
  const { bytes, check, data, id: owner } = unlessDamaged(() => v.parse(Envelope, parsed));
  if (owner !== id) throw new Error(`This replay is of the game "${owner}", not "${id}".`);
  if (bytes > MAX_UNPACKED_BYTES) {
    throw new Error('This replay unpacks to over the limit of 128 MB.');
  }

  const content = unlessDamaged(() => {
    v.parse(v.literal(hashText(data)), check);
    const unpacked = inflateSync(strToU8(atob(data), true), { out: new Uint8Array(bytes) });
    return v.parse(Content, JSON.parse(strFromU8(unpacked)));
  });
  const { start, end, fault } = content;
  if (end - start.tick > MAX_TICKS) throw new Error('This replay is over the limit of 24 hours.');
  // What an older engine did not record is as it would be with nobody playing.
  const outside = { ...idleOutside(1, 1), ...start.outside };
  const isOlder = parsed.format < FORMAT;
  // Their presses were made on an options screen without those rows.
  if (isOlder) outside.forbidden = ['comfort'];
  const changes = isOlder ? content.changes.map(withScrolling) : (content.changes as Changes[]);
  const checksums = ticksOf(isOlder ? [] : content.checksumGaps);
  return {
    checkpoints: [{ ...start, outside } as unknown as Checkpoint],
    end,
    fault,
    changes: new Map(
      ticksOf(content.changeGaps).map((tick, at) => [tick, changes[content.changeIndices[at]]]),
    ),
    checksums: new Map(checksums.map((tick, at) => [tick, content.checksums[at]])),
    times: new Map(),
    hasOlderChecksums: isOlder && content.checksums.length > 0,
  };
}

export const OLDER_FORMAT = 'This replay is of an older format, so its checksums are not compared.';

export function describeDivergence({ tick, after }: NonNullable<Timeline['divergence']>): string {
  return `The replay diverges at tick ${tick}; it last matched at tick ${after}. The game has changed, or is not deterministic.`;
}
