/**
 * Brings the new code's objects to where play had taken the old ones. It merges three ways: what play
 * has changed since birth is set, and all else stays as the new code made it. An object that was born
 * in play is made afresh.
 */
import { Script, Timer } from '../../core/tasks';
import {
  contentsOf,
  emptyOf,
  fieldOf,
  fill,
  isReference,
  kindOf,
  valuesOf,
  type Contents,
} from './contents';
import { decode, isRef, isSameList, type Graph, type Node, type Value } from './graph';
import { placeOf } from './modules';
import { Partners, shapeOf } from './partners';
import { nameOf, pathsIn } from './paths';

/** Says, by its path, what cannot be carried. */
export class Lost extends Error {}

const NOTHING: Contents<Value> = { fields: [], entries: [], items: [] };

function isReordered(a: Value[], b: Value[]): boolean {
  return isSameList(a.toSorted(), b.toSorted());
}

/** Whether a new field's starting value holds none of the game's other objects. */
function isPlain(value: unknown): boolean {
  if (!isReference(value) || placeOf(value)) return true;
  const isContainer = [Object, Array, Map, Set].includes(Object(value).constructor);
  return isContainer && !valuesOf(contentsOf(value as object)).some(isReference);
}

function copyOf(value: unknown): unknown {
  return isReference(value) && !placeOf(value) ? structuredClone(value) : value;
}

export class Merger extends Partners {
  /** The timers and coroutines that were made in play, and could not be made again. */
  readonly dropped = new Set<Value>();
  private unmerged: Value[] = [];
  private paths = new Map<Value, string>();

  /** `spareContext` stands in for the `ctx` of a scene that has ended. */
  constructor(private readonly spareContext: () => object) {
    super();
  }

  /** Makes `partner` stand for an old object, and hold at least all that that does. */
  adopt(ref: Value, partner: object): void {
    this.link(ref, partner);
    this.bases.set(ref, { ...NOTHING, kind: kindOf(partner) });
  }

  /** Returns its roots that are `wanted`, as the new code's objects. Throws `Lost`. */
  merge(graph: Graph, wanted: (root: string) => boolean): Record<string, unknown> {
    this.learn(graph);
    this.paths = pathsIn(graph, this.nodes);
    for (const ref of this.paths.keys()) this.checkReadable(ref);
    this.unmerged = [...this.paths.keys()].filter(
      (ref) => this.bases.has(ref) && this.bases.get(ref) !== this.nodes.get(ref),
    );
    const roots = Object.entries(graph.roots)
      .filter(([name]) => wanted(name))
      .map(([name, value]) => [name, this.resolve(value)]);
    // The list grows as objects are made.
    const merged: [Value, Contents][] = [];
    for (const ref of this.unmerged) merged.push([ref, this.mergeObject(ref)]);
    // Parts first, since a Proxy may look at what it is given.
    for (const [ref, contents] of merged.reverse()) this.write(ref, contents);
    return Object.fromEntries(roots);
  }

  private lose(ref: Value, what: string): never {
    throw new Lost(`${this.paths.get(ref)} is ${what}. That cannot be carried`);
  }

  private checkReadable(ref: Value): void {
    const node = this.nodes.get(ref)!;
    if (node.kind === 'Context' && !this.partners.has(ref)) this.link(ref, this.spareContext());
    if (node.hidden) this.lose(ref, node.hidden);
    if (this.nodes.get(node.class ?? null)?.place && !this.find(node.class!)) {
      this.lose(ref, 'of a class that has been renamed or removed');
    }
  }

