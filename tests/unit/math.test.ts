import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  atan2,
  cos,
  createRandom,
  direction,
  exp,
  lerp,
  log,
  magnitude,
  pow,
  sin,
} from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';
import { forAll, int, real } from '../support/properties.ts';

test('portable maths agrees with Math', () => {
  forAll([real(-1e4, 1e4), real(-1e4, 1e4)], (x, y) => {
    expect(sin(x)).toBeCloseTo(Math.sin(x), 13);
    expect(cos(x)).toBeCloseTo(Math.cos(x), 13);
    expect(atan2(y, x)).toBeCloseTo(Math.atan2(y + 0, x + 0), 13);
  });
  forAll([real(1e-9, 1e9), real(-30, 30)], (base, power) => {
    expect(log(base)).toBeCloseTo(Math.log(base), 13);
    expect(exp(power) / Math.exp(power)).toBeCloseTo(1, 13);
    expect(pow(base, power) / base ** power).toBeCloseTo(1, 11);
  });
  expect([pow(-2, 3), pow(0, 0.5), pow(10, 3), log(0), log(-1), exp(NaN), sin(0), cos(0)]).toEqual([
    -8,
    0,
    1000,
    -Infinity,
    NaN,
    NaN,
    0,
    1,
  ]);
});

test('a random stream repeats from its seed, and covers its range evenly', () => {
  forAll([int(0, 2 ** 31)], (seed) => {
    const first = createRandom(seed);
    first.next();
    const second = createRandom(first.seed);
    expect(second.next()).toBe(first.next());
  });
  const random = createRandom(1);
  const counts = Array(6).fill(0);
  for (let roll = 0; roll < 60_000; roll++) counts[random.int(1, 6) - 1]++;
  expect(counts.map((count) => Math.round(count / 1000))).toEqual([10, 10, 10, 10, 10, 10]);
});

// Replays hold checksums of what these give, so not one bit may ever change.
test.each([
  ['sin', (x) => sin(40 * x), 2320578402],
  ['cos', (x) => cos(40 * x), 2191656682],
  ['atan2', (x, y) => atan2(y, x), 1286994956],
  ['exp', (x) => exp(30 * x), 2551374036],
  ['log', (x) => log(1e3 * Math.abs(x)), 2568759229],
  ['pow', (x, y) => pow(9 * Math.abs(x), 5 * y) + pow(x, Math.round(9 * y)), 822082908],
  ['magnitude', (x, y) => magnitude(x, y), 3034773356],
  ['lerp', (x, y) => lerp(x, y, x * y), 1626194044],
  ['direction', (x, y) => direction({ x, y }, { x: y, y: 0.3 }).x, 2981087391],
  ['the random stream', (x) => x, 2147205076],
  [
    'range, int and pick',
    (x, y, random) => random.range(x, y) + random.int(-3, 99) + random.pick([1, 2, 3]),
    956979751,
  ],
])('%s gives the same 20,000 results as ever', (_, calculate, golden) => {
  const random = createRandom(1);
  const results = Float64Array.from({ length: 20_000 }, () =>
    calculate(2 * random.next() - 1, 2 * random.next() - 1, random),
  );
  expect(crc32(new Uint8Array(results.buffer))).toBe(golden);
});

test('each text or fraction is a seed of its own, and always the same one', async () => {
  const seeds = ['2026-12-31', '2026-12-30', 'abc', '', 0, 0.25, 0.5, 1e20, 2e20];
  expect(new Set(seeds.map((seed) => createRandom(seed).next())).size).toBe(seeds.length);
  expect(createRandom('abc').seed).toBe(0x1a47e90b);
  expect(createRandom('e\u0301').next()).toBe(createRandom('\u00e9').next());
  const roll = (ctx) => ({ state: ctx.random.next(), draw() {} });
  const daily = { id: 'test', seed: 'abc', scenes: { roll } };
  const game = await headless(daily);
  expect([game.state, (await replay(daily, game.recording())).state]).toEqual(
    Array(2).fill(createRandom('abc').next()),
  );
});

test('int stays within bounds that are fractions', () => {
  const random = createRandom(1);
  expect(new Set(Array.from({ length: 99 }, () => random.int(0.5, 2.5)))).toEqual(new Set([1, 2]));
});
