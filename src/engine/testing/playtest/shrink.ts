/** Makes a list of moves shorter and plainer, for as long as it still ends as it did. */
import type { Move } from './rig';

const MAX_SECONDS = 8;

export const ticksOf = (moves: readonly Move[]): number =>
  moves.reduce((sum, { ticks }) => sum + ticks, 0);

/** The moves of the first `ticks` ticks. */
export function upTo(moves: readonly Move[], ticks: number): Move[] {
  let left = ticks;
  return moves.flatMap((move) => {
    const kept = Math.min(left, move.ticks);
    left -= kept;
    return kept > 0 || move.seed !== undefined ? { ...move, ticks: kept } : [];
  });
}

/** `endOf` plays some moves, and gives the tick at which they end that way, if they do. */
export async function shrink(
  moves: Move[],
  endOf: (moves: Move[]) => Promise<number | undefined>,
): Promise<Move[]> {
  const deadline = performance.now() + 1000 * MAX_SECONDS;
  const hasTime = (): boolean => performance.now() < deadline;
  let best = moves;
  async function attempt(changed: Move[]): Promise<boolean> {
    const end = hasTime() ? await endOf(changed) : undefined;
    if (end !== undefined) best = upTo(changed, end);
    return end !== undefined;
  }
  async function removeRuns(size: number): Promise<void> {
    let at = 0;
    while (at < best.length && hasTime()) {
      if (!(await attempt(best.toSpliced(at, size)))) at += size;
    }
    if (size > 1) await removeRuns(Math.ceil(size / 2));
  }

  let before = Infinity;
  while (ticksOf(best) < 0.95 * before) {
    before = ticksOf(best);
    await removeRuns(Math.ceil(best.length / 2));
  }
  // Whatever is still pressed after this matters.
  await attempt(best.map((move) => ({ ...move, pointer: undefined })));
  for (const action of new Set(best.flatMap(({ actions }) => actions))) {
    await attempt(
      best.map((move) => ({ ...move, actions: move.actions.filter((one) => one !== action) })),
    );
  }
  return best;
}
