/**
 * The data of a slot with `names`, as JSON: a list of objects, which point to each other by index.
 * docs/reference/saves.md has the format.
 *
 *     const json = toGraph(world, { World, CROPS });
 *     const same = fromGraph(JSON.parse(json), { World, CROPS });
 */
import {
  classOf,
  contentsOf,
  emptyOf,
  fill,
  hasPrivateFields,
  isOpen,
  isReference,
  kindOf,
  objectsIn,
} from '../base/contents';
import { describe } from '../base/errors';
import { addNewFields, formerFields, namesOfFields } from '../base/fields';
import { engineClassNamed } from '../base/kinds';
import { finderOf, pathsIn, type Path } from './save-names';
import { connectionsOf, isBroken } from './signal';

/** JSON's own values stand for themselves; `[3]` is object 3, and `['NaN']` and the like the rest. */
type Value = string | number | boolean | null | [number | string];

interface Node {
  /** Of what `names` reaches. A class also lists the fields that it declares. */
  name?: Path;
  declares?: string[];
  /** As `kindOf` gives it, unless that is `Object`. */
  kind?: string;
  class?: Value;
  fields?: Record<string, Value>;
  entries?: [Value, Value][];
  items?: Value[];
}

export interface Graph {
  root: Value;
  $objects: Node[];
}

const isSaved = (kind: string): boolean =>
  isOpen(kind) && (engineClassNamed(kind) ?? { isSaved: true }).isSaved === true;

/** `leftOut` are items that their lists are saved without. `whyNot` may refuse an object, by saying what it is. */
export function toGraph(
  data: unknown,
  names: object,
  leftOut = new Set<unknown>(),
  whyNot?: (object: object) => string | undefined,
): string {
  const paths = pathsIn(names);
  const found = new Map<unknown, { index: number; path: string }>();

  function valueOf(value: unknown, path: string): Value {
    if (typeof value === 'bigint') return [`${value}n`];
    if (Object.is(value, -0)) return ['-0'];
    if (value === undefined || (typeof value === 'number' && !isFinite(value))) return [`${value}`];
    if (!isReference(value)) return value as Value;
    if (!found.has(value)) found.set(value, { index: found.size, path });
    return [found.get(value)!.index];
  }

  function nodeOf(object: object, path: string): Node {
    function refuse(what: string | false | undefined): void {
      if (what) throw new Error(`"${path.slice(1) || 'The data'}" cannot be saved: it is ${what}.`);
    }
    const name = paths.get(object);
    if (name) {
      refuse(name.includes(undefined) && `in a row of ${name[0]} that needs a unique id`);
      const { prototype } = Object(object);
      return { name, declares: prototype && namesOfFields(prototype) };
    }
    const kind = kindOf(object);
    const unnamed = `${describe(object)}, which is not in the slot's names`;
    refuse(whyNot?.(object));
    refuse(!isSaved(kind) && (kind === 'function' ? unnamed : `a ${kind}`));
    const prototype = classOf(object, kind);
    const type = prototype?.constructor;
    refuse(Boolean(prototype) && !(type!.prototype === prototype && paths.has(type)) && unnamed);
    const { fields, entries, items } = contentsOf(object, kind);
    const hasHidden = kind === 'Object' && Reflect.ownKeys(object).length > fields.length;
    refuse(
      (hasHidden || hasPrivateFields(prototype)) && 'an object with #private or hidden fields',
    );
    const at = (step: unknown, value: unknown): Value => valueOf(value, `${path}.${String(step)}`);
    const node: Node = kind === 'Object' ? {} : { kind };
    if (prototype !== undefined) node.class = valueOf(type ?? null, path);
    const present = fields.filter(([key]) => !formerFields.get(prototype!)?.includes(key));
    if (present[0]) node.fields = Object.fromEntries(present.map(([k, v]) => [k, at(k, v)]));
    if (entries[0]) {
      node.entries = entries.map(([k, v], n) => [at(n, k), at(isReference(k) ? n : k, v)]);
    }
    if (items.length > 0) node.items = items.flatMap((v, n) => (leftOut.has(v) ? [] : [at(n, v)]));
    return node;
  }

  const graph: Graph = { root: valueOf(data, ''), $objects: [] };
  for (const [object, { path }] of found) graph.$objects.push(nodeOf(object as object, path));
  return JSON.stringify(graph);
}

/** `migrate` gets live objects, before they have their new fields. What it leaves that is gone is an error. */
export function fromGraph(
  { root, $objects: nodes }: Graph,
  names: object,
  migrate = (data: unknown): unknown => data,
): unknown {
  const find = finderOf(names);
  const gone = new Set<unknown>();
  /** Of each instance: its class's name, and the fields that that declared. */
  const classes = new Map<object, Node>();

  function standIn(object: object, name: Path): object {
    gone.add(name.join('.'));
    return Object.assign(object, { $gone: name.join('.') });
  }

  const objects = nodes.map(({ name, kind = 'Object', items = [] }) => {
    if (name) return (find(name) as object) ?? standIn({}, name);
    if (!isSaved(kind)) throw new Error(`It holds a ${kind}, which this game cannot make.`);
    return emptyOf(kind, items.length);
  });

  function valueOf(value: Value): unknown {
    if (!Array.isArray(value)) return value;
    const [text] = value;
    if (typeof text === 'number') return objects[text];
    if (text === 'undefined') return undefined;
    return text.endsWith('n') ? BigInt(text.slice(0, -1)) : Number(text);
  }

  nodes.forEach(({ name, class: type, fields = {}, entries = [], items = [] }, at) => {
    if (name) return;
    const object = objects[at];
    fill(object, {
      fields: Object.entries(fields).map(([key, value]) => [key, valueOf(value)]),
      entries: entries.map(([key, value]) => [valueOf(key), valueOf(value)]),
      items: items.map(valueOf),
    });
    if (object instanceof Map && object.size < entries.length) {
      throw new Error('Two keys of a Map are now the same row.');
    }
    if (type === null) Object.setPrototypeOf(object, null);
    if (!Array.isArray(type)) return;
    const node = nodes[type[0] as number];
    const found = find(node.name!);
    if (typeof found !== 'function') standIn(object, node.name!);
    else classes.set(Object.setPrototypeOf(object, found.prototype), node);
  });

  const data = migrate(valueOf(root));
  const kept = [...objectsIn([data], contentsOf)];
  for (const object of kept) {
    const { $gone } = Object(object);
    if (gone.has($gone) && classOf(object, kindOf(object)) === undefined) {
      throw new Error(
        `It holds a "${$gone}", which is not in the slot's names. List what it is now under that name too, or migrate it.`,
      );
    }
  }
  const instances = kept.filter((object) => classes.has(object));
  const [lacking] = addNewFields(instances.map((one) => [one, classes.get(one)!.declares ?? []]));
  if (lacking) {
    const field = [...classes.get(lacking[0])!.name!, lacking[1]].join('.');
    throw new Error(`The new field ${field} needs an initial value, or a migration that sets it.`);
  }
  const broken = connectionsOf(kept).find(isBroken);
  if (broken) {
    throw new Error(
      `A signal calls "${broken.method}", which ${describe(broken.target)} no longer has.`,
    );
  }
  return data;
}
