import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  contains,
  createSpatialHash,
  move,
  overlaps,
  raycast,
  setTile,
  tileLayer,
} from '../../src/engine';
import { forAll, int, real } from '../support/properties.ts';

function layerOf(cells, tile = 1) {
  const layer = tileLayer({ tileset: 'tiles', tileWidth: 8, tileHeight: 6 });
  for (const [column, row] of cells) setTile(layer, column, row, tile);
  return layer;
}
const boxesOf = (cells) =>
  cells.map(([column, row]) => ({ x: 8 * column, y: 6 * row, width: 8, height: 6 }));
const scattered = fc.array(fc.tuple(int(-6, 6), int(-6, 6)), { maxLength: 40 });
const ring = Array.from({ length: 15 }, (_, at) => [
  [at - 7, -7],
  [at - 7, 7],
  [-7, at - 7],
  [7, at - 7],
]).flat();
const speeds = fc.oneof(real(-3, 3), real(-5000, 5000));

test('at any speed a body stays out of walls and inside its room, alike for tiles and boxes', () => {
  forAll(
    [scattered, int(1, 8), fc.array(fc.tuple(speeds, speeds), { maxLength: 20 })],
    (some, size, moves) => {
      const cells = [...ring, ...some.filter(([column, row]) => column !== 0 || row !== 0)];
      const [tiles, boxes] = [layerOf(cells), boxesOf(cells)];
      const [a, b] = [0, 1].map(() => ({ x: 0, y: 0, width: size, height: 5 }));
      for (const [dx, dy] of moves) {
        expect(move(a, dx, dy, { tiles })).toEqual(move(b, dx, dy, { boxes }));
        expect(a).toEqual(b);
        expect(boxes.some((box) => overlaps(box, a))).toBe(false);
        expect(
          contains({ x: -48, y: -36, width: 104, height: 78 }, a) && Number.isInteger(a.x + a.y),
        ).toBe(true);
      }
    },
  );
});

test('fractions add up, and a diagonal steps on both axes at once', () => {
  const body = { x: 100.2, y: 100.7, width: 4, height: 4 };
  move(body, 0.3, 0, {});
  for (let tick = 0; tick < 120; tick++) {
    const { x, y } = body;
    move(body, 0.707, -0.707, {});
    expect(body.x - x).toBe(y - body.y + 0);
  }
  expect(body.x).toBe(100 + Math.floor(0.3 + 120 * 0.707));
});

test.each([
  ['tiles', { tiles: layerOf([[0, 0]], 2), kindOf: (tile) => (tile === 2 ? 'oneWay' : 'solid') }],
  ['boxes', { boxes: [{ ...boxesOf([[0, 0]])[0], oneWay: true }] }],
])('one-way %s stop only what falls on them, and hold it on every tick', (_, solids) => {
  const body = { x: -20, y: 1, width: 4, height: 4 };
  expect([
    move(body, 21, 0, solids),
    move(body, 0, 9, solids),
    move(body, 0, -900, solids),
  ]).toEqual(Array(3).fill({ x: 0, y: 0 }));
  expect([move(body, 0, 1e6, solids).y, move(body, 0, 0.1, solids).y, body.y]).toEqual([1, 1, -4]);
  expect(raycast({ x: 2, y: 20 }, { x: 2, y: -20 }, solids)).toBeUndefined();
  expect(raycast({ x: 2, y: -20 }, { x: 2, y: 20 }, solids)).toMatchObject({
    x: 2,
    y: 0,
    distance: 20,
    normal: { x: 0, y: -1 },
  });
});

test('a ray stops at the first wall, alike for tiles and boxes', () => {
  // Off the grid's lines, where a ray that grazes a corner may go either way.
  const points = fc
    .tuple(int(-70, 70), int(-70, 70))
    .map(([x, y]) => ({ x: x + 0.3137, y: y + 0.7719 }));
  forAll([scattered, points, points], (cells, from, to) => {
    const boxes = boxesOf(cells);
    const [a, b] = [raycast(from, to, { tiles: layerOf(cells) }), raycast(from, to, { boxes })];
    expect(a && [a.distance, a.normal]).toEqual(b && [expect.closeTo(b.distance, 6), b.normal]);
    const end = a ?? to;
    for (let share = 0.01; share < 1 && a?.distance !== 0; share += 0.02) {
      const point = { x: from.x + (end.x - from.x) * share, y: from.y + (end.y - from.y) * share };
      expect(boxes.some((box) => contains(box, point))).toBe(false);
    }
  });
});

test('a spatial hash finds exactly what trying every pair does', () => {
  const boxes = fc.record({
    x: real(-99, 99),
    y: real(-99, 99),
    width: int(0, 40),
    height: int(0, 40),
  });
  const hash = createSpatialHash(24);
  forAll([fc.array(boxes, { maxLength: 60, size: 'max' }), boxes], (items, rect) => {
    hash.fill(items);
    const indices = (list) => list.map((item) => items.indexOf(item)).sort();
    expect(indices(hash.query(rect))).toEqual(
      indices(items.filter((item) => overlaps(item, rect))),
    );
    const found = [];
    hash.pairs((a, b) => found.push(String(indices([a, b]))));
    const all = items.flatMap((a, at) =>
      items
        .slice(at + 1)
        .filter((b) => overlaps(a, b))
        .map((b) => String(indices([a, b]))),
    );
    expect(found.sort()).toEqual(all.sort());
  });
});

