/**
 * Holds a press for a few ticks, so that a jump pressed just before landing still counts.
 *
 *     const jump = pressBuffer(6);
 *     jump.update(input.pressed('jump'));
 *     if (onGround && jump.take()) hero.vy = -4;
 */
import { checkRange } from '../../base/checks';

/** A press that waits to be used. */
export interface PressBuffer {
  /** Call on every tick. */
  update(pressed: boolean): void;
  /** Whether a press is waiting. It is used up. */
  take(): boolean;
}

/** Makes a buffer that holds a press for this many ticks, its own included. */
export function pressBuffer(holdTicks: number): PressBuffer {
  checkRange('holdTicks', holdTicks, 0);
  let ticksLeft = 0;
  return {
    update(pressed) {
      ticksLeft = pressed ? holdTicks : Math.max(0, ticksLeft - 1);
    },
    take() {
      const waiting = ticksLeft > 0;
      ticksLeft = 0;
      return waiting;
    },
  };
}
