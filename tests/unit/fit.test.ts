import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitOptions, fitPicture, SCALE_MODES } from '../../src/engine/core/fit';
import { expectedFit } from '../support/formulas.ts';
import { forAll, int } from '../support/properties.ts';

test('every mode equals its formula for any host and native size', () => {
  const arbitraries = [
    int(0, 5000),
    int(0, 3000),
    fc.constantFrom(...SCALE_MODES),
    int(1, 800),
    int(1, 600),
  ];
  forAll(
    arbitraries,
    (W, H, scale, width, height) => {
      const fit = fitPicture({ width: W, height: H }, fitOptions({ width, height, scale }));
      expect(fit).toEqual(expectedFit(W, H, scale, width, height));
    },
    5000,
  );
});

test('minFill and zoom change the choice', () => {
  const host = { width: 1366, height: 768 };
  expect(fitPicture(host, fitOptions({})).picture.width).toBe(1152);
  expect(fitPicture(host, fitOptions({ minFill: 0.8 })).picture.width).toBe(960);
  expect(fitPicture(host, fitOptions({ scale: 'adaptive', zoom: 1 })).picture.width).toBe(640);
  expect(fitPicture(host, fitOptions({ scale: 'adaptive', zoom: 9 })).picture.width).toBe(1280);
});
