/**
 * With `offline: true`, a service worker keeps the whole build. An update is fetched whole too, and
 * waits until the game's last tab closes: taking over sooner would pull files from under a game
 * that is still loading them. Each file must match its hash, or a login page could take its place.
 */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PNG } from 'pngjs';
import type { Plugin } from 'vite';
import type { ManifestOptions } from 'vite-plugin-pwa';
import type { GameConfig } from '../config.ts';
import { DEFAULT_ICON, publicUrl } from './page.ts';
import { isZipped } from './zip.ts';

/** The name that vite-plugin-pwa gives its worker. */
const WORKER = 'sw.js';

/** Open pages keep their files. The next visit goes to the network, and ends the worker and its cache. */
const RETIRING_WORKER = `addEventListener('install', () => skipWaiting());
addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.mode === 'navigate') return event.waitUntil(retire());
  event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
});
async function retire() {
  await registration.unregister();
  for (const name of await caches.keys()) {
    if (name.startsWith('workbox-') && name.endsWith(registration.scope)) await caches.delete(name);
  }
}
`;

/**
 * A browser keeps a worker until it finds another at the same address. So that players of a game
 * that was once offline get its updates, every other build has one there. No page registers it.
 */
const retirePlugin: Plugin = {
  name: 'pixelfit:retire-worker',
  apply: (_config, { command, mode }) => command === 'build' && !isZipped(mode),
  generateBundle(_options, bundle) {
    if (!bundle[WORKER]) {
      this.emitFile({ type: 'asset', fileName: WORKER, source: RETIRING_WORKER });
    }
  },
};

export async function offlinePlugins(game: GameConfig): Promise<Plugin[]> {
  if (!game.offline) return [retirePlugin];
  const { VitePWA } = await import('vite-plugin-pwa');
  const { title, description, icon = DEFAULT_ICON } = game;
  const icons: ManifestOptions['icons'] = [];
  let outDir = '';
  const hashOf = (url: string): string =>
    `sha256-${createHash('sha256')
      .update(readFileSync(join(outDir, url)))
      .digest('base64')}`;
  const measureIcon: Plugin = {
    name: 'pixelfit:offline',
    enforce: 'pre',
    configResolved({ root, publicDir, build }) {
      outDir = resolve(root, build.outDir);
      const { width, height } = PNG.sync.read(readFileSync(join(publicDir, icon)));
      icons[0] = { src: publicUrl(icon), sizes: `${width}x${height}`, type: 'image/png' };
    },
  };
  const pwa = VitePWA({
    // A file of its own, since a strict security policy forbids inline scripts.
    injectRegister: 'script-defer',
    includeManifestIcons: false,
    manifest: {
      name: title,
      short_name: title,
      description,
      icons,
      display: 'fullscreen',
      background_color: '#000000',
      theme_color: '#000000',
    },
    workbox: {
      globPatterns: ['**/*'],
      globIgnores: ['manifest.webmanifest'],
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      // A link with ?from=chat must get the kept page too, but no other page of the site should.
      ignoreURLParametersMatching: [/.*/],
      navigateFallback: null,
      // Or the page of the first visit would go on asking the network for what is kept.
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      manifestTransforms: [
        (files) => ({ manifest: files.map((file) => ({ ...file, integrity: hashOf(file.url) })) }),
      ],
    },
  });
  return [measureIcon, ...pwa]
    .filter(({ apply }) => apply !== 'serve')
    .map((plugin) => ({
      ...plugin,
      // Each upload to itch.io or a portal gets a new path, so there a worker would only leave caches behind.
      apply: (_config, { command, mode }) => command === 'build' && !isZipped(mode),
    }));
}
