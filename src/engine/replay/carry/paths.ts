/** Says where in a game's state an object is, in the words of its code: `state.enemies[2].onHit`. */
import { describe } from '../../base/errors';
import { decode, isRef, type Graph, type Node, type Value } from './graph';

/** The root that lists what a scene's body made, since a closure may hold it though `state` no longer does. */
export const KEPT = '(what the scene started with)';

export function stepTo(key: unknown): string {
  if (typeof key === 'number') return `[${key}]`;
  return /^[a-z_$][\w$]*$/i.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(key)}]`;
}

/** The shortest path of each node that can be reached; through `KEPT`, only if there is no other. */
export function pathsIn({ roots }: Graph, nodes: Map<Value, Node>): Map<Value, string> {
  const paths = new Map<Value, string>();
  const waiting: Value[] = [];
  function reach(value: Value, path: () => string): void {
    if (!isRef(value) || paths.has(value)) return;
    paths.set(value, path());
    waiting.push(value);
  }

  for (const isKept of [false, true]) {
    waiting.length = 0;
    for (const [name, value] of Object.entries(roots)) {
      if ((name === KEPT) === isKept) reach(value, () => name);
    }
    for (const ref of waiting) {
      const { fields, entries, items, place } = nodes.get(ref)!;
      const path = paths.get(ref)!;
      if (place && 'parent' in place) reach(place.parent, () => path);
      for (const [key, value] of fields) reach(value, () => path + stepTo(key));
      items.forEach((item, at) => reach(item, () => `${path}[${at}]`));
      for (const [key, value] of entries) {
        reach(key, () => `${path}.keys()`);
        reach(value, () => `${path}.get(${isRef(key) ? '…' : describe(decode(key))})`);
      }
    }
  }
  return paths;
}

/** The name of something that a module owns. */
export function nameOf(ref: Value, nodes: Map<Value, Node>): string {
  const { place } = nodes.get(ref)!;
  if (!place) return 'ctx';
  return 'file' in place ? place.key : nameOf(place.parent, nodes) + stepTo(place.key);
}
