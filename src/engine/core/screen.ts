/**
 * The page and its display: what logic may ask of them, and know about them.
 *
 *     if (ctx.screen.canFullscreen) ctx.screen.setFullscreen(!ctx.screen.fullscreen);
 */
import { check, checkOneOf, checkWhole } from '../base/checks';
import type { Size } from '../base/geometry';
import type { ScaleMode } from './fit';
import { slotKey, type Saves, type SaveState, type Slot } from './slots';

/** Commands to the page. */
export interface ScreenOutput {
  setMode(mode: ScaleMode): void;
  /** Browsers allow it only just after a press. */
  setFullscreen(on: boolean): void;
  /** Has screen readers say this. */
  announce(text: string): void;
}

export interface ScreenState {
  /** False on iPhones, and in frames that forbid it. */
  canFullscreen: boolean;
  fullscreen: boolean;
  /** Whether the player has asked their system for less motion. */
  reducedMotion: boolean;
  /** How many native pixels a fingertip covers: 44 CSS pixels. 0 where there is no screen. */
  fingerSize: number;
  /** The whole number by which to enlarge text, so that it can be read here. The player may choose another. */
  textScale: number;
}

/** What a player may choose. What they have not follows their screen and their system. */
export interface Comfort {
  textScale?: number;
  shake?: boolean;
  flashes?: boolean;
  rumble?: boolean;
}

/** The display, as far as logic may know it. */
export interface Screen extends ScreenOutput, Readonly<ScreenState> {
  /** Whether the player wants each. Until they say, they do, unless `reducedMotion`. */
  readonly shake: boolean;
  readonly flashes: boolean;
  readonly rumble: boolean;
  /** What the player has chosen. */
  readonly comfort: Readonly<Comfort>;
  /** Changes and saves some of that. `undefined` unchooses. */
  setComfort(changes: Comfort): void;
}

const COMFORT: Slot<Comfort> = { name: 'pixelfit.comfort', version: 1, defaults: {} };
const COMFORT_KEY = slotKey(COMFORT);

/** The most that a player can choose: what leaves room for a few lines of a few words. */
export function maxTextScale({ width, height }: Size): number {
  return Math.max(2, Math.floor(Math.min(width / 160, height / 100)));
}

export function createScreen(
  output: ScreenOutput,
  outside: ScreenState & SaveState & Size,
  saves: Saves,
  checkNotDrawing: (call: string) => void,
): Screen {
  let known: { json: string; comfort: Comfort } | undefined;
  /** It is asked for each line of text, so it is read only when it has changed. */
  function chosen(): Comfort {
    if (!known || known.json !== outside.saves[COMFORT_KEY]) {
      known = { comfort: saves.read(COMFORT), json: outside.saves[COMFORT_KEY] };
    }
    return known.comfort;
  }
  return {
    setMode: (mode) => output.setMode(mode),
    setFullscreen: (on) => output.setFullscreen(on),
    announce(text) {
      checkNotDrawing('ctx.screen.announce');
      output.announce(text);
    },
    setComfort(changes) {
      for (const [name, value] of Object.entries(changes)) {
        checkOneOf('comfort', name, ['textScale', 'shake', 'flashes', 'rumble']);
        if (name === 'textScale') checkWhole(name, value ?? 1, 1, 256);
        else check(typeof (value ?? true) === 'boolean', name, 'true or false', value);
      }
      const all = Object.entries({ ...chosen(), ...changes });
      saves.write(COMFORT, Object.fromEntries(all.filter(([, value]) => value !== undefined)));
    },
    get comfort() {
      return { ...chosen() };
    },
    get textScale() {
      const { textScale } = chosen();
      return textScale ? Math.min(textScale, maxTextScale(outside)) : outside.textScale;
    },
    get shake() {
      return chosen().shake ?? !outside.reducedMotion;
    },
    get flashes() {
      return chosen().flashes ?? !outside.reducedMotion;
    },
    get rumble() {
      return chosen().rumble ?? !outside.reducedMotion;
    },
    get canFullscreen() {
      return outside.canFullscreen;
    },
    get fullscreen() {
      return outside.fullscreen;
    },
    get reducedMotion() {
      return outside.reducedMotion;
    },
    get fingerSize() {
      return outside.fingerSize;
    },
  };
}
