import { expect, test } from 'vitest';
import {
  angleBetween,
  collide,
  createRandom,
  createSpatialHash,
  move,
  raycast,
  reflect,
  rotate,
  setTile,
  tileLayer,
} from '../../src/engine';
import { depthAlong, depthOf, randomShape } from '../support/shapes.ts';

const near = (x, y, digits = 6) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) });
const pointsOf = (...numbers) =>
  numbers.flatMap((x, at) => (at % 2 ? [] : { x, y: numbers[at + 1] }));
const object = (shape, fields) => ({
  x: 0,
  y: 0,
  width: 0,
  height: 0,
  pivot: { x: 0, y: 0 },
  rotation: 0,
  shape,
  ...fields,
});
/** A 30x20 cup, with a notch 10 wide and 10 deep. */
const CUP = object('polygon', {
  width: 30,
  height: 20,
  points: pointsOf(0, 0, 10, 0, 10, 10, 20, 10, 20, 0, 30, 0, 30, 20, 0, 20),
});

test('any two shapes are parted by the shortest way, as trying every direction says', () => {
  const random = createRandom(1);
  let hits = 0;
  for (let pair = 0; pair < 1200; pair++) {
    const [a, b] = [randomShape(random), randomShape(random)];
    const [hit, least] = [collide(a, b), depthOf(a, b)];
    const about = JSON.stringify([a, b]);
    expect(collide(b, a)?.depth ?? 0, about).toBeCloseTo(hit?.depth ?? 0, 7);
    expect(hit?.depth ?? 0, about).toBeGreaterThan(least - 0.03);
    if (!hit) continue;
    hits++;
    expect(hit.depth, about).toBeLessThan(least + 1e-9);
    expect(Math.hypot(hit.normal.x, hit.normal.y)).toBeCloseTo(1, 9);
    expect(depthAlong(a, b, hit.normal), about).toBeCloseTo(hit.depth, 6);
  }
  expect(hits).toBeGreaterThan(250);
});

test('touching is not colliding, and shapes in one place still have a way apart', () => {
  const box = { x: 0, y: 0, width: 10, height: 10 };
  const touching = [
    { ...box, x: 10 },
    { ...box, y: -10, rotation: Math.PI / 2 },
    { x: 13, y: 14, radius: 5 },
    { from: { x: -5, y: 12 }, to: { x: 50, y: 12 }, radius: 2 },
    { points: pointsOf(10, 10, 20, 0, 20, 20) },
  ];
  expect(touching.map((shape) => collide(box, shape))).toEqual(touching.map(() => undefined));
  expect(collide({ ...box, y: -9 }, box)).toEqual({ normal: { x: 0, y: -1 }, depth: 1 });
  const dot = { x: 1, y: 1, radius: 2 };
  expect(collide(dot, dot)).toEqual({ normal: { x: 0, y: -1 }, depth: 4 });
  expect(collide(dot, { from: dot, to: dot }).depth).toBe(2);
  expect(collide({ ...box, rotation: 1 }, { ...box, rotation: 1 }).depth).toBeCloseTo(10, 9);
});

test('what else a thing has does not change its shape', () => {
  const corner = { x: 9, y: 9, radius: 0.5 };
  expect(
    collide({ x: 0, y: 0, width: 10, height: 10, radius: 1, points: 50, shape: 'ellipse' }, corner),
  ).toBeDefined();
  expect(collide({ x: 0, y: 0, radius: 12, points: 50, from: 'Ada' }, corner)).toBeUndefined();
  expect(
    collide({ from: corner, to: { x: 0, y: 0 }, radius: 1, points: 50 }, { x: 3, y: 3, radius: 1 })
      .depth,
  ).toBeCloseTo(2);
});

test.each([
  [{ points: CUP.points }, 'convex'],
  [
    { points: [0, 2, 4, 1, 3].map((at) => rotate({ x: 9, y: 0 }, (at * 2 * Math.PI) / 5)) },
    'convex',
  ],
  [{ x: 1, y: 2 }, '"a" must be { x, y, width, height }, { x, y, radius }'],
  [{ x: 1, y: 2, radius: -1 }, '"a.radius"'],
  [undefined, '"a" must be a shape'],
])('a bad shape is named: %j', (shape, message) => {
  expect(() => collide(shape, { x: 500, y: 0, radius: 1 })).toThrow(message);
});

