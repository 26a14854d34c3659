/**
 * The one walker of the state: it says what any value holds, and makes and fills every kind of object.
 *
 *     contentsOf(new Map([['gold', 3]])); // { fields: [], entries: [['gold', 3]], items: [] }
 */
import { engineClassNamed, engineClassOf } from './kinds';

/** What an object holds: its own fields, a Map's entries, and the items of a list or Set. */
export interface Contents<T = unknown> {
  fields: [string, T][];
  entries: [T, T][];
  items: T[];
}

const TYPED_ARRAY = /^(Big)?(Int|Uint|Float)(8|8Clamped|16|32|64)Array$/;

/** The kinds that can be made afresh, but for typed arrays and the engine's classes. */
const MAKERS: Record<string, () => object> = {
  Object: () => ({}),
  Array: () => [],
  Map: () => new Map(),
  Set: () => new Set(),
  Date: () => new Date(0),
};

/** Whether it has an identity, as opposed to a number or a text. */
export function isReference(value: unknown): value is object | symbol {
  return Object(value) === value || typeof value === 'symbol';
}

/** An engine class's name, or what JavaScript calls it: `Object`, `function`, `Uint8Array`, `Promise` and so on. */
export function kindOf(value: object | symbol): string {
  if (typeof value !== 'object') return typeof value;
  if (Array.isArray(value)) return 'Array';
  // Most are plain.
  if (Object.getPrototypeOf(value) === Object.prototype) return 'Object';
  return (
    engineClassOf(value)?.name ?? Object.prototype.toString.call(value).slice('[object '.length, -1)
  );
}

/** Whether all that an object of this kind holds can be read and written. */
export function isOpen(kind: string): boolean {
  return Object.hasOwn(MAKERS, kind) || TYPED_ARRAY.test(kind) || Boolean(engineClassNamed(kind));
}

export function emptyOf(kind: string, length: number): object {
  if (TYPED_ARRAY.test(kind)) return new globalThis[kind as 'Uint8Array'](length);
  return engineClassNamed(kind)?.blank() ?? MAKERS[kind]();
}

/** Its prototype, unless `emptyOf` would give it the same. */
export function classOf(object: object, kind: string): object | null | undefined {
  const prototype = Object.getPrototypeOf(object);
  return prototype === Object.getPrototypeOf(emptyOf(kind, 0)) ? undefined : prototype;
}

const privateClasses = new WeakMap<object, boolean>();

/** Whether its instances have `#private` members, which nothing outside the class can read or make. */
export function hasPrivateFields(prototype: object | null | undefined): boolean {
  if (!prototype) return false;
  if (!privateClasses.has(prototype)) {
    const isOwn = /[\w)]\.#[\w$]/.test(String(prototype.constructor));
    privateClasses.set(prototype, isOwn || hasPrivateFields(Object.getPrototypeOf(prototype)));
  }
  return privateClasses.get(prototype)!;
}

/** A getter is not run. It stands for itself, as a function. */
export function fieldOf(object: object, key: string): unknown {
  const descriptor = Object.getOwnPropertyDescriptor(object, key);
  return descriptor?.get ?? descriptor?.set ?? descriptor?.value;
}

function keysOf(object: object, kind: string): string[] {
  if (ArrayBuffer.isView(object)) return [];
  const keys = Object.keys(object);
  if (kind === 'Array') return keys.slice(keys.findLastIndex((key) => /^\d+$/.test(key)) + 1);
  const uncopied = engineClassNamed(kind)?.uncopied;
  return uncopied ? keys.filter((key) => !uncopied.includes(key)) : keys;
}

function itemsOf(object: object, kind: string): unknown[] {
  if (kind === 'Object') return [];
  if (object instanceof Date) return [object.getTime()];
  if (object instanceof RegExp) return [String(object), object.lastIndex];
  if (object instanceof Error) return [object.message];
  if (object instanceof ArrayBuffer) return [...new Uint8Array(object)];
  if (object instanceof DataView) return itemsOf(object.buffer, 'ArrayBuffer');
  const isList = kind === 'Array' || kind === 'Set' || TYPED_ARRAY.test(kind);
  return isList ? [...(object as unknown[])] : [];
}

/** `read` gives a field's value. */
export function contentsOf(object: object, kind = kindOf(object), read = fieldOf): Contents {
  return {
    fields: keysOf(object, kind).map((key) => [key, read(object, key)]),
    entries: object instanceof Map ? [...object] : [],
    items: itemsOf(object, kind),
  };
}

/** All that it holds, in one list. */
export function valuesOf<T>({ fields, entries, items }: Contents<T>): (T | string)[] {
  // It runs for every object of a world, and `flat` is ten times slower.
  const values: (T | string)[] = [];
  for (const [key, value] of fields) values.push(key, value);
  for (const [key, value] of entries) values.push(key, value);
  return values.concat(items);
}

/** The same, each with the step that leads to it: a field's name, a key or an index. */
export function childrenOf({
  fields,
  entries,
  items,
}: Contents): [step: unknown, value: unknown][] {
  const ofEntries = entries.flatMap(([key, value], at): [unknown, unknown][] =>
    isReference(key)
      ? [
          [`key ${at}`, key],
          [at, value],
        ]
      : [[key, value]],
  );
  return [...fields, ...ofEntries, ...items.entries()];
}

/** Every object that can be reached from `roots`, the nearest first. */
export function objectsIn(roots: unknown[], read: (object: object) => Contents): Set<object> {
  const objects = new Set<object>([roots]);
  for (const object of objects) {
    for (const part of valuesOf(read(object))) {
      if (typeof part === 'object' && part) objects.add(part);
    }
  }
  return objects;
}

function fillFields(object: object, fields: Contents['fields']): void {
  const keys = keysOf(object, kindOf(object));
  // Keys come in the order in which they were added.
  const isInOrder = keys.every((key, at) => key === fields[at]?.[0]);
  const moved = isInOrder ? [] : keys;
  const before = new Map(moved.map((key) => [key, Object.getOwnPropertyDescriptor(object, key)!]));
  for (const key of moved) Reflect.deleteProperty(object, key);
  for (const [key, value] of fields) {
    if (!Object.hasOwn(object, key)) {
      const plain = { writable: true, enumerable: true, configurable: true };
      Reflect.defineProperty(object, key, before.get(key) ?? plain);
    }
    if (!Object.is(fieldOf(object, key), value)) Reflect.set(object, key, value);
  }
}

/** Makes an object hold just this. It goes round a subclass's methods, which may do more. */
export function fill(object: object, { fields, entries, items }: Contents): void {
  fillFields(object, fields);
  if (object instanceof Map) {
    Map.prototype.clear.call(object);
    for (const [key, value] of entries) Map.prototype.set.call(object, key, value);
  } else if (object instanceof Set) {
    Set.prototype.clear.call(object);
    for (const item of items) Set.prototype.add.call(object, item);
  } else if (object instanceof Date) object.setTime(items[0] as number);
  else {
    if (Array.isArray(object)) Reflect.set(object, 'length', items.length);
    items.forEach((item, at) => Reflect.set(object, at, item));
  }
}
