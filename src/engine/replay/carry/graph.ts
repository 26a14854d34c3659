/**
 * A game's objects as JSON: a node for each, which points to others by number. An object keeps its
 * number for life, so a graph need list only the nodes that differ from the graphs before it.
 */
import {
  classOf,
  contentsOf,
  isOpen,
  isReference,
  kindOf,
  valuesOf,
  type Contents,
} from '../../base/contents';
import { fingerprintOf, type Fingerprint } from './fingerprints';
import { isContext, placeOf, type Part } from './modules';

/** `#12` is node 12, `'text` a text, `n12` a BigInt, and `undefined`, `NaN` or `-0` itself. */
export type Value = string | number | boolean | null;
export type Ref = `#${number}`;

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
}

export type Nodes = Record<Ref, Node>;

export interface Graph {
  /** By what a message should call them. */
  roots: Record<string, Value>;
  nodes: Nodes;
}

export function isRef(value: unknown): value is Ref {
  return typeof value === 'string' && value[0] === '#';
}

function encode(value: unknown): Value {
  if (typeof value === 'string') return `'${value}`;
  if (typeof value === 'bigint') return `n${value}`;
  if (Object.is(value, -0)) return '-0';
  const isJson = Number.isFinite(value) || typeof value === 'boolean' || value === null;
  return isJson ? (value as Value) : String(value);
}

/** Of anything but a `Ref`. */
export function decode(value: Value): unknown {
  if (typeof value !== 'string') return value;
  if (value[0] === "'") return value.slice(1);
  if (value[0] === 'n') return BigInt(value.slice(1));
  return value === 'undefined' ? undefined : Number(value);
}

export function isSameList(a: unknown[], b: unknown[]): boolean {
  return a.length === b.length && a.every((value, at) => Object.is(value, b[at]));
}

/** A function, as a message shows it. */
function describeFunction(value: unknown): string {
  const source = String(value).replace(/\s+/g, ' ');
  return source.length > 50 ? `${source.slice(0, 50)}…` : source;
}

const privateClasses = new WeakMap<object, boolean>();

function hasPrivateFields(prototype: object | null | undefined): boolean {
  if (!prototype) return false;
  if (!privateClasses.has(prototype)) {
    const isOwn = /[\w)]\.#\w/.test(String(prototype.constructor));
    privateClasses.set(prototype, isOwn || hasPrivateFields(Object.getPrototypeOf(prototype)));
  }
  return privateClasses.get(prototype)!;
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
    if (before) continue;
    if (isOpen(node.kind)) born.push(value as object);
    if (!node.place) fresh.push(value);
  }
  return { graph, born, inLists: fresh.filter((value) => listed.has(value)) };
}
