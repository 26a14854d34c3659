/**
 * The Vite plugin: all that turns a game's folder into a running page or a zip.
 *
 *     export default defineConfig({ plugins: [pixelfit(config)] });
 */
import type { PluginOption } from 'vite';
import { qrcode } from 'vite-plugin-qrcode';
import type { Contents } from '../assets/finish.ts';
import type { GameConfig } from '../config.ts';
import { assetsPlugin } from './assets.ts';
import { bootPlugin } from './boot.ts';
import { devPlugin } from './dev.ts';
import { errorsPlugin } from './errors.ts';
import { fieldsPlugin } from './fields.ts';
import { idPlugin } from './id.ts';
import { importsPlugin } from './imports.ts';
import { itchPlugin } from './itch.ts';
import { licensesPlugin } from './licenses.ts';
import { modulesPlugin } from './modules.ts';
import { offlinePlugins } from './offline.ts';
import { pagePlugin } from './page.ts';
import { pixiPlugin } from './pixi.ts';
import { portalPlugin } from './portals.ts';
import { servePlugin } from './serve.ts';

export function pixelfit(game: GameConfig): PluginOption {
  const credits: Contents['credits'] = [];
  const lazyFiles = new Set<string>();
  return [
    {
      name: 'pixelfit',
      // Relative paths run from any folder. A data: URL would break a strict security policy.
      config: () => ({
        base: './',
        build: {
          assetsInlineLimit: 0,
          chunkSizeWarningLimit: 1000,
          modulePreload: { polyfill: false },
          // Frame times need both. Compression saves a little, but slows the loops that it inlines by about
          // 15%. Constants that stay constants let the browser fold them.
          rolldownOptions: {
            output: { minify: { compress: false, mangle: true }, topLevelVar: false },
          },
        },
      }),
    },
    assetsPlugin(game, credits, lazyFiles),
    devPlugin(),
    errorsPlugin(),
    fieldsPlugin(),
    modulesPlugin(),
    importsPlugin(),
    servePlugin(),
    idPlugin(game),
    pagePlugin(game),
    bootPlugin(),
    pixiPlugin(),
    licensesPlugin(game, credits),
    offlinePlugins(game),
    itchPlugin(game),
    portalPlugin(game, lazyFiles),
    // Silent unless the server is open to the network, as with `npm run phone`.
    qrcode(),
  ];
}
