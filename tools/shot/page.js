// Draws the ticks of a recording with the real renderer, in a browser with a profile of its own.
import { chromium } from 'playwright-core';
import { createServer } from 'vite';
import { BROWSER_ENTRY } from '../definition/load.js';
import { CHROMIUM_FLAGS } from './chromium.js';

/** @type {import('vite').Plugin} */
const shotEntry = {
  name: 'pixelfit:shot',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'client',
  load: (id) => (id.endsWith(BROWSER_ENTRY) ? "export * from '../dev/shot';" : undefined),
};

/** @type {typeof import('../definition/load.js').quietServer} */
export const pageServer = (mode, plugins = []) =>
  createServer({
    mode,
    plugins: [...plugins, shotEntry],
    logLevel: 'error',
    // Its own, so that a dev server that is running is not disturbed.
    cacheDir: 'node_modules/.cache/pixelfit/shot',
    server: { host: '127.0.0.1', port: 0, open: false, watch: null, forwardConsole: false },
  });

/**
 * @param {string} executablePath
 * @param {import('vite').ViteDevServer} server
 */
export async function openPage(executablePath, server) {
  const [browser] = await Promise.all([
    // The game can reach nothing but the server.
    chromium.launch({
      executablePath,
      args: [...CHROMIUM_FLAGS, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    }),
    server.listen(),
  ]);
  const page = await browser.newPage({ viewport: { width: 64, height: 64 } });
  const failure = new Promise((_, reject) => page.on('pageerror', reject));
  const ready = Promise.race([
    failure,
    page
      .goto(String(server.resolvedUrls?.local[0]))
      .then(() =>
        page.waitForFunction('window.pixelfitShot', null, { polling: 20, timeout: 60_000 }),
      ),
  ]);
  ready.catch(() => {});
  /** @type {import('playwright-core').JSHandle | undefined} */
  let drawAt;
  return {
    /**
     * Give it one recording, and its ticks in order.
     * @type {(recording: string, tick: number) => Promise<{ png: Buffer, hasDiverged: boolean }>}
     */
    async draw(recording, tick) {
      await ready;
      drawAt ??= await page.evaluateHandle(
        (text) => Object(globalThis).pixelfitShot(text),
        recording,
      );
      const { picture, hasDiverged } = await drawAt.evaluate((draw, at) => draw(at), tick);
      return { png: Buffer.from(picture.split(',')[1], 'base64'), hasDiverged };
    },
    close: () => browser.close(),
  };
}
