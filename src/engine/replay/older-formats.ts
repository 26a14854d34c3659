/** What replay files of formats 1 and 2 need, to play by their inputs. */
import type { Changes } from '../core/host';
import type { Transition } from '../core/scene-change';
import type { Simulation } from '../core/simulation';
import { NOTCHES } from '../input/controls';
import { emptyOf, isOpen } from '../base/contents';

/** JSON's own values stand for themselves; `[n]` is node n, and `['NaN']` and the like the rest. */
type Value = string | number | boolean | null | [number | string];
/** The kind of object, then its items; keys and values take turns in an Object or a Map. */
type Node = [kind: string, ...items: Value[]];
/** Objects, flattened. Node 0 lists the roots. */
type Snapshot = Node[];

/** Where a file of format 1 starts. */
export interface Format1 {
  /** The stack, from the bottom. */
  scenes: string[];
  /** Each scene's parameters; then, if it was saved after a hot reload, each scene's state. */
  snapshot: Snapshot;
}

const FUNCTION = 'function';

/** Format 2 has it among the shared objects. */
export function takeFormat2Transition(simulation: Simulation): void {
  const name = 'pixelfit.transition';
  const fields = simulation.shared.get(name);
  if (fields) simulation.transition = Object.assign(emptyOf('Transition', 0) as Transition, fields);
  simulation.shared.delete(name);
}

/** Both formats have only the wheel's notches. */
export function withScrolling(changes: Changes): Changes {
  const notches = Object.keys(changes.held?.keyboard ?? {}).filter((name) => name in NOTCHES);
  return notches.length > 0
    ? { ...changes, scrolled: notches.map((name) => NOTCHES[name]) }
    : changes;
}

export function enterFormat1({ scenes, snapshot }: Format1, simulation: Simulation): void {
  const { seed } = simulation.random;
  const restore = restoreFrom(snapshot);
  const hasStates = snapshot[0].length - 1 > scenes.length;
  if (!hasStates) return simulation.start(scenes[0], restore(0));
  scenes.forEach((name, at) => {
    simulation.enter(name, restore(at));
    restore(scenes.length + at, simulation.state);
  });
  // The scenes are already under way, so what they do as they start is undone.
  simulation.sceneChanges.length = 0;
  simulation.random.seed = seed;
}

function plainFieldsOf(item: unknown): object | undefined {
  if (Object(item).constructor !== Object || !item) return;
  return Object.fromEntries(
    Object.entries(item).map(([key, value]) => [key, Object(value) === value ? undefined : value]),
  );
}

/** Returns a function that gives a root, reusing `fresh` and its parts wherever they fit. */
function restoreFrom(snapshot: Snapshot): (root: number, fresh?: unknown) => unknown {
  const restored = new Map<number, object>();
  const taken = new Set<unknown>();

  function fits(fresh: unknown, [kind, ...items]: Node): fresh is object {
    if (typeof fresh !== 'object' || !fresh || taken.has(fresh) || Object.isFrozen(fresh)) {
      return false;
    }
    if (ArrayBuffer.isView(fresh) && (fresh as Uint8Array).length !== items.length) return false;
    const isSpecial =
      ArrayBuffer.isView(fresh) || [Array, Map, Set].some((type) => fresh instanceof type);
    return kind === (isSpecial ? fresh.constructor.name : 'Object');
  }

  function restoreFields(into: Record<string, unknown>, items: Value[], listed: boolean): void {
    const keys = items.filter((_, at) => at % 2 === 0) as string[];
    // New fields stay, unless this place in a list now holds another kind of thing.
    if (listed && keys.some((key) => !(key in into))) {
      for (const key of Object.keys(into)) if (!keys.includes(key)) delete into[key];
    }
    keys.forEach((key, at) => {
      if (key !== '__proto__') {
        Reflect.set(
          into,
          key,
          restore(items[2 * at + 1], Object.hasOwn(into, key) ? into[key] : undefined),
        );
      }
    });
  }

  function restore(value: Value, fresh?: unknown, listed = false): unknown {
    if (!Array.isArray(value)) return value;
    const [index] = value;
    if (index === FUNCTION) return fresh;
    if (typeof index === 'string') return /NaN|Infinity/.test(index) ? Number(index) : undefined;
    if (restored.has(index)) return restored.get(index);
    const [kind, ...items] = snapshot[index];
    const into = fits(fresh, snapshot[index])
      ? fresh
      : emptyOf(isOpen(kind) ? kind : 'Object', items.length);
    restored.set(index, into);
    taken.add(into);
    if (into instanceof Set) {
      into.clear();
      for (const item of items) into.add(restore(item));
    } else if (into instanceof Map) {
      const before = new Map(into);
      into.clear();
      for (let at = 0; at < items.length; at += 2) {
        const key = restore(items[at]);
        into.set(key, restore(items[at + 1], before.get(key)));
      }
    } else if (kind === 'Object') restoreFields(into as Record<string, unknown>, items, listed);
    else {
      const list = into as unknown[];
      // Things that joined the list during play take their new fields from one that started in it.
      const model = plainFieldsOf(list.at(-1));
      if (kind === 'Array') list.length = items.length;
      items.forEach((item, at) => {
        list[at] = restore(item, list[at] ?? (model && { ...model }), true);
      });
    }
    return into;
  }

  return (root, fresh) => restore(snapshot[0][root + 1] as Value, fresh);
}
