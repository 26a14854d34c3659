/**
 * Carries a running game over to new code. If the edit leaves the past alone, a replay from the last
 * checkpoint arrives at the very same state. If not, the state is carried as it is, since replaying
 * inputs on changed rules would end up somewhere else. What cannot be carried restarts its scene.
 */
import type { Definition } from '../core/definition';
import { Lost } from '../replay/carry/merge';
import type { Checkpoint } from '../replay/checkpoint';
import { checksumOf } from '../replay/checksum';
import { differenceOf, leavesOf } from '../replay/leaves';
import { afresh, recordingFrom } from '../replay/recording';
import type { Timeline } from '../replay/timeline';
import { skipTo } from './seek';

export interface Carried {
  timeline: Timeline;
  /** What became of the game, in sentences; none if nothing changed but the code. */
  notes: string[];
}

const COPIED = 'The past no longer replays, so the state was copied. F4 restarts the scene.';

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

async function replayOn(old: Timeline, definition: Definition): Promise<Carried | undefined> {
  const { tick } = old.simulation;
  const { checkpoints, changes, checksums, end } = old.recording;
  const recording = {
    checkpoints: checkpoints.filter((one) => one.tick <= tick),
    changes: new Map(changes),
    checksums: new Map(checksums).set(tick, checksumOf(old.simulation).sum),
    end,
  };
  let timeline: Timeline | undefined;
  try {
    timeline = old.fork(recording, { definition }, tick);
    const lost = timeline.losses.filter((loss) => !old.losses.includes(loss));
    // What came before its checkpoint is not known to hold on the new code, so it goes.
    recording.checkpoints = recording.checkpoints.slice(-1);
    if (await replays(timeline, tick)) {
      return { timeline, notes: [...lost, ...(await checkFuture(timeline))] };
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

/** From the one that keeps the most, to one that cannot fail. */
function* attemptsOf(
  { journal, simulation }: Timeline,
  definition: Definition,
): Generator<Attempt> {
  const names = simulation.stack.map(({ name }) => name);
  if (journal.starting) yield { checkpoint: journal.starting, outcome: '' };
  for (let depth = names.length; depth > 0; depth--) {
    const closed = names[depth] ?? journal.starting?.scene;
    yield { checkpoint: journal.now(depth), outcome: `"${closed}" is closed`, goesOn: true };
    const outcome = `the scene "${names[depth - 1]}" restarts`;
    yield { checkpoint: journal.restarted(depth, true), outcome };
    if (depth > 1) continue;
    const all = `${outcome}, with ctx.shared as it was then`;
    yield { checkpoint: journal.restarted(depth, false), outcome: all };
  }
  yield { checkpoint: afresh(simulation, definition), outcome: 'the game starts over' };
}

/** Leaves `old` as it is, so that it can be carried over again if this throws. */
export async function carryOver(old: Timeline, definition: Definition): Promise<Carried> {
  const replayed = await replayOn(old, definition);
  if (replayed) return replayed;
  let lost: Lost | undefined;
  for (const { checkpoint, outcome, goesOn } of attemptsOf(old, definition)) {
    try {
      const restored = old.fork(recordingFrom(checkpoint), { definition });
      const timeline = goesOn ? settle(restored) : restored;
      old.cut();
      const note = lost ? `${lost.message}, so ${outcome}.` : COPIED;
      return { timeline, notes: [note, ...new Set(restored.losses)] };
    } catch (error) {
      if (!(error instanceof Lost)) throw error;
      lost ??= error;
    }
  }
  throw lost;
}
