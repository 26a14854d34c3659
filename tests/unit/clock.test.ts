import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine';
import { createClock } from '../../src/engine/core/clock';
import { forAll, int, real } from '../support/properties.ts';

function run(hertz, seed, seconds, noise = 1) {
  const [clock, random] = [createClock(), createRandom(seed)];
  return Array.from({ length: Math.round(seconds * hertz) + 1 }, (_, frame) => ({
    ticks: clock.advance((1000 * frame) / hertz + random.range(-noise, noise)),
    lag: clock.lag,
    blending: clock.blending,
  })).slice(1);
}

test('ten seconds are 600 ticks at any rate, with a millisecond of jitter', () => {
  const rates = fc.oneof(fc.constantFrom(30, 59.94, 60, 75, 120, 144, 240), int(20, 500));
  forAll([rates, int(0, 1e6)], (hertz, seed) => {
    const ticks = run(hertz, seed, 10).reduce((sum, frame) => sum + frame.ticks, 0);
    expect(Math.abs(ticks - 600)).toBeLessThanOrEqual(1);
  });
});

test('60 and 59.94 Hz run one tick on every frame, for minutes', () => {
  forAll(
    [fc.constantFrom(60, 59.94), int(0, 1e6)],
    (hertz, seed) => {
      expect(run(hertz, seed, 180).filter(({ ticks, lag }) => ticks !== 1 || lag !== 0)).toEqual(
        [],
      );
    },
    20,
  );
});

test('between ticks, the moment shown advances evenly', () => {
  for (const hertz of [50, 75, 90, 144, 165]) {
    run(hertz, 1, 3, 0).forEach(({ ticks, lag }, at, frames) => {
      if (at > 20) expect(ticks - lag + frames[at - 1].lag).toBeCloseTo(60 / hertz, 4);
    });
  }
});

test('near 60 Hz, no tick is doubled or skipped unless it is blended', () => {
  forAll(
    [fc.oneof(fc.constantFrom(59.5, 60.7), real(58, 62)), int(0, 1e6)],
    (hertz, seed) => {
      const frames = run(hertz, seed, 60);
      expect(frames.filter(({ ticks, blending }) => ticks !== 1 && !blending)).toEqual([]);
      // The moment shown moves on by a frame's time, give or take the noise.
      const leaps = frames.filter(
        ({ ticks, lag }, at) => at > 0 && Math.abs(ticks - lag + frames[at - 1].lag - 1) > 0.17,
      );
      expect(leaps).toEqual([]);
    },
    60,
  );
});

test('after a hiccup, a display at 60 Hz is followed again', () => {
  const clock = createClock();
  const blending = Array.from(
    { length: 500 },
    (_, frame) => (clock.advance((frame * 1000) / 60 + (frame > 9 ? 8 : 0)), clock.blending),
  );
  expect([blending[9], blending[10], blending.at(-1)]).toEqual([false, true, false]);
});
