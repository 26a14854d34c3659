/**
 * Seeded random numbers: the same seed gives the same run in every browser.
 *
 *     const x = ctx.random.int(0, ctx.width - 1);
 *     if (ctx.random.chance(0.1)) drop(ctx.random.pick(loot));
 */
import { check, checkFinite, checkFunction, checkList, checkRange } from './checks.ts';
import { hashText } from './json.ts';
import { declareClass } from './kinds.ts';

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
  /** One of the items, each as likely as its weight says. */
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T;
  /** Puts the list in a random order, and returns it. */
  shuffle<T>(items: T[]): T[];
}

/** A whole number stands for itself. The stream keeps no fractions, so all else is hashed as text. */
export function seedOf(seed: number | string): number {
  check(typeof seed === 'string' || Number.isFinite(seed), 'seed', 'a number or a text', seed);
  return Number.isSafeInteger(seed) ? Number(seed) : hashText(String(seed).normalize());
}

/** Steps `stream.seed` and returns a number in [0, 1). For streams kept as plain data. */
export function nextRandom(stream: { seed: number }): number {
  // A counter stepped by the golden ratio, then mixed by MurmurHash3's finaliser.
  stream.seed = (stream.seed + 0x9e3779b9) | 0;
  let bits = stream.seed;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x100000000;
}

class Stream implements Random {
  static readonly kind = declareClass('Random', () => new Stream(0), {
    shown: ['seed'],
    isSaved: true,
  });

  constructor(public seed: number) {}

  readonly next = (): number => {
    // A game may have set it.
    this.seed = seedOf(this.seed);
    return nextRandom(this);
  };

  readonly range = (min: number, max: number): number => {
    checkFinite('min', min);
    checkFinite('max', max);
    return min + this.next() * (max - min);
  };

  readonly int = (min: number, max: number): number => {
    checkFinite('min', min);
    checkFinite('max', max);
    const first = Math.ceil(min);
    const count = Math.floor(max) - first + 1;
    if (count < 1) throw new Error(`No whole number lies from "min" (${min}) to "max" (${max}).`);
    return first + Math.floor(this.next() * count);
  };

  readonly chance = (probability: number): boolean => {
    checkFinite('probability', probability);
    return this.next() < probability;
  };

  readonly pick = <T>(items: readonly T[]): T => {
    check(items?.length > 0, 'items', 'a list of at least one item', items);
    return items[this.int(0, items.length - 1)];
  };

  readonly weighted = <T>(items: readonly T[], weightOf: (item: T) => number): T => {
    checkList('items', items);
    checkFunction('weightOf', weightOf);
    let total = 0;
    const sums = items.map((item) => {
      const weight = weightOf(item);
      checkRange('weightOf(item)', weight, 0);
      total += weight;
      return total;
    });
    check(total > 0, 'items', 'a list in which some weight is above 0', items);
    const drawn = this.next() * total;
    return items[sums.findIndex((sum) => drawn < sum)];
  };

  readonly shuffle = <T>(items: T[]): T[] => {
    checkList('items', items);
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  };
}

/** Makes a stream of its own, for decoration that must not disturb `ctx.random`. */
export function createRandom(seed: number | string): Random {
  return new Stream(seedOf(seed));
}
