/** Opens pages at true physical pixels, and reads their screenshots. */
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { importTs } from './build.js';
import { installProbe } from './probe.js';

export async function createBrowsers({ gpu }) {
  const { CHROMIUM_FLAGS, findChromium } = await importTs('tests/support/chromium.ts');
  const executablePath = findChromium();
  const flags = gpu
    ? ['--enable-gpu', ...CHROMIUM_FLAGS.filter((flag) => !flag.includes('swiftshader'))]
    : CHROMIUM_FLAGS;
  // Emulation alone reports the device-pixel box in CSS pixels, so each ratio has its own launch.
  const browsers = new Map();
  const contexts = new Set();

  async function open(url, { screen = [480, 320, 1], realTime, before = [], args = [] } = {}) {
    const [width, height, deviceScaleFactor] = screen;
    const all = [...flags, `--force-device-scale-factor=${deviceScaleFactor}`, ...args];
    const key = all.join();
    if (!browsers.has(key)) browsers.set(key, chromium.launch({ executablePath, args: all }));
    const browser = await browsers.get(key);
    const context = await browser.newContext({ viewport: { width, height }, deviceScaleFactor });
    contexts.add(context);
    await context.addInitScript(installProbe, { realTime });
    for (const script of before) await context.addInitScript(script);
    const page = await context.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    const cdp = await context.newCDPSession(page);
    if (url) await page.goto(url);
    return Object.assign(page, { problems, cdp });
  }

  async function closePages() {
    await Promise.all([...contexts].map((context) => context.close()));
    contexts.clear();
  }

  async function closeBrowsers() {
    await Promise.all([...browsers.values()].map(async (browser) => (await browser).close()));
    browsers.clear();
    contexts.clear();
  }

  return { open, closePages, closeBrowsers };
}

/** Playwright's own screenshot can drop the last row. */
export async function screenshot(page) {
  const shot = await page.cdp.send('Page.captureScreenshot', { optimizeForSpeed: true });
  const bytes = Buffer.from(shot.data, 'base64');
  const { width, height, data } = PNG.sync.read(bytes);
  return { width, height, data, bytes, at: (x, y) => data.readUInt32BE((y * width + x) * 4) >>> 8 };
}

export class TooSlow extends Error {}

/** Gives up on `work` after some seconds, or as soon as the page throws. */
export function capped(page, seconds, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new TooSlow(`gave up after ${seconds} s`)),
      1000 * seconds,
    );
    page.on('pageerror', reject);
    if (page.problems.length > 0) reject(new Error(page.problems[0]));
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      page.off('pageerror', reject);
    });
  });
}

/** A row's fields for a page that gave no figure. */
export const outcomeOf = (error) => ({
  [error instanceof TooSlow ? 'hopeless' : 'failure']: error.message.split('\n')[0],
});
