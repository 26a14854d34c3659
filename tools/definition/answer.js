// The process that ask.js starts: loads the definition, and sends back what the tools need of it.
import { openGame } from './load.js';

/**
 * Importing the assets is slow, and the caller has done it and reported on them.
 * @type {import('vite').Plugin}
 */
const noAssets = {
  name: 'pixelfit:no-assets',
  enforce: 'pre',
  resolveId: (id) => (id === 'virtual:assets' ? '\0no-assets' : undefined),
  load: (id) => (id === '\0no-assets' ? 'export default {};' : undefined),
};

/** @type {(question: import('./ask.js').Question) => Promise<import('./ask.js').Facts>} */
async function answer({ mode, scripts }) {
  const game = await openGame(mode, [noAssets]);
  // What a game sends as it starts, such as a count of its players, is not sent by a build or a check.
  globalThis.fetch = () => Promise.reject(new Error('it fetches as it loads'));
  process.on('unhandledRejection', () => {});
  const { width, height, scale, languages } = await (scripts
    ? game.started(scripts)
    : game.definition());
  /** @type {{ WORDS: string[] }} */
  const { WORDS } = await game.load('src/engine/words.ts');
  const untranslated = Object.entries(languages ?? {})
    .filter(([code]) => !/^en([-_]|$)/i.test(code))
    .map(([code, { words }]) => [code, [...new Set(WORDS)].filter((text) => !words?.[text])]);
  return { size: { width, height, scale }, untranslated: Object.fromEntries(untranslated) };
}

answer(JSON.parse(process.argv[2])).then(
  (facts) => process.send?.({ facts }),
  (error) => process.send?.({ problem: String(error?.message ?? error) }),
);
