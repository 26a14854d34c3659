// Shapes, styled sprites, runs of text and surfaces, each against a formula.
import { expect, test } from 'vitest';
import * as underNode from '../../src/engine';
import { shapeResults } from '../support/shapes.ts';
import {
  colorsOf,
  differences,
  imageOf,
  open,
  picture,
  screenshot,
  settle,
} from './support/browser.ts';
import { heroAt } from './support/lab-assets.ts';

const hero = (x, y) => (x >= 0 && y >= 0 && x < 8 && y < 6 ? heroAt(x, y) : null);
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
const outlined = (art, color) => (x, y) =>
  art(x, y) ?? (AROUND.some(([dx, dy]) => art(x + dx, y + dy) !== null) ? color : null);
const within = (x, y, left, top, width, height) =>
  x >= left && y >= top && x < left + width && y < top + height;
const WHITE = 0xffffff;
const lit = (is) => (is ? WHITE : null);

/** Each is drawn at its own (0, 0), and says what each pixel from there should be. */
const CALLS = [
  [
    (g, at) => g.rect({ ...at(0, 0), width: 9, height: 7 }, 0xffffff, { hollow: true, width: 2 }),
    (x, y) => lit(within(x, y, 0, 0, 9, 7) && !within(x, y, 2, 2, 5, 3)),
  ],
  [
    (g, at) => g.line(at(9, 0), at(0, 0), 0xffffff, { width: 3 }),
    (x, y) => lit(within(x, y, 0, -1, 10, 3)),
  ],
  [
    (g, at) => g.line(at(0, 0), at(0, 6), 0xffffff, { width: 4 }),
    (x, y) => lit(within(x, y, -2, 0, 4, 7)),
  ],
  [
    (g, at) => g.line(at(0, 0), at(8, 8), 0xffffff, { width: 3 }),
    (x, y) => lit(Math.abs(x - y) <= 2 && x + y >= 0 && x + y <= 16),
  ],
  [
    (g, at) =>
      g.polygon(
        [at(0, 0), at(9, 0), at(9, 9), at(6, 9), at(6, 3), at(3, 3), at(3, 9), at(0, 9)],
        0xffffff,
      ),
    (x, y) => lit(within(x, y, 0, 0, 9, 9) && !within(x, y, 3, 3, 3, 6)),
  ],
  [
    // Added, so that a pixel drawn twice would show.
    (g, at) =>
      [at(9, 0), at(0, 7)].forEach((tip) =>
        g.polygon([at(0, 0), tip, at(9, 7)], 0x404040, { blend: 'add' }),
      ),
    (x, y) => (within(x, y, 0, 0, 9, 7) ? 0x404040 : null),
  ],
  [
    (g, at) => g.ellipse(at(0, 0), { x: 9, y: 4 }, 0xffffff),
    (x, y) => lit((x * x) / (9 * 9.8) + (y * y) / (4 * 4.8) <= 1),
  ],
  [
    (g, at) => g.circle(at(0, 0), 8, 0xffffff, { arc: { from: 0, to: Math.PI / 2 } }),
    (x, y) => lit(x * x + y * y <= 8 * 8.8 && ((x > 0 && y >= 0) || (x === 0 && y === 0))),
  ],
  [
    (g, at) =>
      [
        [1, 2],
        [2, -0.5],
        [-0.5, 1],
      ].forEach(([from, to]) =>
        g.circle(at(0, 0), 8, 0x404040, { arc: { from, to }, blend: 'add' }),
      ),
    (x, y) => (x * x + y * y <= 8 * 8.8 ? 0x404040 : null),
  ],
  [
    (g, at) =>
      g.circle(at(0, 0), 9, 0xffffff, { hollow: true, width: 3, arc: { from: Math.PI, to: 0 } }),
    (x, y) => {
      const disc = (radius, across, down) =>
        across * across + down * down <= radius * (radius + 0.8);
      const isHole = [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].every(([dx, dy]) => disc(7, x + dx, y + dy));
      return lit(disc(9, x, y) && !isHole && (y < 0 || (y === 0 && x < 0)));
    },
  ],
  [(g, at) => g.sprite('hero', at(0, 0), { outline: 0xffffff }), outlined(hero, WHITE)],
  [
    (g, at) =>
      g.sprite('hero', at(0, 0), { outline: 0xffffff, flipX: true, flipY: true, flash: 0xff }),
    outlined((x, y) => hero(7 - x, 5 - y) && 0xff, WHITE),
  ],
  [
    (g, at) =>
      g.sprite('tiles', at(0, 0), {
        outline: 0xffffff,
        frame: 1,
        crop: { x: 0, y: 0, width: 3, height: 4 },
        scale: 2,
      }),
    (x, y) =>
      outlined((across, down) => (within(across, down, 0, 0, 3, 4) ? 0xff : null), WHITE)(
        x >> 1,
        y >> 1,
      ),
  ],
  [
    (g, at) =>
      g.sprite('hero', at(0, 0), {
        flipX: true,
        palette: { from: [0x380080, 0x500080], to: [0x500080, 0xffffff] },
      }),
    (x, y) => ({ 0x380080: 0x500080, 0x500080: WHITE })[hero(7 - x, y)] ?? hero(7 - x, y),
  ],
  [
    (g, at, ctx) =>
      engine.fillSprite(
        ctx,
        g,
        'hero',
        { ...at(0, 0), width: 15, height: 13 },
        { offset: { x: 3, y: -1 }, flipX: true },
      ),
    (x, y) => (within(x, y, 0, 0, 15, 13) ? hero(7 - ((x + 5) % 8), (y + 1) % 6) : null),
  ],
  [
    (g, at) =>
      g.text([{ sprite: 'hero' }], at(8, 0), { align: 'right', outline: 0xffffff, color: 0xff }),
    outlined((x, y) => hero(x, y - 3), WHITE),
  ],
  [
    (g, at, ctx, card) => g.sprite(card, at(0, 0), { flipX: true, outline: 0xffffff }),
    outlined((x, y) => (x === 3 && y === 2 ? null : hero(7 - x, y)), WHITE),
  ],
  [
    (g, at, ctx, card) => g.sprite(card, at(0, 0), { rotation: Math.PI / 2 }),
    (x, y) => (y === 4 && x === -3 ? null : hero(y, -1 - x)),
  ],
];
const CELL = 30;
const COLUMNS = 6;

