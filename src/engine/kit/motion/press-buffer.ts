/**
 * Holds a press for a few ticks, so that a jump pressed just before landing still counts.
 *
 *     const jump = pressBuffer(6);
 *     jump.update(input.pressed('jump'));
 *     if (onGround && jump.take()) hero.vy = -4;
 */
import { checkRange } from '../../base/checks';
import { declareClass } from '../../base/kinds';

/** A press that waits to be used. */
export interface PressBuffer {
  /** Call on every tick. */
  update(pressed: boolean): void;
  /** Whether a press is waiting. It is used up. */
  take(): boolean;
}

class HeldPress implements PressBuffer {
  static readonly kind = declareClass('PressBuffer', () => new HeldPress(0), { isSaved: true });
  private ticksLeft = 0;

  constructor(private readonly holdTicks: number) {}

  readonly update = (pressed: boolean): void => {
    this.ticksLeft = pressed ? this.holdTicks : Math.max(0, this.ticksLeft - 1);
  };

  readonly take = (): boolean => {
    const isWaiting = this.ticksLeft > 0;
    this.ticksLeft = 0;
    return isWaiting;
  };
}

/** Makes a buffer that holds a press for this many ticks, its own included. */
export function pressBuffer(holdTicks: number): PressBuffer {
  checkRange('holdTicks', holdTicks, 0);
  return new HeldPress(holdTicks);
}
