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
  /** Whether it went up on this tick, or while another scene covered this one. */
  readonly released: boolean;
  /** Whether it is over the picture, not in the bars or beyond. */
  readonly inside: boolean;
}

/** Every pointer. One that was lifted while the scene was covered is back for its release. */
export function pointersOf({ now, before, beforeCover }: InputHistory): Pointer[] {
  const find = (list: PointerSample[], id: number): PointerSample | undefined =>
    list.find((one) => one.id === id);
  const covered = beforeCover?.pointers ?? [];
  const lifted = covered.filter(({ id, down }) => down && !find(now.pointers, id));
  return [...now.pointers, ...lifted.map((one) => ({ ...one, down: false }))].map((sample) => {
    const wasDown = find(before.pointers, sample.id)?.down ?? false;
    const wasHeld = wasDown || (find(covered, sample.id)?.down ?? false);
    return { ...sample, pressed: sample.down && !wasDown, released: !sample.down && wasHeld };
  });
}

/** One object for the whole game, so that `const { pointer } = ctx.input` stays current. */
export function livePointer(history: InputHistory): Pointer {
  const pointer: Pointer = {
    get id() {
      return history.now.pointer.id;
    },
    get x() {
      return history.now.pointer.x;
    },
    get y() {
      return history.now.pointer.y;
    },
    get down() {
      return history.now.pointer.down;
    },
    get inside() {
      return history.now.pointer.inside;
    },
    get pressed() {
      return pointer.down && !history.before.pointer.down;
    },
    get released() {
      return (
        !pointer.down && (history.before.pointer.down || history.beforeCover?.pointer.down === true)
      );
    },
  };
  return pointer;
}
