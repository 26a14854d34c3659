/**
 * What the player's devices are doing, as plain data. A device writes it through the queue, a
 * replay records it, and `ctx.input` reads it. docs/architecture.md says how to add a kind of input.
 */
import type { Point } from '../base/geometry';
import { DOWN_FROM, type Device } from './controls';

/** A mouse, pen or finger at one moment, in whole native pixels. */
export interface PointerSample extends Point {
  id: number;
  down: boolean;
  inside: boolean;
  /** The browser took the press away, as for a swipe or a lost focus. */
  cancelled?: true;
  /** The picture moved under it, and it did not. */
  shifted?: true;
  /** The second press of a double click or tap. */
  double?: true;
}

/** For each device, how far each held control is down, up to 1. */
export type Held = Partial<Record<Device, Record<string, number>>>;

export const TYPING_KEYS = [
  'Backspace',
  'Delete',
  'ArrowLeft',
  'ArrowRight',
  'Home',
  'End',
  'Enter',
  'Escape',
] as const;

/** Text that the player has typed or pasted, or a key that edits it. */
export type Typed =
  | string
  | {
      key: (typeof TYPING_KEYS)[number];
      /** Of a Backspace by which a keyboard takes back a letter, to make another of it: that letter. */
      letter?: string;
    };

/** What lasts until it changes. */
export interface InputState {
  held: Held;
  /** For how many ticks each control has been down. The simulation counts. */
  heldFor: Held;
  /** For how many more ticks menus wait, and whether the last tick was not a menu's. See mashing.ts. */
  mashing: number;
  wasPlay: boolean;
  /** What an IME is still making of the player's keys. */
  composing: string;
  lastDevice: Device;
  pads: Device[];
  /** What the player's keyboard prints on each key, as far as is known. */
  keyLabels: Record<string, string>;
  pointer: PointerSample;
  pointers: PointerSample[];
}

/** Before the player has done anything. */
export const IDLE_INPUT: InputState = {
  held: { keyboard: {} },
  heldFor: {},
  mashing: 0,
  wasPlay: false,
  composing: '',
  lastDevice: 'keyboard',
  pads: [],
  keyLabels: {},
  pointer: { id: 0, x: 0, y: 0, down: false, inside: false },
  pointers: [],
};

/** What lasts one tick, each with the value that says that it has not happened. */
export const NO_INPUT_EVENTS = {
  /** Whether a key or button has gone down, bound or not. */
  anyPress: false,
  /** The controls that a test's steps have let go and pressed again, with no tick between. */
  pressedAgain: null as string[] | null,
  typed: null as Typed[] | null,
  /** How far each turn of the wheel has scrolled down, in native pixels. */
  scrolled: null as number[] | null,
  /** What Pixi objects have sent. */
  sent: null as unknown[] | null,
};

export type InputEvents = typeof NO_INPUT_EVENTS;

/** The part of the state whose changes are presses and releases. */
export type Presses = Pick<InputState, 'held' | 'pointer' | 'pointers'>;

export function pressesOf({ held, pointer, pointers }: Presses): Presses {
  return { held, pointer, pointers };
}

/** What one tick sees, and what the ticks before it saw. */
export interface InputHistory {
  now: InputState & InputEvents;
  before: Presses;
  /** On a scene's first tick back on top: what it last saw, so that it misses no release. */
  beforeCover: Presses | undefined;
}

/** `heldFor`, a tick later. */
export function heldOneMore({ held, heldFor, pressedAgain }: InputHistory['now']): Held {
  const counts: Held = {};
  for (const device of Object.keys(held) as Device[]) {
    for (const [control, value] of Object.entries(held[device]!)) {
      if (value < DOWN_FROM) continue;
      counts[device] ??= {};
      const before = pressedAgain?.includes(control) ? 0 : heldFor[device]?.[control];
      counts[device][control] = (before ?? 0) + 1;
    }
  }
  return counts;
}
