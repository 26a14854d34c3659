import { expect, test } from 'vitest';
import { contains } from '../../src/engine';
import { differences, NATIVE, open, picture, screenshot } from '../browser/support/browser.ts';
import { noiseAt } from '../browser/support/lab-assets.ts';

test('three views show the right pixels, leak none, and un-project clicks', async () => {
  const { page, ...image } = await picture((ctx) => {
    const left = ctx.view({
      area: { left: -1, bottom: -1, right: 0, top: 0.5 },
      camera: { x: 200.4, y: 199.6 },
    });
    const right = ctx.view({
      area: { x: 251, y: 0, width: 201, height: 301 },
      camera: { x: 300, y: 250, zoom: 2 },
    });
    const map = ctx.view({
      inside: right,
      area: { x: 10, y: 10, width: 61, height: 40 },
      camera: { x: 320, y: 256, zoom: 0.25 },
    });
    const clicks = [];
    const { pointer } = ctx.input;
    return {
      state: clicks,
      update: () =>
        pointer.pressed &&
        clicks.push([map, left, right].find((view) => view.contains(pointer)).toWorld(pointer)),
      draw: (g) =>
        [left, right, map].forEach((view) => g.view(view, () => g.sprite('noise', { x: 0, y: 0 }))),
    };
  });
  const wanted = (x, y) => {
    if (contains({ x: 261, y: 10, width: 61, height: 40 }, { x, y }))
      return noiseAt(320 + 4 * (x - 291) + 2, 256 + 4 * (y - 30) + 2);
    if (contains({ x: 251, y: 0, width: 201, height: 301 }, { x, y }))
      return noiseAt(300 + ((x - 351) >> 1), 250 + ((y - 150) >> 1));
    return x < 240 && y >= 80 ? noiseAt(x + 80, y) : 0;
  };
  expect(differences(image, wanted)).toEqual([]);
  for (const [x, y] of [
    [10, 100],
    [361, 160],
    [292, 28],
  ])
    await page.mouse.click(x, y);
  expect(await page.evaluate(() => (runFrames(9), game.state))).toEqual([
    { x: 90, y: 100 },
    { x: 305, y: 255 },
    { x: 324, y: 248 },
  ]);
});

const gliding = (ctx) => {
  const camera = { x: 100, y: 100, smooth: true };
  const view = ctx.view({ camera });
  const inset = ctx.view({ area: { x: 100, y: 50, width: 9, height: 9 } });
  const state = { camera, view, pointer: ctx.input.pointer };
  return {
    state,
    update: () => ((camera.x += 0.25), (camera.y += 0.25)),
    draw(g) {
      g.view(view, () => {
        g.sprite('noise', { x: 0, y: 0 });
        g.view(inset, () => g.rect({ x: 0, y: 0, width: 99, height: 99 }, 0x00ff00));
      });
      g.rect({ x: 3, y: 3, width: 5, height: 5 }, 0xff0000);
    },
  };
};

test('at 4x a smooth camera moves one screen pixel a tick, under a still UI', async () => {
  const { page } = await picture(gliding, { screen: [480, 320, 1], width: 120, height: 80 });
  await page.mouse.move(203, 101);
  for (let tick = 2; tick < 8; tick++) {
    const world = await page.evaluate(
      () => (runFrames(), game.state.view.toWorld(game.state.pointer)),
    );
    const wanted = (x, y) => {
      if (contains({ x: 12, y: 12, width: 20, height: 20 }, { x, y })) return 0xff0000;
      if (contains({ x: 400, y: 200, width: 36, height: 36 }, { x, y })) return 0x00ff00;
      return noiseAt((160 + x + tick) >> 2, (240 + y + tick) >> 2);
    };
    expect(differences(await screenshot(page), wanted)).toEqual([]);
    expect(Math.abs(world.x - (160 + 203 + tick) / 4)).toBeLessThan(1);
  }
});

test('at a fractional scale a smooth camera slides the very same picture, with no halo on the UI', async () => {
  const { page, ...first } = await picture(gliding, {
    screen: [432, 288, 1],
    width: 120,
    height: 80,
    scale: 'fractional',
  });
  await page.evaluate(() => runFrames());
  const slid = (x, y) =>
    x > 40 && x < 350 && y > 40 && y < 280 ? first.at(x + 1, y + 1) : undefined;
  expect(differences(await screenshot(page), slid, 1)).toEqual([]);

  const grey = await picture(
    (ctx) => {
      const view = ctx.view({ camera: { x: 0.3, y: 0.3, smooth: true } });
      const draw = (g) => {
        g.view(view, () => g.rect({ x: -999, y: -999, width: 1999, height: 1999 }, 0x808080));
        g.text('Unseen', { x: 9, y: 9 }, { color: 0x808080 });
      };
      return { draw };
    },
    { screen: [432, 288, 1], width: 120, height: 80, scale: 'fractional' },
  );
  expect(differences(grey, () => 0x808080, 1)).toEqual([]);
});

