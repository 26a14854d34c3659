import { copyJson } from '../base/json';
import type { Changes, Outside } from '../core/host';
import type { Simulation } from '../core/simulation';
import type { Checkpoint } from './checkpoint';

/** All that reached a game from outside, from a checkpoint up to the tick `end`. */
export interface Recording {
  /** In order. The first is where it starts; the others only save time. */
  checkpoints: Checkpoint[];
  /** By the tick that they came before. */
  changes: Map<number, Changes>;
  checksums: Map<number, number>;
  /** The milliseconds that each tick took, as far as that is known. */
  times: Map<number, number>;
  end: number;
  /** What went wrong at its end, if that is why it was saved. */
  fault?: string;
  /** Whether it is from a file whose checksums are of another kind. New ones are taken as it plays. */
  hasOlderChecksums?: boolean;
}

/** Each holds a copy of the saves, so past this many they are thinned out. */
const MAX_CHECKPOINTS = 40;

/** Saves are large, and their texts can be shared. */
export function copyOutside({ saves, ...rest }: Outside): Outside {
  return { ...copyJson(rest), saves: { ...saves } };
}

/** The moment before the first scene would start, with nothing of this run. */
export function afresh(simulation: Simulation, { scenes } = simulation.definition): Checkpoint {
  const { tick, random, outside, audio, requests } = simulation;
  return {
    tick,
    seed: random.seed,
    outside: copyOutside(outside),
    sound: audio.music,
    requests: requests.count,
    depth: 0,
    roots: {},
    nodes: {},
    starts: [],
    scene: Object.keys(scenes)[0],
  };
}

export function recordingFrom(checkpoint: Checkpoint): Recording {
  return {
    checkpoints: [checkpoint],
    changes: new Map(),
    checksums: new Map(),
    times: new Map(),
    end: checkpoint.tick,
  };
}

/** Records the next tick, with what has changed before it. */
export function addTick(recording: Recording, changes: Changes | undefined): void {
  if (changes) recording.changes.set(recording.end, changes);
  recording.end++;
  recording.fault = undefined;
}

/** Records a save that the game has just read, as a change before the latest tick, so that a replay has it in time. */
export function addSave(recording: Recording, key: string, json: string): void {
  const {
    checkpoints: [start],
    changes,
    end,
  } = recording;
  const place: Changes = end > start.tick ? (changes.get(end - 1) ?? {}) : start.outside;
  if (end > start.tick) changes.set(end - 1, place);
  place.saves = { ...place.saves, [key]: json };
}

export function addCheckpoint({ checkpoints }: Recording, checkpoint: Checkpoint): void {
  if (checkpoint.tick <= checkpoints.at(-1)!.tick) return;
  checkpoints.push(checkpoint);
  if (checkpoints.length <= MAX_CHECKPOINTS) return;
  // The one that saves the least time goes, which keeps them evenly spread.
  const gaps = checkpoints.slice(2).map(({ tick }, at) => tick - checkpoints[at].tick);
  checkpoints.splice(gaps.indexOf(Math.min(...gaps)) + 1, 1);
}

/** Makes it end at a tick. */
export function cutAt(recording: Recording, tick: number): void {
  recording.end = tick;
  recording.fault = undefined;
  recording.checkpoints = recording.checkpoints.filter((one) => one.tick <= tick);
  for (const at of recording.changes.keys()) if (at >= tick) recording.changes.delete(at);
  for (const at of recording.times.keys()) if (at >= tick) recording.times.delete(at);
  for (const at of recording.checksums.keys()) if (at > tick) recording.checksums.delete(at);
}
