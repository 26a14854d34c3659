/**
 * What a slot's `names` call things. A class, a function or a table is its key, and a row its path of keys.
 *
 *     pathsIn({ CROPS }).get(CROPS.turnip); // ['CROPS', 'turnip']
 */
import { contentsOf, isReference } from '../base/contents';

/** With `undefined` for a row that has no name. */
export type Path = unknown[];

/** What a table holds, by key. A list's rows go by their `id`, since its order may change. */
function rowsOf(table: unknown): [unknown, unknown][] {
  if (Object(table) !== table) return [];
  const { fields, entries, items } = contentsOf(table as object);
  const ids = new Map<unknown, unknown[]>();
  for (const item of items.filter(isReference)) {
    // A name is a text, so 7 and '7' are one id.
    const id = Number.isFinite(Object(item).id) ? `${Object(item).id}` : Object(item).id;
    ids.set(id, [...(ids.get(id) ?? []), item]);
  }
  const listed = [...ids].flatMap(([id, rows]) =>
    rows.map((row) => [rows[1] ? undefined : id, row]),
  );
  return [...fields, ...entries, ...listed]
    .filter(([, row]) => isReference(row))
    .map(([key, row]) => [
      typeof key === 'string' || Number.isFinite(key) ? `${key}` : undefined,
      row,
    ]);
}

/** The shortest path of each thing; of several as short, the first. */
export function pathsIn(names: object): Map<unknown, Path> {
  const paths = new Map<unknown, Path>([[names, []]]);
  for (const isNameless of [false, true]) {
    for (const [table, path] of paths) {
      for (const [key, row] of rowsOf(table)) {
        if (!paths.has(row) && (isNameless || key !== undefined)) paths.set(row, [...path, key]);
      }
    }
  }
  return paths;
}

/** Returns a function that gives what a path means now, if anything. */
export function finderOf(names: object): (path: Path) => unknown {
  const tables = new Map<unknown, Map<unknown, unknown>>();
  return (path) =>
    path.reduce((table, key) => {
      if (!tables.has(table)) tables.set(table, new Map(rowsOf(table)));
      return tables.get(table)!.get(key);
    }, names);
}
