/** A game's state as plain data that people can read. */
import { childrenOf, kindOf } from '../base/contents';
import { stepTo } from './carry/paths';
import { publicContentsOf } from './checksum';

const MAX_DEPTH = 100;

/** What an object holds of the game's own, each part with its key. A tile layer's cells are left out. */
export function partsOf(object: object): [step: unknown, value: unknown][] {
  const contents = publicContentsOf(object);
  return childrenOf('chunks' in object ? { ...contents, items: [] } : contents);
}

export const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

/** For JSON. An object that holds others is written once, at its shortest path, and elsewhere as that path. */
export function plainOf(root: unknown, name: string): unknown {
  const paths = new Map<object, string>();
  const waiting: { object: object; copy: object; depth: number }[] = [];
  function copyOf(value: unknown, path: string, depth: number): unknown {
    if (typeof value === 'function') return '(a function)';
    if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
      return value;
    }
    if (!isObject(value)) return value === undefined || value === null ? null : String(value);
    if (value instanceof Date) return value.toJSON();
    const isFlat = (): boolean => !partsOf(value).some(([, part]) => isObject(part));
    if (paths.has(value) && !isFlat()) return `(see ${paths.get(value)})`;
    if (depth > MAX_DEPTH) return `(over ${MAX_DEPTH} deep)`;
    const copy = /Array$|^Set$/.test(kindOf(value)) ? [] : Object.create(null);
    if (!paths.has(value)) paths.set(value, path);
    waiting.push({ object: value, copy, depth });
    return copy;
  }
  const plain = copyOf(root, name, 0);
  for (const { object, copy, depth } of waiting) {
    for (const [step, part] of partsOf(object)) {
      Reflect.set(copy, String(step), copyOf(part, paths.get(object) + stepTo(step), depth + 1));
    }
  }
  return plain;
}
