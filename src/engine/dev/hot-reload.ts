/**
 * Carries a running game over to new code. If the edit leaves the past alone, a replay from the last
 * checkpoint arrives at the very same state. If not, or if that would be slow, the state is carried as it is.
 * What cannot be carried restarts its scene; but an edit that would lose the shared objects is refused.
 */
import type { Definition } from '../core/definition';
import { Lost } from '../replay/carry/merge';
import { noteRenames, takeEdit } from '../replay/carry/renames';
import type { Checkpoint } from '../replay/checkpoint';
import { checksumOf } from '../replay/checksum';
import { differenceOf, leavesOf } from '../replay/leaves';
import { recordingFrom, type Recording } from '../replay/recording';
import type { Timeline } from '../replay/timeline';
import { skipTo } from './seek';

export interface Carried {
  timeline: Timeline;
  /** What became of the game, in sentences; none if nothing changed but the code. */
  notes: string[];
}

/** Says what in the shared objects an edit would lose. */
export class Refused extends Error {}

/** A replay is not begun if its ticks took longer than this. */
const MAX_REPLAY_MILLISECONDS = 500;

const COPIED = 'so the state was copied. F4 restarts the scene.';

function timeOf({ times }: Recording, from: number, to: number): number {
  let sum = 0;
  for (let tick = from; tick < to; tick++) sum += times.get(tick) ?? 0;
  return sum;
}

/** Whether the recording's checksums hold up to a tick. */
async function replays(timeline: Timeline, tick: number): Promise<boolean> {
  await skipTo(timeline, tick, () => timeline.divergence !== undefined);
  timeline.check();
  return timeline.divergence === undefined;
}

/** Drops the recording's future, if it has one and that no longer replays. */
async function checkFuture(timeline: Timeline): Promise<string[]> {
  if (timeline.isLive) return [];
  const ahead = timeline.fork(timeline.recording, {}, timeline.simulation.tick);
  // An exception may be the very bug that was recorded.
  const holds = await replays(ahead, timeline.recording.end).catch(() => !ahead.divergence);
  ahead.close();
  if (holds) return [];
  timeline.cut();
  return [`The rest of the recording is dropped: it differs by tick ${ahead.divergence!.tick}.`];
}

/** `isReady` may turn down the timeline as it stands at its checkpoint. */
async function replayOn(
  old: Timeline,
  definition: Definition,
  isReady: (timeline: Timeline) => boolean,
): Promise<Carried | undefined> {
  const { tick } = old.simulation;
  const { checkpoints, changes, checksums, end } = old.recording;
  const recording = {
    checkpoints: checkpoints.filter((one) => one.tick <= tick),
    changes: new Map(changes),
    checksums: new Map(checksums).set(tick, checksumOf(old.simulation).sum),
    times: new Map(),
    end,
  };
  let timeline: Timeline | undefined;
  try {
    timeline = old.fork(recording, { definition }, tick);
    const known = Object.values(old.outcome).flat();
    const notes = Object.values(timeline.outcome)
      .flat()
      .filter((note) => !known.includes(note));
    // What came before its checkpoint is not known to hold on the new code, so it goes.
    recording.checkpoints = recording.checkpoints.slice(-1);
    if (isReady(timeline) && (await replays(timeline, tick))) {
      return { timeline, notes: [...notes, ...(await checkFuture(timeline))] };
    }
  } catch {
    // The new code cannot live through the old past, which is one more way of diverging.
  }
  timeline?.close();
}

/**
 * Restores a timeline's present once more, from a checkpoint that has only the new code in it, as a
 * replay file needs. It also shows up a body that does not run the same way twice.
 */
function settle(first: Timeline): Timeline {
  try {
    const second = first.fork(recordingFrom(first.journal.now()));
    if (checksumOf(first.simulation).sum === checksumOf(second.simulation).sum) return second;
    const path = differenceOf(leavesOf(first.simulation), leavesOf(second.simulation)) ?? 'state';
    second.close();
    throw new Lost(`${path} is different each time that the scene starts. That cannot be carried`);
  } finally {
    first.close();
  }
}

interface Attempt {
  checkpoint: Checkpoint;
  /** What the user is told that it comes to. */
  outcome: string;
  /** Whether every scene that is left goes on where it was. */
  goesOn?: boolean;
}

