/**
 * The one door between a game and the world. The browser is one host and the test harness another.
 * All that comes in is plain data and arrives between ticks; what goes out returns nothing.
 */
import type { Point } from '../math/geometry';
import type { AudioOutput } from './audio';
import type { Device } from './controls';
import type { Library } from './library';

/** A mouse, pen or finger at one moment, in whole native pixels. */
export interface PointerSample extends Point {
  id: number;
  down: boolean;
  inside: boolean;
}

/** For each connected device, how far each held control is down, up to 1. */
export type Held = Partial<Record<Device, Record<string, number>>>;

/** Everything that a tick can know of the world. */
export interface Outside {
  width: number;
  height: number;
  focused: boolean;
  held: Held;
  lastDevice: Device;
  pointer: PointerSample;
  pointers: PointerSample[];
  /** How much of each lazy folder has loaded, up to 1. */
  loaded: Record<string, number>;
}

/** What is different since the last tick. */
export type Changes = Partial<Outside>;

export interface Host {
  library: Library;
  audio: AudioOutput;
  /** Starts loading a lazy folder, unless it has started. */
  load(group: string): void;
  /** Called once before each tick. */
  poll(): Changes | undefined;
}

/** The world before the player has done anything. */
export function quietOutside(width: number, height: number): Outside {
  return {
    width,
    height,
    focused: true,
    held: { keyboard: {} },
    lastDevice: 'keyboard',
    pointer: { id: 0, x: 0, y: 0, down: false, inside: false },
    pointers: [],
    loaded: {},
  };
}
