import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch } from 'puppeteer-core';
import { onTestFinished } from 'vitest';
import { fakeDisplay } from '../browser/support/probes.ts';

/** Opens a page in Firefox, with time standing still until `runFrames`, unless `realTime`. */
export async function openInFirefox(url, width, height, { realTime, ratio = 1 } = {}) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['firefox-esr', 'firefox'].map((name) => join(folder, name)),
  );
  const executablePath = [process.env.FIREFOX_PATH, ...onPath].find(
    (path) => path && existsSync(path),
  );
  if (!executablePath) throw new Error('No Firefox found. Install it, or set FIREFOX_PATH.');
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    headless: true,
    // As players have it: a link opens only just after a press.
    extraPrefsFirefox: {
      'dom.disable_open_during_load': true,
      'layout.css.devPixelsPerPx': String(ratio),
    },
    protocolTimeout: 400_000,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width, height });
  if (!realTime) await page.evaluateOnNewDocument(fakeDisplay);
  await page.goto(url);
  return page;
}
