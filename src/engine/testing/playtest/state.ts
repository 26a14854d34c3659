/** Reads all of a game's state quickly, to see whether anything is amiss. */
import { hashText } from '../../base/json';
import type { Simulation } from '../../core/simulation';
import { publicContentsOf } from '../../replay/checksum';
import { rootsOf } from '../../replay/leaves';

export function numberOf(leaf: unknown): number {
  if (typeof leaf === 'string') return hashText(leaf);
  return typeof leaf === 'number' || typeof leaf === 'boolean' ? Number(leaf) : 0;
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** `hash` differs, all but surely, if anything in the state does. */
export function scan(simulation: Simulation): { hash: number; hasNaN: boolean } {
  const objects = new Set<object>([rootsOf(simulation).map(([, root]) => root)]);
  let hash = 0;
  let hasNaN = false;
  function add(value: unknown): void {
    if (typeof value === 'object' && value) objects.add(value);
    hasNaN ||= Number.isNaN(value);
    // NaN and zero each have more than one form.
    double[0] = numberOf(value) || 0;
    hash = Math.imul(hash ^ halves[0], 0x9e3779b1) + 1;
    hash = Math.imul(hash ^ (hash >>> 15) ^ halves[1], 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  for (const object of objects) {
    const { fields, entries, items } = publicContentsOf(object);
    for (const [, value] of fields) add(value);
    for (const entry of entries) entry.forEach(add);
    items.forEach(add);
  }
  return { hash, hasNaN };
}
