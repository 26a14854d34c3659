/**
 * What the player is doing on this tick: named actions, and pointers in native pixels.
 *
 *     hero.x += 2 * ctx.input.axis('left', 'right');
 *     if (ctx.input.pressed('jump')) hero.vy = -4;
 *     if (ctx.input.pointer.pressed) shootAt(ctx.input.pointer);
 */
import { magnitude, type Point } from '../math/geometry';
import { DOWN_FROM, directControl, type Bindings, type Device } from './controls';
import { unknownName } from './errors';
import type { Held, Outside, PointerSample } from './host';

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

/** The actions of the game's definition, as they stand on this tick. */
export interface Actions {
  /** Whether the action is held. */
  down(action: string): boolean;
  /** Whether it went down on this tick. */
  pressed(action: string): boolean;
  /** Whether it went up on this tick. */
  released(action: string): boolean;
  /** From -1 to 1. Keys give whole numbers, and sticks all in between. */
  axis(negative: string, positive: string): number;
  /** Two axes as one vector, never longer than 1, so diagonals are not faster. */
  vector(left: string, right: string, up: string, down: string): Point;
}

/** Actions from every device, and the pointers. */
export interface Input extends Actions {
  /** The mouse, or the first finger down. */
  readonly pointer: Pointer;
  /** Every mouse, pen and finger. A lifted finger stays for the tick of its release. */
  readonly pointers: readonly Pointer[];
}

/** What this tick and the one before it saw. */
export interface InputSource {
  outside: Outside;
  before: Pick<Outside, 'held' | 'pointer' | 'pointers'>;
}

function createActions(source: InputSource, bindings: () => Bindings): Actions {
  const direct = new Map(Object.keys(bindings()).map((name) => [name, directControl(name)]));

  function strength(action: string, held: Held): number {
    const own = direct.get(action);
    if (!own) throw unknownName('action', action, direct.keys(), 'Declare it in "actions".');
    let most = 0;
    for (const device in held) {
      const values = held[device as Device]!;
      most = Math.max(most, values[own] ?? 0);
      for (const control of bindings()[action]) most = Math.max(most, values[control] ?? 0);
    }
    return most;
  }
  const down = (action: string): boolean => strength(action, source.outside.held) >= DOWN_FROM;
  const wasDown = (action: string): boolean => strength(action, source.before.held) >= DOWN_FROM;
  const axis = (negative: string, positive: string): number =>
    strength(positive, source.outside.held) - strength(negative, source.outside.held);

  return {
    down,
    pressed: (action) => down(action) && !wasDown(action),
    released: (action) => !down(action) && wasDown(action),
    axis,
    vector(left, right, up, downward) {
      const x = axis(left, right);
      const y = axis(up, downward);
      const length = Math.max(1, magnitude(x, y));
      return { x: x / length, y: y / length };
    },
  };
}

function withEdges({ id, x, y, down, inside }: PointerSample, wasDown = false): Pointer {
  return { id, x, y, down, inside, pressed: down && !wasDown, released: !down && wasDown };
}

export function createInput(source: InputSource, bindings: () => Bindings): Input {
  // One object for the whole game, so that `const { pointer } = ctx.input` stays current.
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
      return !pointer.down && source.before.pointer.down;
    },
  };
  return {
    ...createActions(source, bindings),
    pointer,
    get pointers() {
      return source.outside.pointers.map((now) =>
        withEdges(now, source.before.pointers.find(({ id }) => id === now.id)?.down),
      );
    },
  };
}
