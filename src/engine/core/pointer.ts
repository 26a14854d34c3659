/** Pointers as logic sees them: samples, with the edges between this tick and the last. */
import type { PointerSample } from './host';
import type { InputSource } from './input';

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
  /** Whether it went up on this tick. */
  readonly released: boolean;
  /** Whether it is over the picture, not in the bars or beyond. */
  readonly inside: boolean;
}

/** Every pointer. One that was lifted while the scene was covered is back for its release. */
export function pointersOf({ outside, before, beforeCover }: InputSource): Pointer[] {
  const find = (list: PointerSample[], id: number): PointerSample | undefined =>
    list.find((one) => one.id === id);
  const covered = beforeCover?.pointers ?? [];
  const lifted = covered.filter(({ id, down }) => down && !find(outside.pointers, id));
  return [...outside.pointers, ...lifted.map((one) => ({ ...one, down: false }))].map((now) => {
    const wasDown = find(before.pointers, now.id)?.down ?? false;
    const wasHeld = wasDown || (find(covered, now.id)?.down ?? false);
    return { ...now, pressed: now.down && !wasDown, released: !now.down && wasHeld };
  });
}

/** One object for the whole game, so that `const { pointer } = ctx.input` stays current. */
export function livePointer(source: InputSource): Pointer {
  const pointer: Pointer = {
    get id() {
      return source.outside.pointer.id;
    },
    get x() {
      return source.outside.pointer.x;
    },
    get y() {
      return source.outside.pointer.y;
    },
    get down() {
      return source.outside.pointer.down;
    },
    get inside() {
      return source.outside.pointer.inside;
    },
    get pressed() {
      return pointer.down && !source.before.pointer.down;
    },
    get released() {
      return (
        !pointer.down && (source.before.pointer.down || source.beforeCover?.pointer.down === true)
      );
    },
  };
  return pointer;
}
