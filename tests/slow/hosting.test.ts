import { readFileSync, renameSync, rmSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { createLogger, createServer } from 'vite';
import { expect, inject, onTestFinished, test } from 'vitest';
import { pixelfit } from '../../tools/vite/index.ts';
import { NATIVE, open, screenshot, siteUrl } from '../browser/support/browser.ts';
import { build, project, PROJECT } from '../browser/support/hosted-game.ts';
import { writeFiles } from '../support/files.ts';

const TEXT = `</title><script>alert(1)</script> "it's" $& &amp; ゲーム`;

function deploy(root, site) {
  rmSync(join(inject('sites'), site), { recursive: true, force: true });
  cpSync(join(root, 'dist'), join(inject('sites'), site), { recursive: true });
}

async function colorsShown(page) {
  await page.evaluate(() => (window.wantLazy = true));
  await expect
    .poll(() => page.evaluate(() => window.game?.state.loaded), { timeout: 30_000 })
    .toBe(true);
  const image = await screenshot(page);
  return [0, 1, 2].map((x) => image.at(x, 0));
}

test('the zip has the config as text and the licences, but no service worker', async () => {
  const root = await build({
    mode: 'itch',
    offline: true,
    title: TEXT,
    description: TEXT,
    card: 'card.png',
    url: 'https://example.com/game',
  });
  const files = unzipSync(readFileSync(join(root, 'release/fixture.zip')));
  expect(
    Object.keys(files)
      .filter((path) => !path.startsWith('assets/'))
      .sort(),
  ).toEqual(['card.png', 'index.html', 'licenses.txt', 'my icon.png']);
  const licenses = Buffer.from(files['licenses.txt']).toString();
  expect(licenses).toContain(readFileSync(join(PROJECT, 'LICENSE'), 'utf8'));
  for (const notice of [/SIL OPEN FONT LICENSE/, /## howler.*\s+Copyright/, /## pixi\.js/])
    expect(licenses).toMatch(notice);

  writeFiles(join(inject('sites'), 'card'), files);
  const page = await open({ url: siteUrl('card') });
  const meta = (name) => page.getAttribute(`[name="${name}"], [property="${name}"]`, 'content');
  expect(await page.title()).toBe(TEXT);
  for (const name of ['description', 'og:title', 'og:description'])
    expect(await meta(name)).toBe(TEXT);
  expect(await meta('og:image')).toBe('https://example.com/game/card.png');
  expect(await page.getAttribute('[rel=icon]', 'href')).toBe('./my%20icon.png');
  expect(await page.locator('script:not([src^="./assets/"]), [rel=manifest]').count()).toBe(0);
  expect(page.problems).toEqual([]);
});

test('an offline build installs, plays offline, and updates whole or not at all', async () => {
  const [OLD, NEW] = [0xff0000, 0x00ff00];
  const url = siteUrl('offline');
  deploy(await build({ offline: true, title: TEXT }, OLD), 'offline');
  const page = await open({ url, screen: NATIVE, realTime: true });
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const { data, errors } = await page.cdp.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(JSON.parse(data)).toMatchObject({ name: TEXT, icons: [{ sizes: '192x192' }] });

  /** Looks for a new worker, and resolves to how its download ended. */
  const update = () =>
    page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting;
      while (worker.state === 'installing') await new Promise((go) => (worker.onstatechange = go));
      return worker.state;
    });

  // The server has lost the old files, and one of the new ones is missing, and then is a login page.
  await page.goto(`${url}?from=chat`);
  deploy(await build({ offline: true }, NEW), 'offline');
  const site = join(inject('sites'), 'offline');
  const script = join(
    site,
    /assets\/index-.*?\.js/.exec(readFileSync(join(site, 'index.html')))[0],
  );
  renameSync(script, join(site, 'late'));
  expect(await update()).toBe('redundant');
  writeFileSync(script, '<!doctype html><title>Log in</title>');
  expect(await update()).toBe('redundant');
  renameSync(join(site, 'late'), script);
  expect(await update()).toBe('installed');
  expect(await colorsShown(page)).toEqual([OLD, OLD, OLD]);
  await page.reload();
  expect(await colorsShown(page)).toEqual([OLD, OLD, OLD]);

  // Leave the game until the new worker takes over. Then come back, with no server and no network.
  const [worker] = page.context().serviceWorkers().slice(-1);
  await page.goto('about:blank');
  await expect
    .poll(() => worker.evaluate(() => self.serviceWorker.state), { timeout: 30_000 })
    .toBe('activated');
  rmSync(site, { recursive: true });
  await page.context().setOffline(true);
  await page.goto(url.replace('index.html', '?from=chat'));
  expect(await colorsShown(page)).toEqual([NEW, NEW, NEW]);
  expect(page.problems).toEqual([]);
});

test('an offline build plays on without the network in its very first visit', async () => {
  deploy(await build({ offline: true }, 0xff0000), 'first-visit');
  const page = await open({ url: siteUrl('first-visit'), screen: NATIVE, realTime: true });
  const isKept = async () => (await navigator.serviceWorker.ready).active.state === 'activated';
  await expect.poll(() => page.evaluate(isKept), { timeout: 30_000 }).toBe(true);
  rmSync(join(inject('sites'), 'first-visit'), { recursive: true });
  await page.context().setOffline(true);
  expect(await colorsShown(page)).toEqual([0xff0000, 0xff0000, 0xff0000]);
  expect(page.problems).toEqual([]);
});

test('when a released game stops being offline, its players get the new version', async () => {
  const [OLD, NEW] = [0xff0000, 0x00ff00];
  const url = siteUrl('retired');
  deploy(await build({ offline: true }, OLD), 'retired');
  const page = await open({ url, screen: NATIVE, realTime: true });
  await page.evaluate(() =>
    navigator.serviceWorker.ready.then(() => caches.open('another game')).then(() => {}),
  );
  deploy(await build({ offline: false }, NEW), 'retired');
  await page.reload();
  await page.evaluate(async () => {
    const changed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  expect(await colorsShown(page)).toEqual([OLD, OLD, OLD]);
  await page.reload();
  expect(await colorsShown(page)).toEqual([NEW, NEW, NEW]);
  const left = () =>
    page.evaluate(async () => [
      await caches.keys(),
      (await navigator.serviceWorker.getRegistrations()).length,
    ]);
  await expect.poll(left).toEqual([['another game'], 0]);
});

test('the dev server stays on loopback, and shows a QR code only for a network address', async () => {
  async function start(network) {
    const lines = [];
    const root = project();
    const server = await createServer({
      root,
      configFile: false,
      cacheDir: join(root, '.cache'),
      customLogger: { ...createLogger('silent'), info: (line) => lines.push(line) },
      plugins: [pixelfit({ id: 'phone', title: 'Phone', description: '' })],
      server: { port: 0 },
    });
    onTestFinished(() => server.close());
    // What --host would add. Nothing listens there, and nothing connects to it.
    server.httpServer.on('listening', () => server.resolvedUrls.network.push(...network));
    await server.listen();
    // The code is printed from a timer that is already set, and so runs first.
    await new Promise((printed) => setTimeout(printed));
    expect(['127.0.0.1', '::1']).toContain(server.httpServer.address().address);
    return lines.join('\n');
  }
  expect(await start([])).not.toContain('█');
  expect(await start(['http://phone.test:5173/'])).toMatch(/phone\.test:5173[^]*█/);
});
