/** The same headless ticks of the sample: through Vite's module runner, as Vitest has them, and built, in Chromium. */
import { createServer, createServerModuleRunner } from 'vite';

const PAGE = 'bench/own/pages/headless.js';

export default {
  name: 'headless',
  async run({ root, build, open, median }) {
    const server = await createServer({
      root,
      logLevel: 'error',
      server: { middlewareMode: true, watch: null, ws: false },
      optimizeDeps: { noDiscovery: true },
    });
    try {
      const runner = createServerModuleRunner(server.environments.ssr, { hmr: false });
      await runner.import(`/${PAGE}`);
      // `headless` wants the packs themselves, which only Node is given.
      const packs = {
        name: 'packs',
        resolveId: (id) => (id.startsWith('virtual:') ? `\0${id}` : undefined),
        async load(id) {
          if (id.startsWith('\0virtual:'))
            return `export default ${JSON.stringify((await runner.import(id.slice(1))).default)}`;
        },
      };
      const { url } = await build('headless', {
        entry: PAGE,
        plain: true,
        vite: { plugins: [packs] },
      });
      const page = await open(url, { realTime: true });
      const [underNode, inBrowser] = [[], []];
      for (let round = 0; round < 7; round++) {
        underNode.push(await globalThis.timeOfTick());
        inBrowser.push(await page.evaluate('timeOfTick()'));
      }
      const [node, browser] = [underNode, inBrowser].map(median);
      return [
        {
          measure: "A tick of the sample under Node, against Chromium's",
          value: `${(node / browser).toFixed(2)}x (${(1000 * node).toFixed(1)} µs against ${(1000 * browser).toFixed(1)})`,
          target: 'at most 1.3x',
          met: node <= 1.3 * browser,
        },
      ];
    } finally {
      await server.close();
    }
  },
};