  private resolve(value: Value): unknown {
    if (!isRef(value)) return decode(value);
    const node = this.nodes.get(value)!;
    const partner = this.find(value);
    if (partner) return partner;
    if (node.place) {
      this.lose(value, `${nameOf(value, this.nodes)}, which has been renamed or removed`);
    }
    if (node.unique) this.lose(value, `${node.unique}, which was made in play`);

    const object = emptyOf(node.kind, node.items.length);
    if (node.class !== undefined) {
      const prototype = node.class && this.find(node.class);
      if (prototype === undefined) {
        const what = this.nodes.get(node.class!)!.unique;
        this.lose(value, `${what}, whose class is not declared or imported at the top of a file`);
      }
      Object.setPrototypeOf(object, prototype as object | null);
    }
    if (this.mustDrop(object, node)) {
      this.link(value, object);
      this.dropped.add(value);
      object.cancel();
      return object;
    }
    const gained = this.gained.get(shapeOf(node));
    if (gained && node.kind === 'Object' && (node.class || node.fields.length > 0)) {
      const fields = gained.filter(([, start]) => isPlain(start));
      fill(object, { ...NOTHING, fields: fields.map(([key, start]) => [key, copyOf(start)]) });
    }
    this.adopt(value, object);
    this.unmerged.push(value);
    return object;
  }

  private mustDrop(object: object, { fields }: Node): object is Timer | Script {
    if (!(object instanceof Timer)) return object instanceof Script;
    return !this.find(new Map(fields).get('action')!);
  }

  private mergeObject(ref: Value): Contents {
    const base = this.bases.get(ref)!;
    const now = this.nodes.get(ref)!;
    const fresh = contentsOf(this.partners.get(ref) as object);
    const keyOf = (key: Value): unknown => (isRef(key) ? this.find(key) : decode(key));
    const entries = now.entries.filter((entry) => !entry.some((one) => this.isGone(one)));
    for (const [key] of entries) this.resolve(key);
    return {
      fields: this.mergeKeyed(fresh.fields, base.fields, now.fields, (key) => key),
      entries: this.mergeKeyed(fresh.entries, base.entries, entries, keyOf),
      items: this.mergeItems(fresh.items, base.items, now.items),
    };
  }

  private write(ref: Value, contents: Contents): void {
    const partner = this.partners.get(ref) as object;
    fill(partner, contents);
    if (!contents.fields.every(([key, value]) => Object.is(fieldOf(partner, key), value))) {
      this.lose(ref, 'an object that does not take its values back');
    }
    this.bases.set(ref, this.nodes.get(ref)!);
  }

  private mergeKeyed<Old, Key>(
    fresh: [Key, unknown][],
    base: [Old, Value][],
    now: [Old, Value][],
    keyOf: (old: Old) => Key,
  ): [Key, unknown][] {
    const [freshValues, baseValues] = [new Map(fresh), new Map(base)];
    const merged = new Map<Key, unknown>();
    for (const [old, value] of now) {
      const key = keyOf(old);
      if (baseValues.get(old) !== value) merged.set(key, this.resolve(value));
      else if (freshValues.has(key)) merged.set(key, freshValues.get(key));
    }
    // A key that was there at birth and is not now was deleted in play. Any other is new.
    const known = new Set([...base.map(([old]) => keyOf(old)), ...merged.keys()]);
    return [...merged, ...fresh.filter(([key]) => !known.has(key))];
  }

  private mergeItems(fresh: unknown[], base: Value[], now: Value[]): unknown[] {
    if (isSameList(base, now)) return fresh;
    // A grid, whose cells each have a history; as opposed to a crowd, or a deck that was shuffled.
    const isGrid =
      base.length === now.length &&
      base.length === fresh.length &&
      ![...base, ...now].every(isRef) &&
      (base.some(isRef) || !isReordered(base, now));
    if (isGrid) {
      const cellOf = (value: Value): unknown => (this.isGone(value) ? null : this.resolve(value));
      return now.map((value, at) => (value === base[at] ? fresh[at] : cellOf(value)));
    }
    return [
      ...now.filter((value) => !this.isGone(value)).map((value) => this.resolve(value)),
      ...fresh.filter((item) => this.isAdded(item)),
    ];
  }
}
