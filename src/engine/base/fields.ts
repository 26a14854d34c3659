/**
 * The fields that a game's class declares, so that an instance from older code can be given the new ones.
 * tools/vite/fields.ts reads them from the source, and writes them into the class, in builds too.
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

/**
 * Initialises the fields that each object's class has gained, given those that it declared before.
 * Returns the ones that need an initial value, and have none.
 */
export function addNewFields(objects: [object, string[]][]): [object, string][] {
  const added: [object, string][] = [];
  const lacking: [object, string][] = [];
  for (const [object, before] of objects) {
    rebuilt.add(object);
    for (const [key, { initial, isOptional }] of fieldsOf(Object.getPrototypeOf(object))) {
      if (key in object || before.includes(key)) continue;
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
      added.push([object, key]);
    }
  }
  for (const [object, key] of added) Reflect.get(object, key);
  return lacking;
}