const sceneOf = (camera) => `(ctx) => {
  const view = ctx.view({ camera: ${JSON.stringify(camera)} });
  const card = ctx.surface({ width: 8, height: 6 }, (g) => g.sprite('hero', { x: 0, y: 0 }));
  card.paint((g) => g.rect({ x: 4, y: 2, width: 1, height: 1 }, 0xffffff, { blend: 'erase' }));
  const calls = [${CALLS.map(([call]) => call).join()}];
  const place = (index) => (x, y) => ({
    x: x + 11.3 + ${CELL} * (index % ${COLUMNS}),
    y: y + 10.6 + ${CELL} * Math.floor(index / ${COLUMNS}),
  });
  return { draw: (g) => g.view(view, () => calls.forEach((call, index) => call(g, place(index), ctx, card))) };
}`;

function worldAt(x, y) {
  if (x < 0 || y < 0 || x >= CELL * COLUMNS) return 0;
  const [, wanted] = CALLS[Math.floor(x / CELL) + COLUMNS * Math.floor(y / CELL)] ?? [];
  return wanted?.((x % CELL) - 11, (y % CELL) - 11) ?? 0;
}

test.each([
  ['with no camera', undefined, (x, y) => worldAt(x, y)],
  [
    'under a camera',
    { x: 100.4, y: 50, zoom: 2 },
    (x, y) => worldAt(((x - 240) >> 1) + 100, ((y - 160) >> 1) + 50),
  ],
])('each call puts every pixel in its place, %s', async (_, camera, wanted) => {
  expect(differences(await picture(sceneOf(camera)), wanted)).toEqual([]);
});

test('at a fractional scale, the middle of every pixel is as it is at the native size', async () => {
  const image = await picture(sceneOf(), { screen: [1200, 800, 1], scale: 'fractional' });
  const middles = {
    width: 480,
    height: 320,
    at: (x, y) => image.at(Math.floor(2.5 * x + 1.25), Math.floor(2.5 * y + 1.25)),
  };
  expect(differences(middles, worldAt)).toEqual([]);
});

test('turned and scaled by fractions, nothing has a soft edge', async () => {
  const image = await picture(() => ({
    draw(g) {
      const look = { outline: 0xffffff, flash: 0xff, rotation: 0.7, scale: { x: 2.3, y: -3.7 } };
      g.sprite('hero', { x: 50.3, y: 50.7 }, look);
      g.line({ x: 100.2, y: 10.7 }, { x: 177, y: 99.4 }, 0xff, { width: 4.5 });
      g.polygon(
        [
          { x: 200.3, y: 3.7 },
          { x: 300.5, y: 40.1 },
          { x: 220.9, y: 90.5 },
        ],
        0xff,
      );
      g.ellipse({ x: 50.5, y: 200.5 }, { x: 30.3, y: 70.6 }, 0xff, { hollow: true });
      g.text([{ text: 'Waves', wave: 2.5, shake: 1.5 }], { x: 200.5, y: 200.5 }, { outline: 0xff });
    },
  }));
  expect(colorsOf(image)).toEqual([0, 0xff, WHITE]);
});

