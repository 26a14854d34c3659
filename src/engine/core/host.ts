/**
 * The one door between a game and the world. The browser is one host and the test harness another.
 * All that comes in is plain data and arrives between ticks; what goes out returns nothing.
 */
import type { Point } from '../base/geometry';
import type { AudioOutput } from './audio';
import type { Device } from './controls';
import type { Library } from './library';
import type { ImportResult, SaveOutput } from './saves/saves';
import type { ScreenOutput } from './screen';

/** A mouse, pen or finger at one moment, in whole native pixels. */
export interface PointerSample extends Point {
  id: number;
  down: boolean;
  inside: boolean;
}

/** For each device, how far each held control is down, up to 1. */
export type Held = Partial<Record<Device, Record<string, number>>>;

/** Everything that a tick can know of the world. */
export interface Outside {
  width: number;
  height: number;
  focused: boolean;
  held: Held;
  lastDevice: Device;
  pads: Device[];
  /** What the player's keyboard prints on each key, as far as is known. */
  keyLabels: Record<string, string>;
  pointer: PointerSample;
  pointers: PointerSample[];
  /** How much of each lazy folder has loaded, up to 1. */
  loaded: Record<string, number>;
  /** The JSON of each slot that has been read or written. A change lists only what differs. */
  saves: Record<string, string>;
  persistent: boolean;
  /** Lasts one tick. */
  imported: ImportResult | null;
  canFullscreen: boolean;
  fullscreen: boolean;
  reducedMotion: boolean;
  /** What the debug overlay's sliders have made of each `ctx.tune`, and from which value. */
  tuned: Record<string, { from: number; value: number }>;
}

/** What is different since the last tick. */
export type Changes = Partial<Outside>;

export interface Host {
  library: Library;
  audio: AudioOutput;
  saves: SaveOutput;
  screen: ScreenOutput;
  rumble(device: Device, strength: number, ticks: number): void;
  /** Starts loading a lazy folder, unless it has started. */
  load(group: string): void;
  /** Called once before each tick. */
  poll(): Changes | undefined;
  /** For dev tools: a scene is about to start alone, with nothing else pending. */
  onGo?(name: string, params: unknown): void;
  onTune?(name: string, value: number, min: number, max: number): void;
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
    pads: [],
    keyLabels: {},
    loaded: {},
    saves: {},
    persistent: true,
    imported: null,
    canFullscreen: false,
    fullscreen: false,
    reducedMotion: false,
    tuned: {},
  };
}
