// Opens pages at true physical pixels, and reads their screenshots.
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, expect, inject, onTestFinished } from 'vitest';
import { CHROMIUM_FLAGS } from '../../support/chromium.ts';
import { countGl, fakeDisplay } from './probes.ts';

/** CSS width, CSS height and device pixel ratio. */
export const NINE_SCREENS = [
  [1920, 1080, 1],
  [1366, 768, 1],
  [1536, 864, 1.25],
  [1280, 720, 1.5],
  [1440, 900, 2],
  [844, 390, 3],
  [915, 412, 2.625],
  [390, 844, 3],
  [1745, 982, 1.1],
];
/** A screen on which a pixel of the screenshot is a native pixel. */
export const NATIVE = [480, 320, 1];

export const siteUrl = (site, host = '127.0.0.1') =>
  `http://${host}:${inject('port')}/html/${site}/index.html`;

// Emulation alone reports the device-pixel box in CSS pixels, so each ratio needs its own launch.
const browsers = new Map();
afterAll(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

function browserFor(ratio) {
  const args = [
    ...CHROMIUM_FLAGS,
    `--force-device-scale-factor=${ratio}`,
    '--autoplay-policy=document-user-activation-required',
  ];
  if (!browsers.has(ratio))
    browsers.set(ratio, chromium.launch({ executablePath: inject('chromium'), args }));
  return browsers.get(ratio);
}

/** Opens the lab, or `url`. Time stands still until `runFrames`, unless `realTime`. */
export async function open(options = {}) {
  const {
    screen = [1280, 720, 1],
    url = siteUrl('lab'),
    realTime,
    emulated,
    before = [],
    ...more
  } = options;
  const [width, height, deviceScaleFactor] = screen;
  const browser = await browserFor(emulated ? 1 : deviceScaleFactor);
  const context = await browser.newContext({
    viewport: { width, height },
    deviceScaleFactor,
    ...more,
  });
  onTestFinished(() => context.close());
  for (const script of [countGl, ...(realTime ? [] : [fakeDisplay]), ...before])
    await context.addInitScript(script);
  const page = await context.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    const isProblem = ['error', 'warning'].includes(message.type());
    // The lab starts its game only when a test says so, which on a busy machine is seconds after the page.
    const isLate = message.text().includes('preloaded using link preload but not used');
    if (
      isProblem &&
      !isLate &&
      !/GPU stall|ScriptProcessorNode|AudioContext was not allowed|sound "broken"/.test(
        message.text(),
      )
    ) {
      problems.push(message.text());
    }
  });
  if (url) await page.goto(url);
  return Object.assign(page, { problems, cdp: await context.newCDPSession(page) });
}

/** Waits until the browser has laid out and painted. */
export function settle(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++)
      await new Promise(window.realFrame ?? requestAnimationFrame);
  });
}

export function imageOf(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  return { width, height, data, bytes, at: (x, y) => data.readUInt32BE((y * width + x) * 4) >>> 8 };
}

/** Playwright's own screenshot can drop the last row. */
export async function screenshot(page) {
  const { data } = await page.cdp.send('Page.captureScreenshot', { optimizeForSpeed: true });
  return imageOf(Buffer.from(data, 'base64'));
}

/** The first few pixels that are not as `wanted(x, y)` says; undefined means any colour. */
export function differences(image, wanted, tolerance = 0) {
  const found = [];
  const hex = (color) => color.toString(16).padStart(6, '0');
  for (let y = 0; y < image.height && found.length < 5; y++) {
    for (let x = 0; x < image.width && found.length < 5; x++) {
      const [is, should] = [image.at(x, y), wanted(x, y)];
      if (should === undefined || is === should) continue;
      const off = [0, 8, 16].some(
        (bits) => Math.abs(((is >> bits) & 255) - ((should >> bits) & 255)) > tolerance,
      );
      if (off) found.push(`(${x}, ${y}) is ${hex(is)}, not ${hex(should)}`);
    }
  }
  return found;
}

/** Runs a scene for one tick, on a screen of the native size unless told otherwise. */
export async function picture(scene, { screen = NATIVE, ...options } = {}) {
  const page = await open({ screen });
  await page.evaluate(`play(${scene}, ${JSON.stringify(options)}).then(() => runFrames())`);
  expect(page.problems).toEqual([]);
  return Object.assign(await screenshot(page), { page });
}

export function colorsOf(image) {
  const colors = new Set();
  differences(image, (x, y) => void colors.add(image.at(x, y)));
  return [...colors].sort((a, b) => a - b);
}

/** The light that an sRGB byte stands for, from 0 to 1. */
export const linear = (byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
export const spread = (values) =>
  (Math.max(...values) - Math.min(...values)) / (values.reduce((a, b) => a + b) / values.length);

/** How many objects of a class are alive in the page. */
export async function countOf({ cdp }, name) {
  const objectGroup = 'count';
  const { result } = await cdp.send('Runtime.evaluate', {
    expression: `${name}.prototype`,
    objectGroup,
  });
  const { objects } = await cdp.send('Runtime.queryObjects', {
    prototypeObjectId: result.objectId,
    objectGroup,
  });
  await cdp.send('Runtime.releaseObjectGroup', { objectGroup });
  return Number(/\d+/.exec(objects.description));
}

/** Waits until no more files arrive. Sounds download behind the game, and each download has its listeners. */
export function untilQuiet(page) {
  return page.evaluate(async () => {
    const count = () => performance.getEntriesByType('resource').length;
    for (let before; before !== count(); await new Promise((wake) => setTimeout(wake, 1000))) {
      before = count();
    }
  });
}
