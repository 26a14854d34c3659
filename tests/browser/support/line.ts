// A real server on a line that the test controls, and a page whose clock it moves.
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { NATIVE, open } from './browser.ts';
import { fakePads } from './probes.ts';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
/** Of the page's clock, in milliseconds. */
const STEP = 500;

/**
 * Serves `line.folder` under a strict policy. `line.allow(path, size)` is how many bytes of a file get
 * through; with none, its headers do not either. `line.fault(path, response, bytes)` may answer instead.
 */
export async function createLine(folder, options) {
  const waiting = new Set();
  const line = {
    folder,
    caching: 'no-cache',
    allow: (_, size) => size,
    fault: () => false,
    ...options,
    requests: [],
    /** By path, the most that one answer has had. */
    sent: {},
    read: (path) =>
      existsSync(join(line.folder, path)) ? readFileSync(join(line.folder, path)) : undefined,
    /** Sends what `allow` now lets through. */
    flush: () => waiting.forEach((send) => send()),
  };
  const server = createServer((request, response) => {
    const path = decodeURI(request.url);
    const bytes = line.read(path);
    line.requests.push(path);
    response.setHeader('Content-Security-Policy', "default-src 'self'");
    response.setHeader('Cache-Control', line.caching);
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'application/octet-stream');
    if (!bytes) return response.writeHead(404).end();
    if (line.fault(path, response, bytes)) return;
    response.setHeader('Content-Length', bytes.length);
    let at = 0;
    function send() {
      const end = Math.min(bytes.length, line.allow(path, bytes.length));
      if (end <= at) return;
      response[end === bytes.length ? 'end' : 'write'](bytes.subarray(at, end));
      at = end;
      line.sent[path] = Math.max(end, line.sent[path] ?? 0);
    }
    waiting.add(send);
    response.on('close', () => waiting.delete(send));
    send();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/index.html`;
  return Object.assign(line, { url });
}

/** Runs in the page: lists in `fetches` how far each has got. */
function followFetches() {
  const { fetch } = window;
  window.fetches = [];
  window.fetch = (url, init) => {
    const one = { path: new URL(url, location.href).pathname, cache: init?.cache, bytes: 0 };
    const write = (chunk) => void (one.bytes += chunk.length);
    const answer = fetch(url, init);
    window.fetches.push(one);
    answer
      .then((response) => response.clone().body.pipeTo(new WritableStream({ write })))
      .catch(() => {})
      .then(() => (one.isOver = true));
    return answer;
  };
}

/** Opens the line's page. With `isPaused`, its time passes only in `passUntil`. */
export async function visit(line, { isPaused, ...options } = {}) {
  const before = [fakePads, followFetches, ...(options.before ?? [])];
  const page = await open({ url: null, screen: NATIVE, realTime: true, ...options, before });
  await page.clock.install({ time: 0 });
  if (isPaused) await page.clock.pauseAt(1e9);
  await page.goto(line.url, { waitUntil: 'commit' });
  return page;
}

/** Whether a fetch has had all that the line is going to give it for now. */
function isSettled(line, { path, cache, bytes, isOver }) {
  if (isOver) return true;
  if (cache === 'only-if-cached') return false;
  const size = line.read(path)?.length ?? Infinity;
  const isFirst = cache === 'force-cache' && path in line.sent;
  const due = isFirst ? line.sent[path] : line.allow(path, size);
  return due < size && bytes >= due;
}

/**
 * Moves the page's clock on until `isDone`, and fails if that takes over `seconds` of it. The clock
 * never runs ahead of the line, however busy this machine is.
 */
export async function passUntil(page, line, isDone, seconds = 30) {
  const unsettled = async () =>
    (await page.evaluate(() => fetches)).filter((one) => !isSettled(line, one));
  for (let time = 0; ; time += STEP) {
    await expect.poll(unsettled, { timeout: 60_000, interval: 10 }).toEqual([]);
    if (await isDone(time)) return;
    expect(time).toBeLessThan(1000 * seconds);
    await page.clock.fastForward(STEP);
  }
}

export const alertsOf = (page) => page.locator('[role=alert]').allInnerTexts();

/** Resolves to what the player is told, which must be within half a minute. */
export async function passUntilTold(page, line) {
  await passUntil(page, line, async () => (await alertsOf(page)).length > 0);
  return (await alertsOf(page)).join();
}

export const until = (work) => expect.poll(work, { timeout: 90_000 });

/** A page may be reloading. */
export const started = (page) =>
  until(() => page.evaluate(() => Boolean(window.game)).catch(() => false)).toBe(true);
