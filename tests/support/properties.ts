import fc from 'fast-check';

/** Checks a property on the same inputs in every run. */
export function forAll(arbitraries, check, numRuns = 300) {
  fc.assert(
    fc.property(...arbitraries, (...values) => void check(...values)),
    { seed: 1, numRuns },
  );
}

export const int = (min, max) => fc.integer({ min, max });
export const real = (min, max) => fc.double({ min, max, noNaN: true });
