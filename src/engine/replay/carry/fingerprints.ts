/**
 * Tells which items of a list are which after an edit, which may have added, removed, moved or
 * changed any of them. Items pair by class, then by most equal values, then by order.
 */
import { hashText } from '../../base/json';
import { contentsOf, isReference, kindOf } from '../../base/contents';
import { isOfContext } from './modules';

/** An object's class, then a hash of each of its plain values. */
export type Fingerprint = [kind: string, ...traits: number[]];

/** Values are looked for this deep, and among this many in all, the nearest first. */
const MAX_DEPTH = 3;
const MAX_VALUES = 64;
/** A value that more items share than this tells none of them apart. */
const COMMON = 64;

export function fingerprintOf(item: unknown): Fingerprint {
  const kind = isReference(item) ? `${kindOf(item)} ${Object(item).constructor?.name}` : '';
  const traits: string[] = [];
  const parts = [{ value: item, path: '', depth: 0 }];
  for (const { value, path, depth } of parts) {
    // A function counts twice, so that what a timer does weighs more than when.
    if (typeof value === 'function') traits.push(`${path}=${value}`, `${path}()=${value}`);
    else if (typeof value !== 'object' || value === null) traits.push(`${path}=${String(value)}`);
    else if (depth < MAX_DEPTH && parts.length < MAX_VALUES && !isOfContext(value)) {
      const { fields, items } = contentsOf(value);
      // A list of other things would make the fingerprint of one depend on them all.
      const inner = depth > 0 && isReference(items[0]) ? [] : items.slice(0, MAX_VALUES).entries();
      for (const [key, part] of [...fields, ...inner].slice(0, MAX_VALUES - parts.length)) {
        parts.push({ value: part, path: `${path}.${key}`, depth: depth + 1 });
      }
    }
  }
  return [kind, ...traits.map(hashText)];
}

function indicesBy(keys: string[][]): Map<string, number[]> {
  const indices = new Map<string, number[]>();
  keys.forEach((ofItem, index) => {
    for (const key of ofItem) {
      if (!indices.has(key)) indices.set(key, []);
      indices.get(key)!.push(index);
    }
  });
  return indices;
}

const traitsOf = ([kind, ...hashes]: Fingerprint): string[] =>
  hashes.map((hash) => `${kind} ${hash}`);

/** For each index of `before` that has a partner, the partner's index in `after`. */
export function pairByFingerprint(
  before: Fingerprint[],
  after: Fingerprint[],
): Map<number, number> {
  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  function pair(from: number, to: number): void {
    if (pairs.has(from) || taken.has(to)) return;
    pairs.set(from, to);
    taken.add(to);
  }

  /** Pairs those that are left and have the same key, first with first. */
  function pairInOrder(beforeKeys: string[], afterKeys: string[]): void {
    const free = indicesBy(afterKeys.map((key, to) => (taken.has(to) ? [] : [key])));
    const lone = indicesBy(beforeKeys.map((key, from) => (pairs.has(from) ? [] : [key])));
    for (const [key, indices] of lone) {
      free
        .get(key)
        ?.slice(0, indices.length)
        .forEach((to, at) => pair(indices[at], to));
    }
  }

  function pairByValues(): void {
    const having = indicesBy(after.map(traitsOf));
    const matches = before.flatMap((fingerprint, from) => {
      const scores = new Map<number, number>();
      for (const trait of pairs.has(from) ? [] : traitsOf(fingerprint)) {
        const others = having.get(trait) ?? [];
        if (others.length > COMMON) continue;
        for (const to of others) scores.set(to, (scores.get(to) ?? 0) + 1);
      }
      const all = [...scores].map(([to, score]) => ({ from, to, score }));
      // What it has in common with an item that is surely another proves nothing.
      const bar = Math.max(0, ...all.filter(({ to }) => taken.has(to)).map(({ score }) => score));
      return all.filter(({ score }) => score > bar);
    });
    matches.sort((a, b) => b.score - a.score || a.from - b.from || a.to - b.to);
    for (const { from, to } of matches) pair(from, to);
  }

  /** Each item's class, and the nearest pair before it. */
  function gapsOf(
    fingerprints: Fingerprint[],
    pairAt: (index: number) => number | undefined,
  ): string[] {
    let last = -1;
    return fingerprints.map(([kind], index) => {
      last = pairAt(index) ?? last;
      return `${kind} ${last}`;
    });
  }

  before.forEach((fingerprint, at) => {
    if (String(fingerprint) === String(after[at])) pair(at, at);
  });
  pairInOrder(before.map(String), after.map(String));
  pairByValues();
  // One that has gone from here while another has come there is not the same, unless over a third have.
  pairInOrder(
    gapsOf(before, (from) => pairs.get(from)),
    gapsOf(after, (to) => (taken.has(to) ? to : undefined)),
  );
  if (3 * pairs.size < 2 * Math.min(before.length, after.length)) {
    pairInOrder(
      before.map(([kind]) => kind),
      after.map(([kind]) => kind),
    );
  }
  return pairs;
}
