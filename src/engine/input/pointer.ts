/** Pointers as logic sees them: samples, with the edges between this tick and the last. */
import type { InputHistory, PointerSample } from './state';

/** A mouse, pen or finger. */
export interface Pointer {
  /** Stays the same for as long as a finger is down. */
  readonly id: number;
  /** In whole native pixels; not clamped to the picture. */
  readonly x: number;
  readonly y: number;
  /** Whether it touches, or its left button is held. */
  readonly down: boolean;
  /** Whether it went down on this tick. */
  readonly pressed: boolean;
  /** Whether it was pressed just after a release in the same place: a double click or tap. */
  readonly double: boolean;
  /** Whether the player let go on this tick, or while another scene covered this one. */
  readonly released: boolean;
  /** Whether the browser ended the press instead, as for a swipe or a lost focus. */
  readonly cancelled: boolean;
  /** Whether the player moved it. A resize changes `x` and `y`, but is no move. */
  readonly moved: boolean;
  /** Whether it is over the picture. A lifted finger is nowhere, from the tick after its release. */
  readonly inside: boolean;
}

/** `covered` is what the scene last saw, on its first tick back on top. */
function pointerOf(now: PointerSample, before?: PointerSample, covered?: PointerSample): Pointer {
  const { id, x, y, down, inside } = now;
  const pressed = down && !before?.down;
  const ended = !down && Boolean(before?.down || covered?.down);
  const lastSeen = covered ?? before;
  return {
    id,
    x,
    y,
    down,
    inside,
    pressed,
    double: pressed && Boolean(now.double),
    released: ended && !now.cancelled,
    cancelled: ended && Boolean(now.cancelled),
    moved: !now.shifted && (x !== lastSeen?.x || y !== lastSeen.y),
  };
}

/** Every pointer. One that was lifted while the scene was covered is back for its release. */
export function pointersOf({ now, before, beforeCover }: InputHistory): Pointer[] {
  const find = (list: PointerSample[], id: number): PointerSample | undefined =>
    list.find((one) => one.id === id);
  const covered = beforeCover?.pointers ?? [];
  const lifted = covered.filter(({ id, down }) => down && !find(now.pointers, id));
  return [...now.pointers, ...lifted.map((one) => ({ ...one, down: false }))].map((sample) =>
    pointerOf(sample, find(before.pointers, sample.id), find(covered, sample.id)),
  );
}

/** One object for the whole game, so that `const { pointer } = ctx.input` stays current. */
export function livePointer(history: InputHistory): Pointer {
  const current = (): Pointer =>
    pointerOf(history.now.pointer, history.before.pointer, history.beforeCover?.pointer);
  const pointer = current();
  for (const name of Object.keys(pointer) as (keyof Pointer)[]) {
    Object.defineProperty(pointer, name, { get: () => current()[name] });
  }
  return pointer;
}
