/* global playFor, WebGL2RenderingContext */
/** What steady play of the sample allocates, by V8's sampling profiler, and whether its heap grows. */
const MINUTE = 3600;

/** The work is all on the main thread, so the GPU's share is left out, with no wrapper to count. */
function withoutDrawing() {
  for (const name of ['drawElements', 'clearBufferfv', 'clear'])
    WebGL2RenderingContext.prototype[name] = () => {};
}

function bytesUnder({ callFrame, selfSize, children }) {
  // The stopwatch's own garbage, and that of the built-ins it calls, is not the game's.
  const isStopwatch = callFrame.functionName === 'probe.frame';
  return children
    .filter((child) => !isStopwatch || child.callFrame.url)
    .reduce((sum, child) => sum + bytesUnder(child), isStopwatch ? 0 : selfSize);
}

export default {
  name: 'memory',
  async run({ build, open, ready }) {
    const { url } = await build('sample', {
      entry: 'bench/own/pages/sample.js',
      publicDir: 'public',
    });
    const page = await open(url, { before: [withoutDrawing] });
    await ready(page);
    const heapAfter = async (frames) => {
      await page.evaluate((frames) => playFor(frames), frames);
      await page.cdp.send('HeapProfiler.collectGarbage');
      return (await page.cdp.send('Runtime.getHeapUsage')).usedSize;
    };
    const early = await heapAfter(2 * MINUTE);
    const growth = (await heapAfter(10 * MINUTE)) - early;

    const collected = {
      includeObjectsCollectedByMajorGC: true,
      includeObjectsCollectedByMinorGC: true,
    };
    await page.cdp.send('HeapProfiler.startSampling', { samplingInterval: 512, ...collected });
    await page.evaluate((frames) => playFor(frames), MINUTE);
    const { profile } = await page.cdp.send('HeapProfiler.stopSampling');
    const bytes = bytesUnder(profile.head) / MINUTE;
    return [
      {
        measure: 'Allocated in a frame of the sample',
        value: `${Math.round(bytes)} B`,
        target: 'under 2,000 B',
        met: bytes < 2000,
      },
      {
        measure: 'Heap growth over ten minutes',
        value: `${Math.round(growth / 1000)} kB`,
        target: 'flat (under 500 kB)',
        met: growth < 5e5,
      },
    ];
  },
};
