/** On the dev server: lets `main.ts` take hot updates, and shows an error that comes before the game. */
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));

const MAIN = /\/src\/game\/main\.[jt]s$/;

/** A module that fails to link, or throws before `startGame`, would leave the page blank. */
const SHOW_START_ERRORS = `addEventListener('error', ({ message }) => {
  if (document.querySelector('[role=application]')) return;
  const note = document.body.appendChild(document.createElement('pre'));
  Object.assign(note, { role: 'alert', textContent: message });
  import('/@vite/client').then((vite) => vite.createHotContext('/').on('vite:beforeUpdate', () => location.reload()));
});`;

export function devPlugin(): Plugin {
  /** By this the game tells an edit to its assets alone. */
  let codeEdits = 0;
  return {
    name: 'pixelfit:dev',
    apply: 'serve',
    enforce: 'pre',
    config: () => ({ optimizeDeps: { include: ['fflate', 'gifenc', 'tweakpane', 'valibot'] } }),
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    transform(code, id) {
      if (MAIN.test(id)) {
        return {
          code: `globalThis.pixelfitCodeEdits=${codeEdits};${code}\nimport.meta.hot.accept();`,
          map: null,
        };
      }
    },
    transformIndexHtml: () => [{ tag: 'script', children: SHOW_START_ERRORS }],
    hotUpdate({ type, file, modules }) {
      const { hot, moduleGraph } = this.environment;
      // A game cannot outlive the engine that runs it.
      if (file.startsWith(ENGINE) && modules.length > 0) {
        hot.send({ type: 'full-reload' });
        return [];
      }
      if (modules.length > 0) codeEdits++;
      for (const [id, module] of moduleGraph.idToModuleMap) {
        if (!MAIN.test(id)) continue;
        // Vite forgets this when one of its imports is not found.
        module.isSelfAccepting = true;
        if (modules.length > 0) moduleGraph.invalidateModule(module);
      }
      if (type !== 'delete') return;
      // Those that still import it then fail, and say so. If none does, the game need not know.
      return modules.flatMap((module) => [...module.importers]);
    },
  };
}
