/**
 * Hit-stop and slow motion. Neither changes what a tick does, only when the next one comes. So timers
 * and animations wait too, presses wait in the queue, and a replay needs to know nothing of it.
 */

/** What a tick has asked for. */
export interface Pace {
  /** Up to 1. */
  speed: number;
  /** How long the game then stands still, in sixtieths of a second. */
  stop: number;
}

export const STEADY: Pace = { speed: 1, stop: 0 };

export class Pacer {
  /** Sixtieths of a second since the last tick. */
  private waited = 0;

  /** Lets a sixtieth of a second pass. Returns whether the next tick is due. */
  isDue({ speed, stop }: Pace): boolean {
    const left = stop + 1 / speed - this.waited - 1;
    const isDue = left < 1e-6;
    this.waited = isDue ? Math.max(0, -left) % 1 : this.waited + 1;
    // What slow motion has left over would make every later frame early.
    if (speed === 1 && isDue) this.waited = 0;
    return isDue;
  }

  /** The clock's lag, in ticks of this pace. */
  lagOf({ speed }: Pace, lag: number): number {
    return Math.max(0, 1 - (this.waited + 1 - lag) * speed);
  }
}
