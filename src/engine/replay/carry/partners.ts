/**
 * Which object of the new code each of the old ones is. They are paired by birth: once a scene's body
 * has run, those at the same path are partners, wherever play has since moved the old one.
 */
import type { MapData } from '../../assets/map';
import {
  contentsOf,
  isOpen,
  isReference,
  kindOf,
  objectsIn,
  valuesOf,
  type Contents,
} from '../../base/contents';
import { isEqual } from '../../base/json';
import { privateFieldsOf, type PrivateFields } from '../../base/kinds';
import { fingerprintOf, pairByFingerprint, type Fingerprint } from './fingerprints';
import { readerOf, type Graph, type Node } from './graph';
import { mapEditOf, type Both } from './map-edits';
import { MapItems } from './map-items';
import { placeOf } from './modules';
import { Names } from './names';
import { pathsIn, stepTo } from './paths';
import { decode, isRef, isSameList, type Ref, type Value } from './values';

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

/** How the new code's body has run. */
export interface Run {
  /** Under the names that the birth has for the old ones. */
  roots: Record<string, unknown>;
  /** Which of those are maps. */
  maps: string[];
  drewRandom: boolean;
}

/** An object that merges some of its fields by itself, as a tile layer does, with those fields as they last were. */
interface SelfMerging {
  merges: NonNullable<PrivateFields['merges']>;
  own: object;
  before: Record<string, unknown>;
}

export class Partners extends Names {
  /** What each old object held when its partner was last brought level with it. */
  readonly bases = new Map<Value, Node>();
  /** For each shape: what the edit has done to all of its starting objects alike. */
  readonly edits = new Map<Value, Edit[]>();
  private readonly taken = new Set<unknown>();
  /** The items of starting lists for which the new code's lists had no match. */
  private readonly unmatched = new Set<Value>();
  protected readonly selfMerging = new Map<Value, SelfMerging>();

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

  pair(birth: Birth, { roots, maps, drewRandom }: Run): void {
    const newborn = new Set<Value>(
      Object.entries(birth.nodes)
        .filter(([ref, { kind }]) => !this.nodes.has(ref) && kind !== 'Named')
        .map(([ref]) => ref),
    );
    this.learn(birth);
    const read = readerOf(this.nodes);
    const newMaps = maps.map((name) => roots[name]);
    const mapEdit = mapEditOf([maps.map((name) => read(birth.roots[name])), newMaps] as Both<
      MapData[]
    >);
    const mapItems = mapEdit && new MapItems(mapEdit, this);
    const ofMaps = objectsIn(mapEdit ? newMaps : [], contentsOf);
    /** The lists whose items were paired by a guess, and the fields that have gone and come. */
    const unsure: Value[] = [];
    const [gone, come] = [new Map<string, Value>(), new Map<string, Value>()];
    const fingerprintAt = (ref: Value): Fingerprint | undefined =>
      this.renamed(birth.fingerprints[ref as Ref]);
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
      const fingerprint = isFree(value) && fingerprintAt(value);
      if (fingerprint && !isSameList(fingerprint, fingerprintOf(candidate))) {
        byGuess.push(() => visit(value, candidate));
      } else visit(value, candidate);
    };

    const visitList = (list: Value, values: Value[], candidates: unknown[]): void => {
      const olds = [...new Set(values)].filter(isFree);
      const news = [...new Set(candidates)].filter((one) => this.isAdded(one));
      const prints: Both<Fingerprint[]> = [
        olds.map((ref) => fingerprintAt(ref) ?? ['']),
        news.map(fingerprintOf),
      ];
      const { pairs, isSure } = mapItems?.pair(olds, news, prints) ?? {
        pairs: pairByFingerprint(...prints),
        isSure: true,
      };
      if (!isSure && !ofMaps.has(this.partners.get(list) as object)) unsure.push(list);
      for (const [from, to] of pairs) visit(olds[from], news[to]);
      for (const value of values) visit(value);
      for (const value of olds.filter(isFree)) this.unmatched.add(value);
    };

