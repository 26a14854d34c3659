/** Frames a second in a full window, in real time: at a whole scale, and at a fractional one. */
import { turns } from '../harness/stats.js';
import { framesASecond, STRETCH } from '../suites/delivery.js';

const WHOLE = [1920, 1080, 1];
const FRACTIONAL = [1366, 768, 1];

export default {
  name: 'window',
  async run({ options, open, build, sceneUrl, median }) {
    async function rateOf({ url, screen, isStretched }) {
      const page = await open(url, { screen, realTime: true });
      await page.waitForFunction('window.ready', null, { polling: 50 });
      if (isStretched) await page.addStyleTag({ content: STRETCH });
      await page.evaluate(framesASecond, 1);
      const rate = await page.evaluate(framesASecond, 2);
      await page.context().close();
      return rate;
    }
    const bare = await build('bare', { entry: 'bench/own/pages/bare.js', plain: true });
    const cases = [
      { name: 'bare', url: bare.url, screen: WHOLE },
      { name: 'sprite', url: await sceneUrl('pixelfit', 'whole', 1), screen: WHOLE },
    ];
    for (const name of options.engines) {
      const url = await sceneUrl(name, 'game');
      for (const screen of [WHOLE, FRACTIONAL])
        cases.push({ name, url, screen, isStretched: name !== 'pixelfit' });
    }
    for (let round = 0; round < options.rounds; round++) {
      for (const one of turns(cases, round)) (one.rates ??= []).push(await rateOf(one));
    }

    const rate = (name, screen) =>
      median(cases.find((one) => one.name === name && one.screen === screen).rates);
    const row = (measure, screen, ours, other, least) => ({
      measure,
      value: `${(rate(ours, screen) / rate(other, screen)).toFixed(2)}x (${Math.round(rate(ours, screen))} against ${Math.round(rate(other, screen))})`,
      target: `at least ${least}x`,
      met: rate(ours, screen) >= least * rate(other, screen),
    });
    const others = options.engines.filter((name) => name !== 'pixelfit');
    return [
      row('One sprite at 1920x1080, against a bare canvas', WHOLE, 'sprite', 'bare', 0.9),
      ...others.map((name) =>
        row(`The game at 1920x1080, against ${name}`, WHOLE, 'pixelfit', name, 1),
      ),
      ...others.map((name) =>
        row(`The game at 1366x768, against ${name}`, FRACTIONAL, 'pixelfit', name, 0.75),
      ),
    ];
  },
};