test("a map's object is as its editor shows it, dents and all", () => {
  const at = (shape, x, y, radius = 0) => collide({ x, y, radius }, shape);
  const bar = object('rectangle', { width: 20, height: 4, rotation: Math.PI / 2 });
  expect([at(bar, -1, 15)?.depth, at(bar, 15, 2)]).toEqual([expect.closeTo(1), undefined]);
  const egg = object('ellipse', { width: 40, height: 20 });
  expect([at(egg, 2, 2), at(egg, 20, 3).depth]).toEqual([undefined, expect.closeTo(3, 1)]);
  const path = object('polyline', { width: 20, height: 20, points: pointsOf(0, 0, 20, 0, 20, 20) });
  expect([at(path, 15, 5, 2), at(path, 10, 1, 2).depth]).toEqual([undefined, 1]);
  expect(at(object('point'), 3, 4, 6).depth).toBe(1);
  expect([at(CUP, 15, 4, 3), collide({ x: 10, y: 0, width: 10, height: 10 }, CUP)]).toEqual([
    undefined,
    undefined,
  ]);
  expect(at(CUP, 4, 10)).toEqual({ normal: near(-1, 0), depth: expect.closeTo(4) });
  expect(at(CUP, 11, 9, 2)).toEqual({
    normal: near(Math.SQRT1_2, -Math.SQRT1_2, 2),
    depth: expect.closeTo(Math.SQRT2, 2),
  });
  expect(at(Object.assign(egg, { x: 100 }), 120, 3)).toBeDefined();
});

test('the spatial hash finds the pairs that collide does', () => {
  const random = createRandom(2);
  const shapes = [CUP, ...Array.from({ length: 150 }, () => randomShape(random, 160))];
  const all = shapes.flatMap((a, at) =>
    shapes.flatMap((b, other) => (other > at && collide(a, b) ? `${at} ${other}` : [])),
  );
  expect(all.length).toBeGreaterThan(100);
  for (const size of [4, 24, 200]) {
    const hash = createSpatialHash(size);
    const found = [];
    hash.fill(shapes);
    hash.pairs((a, b) => found.push(`${shapes.indexOf(a)} ${shapes.indexOf(b)}`));
    expect(found.sort()).toEqual(all.toSorted());
    const blast = { x: 80, y: 80, radius: 20 };
    expect(new Set(hash.query(blast))).toEqual(
      new Set(shapes.filter((one) => collide(blast, one))),
    );
  }
});

test('a box never enters a shape, however thin, and stops within two pixels of it', () => {
  const random = createRandom(3);
  const lines = [pointsOf(0, 20, 40, 20), pointsOf(20, 0, 20, 40)].map(([from, to]) => ({
    from,
    to,
  }));
  let stops = 0;
  for (const shape of [...lines, CUP, ...Array.from({ length: 60 }, () => randomShape(random))]) {
    for (let round = 0; round < 20; round++) {
      const across = random.int(0, 30);
      const [x, y, dx, dy] = random.pick([
        [across, -60, 0, 1],
        [across, 90, 0, -1],
        [-60, across, 1, 0],
        [90, across, -1, 0],
      ]);
      const body = { x, y, width: 5, height: 4 };
      const contact = move(body, 150 * dx, 150 * dy, { shapes: [shape], topDown: true });
      const path = {
        x: Math.min(x, body.x),
        y: Math.min(y, body.y),
        width: 5 + Math.abs(body.x - x),
        height: 4 + Math.abs(body.y - y),
      };
      expect(collide(path, shape), JSON.stringify([shape, x, y])).toBeUndefined();
      if (!contact.x && !contact.y) continue;
      stops++;
      expect(collide({ x: body.x - 2, y: body.y - 2, width: 9, height: 8 }, shape)).toBeDefined();
    }
  }
  expect(stops).toBeGreaterThan(300);
});

test('a body walks up a slanting shape', () => {
  const shapes = [
    { from: { x: -50, y: 0 }, to: { x: 10, y: 0 } },
    { points: pointsOf(10, 0, 90, -40, 90, 0) },
  ];
  const body = { x: -10, y: -8, width: 8, height: 8 };
  for (let tick = 0; tick < 60; tick++)
    expect(move(body, 1, 0.3, { shapes })).toEqual({ x: 0, y: 1 });
  expect([body.x, body.y]).toEqual([50, -32]);
});

