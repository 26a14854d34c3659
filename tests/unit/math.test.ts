import { expect, test } from 'vitest';
import { atan2, cos, createRandom, exp, log, pow, sin } from '../../src/engine';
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
