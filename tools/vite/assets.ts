/**
 * Serves `virtual:assets` and `virtual:font`: as URLs of packs in the browser, and as the packs
 * themselves under Node. A build ships the packs in place of public/assets.
 */
import { readFileSync } from 'node:fs';
import { extname, join, resolve, sep } from 'node:path';
import type { Plugin, ResolvedConfig } from 'vite';
import { bundledFontPack } from '../assets/bundled-font.ts';
import { importFolder } from '../assets/catalog.ts';
import { buildPack, type BuiltPack } from '../assets/pack.ts';
import { listFiles } from '../assets/scan.ts';

const ASSETS = '\0virtual:assets';
const FONT = '\0virtual:font';
const DEV_PATH = '@pixelfit/';

export function assetsPlugin(): Plugin {
  let config: ResolvedConfig;
  let folder: string;
  let font: BuiltPack | undefined;
  let assets: BuiltPack | undefined;

  return {
    name: 'pixelfit:assets',
    config: () => ({ build: { copyPublicDir: false } }),
    configResolved(resolved) {
      config = resolved;
      folder = resolve(config.publicDir, 'assets');
    },
    resolveId: (id) => ([ASSETS, FONT].includes(`\0${id}`) ? `\0${id}` : undefined),
    load(id) {
      if (id !== ASSETS && id !== FONT) return;
      const built =
        id === FONT
          ? (font ??= bundledFontPack())
          : (assets ??= buildPack('assets', importFolder(folder), 1));
      let value = JSON.stringify(config.base + DEV_PATH + built.entry);
      if (this.environment.config.consumer === 'server') {
        value = `JSON.parse(${JSON.stringify(JSON.stringify(built.pack))})`;
      } else if (config.command === 'build') {
        for (const [name, make] of built.files) {
          const file = this.emitFile({
            type: 'asset',
            fileName: `assets/${name}`,
            source: make(9),
          });
          if (name === built.entry) value = `import.meta.ROLLUP_FILE_URL_${file}`;
        }
      }
      return `export default { '': ${value} };`;
    },
    generateBundle() {
      for (const fileName of listFiles(config.publicDir)) {
        if (fileName.startsWith('assets/')) continue;
        this.emitFile({
          type: 'asset',
          fileName,
          source: readFileSync(join(config.publicDir, fileName)),
        });
      }
    },
    configureServer(server) {
      server.middlewares.use(config.base + DEV_PATH, (request, response, next) => {
        const name = request.url!.slice(1);
        const make = font?.files.get(name) ?? assets?.files.get(name);
        if (!make) return next();
        response.setHeader(
          'Content-Type',
          extname(name) === '.png' ? 'image/png' : 'application/octet-stream',
        );
        response.end(make(1));
      });
      server.watcher.on('all', (_event, path) => {
        if (!resolve(path).startsWith(folder + sep)) return;
        assets = undefined;
        for (const { moduleGraph } of Object.values(server.environments))
          moduleGraph.invalidateAll();
        server.ws.send({ type: 'full-reload' });
      });
    },
  };
}