test.each([1, 2, 0.5, 1 / 3])('no gap opens between tiles at zoom %f', async (zoom) => {
  const page = await open({ screen: [230, 150, 1] });
  const colors = await page.evaluate(async (zoom) => {
    const camera = { x: 0, y: 0, zoom };
    const scene = (ctx) => {
      const ground = engine.tileLayer({ tileset: 'tiles', tileWidth: 16, tileHeight: 16 });
      for (let at = 0; at < 1600; at++)
        engine.setTile(ground, (at % 40) - 20, Math.floor(at / 40) - 20, 1, {
          flipX: at % 3 === 0,
          flipDiagonal: at % 2 === 0,
        });
      const view = ctx.view({ camera });
      const update = () =>
        Object.assign(camera, {
          x: (ctx.tick % 321) * 0.05,
          y: (ctx.tick % 321) * 0.05,
          smooth: ctx.tick > 320,
        });
      return {
        update,
        draw: (g) => (
          g.view(view, () => g.tiles(ground)),
          g.rect({ x: -9 - ctx.tick, y: 0, width: 1, height: 1 }, 0)
        ),
      };
    };
    await play(scene, { width: 92, height: 60, scale: 'fractional', background: 0xff00ff });
    const seen = new Set();
    for (let frame = 0; frame < 642; frame++) {
      runFrames();
      const at = canvasPixels();
      for (let pixel = 0; pixel < 230 * 150; pixel++)
        seen.add(at(pixel % 230, Math.floor(pixel / 230)));
    }
    return [...seen];
  }, zoom);
  expect(colors).toEqual([0x00ff00]);
});

const follows = [60, 144].flatMap((hertz) =>
  [1, 0.1].flatMap((ease) => [false, true].map((smooth) => [hertz, ease, smooth])),
);

test.each(follows)(
  'a followed sprite stands still on screen: %i Hz, ease %f, smooth %s',
  async (hertz, ease, smooth) => {
    const page = await open({ screen: [400, 8, 1] });
    const frames = await page.evaluate(
      async ([hertz, ease, smooth]) => {
        const scene = (ctx) => {
          const hero = { x: 0.2, y: 0 };
          const camera = engine.createCamera(hero, { smooth });
          const view = ctx.view({ camera });
          const world = (g) => {
            g.parallax(0.3, () => g.rect({ x: 90, y: -2, width: 999, height: 1 }, 0xffffff));
            g.sprite('dot', hero);
          };
          return {
            update: () => ((hero.x += 37 / 60), engine.follow(camera, hero, { ease })),
            draw: (g) => (
              g.view(view, world),
              g.rect({ x: -9 - ctx.tick, y: 0, width: 1, height: 1 }, 0)
            ),
          };
        };
        await play(scene, { width: 200, height: 4 });
        runFrames(2 * hertz, hertz);
        return Array.from({ length: 600 }, () => {
          runFrames(1, hertz);
          const at = canvasPixels();
          return [4, 0].map((y) => Array.from({ length: 400 }).findIndex((_, x) => at(x, y)));
        });
      },
      [hertz, ease, smooth],
    );
    expect([...new Set(frames.map(([hero]) => hero))]).toEqual([
      ease === 1 ? 200 : expect.toBeOneOf([208, 210, 212]),
    ]);
    const far = frames.map(([, edge]) => edge);
    expect(far).toEqual(far.toSorted((a, b) => b - a));
    expect(far[0] - far.at(-1)).toBeGreaterThan(80);
  },
);

test('tiles can be edited and animated, and a huge map draws no more than a small one', async () => {
  const page = await open({ screen: NATIVE });
  const [counts, colors] = await page.evaluate(async () => {
    let indices = 0;
    afterGl('drawElements', (_, _mode, count) => (indices += count));
    const counts = [];
    let ground;
    for (const size of [64, 1024]) {
      window.game?.destroy();
      ground = engine.tileLayer({ tileset: 'tiles', tileWidth: 16, tileHeight: 16 });
      for (let at = 0; at < size * size; at++)
        engine.setTile(ground, at % size, Math.floor(at / size), 1);
      indices = 0;
      await play((ctx) => {
        const view = ctx.view({ camera: { x: 512, y: 512 } });
        return { draw: (g) => g.view(view, () => g.tiles(ground)) };
      });
      indices = 0;
      game.viewport.setMode('integer');
      counts.push(indices);
    }
    const middle = (frames) => (runFrames(frames), canvasPixels()(240, 160));
    engine.setTile(ground, 32, 32, 2);
    const edited = middle(1);
    ground.animations[2] = [
      { tile: 3, duration: 100 },
      { tile: 1, duration: 100 },
    ];
    return [counts, [edited, middle(4), middle(1), middle(6)]];
  });
  expect(counts[1]).toBe(counts[0]);
  expect(counts[0] / 6).toBeLessThan(3 * 30 * 20);
  expect(colors).toEqual([0x0000ff, 0xffff00, 0x00ff00, 0xffff00]);
});

test('a multiply over a smooth view tints all that is under it', async () => {
  const scene = (ctx) => {
    const view = ctx.view({ camera: { x: 0.5, y: 0, smooth: true } });
    const draw = (g) => {
      g.view(view, () => {
        g.parallax(0.5, () => g.rect({ x: -999, y: -999, width: 1999, height: 1999 }, 0x808080));
        g.rect({ x: -999, y: 0, width: 1999, height: 999 }, 0xffffff);
      });
      g.rect({ x: 0, y: 0, width: 120, height: 80 }, 0xff0000, { blend: 'multiply' });
    };
    return { draw };
  };
  const image = await picture(scene, { width: 120, height: 80 });
  expect(differences(image, (_, y) => (y < 160 ? 0x800000 : 0xff0000))).toEqual([]);
});
