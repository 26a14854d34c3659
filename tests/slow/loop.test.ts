import { expect, test } from 'vitest';
import { NATIVE, open, untilQuiet } from '../browser/support/browser.ts';

const SMALL = { width: 96, height: 16 };

test('ten seconds are 600 ticks, with the same state, at every refresh rate', async () => {
  const page = await open({ screen: NATIVE });
  const runs = await page.evaluate(async () => {
    const results = [];
    for (const hertz of [30, 59.94, 60, 75, 120, 144, 240]) {
      const scene = (ctx) => {
        const state = { sum: 0 };
        const update = () => ctx.tick < 590 && (state.sum += ctx.random.next());
        return { state, update, draw() {} };
      };
      await play(scene);
      const jitter = engine.createRandom(hertz);
      const perFrame = new Set();
      for (let frame = 0; frame < Math.round(10 * hertz); frame++) {
        const before = game.tick;
        runFrame(1000 / hertz, (time) => time + jitter.range(-1, 1));
        perFrame.add(game.tick - before);
      }
      results.push({ hertz, ticks: game.tick, sum: game.state.sum, perFrame: [...perFrame] });
      game.destroy();
    }
    return results;
  });
  for (const { hertz, ticks, sum, perFrame } of runs) {
    expect(Math.abs(ticks - 600), `${hertz} Hz`).toBeLessThanOrEqual(1);
    expect(sum).toBe(runs[0].sum);
    if (Math.round(hertz) === 60) expect(perFrame).toEqual([1]);
  }
});

test.each([0.1, 1])(
  'with timestamps rounded to %f ms, a sprite moves one pixel on every frame',
  async (step) => {
    const page = await open({ screen: [640, 1, 1] });
    const places = await page.evaluate(async (step) => {
      const dot = { x: 0, y: 0 };
      await play(() => ({ update: () => dot.x++, draw: (g) => g.sprite('dot', dot) }), {
        width: 640,
        height: 1,
      });
      return Array.from({ length: 600 }, () => {
        runFrame(1000 / 60, (time) => Math.round(time / step) * step);
        const at = canvasPixels();
        return Array.from({ length: 640 }).findIndex((_, x) => at(x, 0));
      });
    }, step);
    expect(places).toEqual(places.map((_, frame) => frame + 1));
  },
);

test.each(['object', 'literal', 'pixi'])(
  'at 240 Hz an %s is drawn between ticks, but never across a jump',
  async (kind) => {
    const page = await open({ screen: [SMALL.width, SMALL.height, 1] });
    const places = await page.evaluate(
      async ([kind, size]) => {
        const dot = { x: 0, y: 0 };
        const scene = (ctx) => {
          const layer = ctx.pixi(({ texture }) => new pixi.Sprite(texture('dot')));
          const draw = (g) => {
            if (kind === 'pixi') g.pixi(layer, (sprite) => (sprite.x = dot.x));
            else g.sprite('dot', kind === 'object' ? dot : { ...dot });
          };
          return { update: () => (dot.x = ctx.tick < 10 ? 0 : (dot.x + 4) % 64), draw };
        };
        await play(scene, size);
        runFrames(48, 240);
        return Array.from({ length: 100 }, () => {
          const before = drawCalls;
          runFrames(1, 240);
          const at = canvasPixels();
          return drawCalls === before
            ? undefined
            : Array.from({ length: 96 }).findIndex((_, x) => at(x, 0));
        }).filter((x) => x !== undefined);
      },
      [kind, SMALL],
    );
    const steps = places.slice(1).map((x, at) => x - places[at]);
    expect(steps.filter((step) => step !== 0 && step !== 1)).toEqual([
      expect.toBeOneOf([-59, -60]),
    ]);
    expect(steps.filter((step) => step === 1).length).toBeGreaterThan(85);
  },
);