test('a ray stops on the surface of a shape, with its normal', () => {
  const random = createRandom(4);
  let hits = 0;
  for (let round = 0; round < 500; round++) {
    const shape = randomShape(random);
    const [from, to] = [-40, 70].map((x) => ({ x, y: random.range(-10, 40) }));
    const hit = raycast(from, to, { shapes: [shape] });
    expect(Boolean(hit)).toBe(Boolean(collide({ from, to }, shape)));
    if (!hit) continue;
    hits++;
    expect([hit.shape, hit.normal]).toEqual([shape, hit.trueNormal]);
    expect(depthAlong({ x: hit.x, y: hit.y }, shape, hit.normal)).toBeCloseTo(0, 6);
    expect(hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y)).toBeLessThan(0);
  }
  expect(hits).toBeGreaterThan(100);
  expect(raycast({ x: 5, y: 5 }, { x: 99, y: 5 }, { shapes: [CUP] })).toMatchObject({
    distance: 0,
    normal: { x: 0, y: 0 },
  });
});

test.each([
  [false, false],
  [true, false],
  [false, true],
])("a ray has a slope's true normal, flipped %s %s", (flipX, flipY) => {
  const tiles = tileLayer({});
  const [sideX, sideY] = [flipX, flipY].map((is) => (is ? -1 : 1));
  [1, 2].forEach((tile) =>
    setTile(tiles, flipX ? -tile : tile - 1, flipY ? 0 : -1, tile, { flipX, flipY }),
  );
  const kindOf = (tile) => ({ left: 8 * tile - 8, right: 8 * tile });
  for (let x = 3; x < 31; x += 0.7) {
    for (const from of [
      { x, y: -40 },
      { x: -9, y: -x / 2 },
      { x: x - 30, y: -50 },
    ]) {
      const [start, end] = [from, { x: 2 * x - from.x, y: -x - from.y }].map((one) => ({
        x: sideX * one.x,
        y: sideY * one.y,
      }));
      const { normal, trueNormal } = raycast(start, end, { tiles, kindOf });
      expect(Math.abs(normal.x * normal.y)).toBe(0);
      expect(trueNormal).toEqual(near(-sideX / Math.sqrt(5), (-2 * sideY) / Math.sqrt(5)));
    }
  }
});

test('a ray can bounce on from where another stopped', () => {
  const tiles = tileLayer({ rows: ['########'], legend: { '#': 1 } });
  for (let x = 10; x < 110; x += 0.37) {
    const hit = raycast({ x: 40, y: 27 }, { x, y: -60 }, { tiles });
    const way = reflect({ x: x - 40, y: -87 }, hit.trueNormal);
    expect([hit.y, way]).toEqual([16, { x: x - 40, y: 87 }]);
    expect(raycast(hit, { x: hit.x + way.x, y: hit.y + way.y }, { tiles })).toBeUndefined();
  }
});

test('a ray that bounces on from a pixel off a slope does not meet its steps', () => {
  const random = createRandom(1);
  const tiles = tileLayer({ rows: ['/'], legend: { '/': 1 } });
  let bounces = 0;
  for (let round = 0; round < 20_000; round++) {
    const slope = { left: random.int(0, 16), right: random.int(0, 16) };
    const solids = { tiles, kindOf: () => slope, topDown: true };
    const from = { x: random.range(-30, 46), y: random.range(-20, 10) };
    const to = { x: random.range(0, 16), y: random.range(0, 16) };
    const hit = raycast(from, to, solids);
    if (!hit || hit.distance === 0) continue;
    const way = reflect({ x: to.x - from.x, y: to.y - from.y }, hit.trueNormal);
    const start = { x: hit.x + hit.trueNormal.x, y: hit.y + hit.trueNormal.y };
    expect(
      raycast(start, { x: start.x + way.x, y: start.y + way.y }, solids),
      `${round}`,
    ).toBeUndefined();
    bounces++;
  }
  expect(bounces).toBeGreaterThan(1000);
});

test('vectors turn clockwise, and angles the shorter way', () => {
  expect(rotate({ x: 2, y: 0 }, Math.PI / 2)).toEqual(near(0, 2));
  expect(rotate({ x: 2, y: 1 }, Math.PI, { x: 1, y: 1 })).toEqual(near(0, 1));
  expect([angleBetween(3, -3), angleBetween(0.5, 20 * Math.PI)]).toEqual([
    expect.closeTo(2 * Math.PI - 6),
    expect.closeTo(-0.5),
  ]);
});
