/**
 * The page and its display: what logic may ask of them, and know about them.
 *
 *     if (ctx.screen.canFullscreen) ctx.screen.setFullscreen(!ctx.screen.fullscreen);
 */
import type { ScaleMode } from './fit';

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
}

/** The display, as far as logic may know it. */
export interface Screen extends ScreenOutput, Readonly<ScreenState> {}

export function createScreen(
  output: ScreenOutput,
  outside: ScreenState,
  checkNotDrawing: (call: string) => void,
): Screen {
  return {
    setMode: (mode) => output.setMode(mode),
    setFullscreen: (on) => output.setFullscreen(on),
    announce(text) {
      checkNotDrawing('ctx.screen.announce');
      output.announce(text);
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
