/** Hashes a game's state, so that a replay can tell whether it is still the run that was recorded. */
import { hashText } from '../base/json';
import { engineClassOf, privateFieldsOf } from '../base/kinds';
import { stateOf } from '../core/scene';
import type { Simulation } from '../core/simulation';
import { isExternal, isOfContext } from './carry/modules';
import { contentsOf, kindOf, type Contents } from '../base/contents';

export interface Checksum {
  sum: number;
  /** How much text it took. */
  size: number;
}

/**
 * What an object holds of the game's own: no function, no `ctx`, and none of the private fields of the
 * kit or of a package. Ink's `_fields` are caches, which fill up when `draw` reads its text.
 */
export function publicContentsOf(object: object): Contents {
  if (isOfContext(object)) return { fields: [], entries: [], items: [] };
  // A getter may show a variable that nothing else does.
  const contents = contentsOf(object, kindOf(object), Reflect.get);
  const kinds = privateFieldsOf(object);
  const isOfPackage = isExternal(Object.getPrototypeOf(object));
  const shown = engineClassOf(object)?.shown;
  const isPrivate = (key: string): boolean =>
    shown?.includes(key) === false ||
    (isOfPackage && key[0] === '_') ||
    kinds.some(({ fields }) => fields.includes(key));
  contents.fields = contents.fields.filter(
    ([key, value]) => typeof value !== 'function' && !isPrivate(key),
  );
  for (const { summary } of kinds) if (summary) contents.items.push(summary(object as never));
  return contents;
}

/** Every replay's checksums depend on this form. */
function textOf(roots: unknown[]): string {
  const objects: object[] = [roots];
  const indices = new Map<unknown, number>();

  /** JSON's own values stand for themselves; `[n]` is object n, and `['NaN']` and the like the rest. */
  function valueOf(value: unknown): unknown {
    if (Number.isFinite(value) || value === null) return value;
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'function') return ['function'];
    if (typeof value !== 'object') return [String(value)];
    if (!indices.has(value)) indices.set(value, objects.push(value) - 1);
    return [indices.get(value)];
  }

  const nodes: unknown[][] = [];
  for (const object of objects) {
    const { fields, entries, items } = publicContentsOf(object);
    const node: unknown[] = [items.length, entries.length];
    for (const item of items) node.push(valueOf(item));
    for (const [key, value] of entries) node.push(valueOf(key), valueOf(value));
    for (const [key, value] of fields) if (value !== undefined) node.push(key, valueOf(value));
    nodes.push(node);
  }
  return JSON.stringify(nodes);
}

/** Of the scenes and their states, the shared objects, the random stream and the count of requests. */
export function checksumOf({ stack, shared, random, requests }: Simulation): Checksum {
  const scenes = stack.flatMap(({ name, scene }) => [name, stateOf(scene)]);
  const text = textOf([random.seed | 0, requests.count, shared, ...scenes]);
  return { sum: hashText(text), size: text.length };
}
