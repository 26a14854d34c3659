/**
 * Seeded random numbers: the same seed gives the same run in every browser.
 *
 *     const x = ctx.random.int(0, ctx.width - 1);
 *     if (ctx.random.chance(0.1)) drop(ctx.random.pick(loot));
 */

/** A stream of random numbers. */
export interface Random {
  /** The stream's whole state. `createRandom(seed)` carries on from here. */
  seed: number;
  /** A number from 0 up to, but not including, 1. */
  next(): number;
  /** A number from `min` up to, but not including, `max`. */
  range(min: number, max: number): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** True with the given probability, from 0 to 1. */
  chance(probability: number): boolean;
  /** One of the items. */
  pick<T>(items: readonly T[]): T;
}

/** Steps `stream.seed` and returns a number in [0, 1). For streams kept as plain data. */
export function nextRandom(stream: { seed: number }): number {
  // A counter stepped by the golden ratio, then mixed by MurmurHash3's finaliser.
  let bits = (stream.seed = (stream.seed + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x100000000;
}

/** Makes a stream of its own, for decoration that must not disturb `ctx.random`. */
export function createRandom(seed: number): Random {
  const random: Random = {
    seed,
    next: () => nextRandom(random),
    range: (min, max) => min + random.next() * (max - min),
    int: (min, max) => min + Math.floor(random.next() * (max - min + 1)),
    chance: (probability) => random.next() < probability,
    pick(items) {
      if (items.length === 0) throw new Error('random.pick needs at least one item.');
      return items[random.int(0, items.length - 1)];
    },
  };
  return random;
}
