/**
 * What an edit to a class's fields means for its instances. A checkpoint notes what each class declared,
 * and this compares that with what it declares now.
 */
import { isReference } from '../../base/contents';
import { fieldsOf, formerFields, type Field } from '../../base/fields';
import { hashText } from '../../base/json';
import { decode, encode, type Value } from './values';

/** Each field, with its initial value in a list if that is a constant, or else a hash of its initialiser. */
export type Declared = [key: string, initial: [Value] | number | 'none' | 'removed'][];

export interface ClassChange {
  /** The fields that it declared, as `namesOfFields` gives them, and those that it does. */
  before: string[];
  now: string[];
  /** The fields that it no longer declares, since this edit or an earlier one. */
  removed: string[];
  /** The constants that have changed. */
  retuned: { key: string; from: unknown; to: unknown }[];
  /** For the user, if there is any instance; and if there is one that no constructor has made again. */
  note?: string;
  noteIfRebuilt?: string;
}

function initialOf({ initial, recipe, isConstant }: Field, key: string): Declared[number][1] {
  if (!initial && key !== 'constructor') return 'none';
  try {
    const value = isConstant ? initial!.call({}) : {};
    if (!isReference(value)) return [encode(value)];
    return hashText(String(recipe?.().filter((part) => !isReference(part))));
  } catch {
    return 0;
  }
}

export function declaredBy(prototype: object): Declared {
  return [
    ...[...fieldsOf(prototype)].map(([key, field]): Declared[number] => [
      key,
      initialOf(field, key),
    ]),
    ...(formerFields.get(prototype) ?? []).map((key): Declared[number] => [key, 'removed']),
  ];
}

/** It also notes the class's former fields, for the checkpoints to come. */
export function changeOf(declared: Declared, prototype: object): ClassChange {
  const [before, now] = [declared, declaredBy(prototype)].map(
    (list) => new Map(list.filter(([, initial]) => initial !== 'removed')),
  );
  const list = (keys: string[]): string =>
    keys.map((key) => `${prototype.constructor.name}.${key}`).join(' and ');
  const isField = (key: string): boolean => key !== 'constructor';
  const gone = [...before.keys()].filter((key) => isField(key) && !now.has(key));
  const come = [...now.keys()].filter((key) => isField(key) && !before.has(key));
  const retuned: ClassChange['retuned'] = [];
  const unreached = now.has('constructor') && !before.has('constructor') ? ['constructor'] : [];
  for (const [key, from] of before) {
    const to = now.get(key);
    if (gone.includes(key) || from === 'none' || JSON.stringify(from) === JSON.stringify(to)) {
      continue;
    }
    if (!Array.isArray(from) || !Array.isArray(to)) unreached.push(key);
    else retuned.push({ key, from: decode(from[0]), to: decode(to[0]) });
  }
  const removed = declared
    .map(([key]) => key)
    .filter((key) => isField(key) && !now.has(key) && !(key in prototype));
  if (removed.length > 0) formerFields.set(prototype, removed);
  const isRenamed = gone.length > 0 && come.length > 0;
  return {
    before: [...before]
      .filter(([key]) => isField(key))
      .map(([key, initial]) => (initial === 'none' ? `${key}?` : key)),
    now: [...now.keys()],
    removed,
    retuned,
    note: isRenamed
      ? `${list(gone)} has gone and ${list(come)} has come, and no value was moved between them.`
      : undefined,
    noteIfRebuilt:
      unreached.length > 0
        ? `The change to ${list(unreached)} reaches only those that are made from now on.`
        : undefined,
  };
}
