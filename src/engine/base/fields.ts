/**
 * The fields that a game's class declares, so that an instance from older code can be given the new ones.
 * tools/transform/fields.ts reads them from the source, and writes them into the class, in builds too.
 *
 *     class Cow { milk = 3; } // fieldsOf(Cow.prototype) has "milk", whose initial() is 3
 */

export interface Field {
  /** Its initialiser, if that can be run at any time. */
  initial?(this: object): unknown;
  isOptional?: boolean;
  /** Not in builds: the initialiser's source, and then the file's constants that it uses. */
  recipe?(): unknown[];
  /** Whether it is made only of literals and constants. */
  isConstant?: boolean;
}

/** A class has a static method of this name, which lists its own fields. */
const FIELDS = Symbol.for('pixelfit.fields');

/** The instances that a save or a reload has made, without their constructor. */
export const rebuilt = new WeakSet<object>();

/** By prototype: the fields that edits have removed. Instances keep them, so that undoing the edit loses nothing. */
export const formerFields = new WeakMap<object, string[]>();

const known = new WeakMap<object, Map<string, Field>>();

export function ownFieldsOf(type: object): [string, Field][] | undefined {
  return Object.hasOwn(type, FIELDS) ? Reflect.get(type, FIELDS)() : undefined;
}

/** The base class's first. "constructor" stands for all else that the constructor does. */
export function fieldsOf(prototype: object | null): Map<string, Field> {
  if (!prototype) return new Map();
  if (!known.has(prototype)) {
    const own = ownFieldsOf(Object(prototype.constructor)) ?? [];
    known.set(prototype, new Map([...fieldsOf(Object.getPrototypeOf(prototype)), ...own]));
  }
  return known.get(prototype)!;
}

/** The names of a class's fields, with a `?` after those that have no initial value. */
export function namesOfFields(prototype: object): string[] {
  const fields = [...fieldsOf(prototype)].filter(([key]) => key !== 'constructor');
  return fields.map(([key, { initial }]) => (initial ? key : `${key}?`));
}

/**
 * Brings objects up to their classes, given what `namesOfFields` said of each before. Returns the new
 * fields that need an initial value, and have none.
 */
export function addNewFields(objects: [object, string[]][]): [object, string][] {
  const jobs: (() => unknown)[] = [];
  const lacking: [object, string][] = [];
  for (const [object, before] of objects) {
    const prototype = Object.getPrototypeOf(object);
    const fields = fieldsOf(prototype);
    rebuilt.add(object);
    for (const [key, { initial, isOptional }] of fields) {
      const isNew = before.includes(`${key}?`)
        ? initial && Object.hasOwn(object, key) && Reflect.get(object, key) === undefined
        : !(key in object || before.includes(key));
      if (!isNew) continue;
      const set = (value: unknown): object =>
        Object.defineProperty(object, key, { value, writable: true });
      // One initialiser may read another object's new field, so each runs when it is first needed.
      const get = (): unknown => {
        set(undefined);
        try {
          set(initial!.call(object));
        } catch {
          if (initial || !isOptional) lacking.push([object, key]);
        }
        return Reflect.get(object, key);
      };
      Object.defineProperty(object, key, { get, set, enumerable: true, configurable: true });
      jobs.push(() => Reflect.get(object, key));
    }
    // A field that has become a method or a getter would hide that. A setter takes its value.
    for (const key of before.map((name) => name.replace('?', ''))) {
      if (fields.has(key) || !(key in prototype) || !Object.hasOwn(object, key)) continue;
      const value = Reflect.get(object, key);
      Reflect.deleteProperty(object, key);
      jobs.push(() => prototype.__lookupSetter__(key)?.call(object, value));
    }
  }
  for (const job of jobs) job();
  return lacking;
}
