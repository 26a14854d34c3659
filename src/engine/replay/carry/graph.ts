/**
 * A game's objects as JSON: a node for each, which points to others by number. An object keeps its
 * number for life, so a graph need list only the nodes that differ from the graphs before it.
 */
import {
  classOf,
  contentsOf,
  hasPrivateFields,
  isOpen,
  isReference,
  kindOf,
  valuesOf,
  type Contents,
} from '../../base/contents';
import { declaredBy, type Declared } from './classes';
import { fingerprintOf, type Fingerprint } from './fingerprints';
import { isContext, placeOf, type Part } from './modules';
import { decode, encode, isRef, isSameList, type Ref, type Value } from './values';

export type NamedPart = Omit<Part, 'parent'> & { parent: Ref };

export interface Node extends Contents<Value> {
  /** As `kindOf` gives it; or `Named`, for what has a place, or `Context` or `Class`. */
  kind: string;
  /** Its prototype, unless that is the usual one. */
  class?: Value;
  /** What it is, if a part of it cannot be read. */
  hidden?: string;
  /** What it is, if it cannot be made afresh. It can still be paired. */
  unique?: string;
  place?: { file: string; key: string } | NamedPart;
  /** Of a named list: its rows. */
  rows?: Fingerprint[];
  /** Of a prototype: its class's fields. */
  declared?: Declared;
}

export type Nodes = Record<Ref, Node>;

export interface Graph {
  /** By what a message should call them. */
  roots: Record<string, Value>;
  nodes: Nodes;
}

/** A function, as a message shows it. */
function describeFunction(value: unknown): string {
  const source = String(value).replace(/\s+/g, ' ');
  return source.length > 50 ? `${source.slice(0, 50)}…` : source;
}

const tables = new WeakMap<object, Fingerprint[]>();

function rowsOf(table: unknown[] | Set<unknown>): Fingerprint[] {
  const rows = [...table];
  if (!tables.has(table)) tables.set(table, rows.some(isReference) ? rows.map(fingerprintOf) : []);
  return tables.get(table)!;
}

function leaf(kind: string, more: Partial<Node> = {}): Node {
  return { kind, fields: [], entries: [], items: [], ...more };
}

/** Returns a function that makes plain data of a value, down to some depth. It must not be changed. */
export function readerOf(nodes: Map<Value, Node>, depth = Infinity): (value: Value) => unknown {
  const made = new Map<Value, object>();
  const deeper = depth > 0 && depth < Infinity ? readerOf(nodes, depth - 1) : read;
  function read(value: Value): unknown {
    if (!isRef(value)) return decode(value);
    if (made.has(value) || depth === 0) return made.get(value);
    const { kind, fields, items } = nodes.get(value)!;
    // A chunk of tiles that has not changed is then the same list each time.
    if (kind === 'Array' && items.every((item) => typeof item === 'number')) return items;
    const object = kind === 'Array' ? [] : {};
    made.set(value, object);
    for (const [key, part] of [...fields, ...items.entries()]) {
      Reflect.set(object, key, deeper(part));
    }
    return object;
  }
  return read;
}

/** Numbers the objects of one run of a game. */
export class Numbering {
  private readonly objects = new WeakMap<object, Ref>();
  private readonly symbols = new Map<symbol, Ref>();
  private count = 0;

  of(value: object | symbol): Ref {
    const refs = (typeof value === 'symbol' ? this.symbols : this.objects) as Map<unknown, Ref>;
    if (!refs.has(value)) {
      this.count++;
      refs.set(value, `#${this.count}`);
    }
    return refs.get(value)!;
  }
}

/** What `capture` found. */
export interface Captured {
  graph: Graph;
  /** The objects that no earlier graph has. */
  born: object[];
  /** The new things that are items of a list, or keys of a Map. */
  inLists: (object | symbol)[];
}

/** Describes all that can be reached from `roots`, less what `earlier` graphs already say. */
export function capture(
  roots: Record<string, unknown>,
  numbering: Numbering,
  earlier: Graph[],
): Captured {
  const found = new Set<object | symbol>();
  const classes = new Set<unknown>();
  const listed = new Set<object | symbol>();

  function valueOf(value: unknown): Value {
    if (!isReference(value)) return encode(value);
    found.add(value);
    return numbering.of(value);
  }

  function namedNode(value: object | symbol): Node | undefined {
    const place = placeOf(value);
    if (!place) return undefined;
    const isTable = Array.isArray(value) || value instanceof Set;
    return leaf('Named', {
      place: 'file' in place ? place : { ...place, parent: valueOf(place.parent) as Ref },
      rows: isTable ? rowsOf(value) : undefined,
    });
  }

  function openNode(object: object, kind: string): Node {
    const { fields, entries, items } = contentsOf(object, kind);
    for (const item of items) if (isReference(item)) listed.add(item);
    for (const [key] of entries) if (isReference(key)) listed.add(key);
    const node: Node = {
      kind,
      fields: fields.map(([key, value]) => [key, valueOf(value)]),
      entries: entries.map(([key, value]) => [valueOf(key), valueOf(value)]),
      items: items.map(valueOf),
    };
    const prototype = classOf(object, kind);
    classes.add(prototype);
    if (prototype !== undefined) node.class = valueOf(prototype);
    if (hasPrivateFields(prototype)) node.hidden = 'an object with #private fields';
    if (kind === 'Object' && Reflect.ownKeys(object).length > fields.length) {
      node.unique = 'an object with hidden fields';
    }
    return node;
  }

  function nodeOf(value: object | symbol): Node {
    if (typeof value === 'symbol') return leaf('symbol', { unique: 'a symbol' });
    if (isContext(value)) return leaf('Context');
    const kind = kindOf(value);
    if (classes.has(value)) {
      return leaf('Class', { unique: `a ${value.constructor?.name}` });
    }
    if (kind === 'function') {
      return leaf(kind, { unique: `the function ${describeFunction(value)}` });
    }
    if (kind === 'RegExp') return leaf(kind, { unique: 'a RegExp' });
    return isOpen(kind) ? openNode(value, kind) : leaf(kind, { hidden: `a ${kind}` });
  }

  const graph: Graph = {
    roots: Object.fromEntries(Object.entries(roots).map(([name, root]) => [name, valueOf(root)])),
    nodes: {},
  };
  const born: object[] = [];
  const fresh: (object | symbol)[] = [];
  for (const value of found) {
    const ref = numbering.of(value);
    const node = namedNode(value) ?? nodeOf(value);
    const before = earlier.findLast(({ nodes }) => ref in nodes)?.nodes[ref];
    if (before && isSameList(valuesOf(before), valuesOf(node))) continue;
    graph.nodes[ref] = node;
    if (classes.has(value)) node.declared = declaredBy(value as object);
    if (before) continue;
    if (isOpen(node.kind)) born.push(value as object);
    if (!node.place) fresh.push(value);
  }
  return { graph, born, inLists: fresh.filter((value) => listed.has(value)) };
}