/** Each draws something that stands still on the screen in white, and gives it a moving part. */
const STILL_THINGS = {
  'the post of a line from a moving hero': (g, { x }) =>
    g.line({ x: x % 40, y: 14 - (x % 9) }, { x: 60, y: 2 }, 0xffffff),
  'the post of a line to a moving hero': (g, { x }) =>
    g.line({ x: 60, y: 2 }, { x: x % 40, y: 14 }, 0xffffff),
  'the end of a bar that shrinks from the left': (g, { x }) =>
    g.rect({ x: x % 50, y: 2, width: 61 - (x % 50), height: 1 }, 0xffffff),
  'the end of such a sprite': (g, { x }) =>
    g.sprite('dot', { x: x % 50, y: 2 }, { scale: { x: 61 - (x % 50), y: 1 } }),
  'a followed hero that blinks': (g, hero, { view, tick }) =>
    g.view(view, () => tick % 7 < 3 && g.sprite('dot', hero)),
  'a followed literal that blinks': (g, hero, { view, tick }) =>
    g.view(view, () => tick % 2 && g.sprite('dot', { ...hero })),
  'a followed hero with a line to a post': (g, hero, { view }) =>
    g.view(view, () => g.line(hero, { x: -99, y: 50 }, 0xffffff)),
  'a followed Pixi object': (g, hero, { view, layer }) =>
    g.view(view, () => g.pixi(layer, (sprite) => sprite.position.set(hero.x, hero.y))),
};

test.each(Object.keys(STILL_THINGS))('at 50 and 144 Hz, %s is still', async (name) => {
  const page = await open({ screen: [SMALL.width, SMALL.height, 1] });
  await page.evaluate(`void (window.drawThing = ${STILL_THINGS[name]})`);
  const places = await page.evaluate(async (size) => {
    const places = new Set();
    for (const hertz of [50, 144]) {
      await play((ctx) => {
        const hero = { x: 0, y: 0 };
        const camera = { x: -12, y: 6 };
        const view = ctx.view({ camera });
        const layer = ctx.pixi(({ texture }) => new pixi.Sprite(texture('dot')));
        return {
          update: () => (camera.x = (hero.x += 3 + (ctx.tick % 3 === 0)) - 12),
          draw(g) {
            g.rect({ x: -9 - ctx.tick, y: 0, width: 1, height: 1 }, 0);
            drawThing(g, hero, { view, layer, tick: ctx.tick });
          },
        };
      }, size);
      runFrames(30, hertz);
      for (let frame = 0; frame < 150; frame++) {
        runFrames(1, hertz);
        const at = canvasPixels();
        places.add(Array.from({ length: 96 }).findLastIndex((_, x) => at(x, 2)));
      }
      game.destroy();
    }
    return [...places].filter((x) => x >= 0);
  }, SMALL);
  expect(places).toEqual([60]);
});

test('neither a hidden tab nor a stall makes the game race', async () => {
  const page = await open({ screen: NATIVE });
  const ticks = await page.evaluate(async () => {
    await play((ctx) => ({ draw: (g) => g.text(`${ctx.tick}`, { x: 0, y: 0 }) }));
    const count = (milliseconds) => -game.tick + (runFrame(milliseconds), game.tick);
    runFrames(10);
    setHidden(true);
    const drawn = drawCalls;
    const hidden = [count(), count(), drawCalls - drawn];
    setHidden(false);
    return [
      hidden,
      [count(900_000), count(), count()],
      [count(5000), count(), count()],
      [count(200), count()],
    ];
  });
  expect(ticks).toEqual([
    [0, 0, 0],
    [1, 1, 1],
    [1, 1, 1],
    [5, 1],
  ]);
});

test('200 scene changes leave nothing behind', async () => {
  const page = await open({ screen: NATIVE });
  await page.evaluate(() => {
    const scene = (ctx) => {
      const layer = ctx.pixi(() => {
        const all = new pixi.Container();
        for (let n = 0; n < 100; n++)
          all.addChild(new pixi.Graphics().circle(4 * n, 40, 3 + (n % 3) * 40).fill(0xff0000));
        for (let n = 0; n < 20; n++)
          all.addChild(new pixi.Text({ text: `${1000 + ctx.tick}:${n}` }));
        return all;
      });
      const draw = (g) => (g.pixi(layer), g.text(`${ctx.tick}`, { x: 0, y: 300 }));
      return { update: () => ctx.go('scene'), draw };
    };
    return play(scene).then(() => {});
  });
  await untilQuiet(page);
  const after = async (rounds) => {
    const gpu = await page.evaluate((rounds) => (runFrames(rounds), live()), rounds);
    await page.cdp.send('HeapProfiler.collectGarbage');
    const { jsEventListeners } = await page.cdp.send('Memory.getDOMCounters');
    const { usedSize } = await page.cdp.send('Runtime.getHeapUsage');
    return { counts: { ...gpu, jsEventListeners }, usedSize };
  };
  const [early, late] = [await after(20), await after(180)];
  expect(late.counts).toEqual(early.counts);
  expect(late.usedSize - early.usedSize).toBeLessThan(2e6);
  expect(page.problems).toEqual([]);
});
