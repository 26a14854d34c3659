/**
 * Ships the parts of Pixi that a game uses. The engine needs only the renderer, so a build leaves
 * out what draws Pixi's own objects: a fifth of its size. Any file that imports Pixi itself brings
 * all that back, with filters, so that it works as Pixi users expect.
 */
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));
const PIXI_FILE = /\/node_modules\/pixi\.js\/lib\/(.*)\.mjs$/;

/** What to cut from which of Pixi's files. If a new Pixi words it otherwise, builds only grow. */
const CUTS: Record<string, RegExp> = {
  'environment-browser/browserExt': /await import\(.*\);/,
  'environment-webworker/webworkerExt': /await import\(.*\);/,
  'spritesheet/init': /extensions\.add\(spritesheetAsset\);/,
  'rendering/init': /(?<=extensions\.add\()AlphaMask, ColorMask, StencilMask, VideoSource,/,
  'rendering/renderers/gl/WebGLRenderer':
    /(?<=\[)(\.\.\.SharedRenderPipes|GlBatchAdaptor, GlMeshAdaptor, GlGraphicsAdaptor)(?=\])/g,
};

const RESTORE = '\0pixelfit:whole-pixi';
const RESTORED = `spritesheetAsset, AlphaMask, ColorMask, StencilMask, VideoSource,
  GlBatchAdaptor, GlMeshAdaptor, GlGraphicsAdaptor`;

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
    resolveId: (id) => (id === RESTORE.slice(1) ? RESTORE : undefined),
    load(id) {
      if (id !== RESTORE) return;
      if (this.environment.mode !== 'build') return "import 'pixi.js/filters';";
      return `import 'pixi.js/filters';
        import { extensions, SharedRenderPipes, ${RESTORED} } from 'pixi.js';
        extensions.add(...SharedRenderPipes, ${RESTORED});`;
    },
    transform: {
      filter: { id: /\.m?[jt]s$/ },
      handler(code, id) {
        const pixiFile = PIXI_FILE.exec(id)?.[1];
        if (pixiFile)
          return CUTS[pixiFile] && { code: code.replace(CUTS[pixiFile], ''), map: null };
        if (id.startsWith(ENGINE) || !/from\s*['"][^'".]*pixi/.test(code)) return;
        return { code: `${code}\nimport '${RESTORE.slice(1)}';`, map: null };
      },
    },
  };
}
