/** The memory of a page with 30 minutes of music against one with 3, once each has played all of it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Of each track. */
const SECONDS = 180;
const RATE = 8000;

/** In bytes, as Linux counts it, of the largest of the browser's renderers. */
async function memoryOf(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => 1024 * /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]);
  return Math.max(...sizes);
}

export default {
  name: 'music',
  async run({ build, open, ready, importTs, temp }) {
    if (process.platform !== 'linux') return [];
    const { png, wav, writeFiles } = await importTs('tests/support/files.ts');
    const sizes = [];
    for (const count of [1, 10]) {
      const keys = Array.from({ length: count }, (_, at) => `track${at}`);
      const tracks = keys.map((key, at) => [
        `assets/${key}.wav`,
        wav(SECONDS, (time) => Math.sin(time * (900 + at)) / 9, RATE),
      ]);
      const publicDir = writeFiles(join(temp, `music-${count}`), {
        'icon.png': png(1, 1, () => 0),
        ...Object.fromEntries(tracks),
      });
      const page = await open(
        (await build(`music-${count}`, { entry: 'bench/own/pages/music.js', publicDir })).url,
      );
      await ready(page);
      await page.mouse.click(9, 9);
      for (const key of keys) {
        await page.evaluate((key) => globalThis.game.state.audio.music(key, { fade: 0 }), key);
        await sleep(700);
      }
      await sleep(1000);
      await page.cdp.send('HeapProfiler.collectGarbage');
      await sleep(500);
      sizes.push(await memoryOf(page));
      await page.context().close();
    }
    const ratio = sizes[1] / sizes[0];
    return [
      {
        measure: 'Memory with 30 minutes of music against 3',
        value: `${ratio.toFixed(2)}x (${Math.round(sizes[1] / 1e6)} MB)`,
        target: 'at most 1.3x',
        met: ratio <= 1.3,
      },
    ];
  },
};
