/**
 * The one door between a game and the world. The browser is one host and the test harness another.
 *
 * What comes in is plain data, and arrives between ticks. It is either state, which lasts until it
 * changes, or an event, which lasts one tick. What goes out returns nothing.
 */
import type { Library } from '../assets/library';
import type { Size } from '../base/geometry';
import { copyJson } from '../base/json';
import type { SurfaceOutput } from '../draw/surface';
import type { Device } from '../input/controls';
import type { InputQueue } from '../input/queue';
import { IDLE_INPUT, NO_INPUT_EVENTS, type InputEvents, type InputState } from '../input/state';
import type { AudioOutput } from './sound/audio';
import type { LanguageState } from './language';
import type { Answer, Work } from './requests';
import type { SaveEvents, SaveOutput, SaveState } from './slots';
import type { ScreenOutput, ScreenState } from './screen';

/** What a platform can forbid. docs/reference/platforms.md says what each means. */
export const FORBIDDEN = [
  'bars',
  'fullscreen',
  'links',
  'files',
  'mute',
  'escape',
  'visibility',
  'localStorage',
  'comfort',
] as const;

/** Something that a platform can forbid. */
export type Forbidden = (typeof FORBIDDEN)[number];

/** A pause between levels, or an ad that the player has asked for. */
export type AdKind = 'break' | 'reward';

/** What lasts. */
export interface OutsideState extends InputState, ScreenState, SaveState, LanguageState, Size {
  focused: boolean;
  canShowAds: boolean;
  forbidden: Forbidden[];
  /** What the debug overlay's sliders have made of each `ctx.tune`, and from which value. */
  tuned: Record<string, { from: number; value: number }>;
}

/** What happens on one tick. */
export interface Events extends InputEvents, SaveEvents {
  answers: Answer[] | null;
}

export const NO_EVENTS: Events = { ...NO_INPUT_EVENTS, imported: null, answers: null };

/** Everything that a tick can know of the world. */
export interface Outside extends OutsideState, Events {}

/** What is different since the last tick. */
export type Changes = Partial<Outside>;

/** Where a host gathers the changes for the next tick. */
export type Queue = InputQueue<OutsideState, Events>;

export interface Host {
  library: Library;
  audio: AudioOutput;
  saves: SaveOutput;
  screen: ScreenOutput;
  surfaces: SurfaceOutput;
  rumble(device: Device, strength: number, ticks: number): void;
  /** Starts loading a lazy folder, unless it is loading or has loaded. */
  load(group: string): void;
  /** Does the work of a `ctx.request`. How it ends comes back among the `answers`. */
  request(id: number, work: Work): void;
  /** The work of a `ctx.ad`. */
  ad(kind: AdKind): Promise<boolean>;
  /** Called once before each tick. */
  poll(): Changes | undefined;
  /** For dev tools: a scene's body is about to run. What it returns is called once it has. */
  onStart?(name: string, params: unknown): () => void;
  /** For dev tools: the scene of this `ctx.assets` has been given its own copy of a map. */
  onMap?(assets: object, key: string, map: object): void;
  onTune?(name: string, value: number, min: number, max: number): void;
}

/** The world before the player has done anything. */
export function idleOutside(width: number, height: number): Outside {
  return {
    ...copyJson(IDLE_INPUT),
    ...NO_EVENTS,
    width,
    height,
    focused: true,
    canShowAds: false,
    forbidden: [],
    loaded: {},
    failedFolders: [],
    locales: [],
    tuned: {},
    saves: {},
    persistent: true,
    temporary: false,
    canFullscreen: false,
    fullscreen: false,
    reducedMotion: false,
    fingerSize: 0,
    textScale: 1,
  };
}

/** Moves the world on by a tick. This is the one place where events end. */
export function applyChanges(outside: Outside, changes: Changes | undefined): void {
  Object.assign(outside, NO_EVENTS);
  // A change lists only the save slots that differ.
  if (changes) {
    Object.assign(outside, changes, { saves: Object.assign(outside.saves, changes.saves) });
  }
}
