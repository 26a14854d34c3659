/** Presenting alone, synced by `readPixels`, as a ratio to a nearest shader. */
const ROUNDS = 40;

export default {
  name: 'presenter',
  async run({ build, open, median }) {
    const { url } = await build('presenter', { entry: 'bench/own/pages/presenter.js' });
    const rows = [];
    for (const screen of [
      [1366, 768, 1],
      [1920, 1080, 1],
    ]) {
      const page = await open(url, { screen });
      for (const [mode, most] of [
        ['integer', 1.1],
        ['fractional', 2],
      ]) {
        const times = await page.evaluate(
          ([mode, rounds]) => globalThis.timePresenter(mode, rounds),
          [mode, ROUNDS],
        );
        const [nearest, presenter, srgbTap] = Object.values(times).map(median);
        const ratio = presenter / nearest;
        const floor =
          mode === 'fractional'
            ? `; a bare sRGB bilinear tap ${(srgbTap / nearest).toFixed(2)}x`
            : '';
        rows.push({
          measure: `Presenting, ${mode}, ${screen[0]}x${screen[1]}`,
          value: `${ratio.toFixed(2)}x (${presenter.toFixed(1)} ms against ${nearest.toFixed(1)}${floor})`,
          target: `at most ${most}x nearest`,
          met: ratio <= most,
        });
      }
    }
    return rows;
  },
};
