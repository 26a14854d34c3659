/**
 * Turns the display's frames into 60 ticks a second, in one of two ways.
 *
 * Following: a display at 60 Hz, or at a whole fraction of it, gets a whole number of ticks on each
 * frame. Noise in its timestamps is ignored, and so is a drift too small to notice.
 *
 * Blending: on any other display, logic runs up to one tick ahead of the wall clock, and the
 * renderer draws the moment in between.
 *
 * The clock always keeps count of how far following would be from the wall clock. When that passes
 * a quarter of a tick it blends, so no tick is ever doubled or skipped unblended.
 *
 *     for (let n = clock.advance(timestamp); n > 0; n--) game.step();
 *     renderer.show(output, clock.lag);
 */
import { clamp } from '../base/geometry';

/** How often `update` runs. */
export const TICKS_PER_SECOND = 60;

const MAX_TICKS_PER_FRAME = 5;
/** A gap of more ticks than this is a pause, not a slow frame, and is skipped. */
const PAUSE_TICKS = 15;
/** Ticks a frame by which a followed display may differ unnoticed: 59.94 Hz is 0.001 off. */
const FORGIVEN_DRIFT = 0.0012;
/** In ticks. Timestamps are noisy by a millisecond or two, which is about half of this. */
const MAX_DRIFT = 0.25;
/** After this many frames that could have been followed, blending ends. */
const CALM_FRAMES = 300;
/** It ends gently: the picture catches up with the logic by this much of a tick on each frame. */
const CATCH_UP = 0.02;

export interface Clock {
  /** Takes a frame's timestamp in milliseconds; returns how many ticks to run. */
  advance(timestamp: number): number;
  /** Forgets the time since the last frame. */
  pause(): void;
  /** Whether frames fall between ticks, so that positions need blending. */
  blending: boolean;
  /** How far this frame is behind the latest tick, from 0 to 1. */
  lag: number;
}

export function createClock(): Clock {
  let previous = NaN;
  /** Wall time less game time, in ticks, if each frame were followed. */
  let drift = 0;
  /** Frames since the drift was last too large. */
  let calm = CALM_FRAMES;

  /** The wall time since the last frame, in ticks. */
  function measure(timestamp: number): number {
    const elapsed = ((timestamp - previous) * TICKS_PER_SECOND) / 1000;
    previous = timestamp;
    return elapsed >= 0 && elapsed <= PAUSE_TICKS ? Math.min(elapsed, MAX_TICKS_PER_FRAME) : 1;
  }

  const clock: Clock = {
    blending: false,
    lag: 0,
    pause() {
      previous = NaN;
    },
    advance(timestamp) {
      const elapsed = measure(timestamp);
      const followed = Math.max(1, Math.round(elapsed));
      drift += elapsed - followed;
      drift -= clamp(drift, -FORGIVEN_DRIFT, FORGIVEN_DRIFT);
      calm++;
      if (Math.abs(drift) > MAX_DRIFT) {
        drift = 0;
        calm = 0;
      }

      if (calm >= CALM_FRAMES) {
        clock.lag = Math.max(0, clock.lag - CATCH_UP);
        clock.blending = clock.lag > 0;
        return followed;
      }
      const owed = elapsed - clock.lag;
      const ticks = Math.max(0, Math.ceil(owed - 1e-6));
      clock.lag = Math.max(0, ticks - owed);
      clock.blending = true;
      return ticks;
    },
  };
  return clock;
}
