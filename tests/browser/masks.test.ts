// Clips, masks and zooms that are not whole. Each clip and mask is checked against the same picture without it.
import { expect, test } from 'vitest';
import { differences, linear, open, screenshot, spread } from './support/browser.ts';
import { noiseAt } from './support/lab-assets.ts';

const SIZE = { width: 120, height: 80 };

/** Each call of the result draws one picture, in a game that has `view`, on `camera`, and `layer`. */
async function studio(scale = 1, options = {}) {
  const page = await open({ screen: [120 * scale, 80 * scale, 1] });
  await page.evaluate(
    (options) =>
      play((ctx) => {
        window.camera = { x: 0, y: 0 };
        window.view = ctx.view({ camera });
        window.layer = ctx.pixi(() => new pixi.Graphics().rect(30, 0, 9, 99).fill(0xff00ff));
        window.ctx = ctx;
        return { draw: (g) => window.draw?.(g) };
      }, options).then(() => {}),
    { ...SIZE, scale: 'fractional', ...options },
  );
  async function shoot(code, camera = {}) {
    const set = JSON.stringify({ x: 60, y: 40, zoom: 1, smooth: false, ...camera });
    await page.evaluate(
      `Object.assign(camera, ${set}); window.draw = (g) => { ${code} }; runFrames(2)`,
    );
    expect(page.problems).toEqual([]);
    return screenshot(page);
  }
  return Object.assign(shoot, { page });
}

const UNDER = "g.sprite('noise', { x: -200, y: -200 });";
const ALL = `g.map('maps/room', { at: { x: 34, y: 22 }, time: 0 }); g.sprite('ridge', { x: 62, y: 40 });
  g.text('Some words', { x: 30, y: 44 }); g.sprite('hero', { x: 40, y: 26 }, { blend: 'add', scale: 3 });
  g.rect({ x: 0, y: 50, width: 120, height: 4 }, 0xff8080, { blend: 'multiply' });
  g.rect({ x: 0, y: 34, width: 120, height: 2 }, 0xffffff, { alpha: 0.5 });`;
const DISC = 'g.circle({ x: 56, y: 40 }, 17, 0xffffff);';
const RECT = '{ x: 37, y: 25, width: 31, height: 27 }';
const lit = (code) =>
  `engine.lit(g, { ambient: 0x808080, lights: [{ x: 55, y: 35, radius: 40, color: 0xffc070 }] }, () => { ${code} });`;
const inView = (code) => `g.view(view, () => { ${code} });`;
const clip = (code) => `g.clip(${RECT}, () => { ${code} });`;
const mask = (code, shape = DISC) => `g.mask(() => { ${shape} }, () => { ${code} });`;
const WORDS =
  "g.text('MMMMM', { x: 30, y: 30 }, { scale: 2, color: 0 }); g.sprite('hero', { x: 50, y: 46 });";

/** Each limit, and what paints where it lets things show. */
const LIMITS = [
  [clip, [`g.rect(${RECT}, 0xffffff);`]],
  [mask, [DISC]],
  [(code) => mask(code, WORDS), [WORDS.replace('color: 0', 'color: 1')]],
  [(code) => clip(mask(code)), [DISC, `g.rect(${RECT}, 0xffffff);`]],
  [
    (code) => mask(clip(mask(code, WORDS))),
    [DISC, `g.rect(${RECT}, 0xffffff);`, WORDS.replace('color: 0', 'color: 1')],
  ],
];

test.each([
  ['on the screen', 1, {}, (code) => UNDER + code, ALL + 'g.pixi(layer);'],
  ['under a camera', 1, { x: 53, y: 44, zoom: 2 }, (code) => UNDER + inView(code), ALL],
  ['under lit', 1, { x: 53 }, (code) => inView(lit(UNDER + code)), ALL],
  ['around lit', 1, { x: 53 }, (code) => inView(UNDER + code), lit(ALL)],
  ['under a zoom of 1.5 and lit', 2, { zoom: 1.5 }, (code) => inView(lit(UNDER + code)), ALL],
  ['under a smooth camera', 2, { x: 53.5, smooth: true }, (code) => inView(UNDER + code), ALL],
  [
    'around a zoom of 1.5',
    2,
    { zoom: 1.5 },
    (code) => UNDER + code,
    inView(UNDER) + "g.text('Over it', { x: 30, y: 38 });",
  ],
])('clips and masks are exact %s', async (name, scale, camera, around, inside) => {
  const shoot = await studio(scale);
  const last = 'g.rect({ x: 2, y: 2, width: 4, height: 4 }, 0xff0000);';
  const [whole, none] = [
    await shoot(around(inside) + last, camera),
    await shoot(around('') + last, camera),
  ];
  const isInView = around('').includes('g.view');
  for (const [limit, shapes] of LIMITS) {
    const stencils = [];
    for (const shape of shapes)
      stencils.push(await shoot(isInView ? inView(shape) : shape, camera));
    const wanted = (x, y) => (stencils.every(({ at }) => at(x, y) !== 0) ? whole : none).at(x, y);
    const image = await shoot(around(limit(inside)) + last, camera);
    expect(differences(image, wanted), limit('')).toEqual([]);
    for (const other of [whole, none]) expect(differences(image, other.at)).not.toEqual([]);
  }
});

