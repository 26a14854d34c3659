/**
 * Tells a renaming from a removal. If one class, function, method, table, row or scene goes as one just
 * like it appears beside it, it has been renamed. Classes are alike if they have the same fields.
 */
import { fieldsOf, ownFieldsOf } from '../../base/fields';
import { fingerprintOf } from './fingerprints';
import {
  bindingOf,
  liveModules,
  moduleAt,
  partsOf,
  useLatestModules,
  type GameModule,
} from './modules';

type Members = Map<unknown, unknown>;

/** By the new code's module, table or prototype: the new key for each old one. */
const renames = new WeakMap<object, Map<unknown, string>>();

export const renamedIn = (owner: object | undefined, key: unknown): string | undefined =>
  renames.get(Object(owner))?.get(key);

/** What stays the same when it is renamed, and any of these words with it. */
function likenessOf(value: unknown, words: Set<unknown>): string {
  if (typeof value !== 'function') return String(fingerprintOf(value));
  if (!ownFieldsOf(value)) {
    return String(value).replace(/[\w$]+/g, (word) => (words.has(word) ? '' : word));
  }
  return `class ${[...fieldsOf(value.prototype).keys()].sort()}`;
}

function compare(before: Members, after: Members, owner: object, seen: Set<unknown>): void {
  const gone = [...before.keys()].filter((key) => !after.has(key));
  const come = [...after.keys()].filter((key) => !before.has(key));
  const words = new Set([...gone, ...come]);
  const likeness = new Map(
    [...words].map((key) => [key, likenessOf(before.get(key) ?? after.get(key), words)]),
  );
  const renamed = new Map<unknown, string>();
  for (const key of gone) {
    const alike = [gone, come].map((keys) =>
      keys.filter((one) => likeness.get(one) === likeness.get(key)),
    );
    if (alike.every(({ length }) => length === 1)) renamed.set(key, alike[1][0] as string);
  }
  if (renamed.size > 0) renames.set(owner, renamed);
  for (const [key, value] of before) noteRenames(value, after.get(renamed.get(key) ?? key), seen);
}

/** A list's rows have no names. */
function membersOf(table: object): Members {
  const named = partsOf(table).filter(([{ part }]) => part !== 'items');
  return new Map(named.map(([{ key }, value]) => [key, value]));
}

export function noteRenames(before: unknown, after: unknown, seen = new Set<unknown>()): void {
  if (before === after || Object(before) !== before || Object(after) !== after || seen.has(after)) {
    return;
  }
  seen.add(after);
  compare(membersOf(before as object), membersOf(after as object), after as object, seen);
}

function bindingsOf({ own, imported }: GameModule): Members {
  const keys = Object.keys(own).filter((key) => !imported.includes(key));
  const bindings = keys.map((key): [string, unknown] => [key, bindingOf(own, key)]);
  return new Map(bindings.filter(([, value]) => Object(value) === value));
}

/** As `useLatestModules`, and notes what the edit has renamed. */
export function takeEdit(): () => void {
  const running = liveModules();
  const undo = useLatestModules();
  const seen = new Set<unknown>();
  for (const before of running) {
    const after = moduleAt(before.file)!;
    if (after !== before) compare(bindingsOf(before), bindingsOf(after), after, seen);
  }
  return undo;
}
