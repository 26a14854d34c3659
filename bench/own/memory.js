/* global playFor, WebGL2RenderingContext */
/** Whether the heap grows in steady play of the sample. */
const MINUTE = 3600;

/** The work is all on the main thread, so the GPU's share is left out, with no wrapper to count. */
function withoutDrawing() {
  for (const name of ['drawElements', 'clearBufferfv', 'clear'])
    WebGL2RenderingContext.prototype[name] = () => {};
}

export default {
  name: 'memory',
  async run({ build, open, ready, importTs }) {
    const { url } = await build('sample', {
      entry: 'bench/own/pages/sample.js',
      publicDir: 'public',
      game: (await importTs('src/game/config.ts')).config,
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
    return [
      {
        measure: 'Heap growth over ten minutes',
        value: `${Math.round(growth / 1000)} kB`,
        target: 'flat (under 500 kB)',
        met: growth < 5e5,
      },
    ];
  },
};
