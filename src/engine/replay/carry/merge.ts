/**
 * Brings the new code's objects to where play had taken the old ones. It merges three ways: what play
 * has changed since birth is set, and all else stays as the new code made it. An object that was born
 * in play is made afresh. README.md follows an example through the whole carry.
 */
import { engineClassNamed } from '../../base/kinds';
import { addNewFields, rebuilt } from '../../base/fields';
import { connectionsOf, isBroken } from '../../core/signal';
import {
  contentsOf,
  emptyOf,
  fieldOf,
  fill,
  isReference,
  kindOf,
  valuesOf,
  type Contents,
} from '../../base/contents';
import { readerOf, type Graph, type Node } from './graph';
import { placeOf } from './modules';
import { Partners, shapeOf } from './partners';
import { nameOf, pathsIn, type Paths } from './paths';
import { renamedIn } from './renames';
import { decode, isRef, isSameList, type Value } from './values';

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
  /** The tasks that were made in play and could not be made again, each with what it held that could not. */
  readonly dropped = new Map<Value, string | undefined>();
  private unmerged: Value[] = [];
  /** For an object that play put in another's place, as `list = list.filter(…)` does: that other. */
  private readonly replaced = new Map<Value, object>();
  private paths!: Paths;
  /** Of the spare objects, those that cannot be carried. */
  private uncopyable = new Set<Value>();

  /** `spareContext` stands in for the `ctx` of a scene that has ended. */
  constructor(private readonly spareContext: () => object) {
    super();
  }

  /** Makes `partner` stand for an old object, and hold at least all that that does. */
  adopt(ref: Value, partner: object): void {
    this.link(ref, partner);
    this.bases.set(ref, { ...NOTHING, kind: kindOf(partner) });
  }

  /** Returns the roots that `wanted` names, as the new code's objects, to take the place of its own. Throws `Lost`. */
  merge(graph: Graph, wanted: Record<string, unknown>): Record<string, unknown> {
    this.learn(graph);
    this.paths = pathsIn(graph, this.nodes, (node) => this.changeTo(node)?.removed);
    const { needed, spare } = this.paths;
    const refs = [...needed, ...spare];
    for (const ref of refs) {
      const isEnded = this.nodes.get(ref)!.kind === 'Context' && !this.partners.has(ref);
      if (isEnded) this.link(ref, this.spareContext());
    }
    for (const ref of needed) this.check(ref, this.whyUnreadable(ref));
    // What play has thrown away is not worth a restart.
    this.uncopyable = this.uncopyableAmong(spare);
    this.unmerged = refs.filter(
      (ref) =>
        this.bases.has(ref) &&
        this.bases.get(ref) !== this.nodes.get(ref) &&
        !this.uncopyable.has(ref),
    );
    const roots = Object.entries(graph.roots)
      .filter(([name]) => name in wanted)
      .map(([name, value]) => [name, this.resolve(value, wanted[name])]);
    // The list grows as objects are made.
    const merged: [Value, Contents][] = [];
    for (const ref of this.unmerged) merged.push([ref, this.mergeObject(ref)]);
    // Parts first, since a Proxy may look at what it is given.
    for (const [ref, contents] of merged.reverse()) this.write(ref, contents);
    this.mergeSelves();
    this.endDropped();
    this.updateInstances(refs);
    return Object.fromEntries(roots);
  }

  private mergeSelves(): void {
    const read = readerOf(this.nodes);
    for (const [ref, one] of this.selfMerging) {
      const { merges, own, before } = one;
      const edited = Object.assign(this.partners.get(ref) as Record<string, unknown>, own);
      one.before = this.fieldsAt(ref, merges.fields, read);
      merges.apply(edited, before, one.before);
      one.own = Object.fromEntries(merges.fields.map((key) => [key, edited[key]]));
    }
  }

  private endDropped(): void {
    for (const ref of this.dropped.keys()) {
      // With no base, later moments leave it alone.
      if (!this.bases.delete(ref)) continue;
      engineClassNamed(this.nodes.get(ref)!.kind)!.drop!(this.partners.get(ref) as never);
    }
  }

  /** Gives the instances that no constructor has made again what the edit has done to their classes. */
  private updateInstances(refs: Value[]): void {
    const made: [object, string[]][] = [];
    // A subclass would only repeat what is said of its base.
    const tell = (note = ''): void => {
      const gist = (text: string): string => text.replace(/[\w$]+\.(?=[\w$])/g, '');
      if (
        note &&
        !this.notes.has(note) &&
        ![...this.notes].some((one) => gist(one) === gist(note))
      ) {
        this.notes.add(note);
      }
    };
    for (const ref of refs) {
      const change = this.changeTo(this.nodes.get(ref)!);
      const object = this.partners.get(ref) as Record<string, unknown> | undefined;
      if (!change || !object) continue;
      tell(change.note);
      if (!rebuilt.has(object)) continue;
      tell(change.noteIfRebuilt);
      for (const { key, from, to } of change.retuned) {
        if (Object.hasOwn(object, key) && Object.is(object[key], from)) object[key] = to;
      }
      made.push([object, change.before]);
    }
    for (const [object, key] of addNewFields(made)) {
      const field = `${object.constructor.name}.${key}`;
      tell(
        `${field} has no initial value that can be worked out again, so those made in play lack it.`,
      );
    }
  }

  /** Call after the last merge. Has each signal call its methods by their new names. */
  checkSignals(): void {
    const { needed } = this.paths;
    for (const connection of connectionsOf(needed.map((ref) => this.partners.get(ref))).filter(
      isBroken,
    )) {
      const { target, method } = connection;
      const name = `${target.constructor.name}.${method}`;
      let renamed: string | undefined;
      for (let owner = target; owner; owner = Object.getPrototypeOf(owner)) {
        renamed ??= renamedIn(owner, method);
      }
      const ref = needed.find((one) => this.partners.get(one) === connection) ?? needed[0];
      this.check(ref, renamed ? undefined : `a call of ${name}, which has been removed`);
      connection.method = renamed!;
      this.notes.add(`${name} is now ${renamed}.`);
    }
  }

  private check(ref: Value, what: string | undefined): void {
    if (what) throw new Lost(`${this.paths.of(ref)} is ${what}. That cannot be carried`);
  }

  private whyUnreadable(ref: Value): string | undefined {
    const node = this.nodes.get(ref)!;
    const isClassGone = this.nodes.get(node.class ?? null)?.place && !this.find(node.class!);
    if (!isClassGone || this.isGone(ref)) return node.hidden;
    return this.whyClassless(node);
  }

  private whyUnmakable(ref: Value): string | undefined {
    const node = this.nodes.get(ref)!;
    if (this.find(ref)) return undefined;
    if (node.place) return `${nameOf(ref, this.nodes)}, which has been renamed or removed`;
    if (node.unique) return `${node.unique}, which was made in play`;
    if (!node.class || this.find(node.class)) return undefined;
    return this.whyClassless(node);
  }

  private whyClassless(node: Node): string {
    const { unique } = this.nodes.get(node.class!)!;
    if (unique) return `${unique}, whose class is not declared or imported at the top of a file`;
    const name = nameOf(node.class!, this.nodes).replace(/\.prototype$/, '');
    return `of a class that has been renamed or removed, ${name}`;
  }

  /** Those that cannot be carried, and those that would need them made. */
  private uncopyableAmong(refs: Value[]): Set<Value> {
    const holders = new Map<unknown, Value[]>(refs.map((ref) => [ref, []]));
    for (const ref of refs) {
      for (const part of valuesOf(this.nodes.get(ref)!)) holders.get(part)?.push(ref);
    }
    const uncopyable = new Set(
      refs.filter((ref) => this.whyUnreadable(ref) ?? this.whyUnmakable(ref)),
    );
    for (const ref of uncopyable) {
      if (!this.partners.has(ref)) for (const holder of holders.get(ref)!) uncopyable.add(holder);
    }
    return uncopyable;
  }

  /** `replaced` is what the new code has in the field where play put this. */
  private resolve(value: Value, replaced?: unknown): unknown {
    if (!isRef(value)) return decode(value);
    this.check(value, this.whyUnmakable(value));
    const partner = this.find(value);
    if (partner) return partner;

    const node = this.nodes.get(value)!;
    const object = emptyOf(node.kind, node.items.length);
    if (node.class !== undefined) {
      Object.setPrototypeOf(object, (node.class && this.find(node.class)) as object);
    }
    if (node.class) rebuilt.add(object);
    const { drop, isDropped } = engineClassNamed(node.kind) ?? {};
    const lost = drop && node.fields.find(([, part]) => this.uncopyable.has(part));
    if (lost || isDropped) {
      this.dropped.set(value, lost && this.nodes.get(lost[1])!.unique);
      this.nodes.set(value, {
        ...node,
        fields: node.fields.filter(([, part]) => !this.uncopyable.has(part)),
      });
    }
    this.adopt(value, object);
    this.takeEdits(value, object);
    if (isReference(replaced) && kindOf(replaced) === node.kind) {
      this.replaced.set(value, replaced as object);
    }
    this.unmerged.push(value);
    return object;
  }

  /** Starts an object that was born in play as if it had been born with the starting ones of its shape. */
  private takeEdits(ref: Value, object: object): void {
    const node = this.nodes.get(ref)!;
    if (node.kind !== 'Object' || (!node.class && node.fields.length === 0)) return;
    const edits = (this.edits.get(shapeOf(node)) ?? []).filter(({ to }) => isPlain(to));
    fill(object, { ...NOTHING, fields: edits.map(({ key, to }) => [key, copyOf(to)]) });
    const fields = edits.flatMap(({ key, from }): Node['fields'] =>
      from === undefined ? [] : [[key, from]],
    );
    this.bases.set(ref, { ...NOTHING, kind: node.kind, fields });
  }

  private mergeObject(ref: Value): Contents {
    const base = this.bases.get(ref)!;
    const now = this.nodes.get(ref)!;
    const fresh = contentsOf(this.partners.get(ref) as object);
    const keyOf = (key: Value): unknown => (isRef(key) ? this.find(key) : decode(key));
    const entries = now.entries.filter((entry) => !entry.some((one) => this.isGone(one)));
    for (const [key] of entries) this.resolve(key);
    const replaced = this.replaced.has(ref) ? contentsOf(this.replaced.get(ref)!) : NOTHING;
    this.replaced.delete(ref);
    for (const [key, value] of replaced.fields) {
      const successor = now.fields.find(([one]) => one === key)?.[1] ?? null;
      if (isReference(value) && !this.isGone(successor)) this.resolve(successor, value);
    }
    const removed = this.changeTo(now)?.removed;
    const fields = now.fields.filter(
      ([key, value]) => !(removed?.includes(key) && this.uncopyable.has(value)),
    );
    return {
      fields: this.mergeKeyed(fresh.fields, base.fields, fields, (key) => key),
      entries: this.mergeKeyed(fresh.entries, base.entries, entries, keyOf),
      items: [
        ...this.mergeItems(fresh.items, base.items, now.items),
        ...replaced.items.filter((item) => this.isAdded(item)),
      ],
    };
  }

  private write(ref: Value, contents: Contents): void {
    const partner = this.partners.get(ref) as object;
    fill(partner, contents);
    const isTaken = contents.fields.every(([key, value]) =>
      Object.is(fieldOf(partner, key), value),
    );
    this.check(ref, isTaken ? undefined : 'an object that does not take its values back');
    this.bases.set(ref, this.nodes.get(ref)!);
  }

  private mergeKeyed<Old, Key>(
    fresh: [Key, unknown][],
    base: [Old, Value][],
    now: [Old, Value][],
    keyOf: (old: Old) => Key,
  ): [Key, unknown][] {
    if (fresh.length + now.length === 0) return [];
    const [freshValues, baseValues] = [new Map(fresh), new Map(base)];
    const merged = new Map<Key, unknown>();
    for (const [old, value] of now) {
      const key = keyOf(old);
      if (baseValues.get(old) !== value) {
        merged.set(
          key,
          this.resolve(value, baseValues.has(old) ? freshValues.get(key) : undefined),
        );
      } else if (freshValues.has(key)) merged.set(key, freshValues.get(key));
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
