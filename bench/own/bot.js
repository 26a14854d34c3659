/** The planted crashes that the bot finds in six small games, against random keys at equal ticks. */
import { createServer, createServerModuleRunner } from 'vite';

const TICKS = 100_000;
const SEEDS = [1, 2, 3, 4, 5, 6];
const GAMES = {
  'Tuned on': ['cards', 'crates', 'shooter'],
  'Held out': ['typing', 'tycoon', 'crawler'],
};

async function count(play, definition) {
  const found = [];
  for (const seed of SEEDS) found.push(...(await play(definition, TICKS, seed)));
  const planted = found.filter((message) => message.startsWith('planted')).length;
  return { planted, others: found.length - planted };
}

export default {
  name: 'bot',
  async run({ root }) {
    const server = await createServer({
      root,
      logLevel: 'error',
      server: { middlewareMode: true, watch: null, ws: false },
      optimizeDeps: { noDiscovery: true },
    });
    try {
      const runner = createServerModuleRunner(server.environments.ssr, { hmr: false });
      const { byBot, byRandomKeys } = await runner.import('/bench/own/pages/bot.js');
      const rows = [];
      for (const [set, names] of Object.entries(GAMES)) {
        const results = [];
        for (const name of names) {
          const { default: game } = await runner.import(`/bench/own/bot-games/${name}.js`);
          const [bot, keys] = [await count(byBot, game), await count(byRandomKeys, game)];
          results.push({ name, bot: bot.planted, keys: keys.planted, alarms: bot.others });
        }
        const sum = (key) => results.reduce((all, one) => all + one[key], 0);
        const each = results.map(({ name, bot, keys }) => `${name} ${bot} to ${keys}`).join(', ');
        rows.push({
          measure: `${set}: crashes found by the bot against random keys`,
          value: `${(sum('bot') / sum('keys')).toFixed(2)}x: ${each}; ${sum('alarms')} false alarms`,
          target: 'at least 1.5x, behind on none, no false alarm',
          met:
            sum('bot') >= 1.5 * sum('keys') &&
            results.every(({ bot, keys }) => bot >= keys) &&
            sum('alarms') === 0,
        });
      }
      return rows;
    } finally {
      await server.close();
    }
  },
};
