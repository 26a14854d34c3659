/**
 * Which object of the new code each of the old ones is. They are paired by birth: once a scene's body
 * has run, those at the same path are partners, wherever play has since moved the old one.
 */
import { contentsOf, isOpen, isReference, kindOf, valuesOf, type Contents } from '../../base/contents';
import {
  decode,
  isRef,
  isSameList,
  type Graph,
  type NamedPart,
  type Node,
  type Ref,
  type Value,
} from './graph';
import { fingerprintOf, pairByFingerprint, type Fingerprint } from './fingerprints';
import { findBinding, partsOf, placeOf } from './modules';

/** The objects as a scene's body left them. */
export interface Birth extends Graph {
  /** Of the new ones that are in lists. */
  fingerprints: Record<Ref, Fingerprint>;
}

/** Objects of one class have one shape; plain ones, if they have the same keys. */
export function shapeOf(node: Node): Value {
  return node.class ?? String(node.fields.map(([key]) => key).sort());
}

/** A field's new starting value. With no `from`, the field is new. */
interface Edit {
  key: string;
  from: Value | undefined;
  to: unknown;
}

export class Partners {
  /** The latest that is known of each old object. */
  readonly nodes = new Map<Value, Node>();
  readonly partners = new Map<Value, unknown>();
  /** What each old object held when its partner was last brought level with it. */
  readonly bases = new Map<Value, Node>();
  /** For each shape: what the edit has done to all of its starting objects alike. */
  readonly edits = new Map<Value, Edit[]>();
  private readonly taken = new Set<unknown>();
  /** The items of starting lists for which the new code's lists had no match. */
  private readonly unmatched = new Set<Value>();
  /** For each named list, where its rows are now. */
  private readonly rows = new Map<Value, Map<number, number>>();

  learn({ nodes }: Graph): void {
    for (const [ref, node] of Object.entries(nodes)) this.nodes.set(ref, node);
  }

  link(ref: Value, partner: unknown): void {
    this.partners.set(ref, partner);
    this.taken.add(partner);
  }

  /** Whether the edit has taken this starting object away. */
  isGone(value: Value): boolean {
    return this.unmatched.has(value) && !this.partners.has(value);
  }

  /** Whether this is a starting object that the edit has added. */
  isAdded(value: unknown): boolean {
    return isReference(value) && !this.taken.has(value) && !placeOf(value);
  }