    const open = (ref: Value): void => {
      const node = this.nodes.get(ref)!;
      if (!isOpen(node.kind)) return;
      const partner = this.partners.get(ref) as object;
      const { fields, entries, items } = contentsOf(partner);
      const [fieldsByKey, entriesByKey] = [new Map(fields), new Map(entries)];
      // The new body has not made a removed field, so it counts as one that play has set.
      const removed = this.changeTo(node)?.removed ?? [];
      const made = node.fields.filter(([key]) => !removed.includes(key));
      this.bases.set(ref, made.length < node.fields.length ? { ...node, fields: made } : node);
      if (newborn.has(ref)) {
        this.noteEdits(node, fields);
        this.noteSelfMerging(ref, partner, read);
      }
      if (newborn.has(ref) && !this.changeTo(node)?.note) {
        for (const [key] of node.fields) if (!fieldsByKey.has(key)) gone.set(key, ref);
        const keys = new Set(node.fields.map(([key]) => key));
        for (const [key] of fields) if (!keys.has(key)) come.set(key, ref);
      }
      for (const key of this.selfMerging.get(ref)?.merges.fields ?? []) fieldsByKey.delete(key);
      if (node.class) visit(node.class, Object.getPrototypeOf(partner));
      for (const [key, value] of node.fields) visitField(value, fieldsByKey.get(key));
      for (const [key, value] of node.entries) {
        if (!isRef(key)) visitField(value, entriesByKey.get(decode(key)));
      }
      if (!valuesOf({ ...node, fields: [] }).some(isRef)) return;
      byList.push(() => {
        visitList(ref, node.items, items);
        const byObject = node.entries.filter(([key]) => isRef(key));
        visitList(
          ref,
          byObject.map(([key]) => key),
          [...entriesByKey.keys()],
        );
        for (const [key, value] of byObject) visitField(value, entriesByKey.get(this.find(key)));
      });
    };

    for (const [name, value] of Object.entries(birth.roots)) visitField(value, roots[name]);
    const next = (): (() => void) | undefined => byKey.pop() ?? byList.pop() ?? byGuess.pop();
    for (let job = next(); job; job = next()) job();

    for (const note of (drewRandom && mapItems?.keepRandom(newborn)) || []) this.notes.add(note);
    if (unsure.length + Math.min(gone.size, come.size) === 0) return;
    const paths = pathsIn(birth, this.nodes);
    const list = (fields: typeof gone): string =>
      [...fields]
        .slice(0, 4)
        .map(([key, ref]) => paths.of(ref) + stepTo(key))
        .join(' and ');
    if (gone.size > 0 && come.size > 0) {
      this.notes.add(
        `${list(gone)} has gone and ${list(come)} has come, and no value was moved between them.`,
      );
    }
    for (const ref of unsure.slice(0, 4)) {
      this.notes.add(
        `The engine cannot tell which item of ${paths.of(ref)} is which in the edited map, so some may be mixed up.`,
      );
    }
  }

  /** Only if the edit has changed those fields. Otherwise they merge as any do. */
  private noteSelfMerging(ref: Value, partner: object, read: (value: Value) => unknown): void {
    const merges = privateFieldsOf(partner).find((kind) => kind.merges)?.merges;
    if (!merges) return;
    const own = Object.fromEntries(merges.fields.map((key) => [key, Reflect.get(partner, key)]));
    const before = this.fieldsAt(ref, merges.fields, read);
    if (!isEqual(before, own, 4)) this.selfMerging.set(ref, { merges, own, before });
  }

  protected fieldsAt(
    ref: Value,
    keys: string[],
    read: (value: Value) => unknown,
  ): Record<string, unknown> {
    const fields = this.nodes.get(ref)!.fields.filter(([key]) => keys.includes(key));
    return Object.fromEntries(fields.map(([key, value]) => [key, read(value)]));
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
    const declared = this.changeTo(node)?.now ?? [];
    const edits = fields
      // A class says for itself what becomes of the fields that it declares.
      .filter(([key]) => !declared.includes(key))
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
