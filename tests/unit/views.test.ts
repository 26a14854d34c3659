import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createCamera,
  createParticles,
  follow,
  shake,
  tween,
  viewportStack,
} from '../../src/engine';
import { createView } from '../../src/engine/draw/view';
import { headless } from '../../src/engine/testing';
import { forAll, int, real } from '../support/properties.ts';

const screens = fc.record({ width: int(1, 999), height: int(1, 999) });
const span = fc
  .tuple(real(-1.2, 1.2), real(-1.2, 1.2))
  .map((ends) => ends.toSorted((a, b) => a - b));
const areas = fc.oneof(
  fc.tuple(span, span).map(([[left, right], [bottom, top]]) => ({ left, bottom, right, top })),
  fc.record({ x: int(-9, 60), y: int(-9, 60), width: int(0, 999), height: int(0, 999) }),
  fc.constant(undefined),
);

test('through 1 to 8 viewports, children stay inside parents and points come back', () => {
  const nested = fc.array(areas, { minLength: 1, maxLength: 8 });
  forAll([screens, nested, real(-500, 500), real(-500, 500)], (screen, pushed, x, y) => {
    const stack = viewportStack(screen);
    for (const area of pushed) {
      const [outer, viewport] = [stack.top.rect, stack.push(area)];
      const { rect } = viewport;
      expect(rect.x >= outer.x && rect.x + rect.width <= outer.x + outer.width).toBe(true);
      expect(rect.y >= outer.y && rect.y + rect.height <= outer.y + outer.height).toBe(true);
      if (rect.width * rect.height === 0) continue;
      expect(viewport.toNative(viewport.toNormalised({ x, y }))).toEqual({
        x: expect.closeTo(x, 6),
        y: expect.closeTo(y, 6),
      });
    }
  });
});

test('splits tile their parent exactly', () => {
  forAll([screens, areas, fc.array(real(-1, 1), { maxLength: 5 })], (screen, area, cuts) => {
    const stack = viewportStack(screen);
    const parent = stack.push(area).rect;
    const edges = [-1, ...cuts.toSorted((a, b) => a - b), 1];
    let [x, y] = [parent.x, parent.y + parent.height];
    for (let at = 1; at < edges.length; at++) {
      const { rect } = stack.push({
        left: edges[at - 1],
        right: edges[at],
        bottom: edges[at - 1],
        top: edges[at],
      });
      stack.pop();
      expect([rect.x, rect.y + rect.height]).toEqual([x, y]);
      [x, y] = [rect.x + rect.width, rect.y];
    }
    expect([x, y]).toEqual([parent.x + parent.width, parent.y]);
  });
});

test('the left half of the top-right quarter follows the screen', () => {
  const screen = { width: 480, height: 320 };
  const stack = viewportStack(screen);
  stack.pop();
  stack.push({ left: 0, bottom: 0, right: 1, top: 1 });
  const half = stack.push({ left: -1, bottom: -1, right: 0, top: 1 });
  expect(half.rect).toEqual({ x: 240, y: 0, width: 120, height: 160 });
  expect(half.toNative({ x: -1, y: 1 })).toEqual({ x: 240, y: 0 });
  screen.width = 640;
  expect(half.rect).toEqual({ x: 320, y: 0, width: 160, height: 160 });
});

const turns = (values) =>
  values
    .slice(1)
    .map((value, at) => Math.sign(Math.round(1e6 * (value - values[at]))))
    .filter(Boolean)
    .filter((way, at, ways) => at > 0 && way !== ways[at - 1]).length;

test('a followed sprite never jitters, and the world never slips back, at any speed', () => {
  const arbitraries = [
    real(0.05, 6),
    fc.constantFrom(1, 0.5, 0.1, 0.04),
    int(0, 41),
    fc.boolean(),
    fc.boolean(),
  ];
  forAll(arbitraries, (speed, ease, zone, smooth, wholePixels) => {
    const camera = createCamera({ x: 0, y: 0 }, { smooth });
    const seen = { x: [], y: [], camera: [] };
    let hero;
    for (let tick = 0; tick < 1500; tick++) {
      const way = Math.min(tick, 900) * speed;
      hero = {
        x: wholePixels ? Math.floor(way) : way + 0.2,
        y: wholePixels ? -Math.floor(way / 2) : 0.7 - way,
      };
      follow(camera, hero, { ease, deadZone: { width: zone, height: 0 } });
      seen.camera.push(camera.x);
      if (tick < 300 || tick >= 900) continue;
      seen.x.push(Math.round(hero.x) - camera.x);
      seen.y.push(Math.round(hero.y) - camera.y);
    }
    // Inside a dead zone the sprite crosses the screen, one way only.
    expect([turns(seen.x), turns(seen.y), turns(seen.camera)]).toEqual([0, 0, 0]);
    expect(camera.y).toBe(Math.round(hero.y) + 0);
  });
});

