/**
 * Carries a running game over to new code. If the edit leaves the past alone, a replay from the last
 * checkpoint arrives at the very same state. If not, the scenes start afresh and are given the old
 * state, since replaying inputs on changed rules would end up somewhere else.
 */
import type { Definition } from '../core/definition';
import { checksumOf, copyCheckpoint } from '../replay/checkpoint';
import { recordingFrom, Timeline, type Recording } from '../replay/timeline';
import { skipTo } from './seek';

/** Leaves `old` where it is, so that it can be carried over again if this throws. */
export async function carryOver(
  old: Timeline,
  definition: Definition,
): Promise<{ timeline: Timeline; exact: boolean }> {
  const successor = (recording: Recording): Timeline => old.fork(recording, { definition });
  old.cut();
  const { changes, checksums, checkpoints, end } = old.recording;
  const { sum } = checksumOf(old.simulation);
  const copy = copyCheckpoint(old.simulation);
  try {
    // What came before the last checkpoint is not known to hold on the new code, so it goes.
    const timeline = successor({
      checkpoints: checkpoints.slice(-1),
      changes: new Map(changes),
      checksums: new Map(checksums).set(end, sum),
      end,
    });
    await skipTo(timeline, end, () => timeline.divergence !== undefined);
    timeline.check();
    if (!timeline.divergence) return { timeline, exact: true };
  } catch {
    // The new code cannot live through the old past, which is one more way of diverging.
  }
  return { timeline: successor(recordingFrom(copy)), exact: false };
}
