/** Adds to each built page the small script that watches the game's own arrive. */
import { join } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';
import { rootFrom } from './page.ts';

const SOURCE = join(import.meta.dirname, '../../src/engine/browser/loading/boot.ts');

/** By itself, or it would share a chunk with the game, and fail with that. */
async function buildBoot(): Promise<string> {
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    publicDir: false,
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: { input: SOURCE, output: { format: 'iife' } },
    },
  });
  return (result as Rolldown.RolldownOutput).output[0].code;
}

export function bootPlugin(): Plugin {
  let file = '';
  return {
    name: 'pixelfit:boot',
    apply: 'build',
    banner: ({ isEntry }) => (isEntry ? 'globalThis.pixelfitHasArrived = true;' : ''),
    async renderStart() {
      const source = await buildBoot();
      file = this.getFileName(this.emitFile({ type: 'asset', name: 'boot.js', source }));
    },
    // First, or a browser asks for it only once the large files have come. Twice, since Safari may hold an
    // `async` script back until the game's has come, and a `defer` one waits for the style sheets.
    transformIndexHtml: (_html, { path }) =>
      ['async', 'defer'].map((when) => ({
        tag: 'script',
        // With `crossorigin`, it is cached just as the game's own script is.
        attrs: {
          [when]: true,
          crossorigin: true,
          fetchpriority: 'high',
          src: rootFrom(path) + file,
        },
        injectTo: 'head-prepend',
      })),
  };
}