test('a smooth camera pans by fractions', () => {
  const camera = createCamera({ x: 0, y: 0 }, { smooth: true });
  const path = Array.from(
    { length: 200 },
    () => (follow(camera, { x: 50, y: 0 }, { ease: 0.05 }), camera.x),
  );
  expect(path.filter((x) => !Number.isInteger(x)).length).toBeGreaterThan(100);
  expect(path.at(-1)).toBe(50);
});

test('bounds hold the whole view inside, or centre a small world', () => {
  forAll([screens, int(1, 3), real(-2000, 4000)], (screen, zoom, x) => {
    const camera = createCamera({ x: 0, y: 0 }, { zoom });
    const view = createView(screen, { camera });
    follow(camera, { x, y: x }, { bounds: { x: 8, width: 1001, height: 0 }, view });
    expect(view.toWorld({ x: 0, y: 0 }).x).toBeGreaterThanOrEqual(8);
    expect(view.toWorld({ x: screen.width, y: 0 }).x).toBeLessThanOrEqual(1009);
    expect(Math.abs(camera.y)).toBe(0);
  });
});

test('a shake is within its strength and dies down', () => {
  const camera = createCamera({ x: 9, y: 9 });
  shake(camera, 5);
  const offsets = Array.from(
    { length: 30 },
    () => (follow(camera, { x: 9, y: 9 }), Math.abs(camera.x - 9)),
  );
  expect(Math.max(...offsets)).toBeOneOf([2, 3, 4, 5]);
  expect(offsets.slice(20)).toEqual(Array(10).fill(0));
});

test('particles live as long as asked, up to their capacity', () => {
  const sparks = createParticles({ capacity: 8, life: [10, 10] });
  sparks.emit({ x: 0, y: 0 }, 3, { life: [Infinity, Infinity] });
  sparks.emit({ x: 0, y: 0 }, 99);
  const counts = Array.from({ length: 11 }, () => (sparks.update(), sparks.count));
  expect(counts).toEqual([...Array(9).fill(8), 3, 3]);
});

test('a shake in a corner of the bounds shows nothing beyond them', () => {
  const camera = createCamera({ x: 0, y: 0 });
  const view = createView({ width: 480, height: 320 }, { camera });
  shake(camera, 9);
  const corners = Array.from({ length: 30 }, () => {
    follow(camera, { x: 0, y: 0 }, { bounds: { width: 999, height: 999 }, view });
    return Object.values(view.toWorld({ x: 0, y: 0 }));
  }).flat();
  expect([Math.min(...corners), Math.max(...corners) > 2]).toEqual([0, true]);
});

test('a camera shakes in a room that exactly fills its view, and comes back', async () => {
  const { state: ctx } = await headless({
    id: 'room',
    scenes: { room: (ctx) => ({ state: ctx, draw() {} }) },
  });
  const camera = createCamera({ x: 240, y: 160 });
  const options = { bounds: { width: 480, height: 320 }, view: ctx.view({ camera }) };
  shake(camera, 6);
  const places = Array.from(
    { length: 40 },
    () => (follow(camera, { x: 240, y: 160 }, options), camera.x),
  );
  expect(Math.min(...places)).toBeLessThan(239);
  expect(Math.max(...places)).toBeGreaterThan(241);
  expect(places.at(-1)).toBe(240);
});

test("any camera's zoom can be tweened", () => {
  const camera = createCamera({ x: 0, y: 0 });
  expect([...tween(camera, { zoom: 2.5 }, 2, 'linear')].length).toBeGreaterThan(0);
  expect(camera.zoom).toBe(2.5);
});
