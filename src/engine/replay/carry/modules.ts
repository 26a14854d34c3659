/**
 * Names what the game's modules own: their classes, functions and tables, and all that those hold.
 * State that points to such a thing is carried as its name, and so means the new code's.
 *
 * On the dev server and under Vitest, tools/vite/modules.ts has each module announce itself.
 */
import { watch } from '../../base/watch';
import type { Context } from '../../core/scene';
import { contentsOf, fieldOf, isOpen, isReference, kindOf } from '../../base/contents';

/** What a module says of itself as it loads. The bindings are getters. */
export interface GameModule {
  file: string;
  /** The game's other files that it imports. */
  imports: string[];
  /** What it declares, and what it imports from the game. */
  own: Record<string, unknown>;
  /** Which of those it imports. */
  imported: string[];
  /** What it imports from the engine and from packages. */
  external: Record<string, unknown>;
}

/** A module's binding; or a field, an entry or a row of something that has a place. */
export type Place = { file: string; key: string } | Part;
export type Part = { parent: object; part: 'fields' | 'entries' | 'items'; key: string | number };

/** A package's classes may lie this deep in what was imported: `ROT.Map.Digger.prototype`. */
const EXTERNAL_DEPTH = 3;

/** The version of each file that the running game is of, and the latest, which may have been refused. */
let modules = new Map<string, GameModule>();
const latest = new Map<string, GameModule>();
const everImported = new Set<string>();
/** Of every version, since the running game holds what the old ones made. */
const places = new Map<unknown, Place>();
const external = new Set<unknown>();
const contextParts = new WeakMap<object, Part>();

/** A binding that is not set yet throws. */
export function bindingOf(bindings: object, key: string): unknown {
  try {
    return Reflect.get(bindings, key);
  } catch {
    return undefined;
  }
}

/** What a thing holds that can be named after it. */
export function partsOf(parent: object): [Part, unknown][] {
  const kind = kindOf(parent);
  const parts: [Part, unknown][] = [];
  function add(part: Part['part'], key: unknown, value: unknown): void {
    const isName = typeof key === 'string' || typeof key === 'number';
    if (isName && isReference(value)) parts.push([{ parent, part, key }, value]);
  }
  if (kind === 'Module') {
    for (const key of Object.keys(parent)) add('fields', key, bindingOf(parent, key));
  } else if (kind === 'function' || (isOpen(kind) && !ArrayBuffer.isView(parent))) {
    // Methods and `prototype` are not enumerable.
    const keys = Array.isArray(parent) ? [] : Object.getOwnPropertyNames(parent);
    const { entries, items } = contentsOf(parent, kind);
    for (const key of keys) add('fields', key, fieldOf(parent, key));
    for (const [key, value] of entries) add('entries', key, value);
    items.forEach((value, index) => add('items', index, value));
  }
  return parts;
}

/** Gives each thing the shortest name that it can have. */
function name(news: GameModule[], bindings: 'own' | 'external', maxDepth: number): void {
  let level = news.flatMap((module) =>
    Object.keys(module[bindings]).map((key): [Place, unknown] => [
      { file: module.file, key },
      bindingOf(module[bindings], key),
    ]),
  );
  for (let depth = 0; depth <= maxDepth && level.length > 0; depth++) {
    level = level.flatMap(([place, value]) => {
      if (!isReference(value) || places.has(value)) return [];
      places.set(value, place);
      if (bindings === 'external') external.add(value);
      return typeof value === 'symbol' ? [] : partsOf(value);
    });
  }
}

/** Takes in the modules that have loaded since the last call. Call it before their scenes run. */
export function nameModules(): void {
  const news: GameModule[] = Object(globalThis).pixelfitModules?.splice(0) ?? [];
  for (const module of news) {
    latest.set(module.file, module);
    if (!modules.has(module.file)) modules.set(module.file, module);
    for (const file of module.imports) everImported.add(file);
  }
  name(news, 'external', EXTERNAL_DEPTH);
  name(news, 'own', Infinity);
}

/** Has names mean what the latest code calls them. Returns a function that undoes this. */
export function useLatestModules(): () => void {
  nameModules();
  const before = modules;
  modules = new Map(latest);
  return () => {
    modules = before;
  };
}

export const moduleAt = (file: string): GameModule | undefined => modules.get(file);

export function isExternal(value: unknown): boolean {
  return external.has(value);
}

/** Those that the game still imports. A file that was renamed or deleted is never heard of again. */
export function liveModules(): GameModule[] {
  const files = new Set([...modules.keys()].filter((file) => !everImported.has(file)));
  for (const file of files) for (const next of modules.get(file)?.imports ?? []) files.add(next);
  return [...files].flatMap((file) => modules.get(file) ?? []);
}

/** What this binding is now, though it may have moved to another file. */
export function findBinding(file: string, key: string): unknown {
  const holderIn = (module: GameModule): object | undefined =>
    [module.own, module.external].find((bindings) => Object.hasOwn(bindings, key));
  const having = liveModules().filter(holderIn);
  const same = having.filter((module) => module.file === file);
  const values = (same.length > 0 ? same : having).map((one) => bindingOf(holderIn(one)!, key));
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** Names the parts of a `ctx`, such as `ctx.random` and `ctx.audio.play`, after it. */
export function nameContext(ctx: Context): void {
  const parents: object[] = [ctx];
  for (const parent of parents) {
    for (const [key, value] of contentsOf(parent, 'Object').fields) {
      if (Object(value) !== value || contextParts.has(value as object)) continue;
      contextParts.set(value as object, { parent, part: 'fields', key });
      if (typeof value === 'object') parents.push(value!);
    }
  }
}

export function isContext(value: object): boolean {
  return contextParts.get(fieldOf(value, 'go') as object)?.parent === value;
}

/** Whether it is a `ctx`, or a part of one. */
export function isOfContext(value: object): boolean {
  return contextParts.has(value) || isContext(value);
}

export function placeOf(value: object | symbol): Place | undefined {
  return places.get(value) ?? contextParts.get(value as object);
}

function nameOf(value: object): string {
  const place = placeOf(value);
  if (!place) return 'ctx';
  return 'file' in place ? place.key : `${nameOf(place.parent)}.${place.key}`;
}

watch.ownerOf = (object) => {
  if (isOfContext(object)) return `${nameOf(object)}, which belongs to a scene`;
  return places.has(object) ? `${nameOf(object)}, which is not in the slot's names` : undefined;
};
