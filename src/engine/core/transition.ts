/**
 * A change of scene behind a transition. The kit's `transitionTo` starts one, and the simulation runs
 * it. It is a shared object, since it outlives its scene and has to be replayed and carried.
 */
import type { Draw } from '../draw/draw';

export const CURTAIN = 'pixelfit.transition';

export interface Curtain {
  shape: string;
  color: number;
  /** How many ticks closing takes, and opening too; and how many of them are closed. */
  ticks: number;
  closed: number;
  /** Where it leads, for as long as it is closing. */
  next: { name: string; params: unknown } | undefined;
}

/** Moves it on by a tick. Returns where it leads once it has closed. */
export function stepCurtain(curtain: Curtain): Curtain['next'] {
  const { next } = curtain;
  curtain.closed = Math.max(0, curtain.closed + (next ? 1 : -1));
  if (curtain.closed < curtain.ticks) return undefined;
  curtain.next = undefined;
  return next;
}

/** `transitionTo` fills this in, so that a game without transitions ships no shader for them. */
export const curtainLook: { draw?(g: Draw, shape: never, amount: number, color: number): void } =
  {};

export function drawCurtain(g: Draw, curtain: Curtain | undefined): void {
  if (!curtain) return;
  curtainLook.draw?.(g, curtain.shape as never, curtain.closed / curtain.ticks, curtain.color);
}
