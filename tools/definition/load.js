// Loads the game in src/game under Node, as the tests do.
import { existsSync } from 'node:fs';
import { createServer, createServerModuleRunner } from 'vite';
import '../test-setup.js';

/** @typedef {import('../../src/engine').Definition} Definition */

export const BROWSER_ENTRY = '/src/engine/browser/index.ts';

/**
 * In place of the engine's entry for the page. It never resolves, so the rest of `main.ts` does not run.
 * @type {import('vite').Plugin}
 */
const catchDefinition = {
  name: 'pixelfit:definition',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'ssr',
  load: (id) =>
    id.endsWith(BROWSER_ENTRY)
      ? 'export const startGame = (game) => new Promise(() => globalThis.onStartGame(game));'
      : undefined,
};

/**
 * Only a page needs it, and it would disturb the cache of a dev server that is running.
 * @type {import('vite').Plugin}
 */
const noPrebundling = {
  name: 'pixelfit:no-prebundling',
  configEnvironment(_name, config) {
    config.optimizeDeps = { noDiscovery: true, include: [] };
  },
};

/** @type {(name: string) => string | undefined} */
export const gameFile = (name) =>
  ['ts', 'js'].map((type) => `src/game/${name}.${type}`).find(existsSync);

/** @type {(mode: string, plugins?: import('vite').Plugin[]) => ReturnType<typeof createServer>} */
export const quietServer = (mode, plugins = []) =>
  createServer({
    mode,
    plugins: [noPrebundling, ...plugins],
    logLevel: 'error',
    server: { middlewareMode: true, watch: null, ws: false },
  });

/**
 * @param {string} mode Vite's.
 * @param {import('vite').Plugin[]} plugins
 * @param {typeof quietServer} serve
 */
export async function openGame(mode, plugins = [], serve = quietServer) {
  const server = await serve(mode, [catchDefinition, ...plugins]);
  const runner = createServerModuleRunner(server.environments.ssr, { hmr: false });

  /** @type {(file: string | undefined) => Promise<any>} */
  const load = async (file) => (file ? runner.import(`/${file}`) : {});

  /**
   * The definition that a page's scripts give to `startGame`.
   * @type {(scripts: string[]) => Promise<Definition>}
   */
  const started = (scripts) =>
    new Promise((onStartGame, reject) => {
      // With a name for it, `Object.assign(window, { game: await startGame(game) })` gets as far as the call.
      Object.assign(globalThis, { onStartGame, window: undefined });
      const name = scripts.join(' with ');
      Promise.all(scripts.map(load)).then(
        () => reject(new Error(`${name} does not call startGame as it loads.`)),
        (cause) => reject(new Error(`${name} cannot run without a page: ${cause?.message}.`)),
      );
    });

  /**
   * The one that `game.ts` exports, or else the one that `main.ts` starts.
   * @type {() => Promise<Definition>}
   */
  async function definition() {
    const exported = Object.values(await load(gameFile('game')));
    const found = exported.find((value) => Object(value).scenes && Object(value).id);
    if (found) return found;
    return started([gameFile('main') ?? 'src/game/main.ts']).catch((cause) => {
      throw new Error(`${cause.message} Export the definition from src/game/game.ts.`, { cause });
    });
  }

  return { load, started, definition, server, close: () => server.close() };
}
