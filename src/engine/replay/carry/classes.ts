/**
 * What an edit to a class's fields means for its instances. A checkpoint notes what each class declared,
 * and this compares that with what it declares now.
 */
import { isReference } from '../../base/contents';
import { fieldsOf, type Field } from '../../base/fields';
import { hashText } from '../../base/json';
import { decode, encode, type Value } from './values';

/** Each field, with its initial value in a list if that is a constant, or else a hash of its initialiser. */
export type Declared = [key: string, initial: [Value] | number][];

export interface ClassChange {
  /** The fields that it declared, and those that it does. */
  before: string[];
  now: string[];
  /** The fields that instances lose. */
  removed: string[];
  /** The constants that have changed. */
  retuned: { key: string; from: unknown; to: unknown }[];
  /** For the user, if there is any instance; and if there is one that no constructor has made again. */
  note?: string;
  noteIfRebuilt?: string;
}

function initialOf({ initial, recipe, isConstant }: Field): Declared[number][1] {
  try {
    const value = isConstant ? initial!.call({}) : {};
    if (!isReference(value)) return [encode(value)];
    return hashText(String(recipe?.().filter((part) => !isReference(part))));
  } catch {
    return 0;
  }
}

export function declaredBy(prototype: object): Declared {
  return [...fieldsOf(prototype)].map(([key, field]) => [key, initialOf(field)]);
}

export function changeOf(declared: Declared, prototype: object): ClassChange {
  const [before, now] = [new Map(declared), new Map(declaredBy(prototype))];
  const list = (keys: string[]): string =>
    keys.map((key) => `${prototype.constructor.name}.${key}`).join(' and ');
  const isField = (key: string): boolean => key !== 'constructor';
  const gone = [...before.keys()].filter((key) => isField(key) && !now.has(key));
  const come = [...now.keys()].filter((key) => isField(key) && !before.has(key));
  const retuned: ClassChange['retuned'] = [];
  const unreached = now.has('constructor') && !before.has('constructor') ? ['constructor'] : [];
  for (const [key, from] of before) {
    const to = now.get(key);
    if (gone.includes(key) || JSON.stringify(from) === JSON.stringify(to)) continue;
    if (!Array.isArray(from) || !Array.isArray(to)) unreached.push(key);
    else retuned.push({ key, from: decode(from[0]), to: decode(to[0]) });
  }
  const mayBeRenamed = gone.length > 0 && come.length > 0;
  return {
    before: [...before.keys()],
    now: [...now.keys()],
    // What may only have been renamed is kept, so that undoing the edit brings it back.
    removed: gone.filter((key) => !mayBeRenamed || key in prototype),
    retuned,
    note: mayBeRenamed ? `${list(gone)} has gone, and ${list(come)} starts afresh.` : undefined,
    noteIfRebuilt:
      unreached.length > 0
        ? `The change to ${list(unreached)} reaches only those that are made from now on.`
        : undefined,
  };
}
