/** Tags and slices in the engine's form, for files and sheets alike. */
import type { Slice, Tag } from '../../../src/engine/assets/sprite.ts';

/** Of all a sprite's tags together, with their repeats spelt out. */
const MAX_TAG_FRAMES = 1024 * 1024;

/** As sheets name them, in the order that files number them. */
export const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'] as const;

export interface TagRange {
  name: string;
  from: number;
  /** Inclusive. */
  to: number;
  direction: (typeof DIRECTIONS)[number];
  /** 0 is endless. Each leg of a ping-pong counts as one. */
  repeat: number;
}

export interface NamedSlice {
  name: string;
  keys: Slice[];
}

export function tagsByName(tags: TagRange[], frameCount: number): Record<string, Tag> {
  let total = 0;
  for (const { name, from, to, repeat } of tags) {
    if (from > to || to >= frameCount) {
      throw new Error(
        `tag "${name}" covers frames ${from + 1} to ${to + 1}, but there are ${frameCount}`,
      );
    }
    total += (to - from + 1) * (repeat || 2);
    if (total > MAX_TAG_FRAMES) {
      throw new Error(`tag "${name}" takes its tags over the limit of ${MAX_TAG_FRAMES} frames`);
    }
  }
  return byName(tags, (tag) => ({ frames: playOrder(tag), loops: tag.repeat === 0 }));
}

export function slicesByName(slices: NamedSlice[]): Record<string, Slice[]> {
  const used = slices.filter(({ keys }) => keys.length > 0);
  return byName(used, ({ keys }) => keys.toSorted((a, b) => a.frame - b.frame));
}

/** Aseprite lets tags, and slices, share a name. A game can reach only the first. */
export function warnOfNamesakes(
  tags: TagRange[],
  slices: NamedSlice[],
  warn?: (text: string) => void,
): void {
  for (const [what, items] of Object.entries({ tags, slices })) {
    const seen = new Set<string>();
    for (const { name } of items) {
      if (seen.has(name)) {
        warn?.(`two ${what} are named "${name}", and only the first is kept; rename one`);
      }
      seen.add(name);
    }
  }
}

function playOrder({ from, to, direction, repeat }: TagRange): number[] {
  const leg = Array.from({ length: to - from + 1 }, (_, step) => from + step);
  if (direction.endsWith('reverse')) leg.reverse();
  const bounces = direction.startsWith('pingpong') && leg.length > 1;
  // A ping-pong shows the frames where it turns only once.
  const cycle = bounces ? leg.concat(leg.slice(1, -1).reverse()) : leg;
  if (repeat === 0) return cycle;
  const length = bounces ? (leg.length - 1) * repeat + 1 : leg.length * repeat;
  return Array.from({ length }, (_, step) => cycle[step % cycle.length]);
}

/** The first of each name wins. `fromEntries` makes even "__proto__" an ordinary key. */
function byName<Item extends { name: string }, Value>(
  items: Item[],
  convert: (item: Item) => Value,
): Record<string, Value> {
  const values = new Map<string, Value>();
  for (const item of items) if (!values.has(item.name)) values.set(item.name, convert(item));
  return Object.fromEntries(values);
}
