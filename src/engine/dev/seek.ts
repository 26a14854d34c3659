/** Runs a replay forward in slices, so that a long one never freezes the page. */
import type { Timeline } from '../replay/timeline';

const SLICE_MILLISECONDS = 20;

/** Lets the page paint and take input. Unlike a timer, it is not slowed in a hidden tab. */
export async function yieldToPage(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  port1.start();
  await new Promise((resolve) => port1.addEventListener('message', resolve));
  port1.close();
}

/** As `timeline.skip`. */
export async function skipTo(
  timeline: Timeline,
  tick: number,
  stop = (): boolean => false,
): Promise<void> {
  for (;;) {
    const sliceEnd = performance.now() + SLICE_MILLISECONDS;
    timeline.skip(tick, () => stop() || performance.now() > sliceEnd);
    if (timeline.simulation.tick >= tick || timeline.isLive || stop()) return;
    await yieldToPage();
  }
}
