/** What a long list costs a frame, against a short one. */
export default {
  name: 'list',
  async run({ build, open, ready, measure, median }) {
    const { url } = await build('list', { entry: 'bench/own/pages/list.js' });
    const pages = [await open(`${url}?20`), await open(`${url}?10000`)];
    for (const page of pages) {
      await ready(page);
      await measure(page, { least: 300, most: 300, mute: true });
    }
    const rounds = [];
    for (let round = 0; round < 7; round++) {
      const [short, long] = [await measure(pages[0]), await measure(pages[1])];
      rounds.push(['main', 'whole'].map((part) => median(long[part]) / median(short[part])));
    }
    const [main, whole] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
    return [
      {
        measure: 'A list of 10,000 rows against one of 20',
        value: `${main.toFixed(2)}x on the main thread, ${whole.toFixed(2)}x in all`,
        target: 'at most 2x',
        met: Math.max(main, whole) <= 2,
      },
    ];
  },
};
