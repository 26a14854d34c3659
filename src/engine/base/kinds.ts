/**
 * How the engine's own objects describe themselves, so that any of them can live in a game's `state`.
 * A reload can then copy them, and their private fields stay out of checksums, so you may rename those.
 *
 *     declareClass('PressBuffer', () => new HeldPress(0));
 *     declarePrivate<FollowCamera>({ having: ['x', 'y'], fields: ['axes', 'shaking', 'seed'] });
 *
 * A build neither reloads nor takes checksums, and leaves these calls out. A class that can be saved
 * declares itself in a static field, which a build keeps if it keeps the class.
 */

interface ClassTraits {
  /** The fields that a game can see. All others are private. */
  shown?: string[];
  /** The fields that a copy keeps as a blank one has them. Its getters and bound methods always are. */
  uncopied?: string[];
  /** Whether a slot with `names` can hold it. Its name and its fields are then a part of players' saves. */
  isSaved?: boolean;
  /** For a task that was made in play: ends a copy that lacks the fields that could not be copied. */
  drop?(copy: never): void;
  /** Whether it is dropped in any case. */
  isDropped?: boolean;
}

export interface EngineClass extends ClassTraits {
  /** Replay files have it. */
  name: string;
  blank(): object;
  shown: string[];
  uncopied: string[];
}

/** A plain object is of this kind if it has all of `having` and `fields`. */
export interface PrivateFields<Kind = Record<string, unknown>> {
  having: (keyof Kind & string)[];
  fields: (keyof Kind & string)[];
  /** What a game can see of them, if no other field shows that. */
  summary?(object: Kind): unknown;
  /** For fields that cannot be merged one value at a time: makes play's change, from `before` to `after`, on an edited one. */
  merges?: {
    fields: (keyof Kind & string)[];
    apply(edited: Kind, before: Kind, after: Kind): void;
  };
}

/** By name, and by prototype. */
const classes = new Map<unknown, EngineClass>();
const plainKinds: PrivateFields[] = [];

/** For a constructor's argument in a blank object, whose copy is about to fill it in. */
export const BLANK = undefined as never;

/** Makes a class's getter the object's own, so that `{ ...object }` has its value, as it has the bound methods. */
export function ownGetter<T extends object>(object: T, prototype: T, key: keyof T): void {
  const { get } = Object.getOwnPropertyDescriptor(prototype, key)!;
  Object.defineProperty(object, key, { get, enumerable: true });
}

/** @__NO_SIDE_EFFECTS__ */
export function declareClass(
  name: string,
  blank: () => object,
  traits: ClassTraits = {},
): EngineClass {
  const model = blank();
  const methods = Object.entries(Object.getOwnPropertyDescriptors(model))
    .filter(([, { get, value }]) => typeof (get ?? value) === 'function')
    .map(([key]) => key);
  const uncopied = [...methods, ...(traits.uncopied ?? [])];
  const engineClass = { shown: [], ...traits, name, blank, uncopied };
  classes.set(name, engineClass).set(Object.getPrototypeOf(model), engineClass);
  return engineClass;
}

/** @__NO_SIDE_EFFECTS__ */
export function declarePrivate<Kind>(kind: PrivateFields<Kind>): void {
  plainKinds.push(kind as PrivateFields);
}

export const engineClassNamed = (name: string): EngineClass | undefined => classes.get(name);

export const engineClassOf = (object: object): EngineClass | undefined =>
  classes.get(Object.getPrototypeOf(object));

export function privateFieldsOf(object: object): PrivateFields[] {
  return plainKinds.filter(
    ({ having, fields }) =>
      fields[0] in object && [...having, ...fields].every((key) => key in object),
  );
}