test('a wave moves letters up and down by at most its size, and only those of its run', async () => {
  const { page } = await picture(() => ({
    draw: (g) =>
      g.text(
        [
          { text: '-', color: 0xff },
          { text: '-', wave: 3 },
        ],
        { x: 0, y: 10 },
      ),
  }));
  const rows = await page.evaluate(() =>
    Array.from({ length: 45 }, () => {
      runFrames();
      game.viewport.setMode('fractional');
      game.viewport.setMode('integer');
      const at = canvasPixels();
      const rowOf = (color) =>
        [...Array(30).keys()].find((y) => [...Array(20).keys()].some((x) => at(x, y) === color));
      return [rowOf(0xff), rowOf(0xffffff)];
    }),
  );
  expect(new Set(rows.map(([still]) => still)).size).toBe(1);
  expect([...new Set(rows.map(([still, waving]) => waving - still))].sort((a, b) => a - b)).toEqual(
    [-3, -2, -1, 0, 1, 2, 3],
  );
});

test('a surface keeps the paint of every tick, is repainted after a lost context, and ends with its scene', async () => {
  const page = await open({ screen: [480, 320, 1] });
  await page.evaluate(async () => {
    window.repaints = 0;
    function scene(ctx) {
      const pen = { x: 0, y: 0, width: 1, height: 1 };
      const paper = ctx.surface({ width: 9, height: 2 }, (g) => {
        repaints++;
        g.rect({ x: 0, y: 1, width: 9, height: 1 }, 0xff);
      });
      const update = () => {
        if (window.leaves) ctx.go('empty');
        if (pen.x < 6) paper.paint((g) => g.rect(pen, 0xffffff));
        pen.x++;
      };
      return { update, draw: (g) => g.sprite(paper, { x: 0, y: 0 }) };
    }
    await play(null, { scenes: { scene, empty: () => ({ draw() {} }) } });
    runFrames(4, 20);
  });
  const paper = (painted) => (x, y) =>
    y === 0 && x < painted ? WHITE : y === 1 && x < 9 ? 0xff : 0;
  expect(differences(await screenshot(page), paper(6))).toEqual([]);
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const next = (type) =>
      new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)));
    loser.loseContext();
    await next('webglcontextlost');
    forgetGl();
    loser.restoreContext();
    await next('webglcontextrestored');
    runFrames(2);
  });
  await settle(page);
  expect(differences(await screenshot(page), paper(0))).toEqual([]);
  expect(await page.evaluate(() => repaints)).toBe(2);
  const freed = await page.evaluate(() => {
    const before = live().Texture;
    window.leaves = true;
    runFrames(2);
    return before - live().Texture;
  });
  expect(freed).toBe(1);
});

test('the cursor is the top scene’s, and a sprite becomes a picture at the screen’s scale', async () => {
  const page = await open({ screen: [960, 640, 1] });
  const seen = await page.evaluate(async () => {
    const scene = (ctx) => ({
      update: () => window.covers && ctx.push('top'),
      draw: (g) => g.cursor(window.wanted ?? 'none'),
    });
    await play(null, { scenes: { scene, top: () => ({ draw() {} }) } });
    return [
      {},
      { wanted: 'grab' },
      { wanted: { sprite: 'hero', tip: { x: 3, y: 1 } } },
      { covers: true },
    ].map((change) => {
      Object.assign(window, change);
      runFrames();
      return getComputedStyle(document.querySelector('canvas')).cursor;
    });
  });
  expect(seen).toEqual(['none', 'grab', expect.stringMatching(/ 7 3, auto$/), 'auto']);
  const { width, height, at } = imageOf(Buffer.from(/base64,([^"]+)/.exec(seen[2])[1], 'base64'));
  expect([width, height]).toEqual([16, 12]);
  expect(differences({ width, height, at }, (x, y) => hero(x >> 1, y >> 1) ?? 0)).toEqual([]);
});

test('slow motion is smooth at 60 Hz, and a hit-stop holds the picture and keeps a tap', async () => {
  const page = await open({ screen: [480, 320, 1] });
  const [places, taps] = await page.evaluate(async () => {
    const dot = { x: 0, y: 0 };
    const taps = [];
    await play((ctx) => ({
      update() {
        dot.x += 4;
        if (ctx.input.pressed('jump')) taps.push(ctx.tick);
        if (ctx.tick < 4) ctx.slowMotion(0.25);
        if (ctx.tick === 5) ctx.hitStop(4);
      },
      draw: (g) => g.sprite('dot', dot),
    }));
    let place;
    const places = Array.from({ length: 24 }, (_, frame) => {
      if (frame === 19) for (const type of ['keydown', 'keyup']) sendKey(type, 'Space');
      const calls = drawCalls;
      runFrames();
      const at = canvasPixels();
      if (drawCalls > calls) place = [...Array(99).keys()].find((x) => at(x, 0));
      return place;
    });
    return [places, taps];
  });
  expect(places.slice(4)).toEqual([
    5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 20, 24, 24, 24, 24, 24, 28, 32,
  ]);
  expect(taps).toEqual([6]);
});

test('collisions come out as under Node, to the last digit', async () => {
  const page = await open();
  expect(await page.evaluate(`(${shapeResults})(engine)`)).toBe(shapeResults(underNode));
});
