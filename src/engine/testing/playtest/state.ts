/** Reads all of a game's state: quickly, to see whether anything is amiss, or slowly, to say where. */
import { hashText } from '../../base/json';
import { stateOf } from '../../core/scene';
import type { Simulation } from '../../core/simulation';
import { stepTo } from '../../replay/carry/paths';
import { publicPartOf } from '../../replay/checksum';
import { ROOTS } from '../../replay/checkpoint';

/** The values that are not objects, by their paths. */
export type Leaves = Map<string, unknown>;

export function isList(object: object): object is Iterable<unknown> {
  return (
    Array.isArray(object) ||
    object instanceof Set ||
    (ArrayBuffer.isView(object) && !(object instanceof DataView))
  );
}

export function numberOf(leaf: unknown): number {
  if (typeof leaf === 'string') return hashText(leaf);
  return typeof leaf === 'number' || typeof leaf === 'boolean' ? Number(leaf) : 0;
}

function rootsOf({ stack, shared, random }: Simulation): [string, unknown][] {
  return [
    ...stack.map(({ scene }, at): [string, unknown] => [
      ROOTS.state(at, stack.length),
      stateOf(scene),
    ]),
    [ROOTS.shared, Object.fromEntries(shared)],
    ['ctx.random', random.seed | 0],
    ['the scene', stack.map(({ name }) => name).join()],
  ];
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
    if (isList(object)) for (const item of object) add(item);
    else if (object instanceof Map) for (const entry of object) entry.forEach(add);
    else for (const value of Object.values(publicPartOf(object))) add(value);
  }
  return { hash, hasNaN };
}

/** Nearest first, each by its shortest path. */
export function leavesOf(simulation: Simulation): Leaves {
  const leaves: Leaves = new Map();
  const seen = new Set<object>();
  const waiting = rootsOf(simulation);
  for (const [path, value] of waiting) {
    if (typeof value !== 'object' || !value) {
      leaves.set(path, typeof value === 'function' ? 0 : value);
    } else if (!seen.has(value)) {
      seen.add(value);
      const parts = value instanceof Map ? value : Object.entries(publicPartOf(value));
      [...(isList(value) ? [...value].entries() : parts)].forEach(([key, part], at) => {
        waiting.push([path + stepTo(typeof key === 'object' ? at : key), part]);
      });
    }
  }
  return leaves;
}

/** The path of the nearest value that differs. */
export function differenceOf(a: Leaves, b: Leaves): string | undefined {
  const isSame = (path: string): boolean => Object.is(a.get(path), b.get(path));
  return [...a.keys(), ...b.keys()].find((path) => !isSame(path));
}