/** From the one that keeps the most, to one that keeps only the shared objects. */
function* attemptsOf(
  { journal, simulation }: Timeline,
  definition: Definition,
): Generator<Attempt> {
  const names = simulation.stack.map(({ name }) => name);
  if (journal.starting) yield { checkpoint: journal.starting, outcome: '' };
  for (let depth = names.length; depth > 0; depth--) {
    const closed = names[depth] ?? journal.starting?.scene;
    yield { checkpoint: journal.now(depth), outcome: `"${closed}" is closed`, goesOn: true };
    yield {
      checkpoint: journal.restarted(depth),
      outcome: `the scene "${names[depth - 1]}" restarts`,
    };
  }
  // A first scene may well replace them with a new game's.
  if (simulation.shared.size > 0) return;
  yield {
    checkpoint: journal.before(Object.keys(definition.scenes)[0]),
    outcome: 'the game starts over',
  };
}

/** A carry, with the first thing that it could not keep as it was, if any. */
interface Copy extends Carried {
  loss?: string;
  /** Whether every scene goes on where it was. */
  isWhole: boolean;
}

function copy(old: Timeline, definition: Definition): Copy | Refused {
  const lost: Lost[] = [];
  for (const { checkpoint, outcome, goesOn } of attemptsOf(old, definition)) {
    try {
      const restored = old.fork(recordingFrom(checkpoint), { definition });
      const timeline = goesOn ? settle(restored) : restored;
      const { losses, notes } = restored.outcome;
      const all = [
        ...lost.slice(0, 1).map(({ message }) => `${message}, so ${outcome}.`),
        ...losses,
      ];
      const names = [...timeline.simulation.shared.keys()].filter(
        (name) => !old.simulation.shared.has(name),
      );
      const shared = names.map((name) => `The shared object "${name}" is new, and starts afresh.`);
      return {
        timeline,
        notes: [...new Set([...all, ...notes, ...shared])],
        loss: all[0],
        isWhole: lost.length === 0,
      };
    } catch (error) {
      if (!(error instanceof Lost)) throw error;
      lost.push(error);
    }
  }
  return new Refused(`${lost.at(-1)!.message}.`);
}

async function replayOrCopy(old: Timeline, definition: Definition): Promise<Carried> {
  const { recording, simulation } = old;
  const isQuick = (from: number): boolean =>
    timeOf(recording, from, simulation.tick) <= MAX_REPLAY_MILLISECONDS;
  const { tick } = recording.checkpoints.findLast((one) => one.tick <= simulation.tick)!;
  // A tick that threw is recorded too.
  const hasFuture = recording.end > simulation.tick + 1;
  let hasReplayed = false;
  // A copy would drop the recording's future. A checkpoint that needs notes is best replaced by a copy's.
  if (hasFuture || isQuick(tick)) {
    const replayed = await replayOn(old, definition, ({ outcome, simulation }) => {
      hasReplayed = hasFuture || (isQuick(simulation.tick) && outcome.notes.length === 0);
      return hasReplayed;
    });
    if (replayed) return replayed;
  }
  const copied = copy(old, definition);
  const loss = copied instanceof Refused ? copied.message : copied.loss;
  if (loss && !hasReplayed) {
    const replayed = await replayOn(old, definition, () => true);
    if (replayed && !(copied instanceof Refused)) copied.timeline.close();
    if (replayed && !isQuick(tick)) {
      replayed.notes.push(`It took a slow replay, since a copy would have come to this: ${loss}`);
    }
    if (replayed) return replayed;
    hasReplayed = true;
  }
  if (copied instanceof Refused) throw copied;
  old.cut();
  const why = hasReplayed ? 'The new code plays differently' : 'Nothing was replayed';
  return {
    timeline: copied.timeline,
    notes: [...(copied.isWhole ? [`${why}, ${COPIED}`] : []), ...copied.notes],
  };
}

/** Does some work with the names of the new code, which are the old ones again if it throws. */
async function withEdit(
  old: Timeline,
  { scenes }: Definition,
  work: () => Promise<Carried> | Carried,
): Promise<Carried> {
  const undo = takeEdit();
  noteRenames(old.setup.definition.scenes, scenes);
  try {
    return await work();
  } catch (error) {
    undo();
    throw error;
  }
}

/** Leaves `old` as it is, so that it can go on, or be carried over again, if this throws. */
export function carryOver(old: Timeline, definition: Definition): Promise<Carried> {
  return withEdit(old, definition, () => replayOrCopy(old, definition));
}

/** Starts the lowest scene again on new code, with the shared objects as they are. */
export function restartOn(old: Timeline, definition: Definition): Promise<Carried> {
  const { name, params } = old.journal.bottom;
  return withEdit(old, definition, () => {
    const timeline = old.fork(recordingFrom(old.journal.before(name, params)), { definition });
    return { timeline, notes: timeline.outcome.notes };
  });
}
