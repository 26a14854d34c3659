/**
 * Recovers the order of a hash's frames from their names. Tags count frames by position, and a
 * tool that sorts keys puts "hero 10" before "hero 2".
 */
import type { TagRange } from '../aseprite/timeline.ts';

/** Where in a name its frame number may be, among its other numbers. */
const NUMBER_PLACES = [-1, -2, -3, 0, 1];

/** Matching names to tags compares each with each. */
const MAX_COMPARISONS = 1_000_000;

export function frameOrder(names: string[], tags: TagRange[]): string[] {
  const numbers = new Map(names.map((name) => [name, (name.match(/\d+/g) ?? []).map(Number)]));
  const numberAt = (name: string, place: number): number => numbers.get(name)!.at(place) ?? NaN;
  const sorted = (some: string[], place: number): string[] =>
    some.toSorted((a, b) => numberAt(a, place) - numberAt(b, place));

  // The count starts again for each tag: "run 0", "idle 0".
  const series = new Map<string, string[]>();
  for (const name of names) {
    const members = series.get(stemOf(name)) ?? [];
    series.set(stemOf(name), members);
    members.push(name);
  }
  for (const [stem, members] of series) series.set(stem, sorted(members, -1));
  const tagged = orderByTags(series, tags);
  if (tagged) return tagged;

  // One count runs through all the names: "hero 0", "hero #run 1".
  for (const place of NUMBER_PLACES) {
    const order = sorted(names, place);
    const first = numberAt(order[0], place);
    if (order.every((name, index) => numberAt(name, place) === first + index)) return order;
  }

  // Nothing orders the series, so each keeps its places and is sorted within them.
  for (const members of series.values()) members.reverse();
  return names.map((name) => series.get(stemOf(name))!.pop()!);
}

/** Whether these names, in order, are one series with a gap in it. */
export function skipsNumbers(names: string[]): boolean {
  const [first, last] = [names[0], names.at(-1)!].map((name) => Number(name.match(/\d+/g)?.at(-1)));
  return new Set(names.map(stemOf)).size === 1 && last - first >= names.length;
}

/** A name without its last number. */
function stemOf(name: string): string {
  const parts = name.split(/(\d+)/);
  return parts.length > 1 ? parts.with(-2, '\0').join('') : name;
}

/** Works if each series is named after a tag of its length, and those tags cover every frame. */
function orderByTags(series: Map<string, string[]>, tags: TagRange[]): string[] | undefined {
  if (series.size * tags.length > MAX_COMPARISONS) return undefined;
  const longestFirst = tags.toSorted((a, b) => b.name.length - a.name.length);
  const runs = [...series].map(([stem, members]) => {
    const tag = longestFirst.find(
      ({ name, from, to }) => to - from + 1 === members.length && stem.includes(name),
    );
    return { members, from: tag?.from ?? -1 };
  });
  const order: string[] = [];
  for (const { members, from } of runs.sort((a, b) => a.from - b.from)) {
    if (from !== order.length) return undefined;
    for (const name of members) order.push(name);
  }
  return order;
}
