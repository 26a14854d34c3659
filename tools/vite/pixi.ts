/**
 * Ships the parts of Pixi that a game uses. The engine needs only the renderer. A game that imports
 * Pixi itself also gets filters and sprite sheets, so that they work as Pixi users expect.
 */
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));
const OPTIONAL_PARTS =
  /pixi\.js\/lib\/(spritesheet\/init|environment-\w+\/(browser|webworker)Ext)\.mjs$/;
const EXTRAS = `
import 'pixi.js/filters';
import { extensions as __extensions, spritesheetAsset as __spritesheetAsset } from 'pixi.js';
__extensions.add(__spritesheetAsset);`;

export function pixiPlugin(): Plugin {
  return {
    name: 'pixelfit:pixi',
    config: () => ({
      // Listed up front, or the dev server would reload the page on finding each of them.
      optimizeDeps: {
        include: ['pixi.js', 'pixi.js/filters', 'pixi.js/unsafe-eval', 'howler', 'leven'],
      },
    }),
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    transform: {
      filter: { id: /\.m?[jt]s$/ },
      handler(code, id) {
        if (OPTIONAL_PARTS.test(id)) {
          return {
            code: code.replace(/await import\(.*\);/, ''),
            map: null,
            moduleSideEffects: false,
          };
        }
        const isGame = !id.startsWith(ENGINE) && !id.includes('/node_modules/');
        if (isGame && /from\s*['"]pixi(\.js|-filters)/.test(code))
          return { code: code + EXTRAS, map: null };
      },
    },
  };
}
