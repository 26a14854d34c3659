/** The memory of a page with 30 minutes of music against one with 3, at its most while each plays all of it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';

/** Of each track. */
const SECONDS = 180;
const RATE = 8000;

/** In bytes, as Linux counts it, of the largest of the browser's renderers. */
async function memoryOf(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => 1024 * /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]);
  return Math.max(...sizes);
}

async function mostMemory({ CHROMIUM_FLAGS, findChromium }, url, keys) {
  // Playwright cannot stop watching the network, which keeps a copy of every file in the page.
  const browser = await puppeteer.launch({
    executablePath: findChromium(),
    args: [...CHROMIUM_FLAGS, '--no-sandbox'],
    networkEnabled: false,
  });
  try {
    const page = await browser.newPage();
    const cdp = await page.createCDPSession();
    await page.goto(url);
    await page.waitForFunction('globalThis.ready');
    await page.mouse.click(9, 9);
    const sizes = [];
    for (const key of keys) {
      await page.evaluate((key) => globalThis.game.state.audio.music(key, { fade: 0 }), key);
      await sleep(1500);
      // In a game the browser has minutes between tracks to get round to this.
      await cdp.send('HeapProfiler.collectGarbage');
      await sleep(1000);
      sizes.push(await memoryOf(browser));
    }
    return Math.max(...sizes);
  } finally {
    await browser.close();
  }
}

export default {
  name: 'music',
  async run({ build, importTs, temp }) {
    if (process.platform !== 'linux') return [];
    const { png, wav, writeFiles } = await importTs('tests/support/files.ts');
    const chromium = await importTs('tests/support/chromium.ts');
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
      const { url } = await build(`music-${count}`, {
        entry: 'bench/own/pages/music.js',
        publicDir,
      });
      sizes.push(await mostMemory(chromium, url, keys));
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
