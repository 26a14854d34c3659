// Loads the game in src/game under Node, as the tests do.
import { existsSync } from 'node:fs';
import { createServer, createServerModuleRunner } from 'vite';
import '../test-setup.js';

/** @typedef {import('../../src/engine').Definition} Definition */

/**
 * In place of the engine's entry for the page. It never resolves, so the rest of `main.ts` does not run.
 * @type {import('vite').Plugin}
 */
const catchDefinition = {
  name: 'pixelfit:playtest',
  enforce: 'pre',
  load: (id) =>
    id.endsWith('/src/engine/browser/index.ts')
      ? 'export const startGame = (game) => new Promise(() => globalThis.onStartGame(game));'
      : undefined,
};

/** @type {(name: string) => string | undefined} */
const fileOf = (name) => ['ts', 'js'].map((type) => `src/game/${name}.${type}`).find(existsSync);

export async function loadGame() {
  const server = await createServer({
    mode: 'playtest',
    logLevel: 'error',
    plugins: [catchDefinition],
    server: { middlewareMode: true, watch: null, ws: false },
    optimizeDeps: { noDiscovery: true },
    cacheDir: 'node_modules/.vite-playtest',
  });
  const runner = createServerModuleRunner(server.environments.ssr, { hmr: false });
  /** @type {(name: string) => Promise<Record<string, unknown>>} */
  const load = async (name) => (fileOf(name) ? runner.import(`/${fileOf(name)}`) : {});

  /** @type {() => Promise<Definition>} */
  const fromMain = () =>
    new Promise((onStartGame, reject) => {
      Object.assign(globalThis, { onStartGame });
      const advice = 'Export the definition from src/game/game.ts.';
      load('main').then(
        () => reject(new Error(`src/game/main.ts does not call startGame as it loads. ${advice}`)),
        (cause) =>
          reject(
            new Error(`src/game/main.ts cannot run without a page: ${cause.message}. ${advice}`),
          ),
      );
    });

  try {
    const exported = Object.values(await load('game')).find(
      (value) => Object(value).scenes && Object(value).id,
    );
    /** @type {typeof import('../../src/engine/testing')} */
    const { playtest } = await runner.import('/src/engine/testing/index.ts');
    return {
      playtest,
      definition: /** @type {Definition} */ (exported ?? (await fromMain())),
      guidance: await load('playtest'),
      close: () => server.close(),
    };
  } catch (error) {
    await server.close();
    throw error;
  }
}
