/** What a suite's `run` is given. Paths are absolute, or from the repository's `root`. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeAssets } from './assets.js';
import { capped, createBrowsers, screenshot } from './browser.js';
import { buildPage, importTs } from './build.js';
import { ROOT } from './paths.js';
import { serve } from './serve.js';
import { median, spread, summarize } from './stats.js';

export async function createTools(options) {
  const temp = realpathSync(mkdtempSync(join(tmpdir(), 'pixelfit-bench-')));
  process.on('exit', () => rmSync(temp, { recursive: true, force: true }));
  const assets = writeAssets(join(temp, 'public'));
  const browsers = await createBrowsers(options);
  const server = await serve(join(temp, 'sites'));
  const sites = new Map();

  /**
   * Builds and serves a page around a script, once for each name; resolves to `{ url, folder }`.
   * `plain` leaves out Pixelfit's plugin, `game` adds to its config, and `vite` to Vite's.
   */
  function build(name, { publicDir = assets, ...page }) {
    const folder = join(temp, 'sites', name);
    const root = join(temp, 'sources', name);
    const site = { url: `${server.url}/${name}/index.html`, folder };
    if (!sites.has(name))
      sites.set(
        name,
        buildPage({ ...page, root, outDir: folder, publicDir: resolve(ROOT, publicDir) }),
      );
    return sites.get(name).then(() => site);
  }

  /** The address of one of an engine's scenes, as in `sceneUrl('pixi', 'sprites', 1000)`. */
  async function sceneUrl(engine, scene, size = 0) {
    // The whole game is a build of its own, so that it downloads only what it needs.
    const file = scene === 'game' ? scene : 'index';
    const entry = `bench/scenes/${engine}/${file}.js`;
    const { url } = await build(`${engine}-${file}`, { entry, plain: engine !== 'pixelfit' });
    return `${url}?scene=${scene}&size=${size}`;
  }

  return {
    options,
    root: ROOT,
    temp,
    importTs,
    build,
    sceneUrl,
    serve,
    ...browsers,
    ready: (page, { mute = false } = {}) =>
      capped(page, 2 * options.cap, page.evaluate(`probe.untilReady(${mute})`)),
    async measure(page, how) {
      // Pages share the GPU, which may still be at work for one that was given up.
      await capped(page, 3 * options.cap, page.evaluate('probe.sync()'));
      const work = page.evaluate((how) => globalThis.probe.measure(how), how);
      return capped(page, options.cap + (how?.seconds ?? 0), work);
    },
    screenshot,
    median,
    spread,
    summarize,
    async close() {
      await browsers.closeBrowsers();
      server.close();
    },
  };
}
