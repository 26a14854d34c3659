/** Names each value of a game's state by its path, to say where something is amiss or two runs differ. */
import { stateOf } from '../core/scene';
import type { Simulation } from '../core/simulation';
import { stepTo } from './carry/paths';
import { ROOTS } from './checkpoint';
import { publicContentsOf } from './checksum';
import { childrenOf } from '../base/contents';

/** The values that are not objects, by their paths. */
export type Leaves = Map<string, unknown>;

export function rootsOf({ stack, shared, random }: Simulation): [string, unknown][] {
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
      for (const [step, part] of childrenOf(publicContentsOf(value))) {
        waiting.push([path + stepTo(step), part]);
      }
    }
  }
  return leaves;
}

/** The path of the nearest value that differs. */
export function differenceOf(a: Leaves, b: Leaves): string | undefined {
  const isSame = (path: string): boolean => Object.is(a.get(path), b.get(path));
  return [...a.keys(), ...b.keys()].find((path) => !isSame(path));
}
