/**
 * Turns the display's frames into 60 ticks a second.
 *
 * A display at 60 Hz, or at a whole fraction of it, is followed frame for frame, so noise in its
 * timestamps never doubles or skips a tick. On any other, logic runs up to one tick ahead of the
 * wall clock, and the renderer draws the moment in between.
 *
 *     for (let n = clock.advance(timestamp); n > 0; n--) game.step();
 *     renderer.show(clock.lag);
 */
import { clamp } from '../base/geometry';

/** How often `update` runs. */
export const TICKS_PER_SECOND = 60;

const MOST_TICKS_A_FRAME = 5;
/** A gap of more ticks than this is a pause, not a slow frame, and is skipped. */
const PAUSE_TICKS = 15;
/** Ticks a frame by which a followed display may differ unnoticed: 59.94 Hz is 0.001 off. */
const FORGIVEN_DRIFT = 0.0012;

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
  /** Wall time less game time, in ticks. */
  let owed = 0;
  /** The running mean of how far a frame is from a whole number of ticks. */
  let misfit = 0;

  const clock: Clock = {
    blending: false,
    lag: 0,
    pause() {
      previous = NaN;
    },
    advance(timestamp) {
      let elapsed = ((timestamp - previous) * TICKS_PER_SECOND) / 1000;
      previous = timestamp;
      if (!(elapsed >= 0 && elapsed <= PAUSE_TICKS)) elapsed = 1;
      elapsed = Math.min(elapsed, MOST_TICKS_A_FRAME);
      let ticks = Math.max(1, Math.round(elapsed));
      misfit += (elapsed - ticks - misfit) / 16;
      owed += elapsed;

      clock.blending = Math.abs(misfit) > (clock.blending ? 0.006 : 0.012);
      if (clock.blending) ticks = Math.ceil(owed - 1e-6);
      else {
        owed -= clamp(owed - ticks, -FORGIVEN_DRIFT, FORGIVEN_DRIFT);
        ticks += Math.trunc(owed - ticks);
      }
      ticks = clamp(ticks, 0, MOST_TICKS_A_FRAME);
      owed -= ticks;
      clock.lag = clock.blending ? clamp(-owed, 0, 1) : 0;
      return ticks;
    },
  };
  return clock;
}
