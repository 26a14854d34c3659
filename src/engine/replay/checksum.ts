/** Hashes a game's state, so that a replay can tell whether it is still the run that was recorded. */
import { hashText } from '../base/json';
import { stateOf } from '../core/scene';
import type { Simulation } from '../core/simulation';
import { isForeign, isOfContext } from './carry/modules';

/** JSON's own values stand for themselves; `[n]` is node n, and `['NaN']` and the like the rest. */
export type Value = string | number | boolean | null | [number | string];
/** The kind of object, then its items; keys and values take turns in an Object or a Map. */
export type Node = [kind: string, ...items: Value[]];

/** Objects, flattened. Node 0 lists the roots. Every replay's checksums depend on this form. */
export type Snapshot = Node[];

export interface Checksum {
  sum: number;
  /** How much text it took. */
  size: number;
}

/** `view` may put something else in an object's place. */
export function takeSnapshot(roots: unknown[], view: (object: object) => object): Snapshot {
  const objects: object[] = [roots];
  const indices = new Map<unknown, number>();

  function valueOf(value: unknown): Value {
    if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : [String(value)];
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (typeof value !== 'object') return [typeof value];
    if (!indices.has(value)) indices.set(value, objects.push(value) - 1);
    return [indices.get(value)!];
  }

  const nodes: Node[] = [];
  for (const original of objects) {
    const object = view(original);
    const isList = Array.isArray(object) || object instanceof Set || ArrayBuffer.isView(object);
    const node: Node = [isList || object instanceof Map ? object.constructor.name : 'Object'];
    if (isList) for (const item of object as unknown[]) node.push(valueOf(item));
    else {
      for (const [key, item] of object instanceof Map ? object : Object.entries(object)) {
        node.push(valueOf(key), valueOf(item));
      }
    }
    nodes.push(node);
  }
  return nodes;
}

export function hashOf(snapshot: Snapshot): Checksum {
  const json = JSON.stringify(snapshot);
  return { sum: hashText(json), size: json.length };
}

/** A package's `_fields` are its own business: ink's are caches, which fill up when `draw` reads its text. */
export function publicPartOf(object: object): object {
  if (isOfContext(object)) return {};
  if (!isForeign(Object.getPrototypeOf(object)) || Symbol.iterator in object) return object;
  return Object.fromEntries(Object.entries(object).filter(([key]) => !key.startsWith('_')));
}

/** Of the scenes and their states, the shared objects, the random stream and the count of requests. */
export function checksumOf({ stack, shared, random, requests }: Simulation): Checksum {
  const scenes = stack.flatMap(({ name, scene }) => [name, stateOf(scene)]);
  const roots = [random.seed | 0, requests.count, shared, ...scenes];
  return hashOf(takeSnapshot(roots, publicPartOf));
}
