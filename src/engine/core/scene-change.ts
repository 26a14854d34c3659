/** What a scene can ask to happen at the end of the tick. */
import { isEqual } from '../base/json';
import type { Draw } from '../draw/draw';

export interface Destination {
  name: string;
  params: unknown;
}

/** What covers the screen for a change of scene. The kit's `transitionTo` makes one. */
export interface Transition {
  /** How many ticks closing takes, and opening too; and how many of them are closed. */
  ticks: number;
  closed: number;
  /** Where it leads, for as long as it is closing. */
  next: Destination | undefined;
  draw(g: Draw): void;
}

export type SceneChange =
  | (Destination & { kind: 'go' })
  | (Destination & { kind: 'transition'; transition: Transition })
  | (Destination & { kind: 'push'; from: object })
  | { kind: 'pop'; result: unknown };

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
