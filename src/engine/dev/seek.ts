/** Runs a replay forward in slices, so that a long one never freezes the page. */
import type { Timeline } from '../core/timeline';

const SLICE_MILLISECONDS = 20;

/** Lets the page paint and take input. Unlike a timer, it is not slowed in a hidden tab. */
export function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}

/** Steps up to a tick, unless `stop` says to before. */
export async function runTo(
  timeline: Timeline,
  tick: number,
  stop = (): boolean => false,
): Promise<void> {
  const { simulation } = timeline;
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  while (simulation.tick < tick && !stop()) {
    simulation.step();
    if (performance.now() < sliceEnd) continue;
    await breathe();
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
  }
}