  /** `roots` are the new code's, under the names that `birth` has for the old. */
  pair(birth: Birth, roots: Record<string, unknown>): void {
    const newborn = new Set<Value>(
      Object.entries(birth.nodes)
        .filter(([ref, { kind }]) => !this.nodes.has(ref) && kind !== 'Named')
        .map(([ref]) => ref),
    );
    this.learn(birth);
    const seen = new Set<Value>();
    // What is certain goes first, and what is a guess last.
    const byKey: (() => void)[] = [];
    const byList: (() => void)[] = [];
    const byGuess: (() => void)[] = [];
    const isFree = (value: Value): boolean => newborn.has(value) && !this.partners.has(value);

    const visit = (value: Value, candidate?: unknown): void => {
      if (isFree(value) && this.fits(value, candidate)) this.link(value, candidate);
      if (!this.partners.has(value) || seen.has(value)) return;
      seen.add(value);
      byKey.push(() => open(value));
    };

    const visitField = (value: Value, candidate: unknown): void => {
      // With `target: enemies[0]`, another may now be first. The list knows better.
      const fingerprint = isFree(value) && birth.fingerprints[value as Ref];
      if (fingerprint && !isSameList(fingerprint, fingerprintOf(candidate))) {
        byGuess.push(() => visit(value, candidate));
      } else visit(value, candidate);
    };

    const visitList = (values: Value[], candidates: unknown[]): void => {
      const olds = [...new Set(values)].filter(isFree);
      const news = [...new Set(candidates)].filter((one) => this.isAdded(one));
      const fingerprints = olds.map((ref): Fingerprint => birth.fingerprints[ref as Ref] ?? ['']);
      for (const [from, to] of pairByFingerprint(fingerprints, news.map(fingerprintOf))) {
        visit(olds[from], news[to]);
      }
      for (const value of values) visit(value);
      for (const value of olds.filter(isFree)) this.unmatched.add(value);
    };

    const open = (ref: Value): void => {
      const node = this.nodes.get(ref)!;
      if (!isOpen(node.kind)) return;
      const partner = this.partners.get(ref) as object;
      const { fields, entries, items } = contentsOf(partner);
      const [fieldsByKey, entriesByKey] = [new Map(fields), new Map(entries)];
      this.bases.set(ref, node);
      if (newborn.has(ref)) this.noteEdits(node, fields);
      if (node.class) visit(node.class, Object.getPrototypeOf(partner));
      for (const [key, value] of node.fields) visitField(value, fieldsByKey.get(key));
      for (const [key, value] of node.entries) {
        if (!isRef(key)) visitField(value, entriesByKey.get(decode(key)));
      }
      if (!valuesOf({ ...node, fields: [] }).some(isRef)) return;
      byList.push(() => {
        visitList(node.items, items);
        const byObject = node.entries.filter(([key]) => isRef(key));
        visitList(
          byObject.map(([key]) => key),
          [...entriesByKey.keys()],
        );
        for (const [key, value] of byObject) visitField(value, entriesByKey.get(this.find(key)));
      });
    };

    for (const [name, value] of Object.entries(birth.roots)) visitField(value, roots[name]);
    const next = (): (() => void) | undefined => byKey.pop() ?? byList.pop() ?? byGuess.pop();
    for (let job = next(); job; job = next()) job();
  }

  /** The partner of an old object, or what a name means now. */
  find(ref: Value): unknown {
    const place = this.nodes.get(ref)?.place;
    if (place && !this.partners.has(ref)) {
      const found = 'file' in place ? findBinding(place.file, place.key) : this.findPart(place);
      if (isReference(found)) this.partners.set(ref, found);
    }
    return this.partners.get(ref);
  }

  private findPart({ parent, part, key }: NamedPart): unknown {
    const owner = this.find(parent);
    if (Object(owner) !== owner) return undefined;
    const { rows } = this.nodes.get(parent)!;
    if (rows && !this.rows.has(parent)) {
      this.rows.set(
        parent,
        pairByFingerprint(rows, contentsOf(owner as object).items.map(fingerprintOf)),
      );
    }
    const wanted = part === 'items' ? this.rows.get(parent)?.get(Number(key)) : key;
    return partsOf(owner as object).find(([one]) => one.part === part && one.key === wanted)?.[1];
  }

  private fits(ref: Value, candidate: unknown): boolean {
    const { kind, items } = this.nodes.get(ref)!;
    if (!this.isAdded(candidate)) return false;
    if (kind === 'Class' || kind === 'Context') return true;
    const hasRoom = !ArrayBuffer.isView(candidate) || Object(candidate).length === items.length;
    return hasRoom && kindOf(candidate as object) === kind;
  }

  private noteEdits(node: Node, fields: Contents['fields']): void {
    const before = new Map(node.fields);
    const edits = fields
      .map(([key, to]): Edit => ({ key, from: before.get(key), to }))
      // Plain objects of one shape may have nothing else in common, so they share only new fields.
      .filter(
        ({ from, to }) => from === undefined || (node.class && !isRef(from) && decode(from) !== to),
      );
    const isShared = ({ key, from, to }: Edit): boolean =>
      edits.some(
        (one) => one.key === key && one.from === from && (from === undefined || one.to === to),
      );
    const shape = shapeOf(node);
    this.edits.set(shape, (this.edits.get(shape) ?? edits).filter(isShared));
  }
}
