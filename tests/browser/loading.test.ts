// A real server that answers badly. The cases wait on real timers, so each test runs its own side by side.
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { colorsOf, NATIVE, open, screenshot } from './support/browser.ts';
import { build } from './support/hosted-game.ts';
import { fakePads } from './support/probes.ts';

const SCRIPT = /index-.*\.js$/;
const LIST = /assets-.*\.json$/;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

const sendHalf = (response, bytes, then) =>
  response.writeHead(200, { 'Content-Length': bytes.length }).write(bytes.subarray(0, 20), then);
const FAULTS = {
  refused: [(response) => response.writeHead(503).end(), /answered 503/],
  stalled: [sendHalf, /stalled/],
  silent: [() => {}, /stalled/],
  cut: [(to, bytes) => sendHalf(to, bytes, () => setTimeout(() => to.destroy(), 200)), /was cut/],
  login: [(to) => to.setHeader('Content-Type', 'text/html').end('<!doctype html>'), /a web page/],
};

/** Serves `site.root`, under a strict policy. It fails `site.times` requests for the `file`. */
async function visit(root, file, fault, times = Infinity) {
  const site = { root, times };
  const server = createServer((request, response) => {
    const path = join(site.root, 'dist', decodeURI(request.url));
    response.setHeader('Content-Security-Policy', "default-src 'self'");
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'application/octet-stream');
    if (!existsSync(path)) response.writeHead(404).end();
    else if (file.test(path) && site.times-- > 0) fault(response, readFileSync(path));
    else response.end(readFileSync(path));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close().closeAllConnections());
  const page = await open({ url: null, screen: NATIVE, realTime: true, before: [fakePads] });
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`, { waitUntil: 'commit' });
  return Object.assign(site, { page });
}

const told = (page) => page.locator('[role=alert]').innerText({ timeout: 90_000 });
const started = (page) => page.waitForFunction(() => window.game, null, { timeout: 90_000 });

test('a download that keeps failing gives its cause, and a button that works', async () => {
  const root = await build();
  const cases = [SCRIPT, LIST].flatMap((file) =>
    Object.values(FAULTS).map((one) => [file, ...one]),
  );
  await Promise.all(
    cases.map(async ([file, fault, cause]) => {
      const site = await visit(root, file, fault);
      const text = await told(site.page);
      expect(text).toMatch(cause);
      expect(text).toMatch(file === SCRIPT ? /script/ : /list of assets/);
      site.times = 0;
      await site.page.getByRole('button', { name: 'Try again' }).click();
      await started(site.page);
      expect(await site.page.locator('[role=alert], svg').count()).toBe(0);
    }),
  );
});

test('a download that fails once needs nothing of the player', async () => {
  const root = await build();
  const { refused, stalled, cut, login } = FAULTS;
  const cases = [SCRIPT, LIST].flatMap((file) =>
    [refused, stalled, cut, login].map(([one]) => [file, one]),
  );
  await Promise.all(
    cases.map(async ([file, fault]) => {
      const site = await visit(root, file, fault, 1);
      await started(site.page);
      expect(site.times).toBeLessThan(0);
    }),
  );
});

test('the page shows progress with no script at all, and a damaged script is not reloaded for ever', async () => {
  const root = await build();
  const { page } = await visit(root, /\.js$/, FAULTS.silent[0]);
  await expect.poll(() => page.locator('svg').first().textContent()).toContain('Loading');
  expect(colorsOf(await screenshot(page))).toContain(0xffffff);
  expect(page.problems).toEqual([]);
  const refused = await visit(root, /\.js$/, FAULTS.refused[0]);
  await refused.page.waitForLoadState();
  const link = refused.page.getByText('Try again');
  expect(await link.isVisible()).toBe(false);
  await refused.page.evaluate(() => document.querySelector('svg').setCurrentTime(30));
  refused.times = 0;
  await link.click();
  await started(refused.page);

  const damaged = await visit(root, SCRIPT, (response) => response.end('function ('));
  expect(await told(damaged.page)).toMatch(/script.*SyntaxError/);
});

test('after a redeploy, Try again fetches the new build, and a pad can press it', async () => {
  const site = await visit(await build({}, 1), /later.*\.webp$/, FAULTS.refused[0]);
  const { page } = site;
  await started(page);
  await page.evaluate(() => (plugPad(0), (window.wantLazy = true)));
  expect(await told(page)).toMatch(/503/);
  Object.assign(site, { root: await build({}, 0x00ff00), times: 0 });
  await page.evaluate(async () => {
    pads[0].hold(0, 1);
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  await Promise.all([page.waitForEvent('load'), page.evaluate(() => pads[0].hold(0, 0))]);
  await expect
    .poll(async () => (await screenshot(page)).at(1, 0), { timeout: 30_000 })
    .toBe(0x00ff00);

  site.root = await build({}, 0x0000ff);
  await started(page);
  await page.evaluate(() => (window.wantLazy = true));
  expect(await told(page)).toMatch(/has been updated/);
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  await expect
    .poll(async () => (await screenshot(page)).at(1, 0), { timeout: 30_000 })
    .toBe(0x0000ff);
});