/** The eight turns and mirrors of the plane, on a vector and on a box. */
const SYMMETRIES = [false, true].flatMap((swaps) =>
  [1, -1].flatMap((signX) =>
    [1, -1].map((signY) => {
      const vector = ({ x, y }) => ({
        x: signX * (swaps ? y : x) + 0,
        y: signY * (swaps ? x : y) + 0,
      });
      function box({ x, y, width, height }) {
        const [a, b] = [vector({ x, y }), vector({ x: x + width, y: y + height })];
        return {
          x: Math.min(a.x, b.x),
          y: Math.min(a.y, b.y),
          width: Math.abs(a.x - b.x),
          height: Math.abs(a.y - b.y),
        };
      }
      return { vector, box };
    }),
  ),
);

test('a move is the same under all eight turns and mirrors of its world', () => {
  const diagonal = fc
    .tuple(real(0, 9), int(-1, 1), int(-1, 1))
    .map(([speed, x, y]) => [speed * x, speed * y]);
  const runs = fc.array(
    fc.tuple(
      fc.oneof(diagonal, fc.tuple(speeds, speeds), fc.tuple(int(-9, 9), int(-9, 9))),
      int(1, 12),
    ),
    { maxLength: 12 },
  );
  const start = fc.record({ x: int(-9, 9), y: int(-9, 9), width: int(1, 12), height: int(1, 12) });
  forAll(
    [scattered, start, runs, fc.boolean()],
    (some, first, moves, asTiles) => {
      const walls = boxesOf([...ring, ...some]);
      const paths = SYMMETRIES.map(({ vector, box }) => {
        const boxes = walls.map(box);
        const tiles = tileLayer({
          tileset: 'tiles',
          tileWidth: boxes[0].width,
          tileHeight: boxes[0].height,
        });
        for (const { x, y, width, height } of boxes) setTile(tiles, x / width, y / height, 1);
        const body = box(first);
        return moves.flatMap(([[x, y], ticks]) =>
          Array.from({ length: ticks }, () => {
            const way = vector({ x, y });
            const contact = move(body, way.x, way.y, asTiles ? { tiles } : { boxes });
            return { contact, at: SYMMETRIES[0].box(body) };
          }),
        );
      });
      SYMMETRIES.forEach(({ vector, box }, index) => {
        expect(paths[index]).toEqual(
          paths[0].map(({ contact, at }) => ({ contact: vector(contact), at: box(at) })),
        );
      });
    },
    150,
  );
});

test('a diagonal slides 70 pixels in 100 ticks along any wall', () => {
  for (const { vector, box } of SYMMETRIES) {
    const body = box({ x: 0, y: 0, width: 4, height: 4 });
    const boxes = [box({ x: 4, y: -999, width: 9, height: 1999 })];
    const { x, y } = vector({ x: 0.707, y: 0.707 });
    for (let tick = 0; tick < 100; tick++) move(body, x, y, { boxes });
    expect(body).toMatchObject(box({ x: 0, y: 70, width: 4, height: 4 }));
  }
});

test('tiles and boxes stop a ray alike, on their faces and corners too', () => {
  const onLines = fc.tuple(int(-8, 8), int(-8, 8)).map(([x, y]) => ({ x: 4 * x, y: 3 * y }));
  forAll(
    [scattered, scattered, onLines, onLines],
    (solid, planks, from, to) => {
      planks = planks.filter((cell) => !solid.some((other) => String(other) === String(cell)));
      const tiles = layerOf(solid);
      for (const [column, row] of planks) setTile(tiles, column, row, 2);
      const boxes = [
        ...boxesOf(solid),
        ...boxesOf(planks).map((box) => ({ ...box, oneWay: true })),
      ];
      const hit = raycast(from, to, { boxes });
      expect(
        raycast(from, to, { tiles, kindOf: (tile) => (tile === 2 ? 'oneWay' : 'solid') }),
      ).toEqual(hit && { ...hit, box: undefined });
    },
    5000,
  );
});

test('a ray from a face hits going in and is clear going out; a seam or a crack does not fool it', () => {
  for (const { vector, box } of SYMMETRIES) {
    const cast = (cells, from, to) => {
      const tiles = tileLayer({ tileset: 'tiles', tileWidth: 8, tileHeight: 8 });
      for (const [column, row] of cells) {
        const { x, y } = box({ x: 8 * column, y: 8 * row, width: 8, height: 8 });
        setTile(tiles, x / 8, y / 8, 1);
      }
      return raycast(vector(from), vector(to), { tiles });
    };
    const normal = vector({ x: -1, y: 0 });
    expect(cast([[0, 0]], { x: 0, y: 4 }, { x: 20, y: 4 })).toMatchObject({ distance: 0, normal });
    expect(cast([[0, 0]], { x: 0, y: 4 }, { x: -20, y: 4 })).toBeUndefined();
    expect(
      cast(
        [
          [0, -1],
          [0, 0],
        ],
        { x: -4, y: -4 },
        { x: 4, y: 4 },
      ),
    ).toMatchObject({ x: 0, y: 0, normal });
    expect(
      cast(
        [
          [0, -1],
          [-1, 0],
        ],
        { x: -4, y: -4 },
        { x: 4, y: 4 },
      ),
    ).toMatchObject({ x: 0, y: 0 });
    expect(cast([[0, -1]], { x: -4, y: -4 }, { x: 4, y: 4 })).toBeUndefined();
  }
});
