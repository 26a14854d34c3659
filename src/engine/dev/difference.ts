/** Finds where two runs of a game differ, to name it for the user. */
import { stateOf } from '../core/scene';
import type { Simulation } from '../core/simulation';
import { contentsOf, isOpen, isReference, kindOf } from '../replay/contents';
import { isOfContext } from '../replay/carry/modules';
import { stepTo } from '../replay/carry/paths';

function childrenOf(value: unknown): [key: unknown, value: unknown][] {
  if (!isReference(value) || !isOpen(kindOf(value)) || isOfContext(value as object)) return [];
  const { fields, entries, items } = contentsOf(value as object);
  return [...fields, ...entries, ...items.entries()];
}

/** The path of the nearest value that differs. */
export function findDifference(a: Simulation, b: Simulation): string {
  const pairs: [path: string, a: unknown, b: unknown][] = [
    ['ctx.shared', a.shared, b.shared],
    ...a.stack.map(({ scene }, at): (typeof pairs)[0] => [
      'state',
      stateOf(scene),
      stateOf(b.stack[at].scene),
    ]),
  ];
  const seen = new Set<unknown>();
  for (const [path, mine, other] of pairs) {
    if (Object.is(mine, other) || seen.has(mine)) continue;
    if (!isReference(mine) || !isReference(other)) return path;
    seen.add(mine);
    const [myParts, otherParts] = [childrenOf(mine), childrenOf(other)];
    if (myParts.length !== otherParts.length) return path;
    for (const [at, [key, part]] of myParts.entries()) {
      const [otherKey, otherPart] = otherParts[at];
      if (!isReference(key) && key !== otherKey) return path;
      pairs.push([path + stepTo(isReference(key) ? at : key), part, otherPart]);
    }
  }
  return 'state';
}
