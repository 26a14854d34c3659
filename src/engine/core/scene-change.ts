/** What a scene can ask to happen at the end of the tick. */
import { isEqual } from '../base/json';
import type { TransitionShape } from '../kit/effects/transition';

interface Destination {
  name: string;
  params: unknown;
}

interface TransitionStyle {
  shape: TransitionShape;
  color: number;
  /** How many ticks closing takes, and opening too. */
  ticks: number;
}

export type SceneChange =
  | (Destination & { kind: 'go' })
  | (Destination & { kind: 'transition'; style: TransitionStyle })
  | (Destination & { kind: 'push'; from: object })
  | { kind: 'pop'; result: unknown };

/** One that is under way. It is plain data, which replays and reloads keep. */
export interface Transition extends TransitionStyle {
  /** How many of its ticks are closed. */
  closed: number;
  /** Where it leads, for as long as it is closing. */
  next: Destination | undefined;
}

/** Those that wait, with one more. */
export function withChange(waiting: SceneChange[], change: SceneChange): SceneChange[] {
  // It ends every scene, so those that earlier changes would start need not start at all.
  if (change.kind === 'go') return [change];
  if (change.kind === 'transition') return [...waiting.filter(({ kind }) => kind !== 'go'), change];
  // A key, a lost focus and a lost pad may all ask at once.
  const isPause = (one: SceneChange): boolean =>
    one.kind === 'push' && one.name === 'pause' && isEqual(one.params, Object(change).params);
  return isPause(change) && waiting.some(isPause) ? waiting : [...waiting, change];
}

/** One that is still opening turns back from where it is. */
export function closing(style: TransitionStyle, next: Destination, open?: Transition): Transition {
  const closed = open ? Math.floor((open.closed / open.ticks) * style.ticks) : 0;
  return { ...style, closed, next };
}