test.each([1, 2.4, 3])(
  'lines are even at five zooms, on a screen of %f times the native size',
  async (scale) => {
    const shoot = await studio(scale);
    const lines =
      'for (let x = 0; x < 120; x += 5) g.rect({ x, y: 0, width: 1, height: 80 }, 0xffffff);';
    const pictures = [
      inView(lines),
      inView(`engine.lit(g, { ambient: 0xffffff, lights: [] }, () => { ${lines} });`),
      `g.rect({ x: 0, y: 0, width: 120, height: 80 }, 0); ${inView(lines)}`,
    ];
    for (const zoom of [1.1, 1.37, 1.5, 1.93, 2.5]) {
      for (const code of pictures) {
        const image = await shoot(code, { zoom });
        const size = scale * zoom;
        const light = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map((line) => {
          const left = Math.round(60 * scale + (5 * line - 1.5) * size);
          const row = Array.from({ length: Math.floor(4 * size) }, (_, x) => image.at(left + x, 9));
          return row.reduce((sum, color) => sum + linear(color & 255), 0);
        });
        expect(spread(light), `${zoom} ${code}`).toBeLessThan(0.01);
        expect(light[0] / size).toBeCloseTo(1, 1);
      }
    }
  },
);

test('at a zoom of 2.5 the world fills its view, the pointer is right, and what comes after covers it', async () => {
  const shoot = await studio(2);
  const world = inView("g.sprite('noise', { x: 0, y: 0 });");
  const image = await shoot(world + 'g.rect({ x: 0, y: 0, width: 4, height: 4 }, 0xff0000);', {
    x: 201,
    y: 99,
    zoom: 2.5,
  });
  const worldAt = (x, y) => [201 + Math.floor((x - 120) / 5), 99 + Math.floor((y - 80) / 5)];
  expect(
    differences(image, (x, y) => (x < 8 && y < 8 ? 0xff0000 : noiseAt(...worldAt(x, y)))),
  ).toEqual([]);
  await shoot.page.mouse.move(32, 142);
  const { x, y } = await shoot.page.evaluate(() => (runFrames(), view.toWorld(ctx.input.pointer)));
  expect([Math.floor(x), Math.floor(y)]).toEqual(worldAt(32, 142));
});

test.each([0.75, 1, 2.4])(
  'no gap opens at any zoom, under a multiply or with parallax, at a scale of %f',
  async (scale) => {
    const shoot = await studio(scale, { background: 0xff00ff });
    const ground =
      "const tiles = (window.tiles ??= engine.tileLayer({ rows: Array(20).fill('a'.repeat(20)), legend: { a: 2 } }));";
    const code = `${ground} ${inView('g.parallax(0.9, () => g.tiles(tiles));')}
    g.rect({ x: 0, y: 0, width: 120, height: 80 }, 0x00ff00, { blend: 'multiply' });`;
    for (const zoom of [1.01, 1.37, 2.49]) {
      for (const smooth of [false, true]) {
        const image = await shoot(code, { x: 160.3, y: 150.6, zoom, smooth });
        expect(
          differences(image, () => 0x009f00, 1),
          `${zoom} ${smooth}`,
        ).toEqual([]);
      }
    }
  },
);

test('a zoom that is not whole is refused in a pass and on a surface', async () => {
  const { page } = await studio();
  const message = await page.evaluate(() => {
    camera.zoom = 1.5;
    try {
      ctx.surface(ctx).paint((g) => g.view(view, () => {}));
    } catch (error) {
      return error.message;
    }
  });
  expect(message).toContain('must be whole within');
  await page.evaluate(`window.draw = (g) => { ${lit(inView(''))} }; runFrames()`);
  expect(await page.innerText('[role=alert]')).toContain('Put lit inside the view');
});
