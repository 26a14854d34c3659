/**
 * Ships the parts of Pixi that a game uses, and has them ready in time.
 *
 * Each of Pixi's classes registers what draws it as it is imported, and the renderer looks only
 * once, as it starts. So all of them go in one chunk that loads first, even if what uses them is a
 * scene that is imported lazily.
 */
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { minifySync, normalizePath, type Plugin } from 'vite';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));
const RENDERER = 'render/gpu/';
const IMPORTS_PIXI = /(from|import\s*\()\s*['"][^'".]*pixi/;
const IN_PIXI = /[\\/]node_modules[\\/]pixi\.js[\\/]/;
/** The small ones join Pixi's chunk, which is compressed. */
const IN_LIBRARIES = /[\\/]node_modules[\\/](pixi\.js|howler|leven)[\\/]/;
const PIXI_RENDERER = /[\\/]pixi\.js[\\/].*[\\/]WebGLRenderer\.mjs$/;
/** The renderer's two lists of what draws Pixi's own objects. They are a tenth of a small game. */
const PIPE_LISTS = /(?<=const DefaultWebGL(Pipes|Adapters) = )\[.*\]/g;

export function pixiPlugin(): Plugin {
  let usesPixiObjects = false;
  let engine = ENGINE;
  /** A module that registers those lists in the renderer's place, and so can be left out. */
  let pipes: { id: string; code: string } | undefined;
  return {
    name: 'pixelfit:pixi',
    config: () => ({
      // Listed up front, or the dev server would reload the page on finding each of them.
      optimizeDeps: {
        include: [
          'pixi.js',
          'pixi.js/events',
          'pixi.js/filters',
          'pixi.js/unsafe-eval',
          'howler/dist/howler.core.min.js',
          'leven',
        ],
      },
      build: {
        rolldownOptions: {
          output: {
            codeSplitting: {
              groups: [{ name: 'pixi', test: IN_LIBRARIES }],
            },
          },
        },
      },
    }),
    configResolved({ root }) {
      // A page in a folder of its own, such as a test's, has the engine that is beside these tools.
      if (existsSync(`${root}/src/engine`)) engine = `${root}/src/engine/`;
    },
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    resolveId: (id) => (id === pipes?.id ? id : undefined),
    load: (id) => (id === pipes?.id ? { code: pipes.code, moduleSideEffects: true } : undefined),
    transform: {
      filter: { id: /\.m?[jt]s$/ },
      handler(code, id) {
        if (PIXI_RENDERER.test(id)) {
          const [imports, lists] = [code.match(/^import .*/gm) ?? [], code.match(PIPE_LISTS) ?? []];
          const added = `extensions.add(...[${lists}].flat());`;
          pipes = { id: id.replace(/\.mjs$/, 'Pipes.mjs'), code: [...imports, added].join('\n') };
          return {
            code: `${code.replace(PIPE_LISTS, '[]')}\nimport ${JSON.stringify(pipes.id)};`,
            map: null,
          };
        }
        if (IN_PIXI.test(id) || id.startsWith(engine + RENDERER) || !IMPORTS_PIXI.test(code)) {
          return;
        }
        usesPixiObjects = true;
        // What draws `g.pixi`, with the filters and events that no class registers.
        return {
          code: `${code}\nimport ${JSON.stringify(`${engine}${RENDERER}pixi/layers.ts`)};`,
          map: null,
        };
      },
    },
    // The game's own code is not compressed, since that slows its loops. The libraries have none that matter.
    renderChunk(code, { name, fileName }) {
      if (name !== 'pixi' || !this.environment.config.build.minify) return;
      return { code: minifySync(fileName, code, { module: true }).code, map: null };
    },
    async buildEnd() {
      if (usesPixiObjects || this.environment.mode !== 'build') return;
      // Pixi's entry sets up its loader and masks, which only its own objects need.
      const entry = await this.resolve('pixi.js', engine + RENDERER);
      for (const id of [entry?.id, pipes?.id]) {
        const module = id && this.getModuleInfo(id);
        if (module) module.moduleSideEffects = false;
      }
    },
  };
}
