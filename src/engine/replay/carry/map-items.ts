/**
 * Pairs the items of a scene's starting lists after an edit to its maps, and keeps their random values.
 *
 * Deleting one object shifts the random numbers of all that are made after it. A field that has changed,
 * though the item's object has not, came from `ctx.random`, and so gets its old value back.
 */
import { childrenOf, valuesOf } from '../../base/contents';
import { pairByFingerprint, type Fingerprint } from './fingerprints';
import { readerOf, type Node } from './graph';
import { isUnchanged, type Both, type MapEdit, type Versions } from './map-edits';
import { decode, isRef, isSameList, type Value } from './values';

/** What is known of the old objects. */
interface Known {
  nodes: Map<Value, Node>;
  find(ref: Value): unknown;
}

/** A field of a starting item, or of one of its parts, whose value is another now. */
interface Difference {
  object: object;
  key: string | number;
  /** The same for this field of each item of a class. */
  name: string;
  values: Both<unknown>;
  versions: Versions;
}

function isOnlyMoved([before, after]: Versions): boolean {
  const { x, y, pivot, picture } = after!;
  return isUnchanged([{ ...before!, x, y, pivot, picture }, after]);
}

export class MapItems {
  private readonly tied: { ref: Value; kind: string; versions: Versions }[] = [];
  private readonly read: (value: Value) => unknown;

  constructor(
    private readonly edit: MapEdit,
    private readonly known: Known,
  ) {
    this.read = readerOf(known.nodes, 2);
  }

  /** For each index of `olds` that has a partner, the partner's index in `news`. */
  pair(
    olds: Value[],
    news: unknown[],
    prints: Both<Fingerprint[]>,
  ): { pairs: Map<number, number>; isSure: boolean } {
    const { objects, isStacked } = this.edit.tie([olds.map(this.read), news]);
    const pairs = new Map<number, number>();
    const newItems = new Map([...objects[1]].map(([to, versions]) => [versions, to]));
    let isSure = !isStacked;
    for (const [from, versions] of objects[0]) {
      const to = newItems.get(versions);
      if (to === undefined) continue;
      const [kind] = prints[0][from];
      if (kind === prints[1][to][0]) {
        pairs.set(from, to);
        this.tied.push({ ref: olds[from], kind, versions });
      } else if (isUnchanged(versions)) isSure = false;
    }
    const rest = prints.map((list, side) =>
      [...list.keys()].filter((at) => !objects[side].has(at)),
    );
    const [before, after] = rest.map((list, side) => list.map((at) => prints[side][at]));
    const guesses = pairByFingerprint(before, after);
    for (const [from, to] of guesses) {
      pairs.set(rest[0][from], rest[1][to]);
      isSure &&= isSameList(before[from], after[to]);
    }
    isSure &&= guesses.size === Math.min(before.length, after.length);
    return { pairs, isSure };
  }

  /** Call once all is paired, if the body drew random numbers. Returns notes for the user. */
  keepRandom(newborn: Set<Value>): string[] {
    if (!this.edit.isReordered) return [];
    const differences = this.differences(newborn);
    const random = new Set(
      differences.filter((one) => isUnchanged(one.versions)).map(({ name }) => name),
    );
    const notes = new Set<string>();
    for (const one of differences) {
      const { object, key, name, values, versions } = one;
      if (!random.has(name) && this.isFromMap(one)) continue;
      if (random.has(name) || isOnlyMoved(versions)) {
        Reflect.set(object, key, values[0]);
        notes.add(`${name} seems to come from ctx.random, so it stays as it was.`);
      } else {
        notes.add(
          `The engine cannot tell whether ${name} comes from the map or from ctx.random, so it has changed.`,
        );
      }
    }
    return [...notes];
  }

  /** Whether it has changed just as the object's place, size or one of its properties has. */
  private isFromMap({ values: [from, to], versions }: Difference): boolean {
    const { width = 1, height = 1 } = this.edit.cell ?? {};
    const [before, after] = versions.map((object): Record<string, unknown> => {
      const { properties, x, y } = object!;
      return {
        ...object,
        column: Math.floor(x / width),
        row: Math.floor(y / height),
        ...properties,
      };
    });
    const changeOf = (a: unknown, b: unknown): number =>
      typeof a === 'number' && typeof b === 'number' ? b - a : NaN;
    return Object.keys(after).some(
      (key) =>
        (before[key] === from && after[key] === to) ||
        Math.abs(changeOf(before[key], after[key]) - changeOf(from, to)) < 1e-9,
    );
  }

  private differences(newborn: Set<Value>): Difference[] {
    const { known } = this;
    const holders = new Map<Value, number>();
    for (const ref of newborn) {
      for (const part of valuesOf(known.nodes.get(ref)!).filter(isRef)) {
        holders.set(part, (holders.get(part) ?? 0) + 1);
      }
    }
    const differences: Difference[] = [];
    const parts = this.tied.map(({ ref, kind, versions }) => {
      const type = kind.split(' ')[1];
      return { ref, versions, path: type === 'Object' ? versions[1]!.type || 'item' : type };
    });
    for (const { ref, versions, path } of parts) {
      const object = Object(known.find(ref));
      const node = known.nodes.get(ref)!;
      for (const [key, old] of childrenOf({ ...node, entries: [] }) as [string, Value][]) {
        const name = `${path}.${key}`;
        const isName = isRef(old) && known.nodes.get(old)!.place;
        if (isRef(old) && !isName) {
          // A part that others hold too is not this item's own.
          if (newborn.has(old) && holders.get(old) === 1) {
            parts.push({ ref: old, versions, path: name });
          }
          continue;
        }
        const values: Both<unknown> = [isName ? known.find(old) : decode(old), object[key]];
        if (key in object && !Object.is(...values)) {
          differences.push({ object, key, name, values, versions });
        }
      }
    }
    return differences;
  }
}
