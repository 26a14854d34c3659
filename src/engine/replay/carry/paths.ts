/** Says where in a game's state an object is, in the words of its code: `state.enemies[2].onHit`. */
import { describe } from '../../base/errors';
import { engineClassNamed } from '../../base/kinds';
import type { Graph, Node } from './graph';
import { decode, isRef, type Value } from './values';

/** The root that lists what a scene's body made, since a closure may hold it though `state` no longer does. */
export const KEPT = '(what the scene started with)';

export function stepTo(key: unknown): string {
  if (typeof key === 'number') return `[${key}]`;
  return /^[a-z_$][\w$]*$/i.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(key)}]`;
}

export interface Paths {
  /** The nodes that can be reached. The game can go on without the spare ones, which only `KEPT`, a task or a removed field holds. */
  needed: Value[];
  spare: Value[];
  /** The shortest. */
  of(ref: Value): string;
}

export function pathsIn(
  { roots }: Graph,
  nodes: Map<Value, Node>,
  removedFrom?: (node: Node) => string[] | undefined,
): Paths {
  const steps = new Map<Value, [from: Value, step: () => string]>();
  const waiting: Value[] = [];
  /** Those that hold something spare. */
  const later: Value[] = [];
  function reach(value: Value, from: Value, step: () => string): void {
    if (!isRef(value) || steps.has(value)) return;
    steps.set(value, [from, step]);
    waiting.push(value);
  }

  function open(ref: Value, skipped: string[] = []): void {
    const { fields, entries, items, place } = nodes.get(ref)!;
    if (place && 'parent' in place) reach(place.parent, ref, () => '');
    for (const [key, value] of fields) {
      if (isRef(value) && !skipped.includes(key)) reach(value, ref, () => stepTo(key));
    }
    items.forEach((item, at) => isRef(item) && reach(item, ref, () => `[${at}]`));
    for (const [key, value] of entries) {
      reach(key, ref, () => '.keys()');
      reach(value, ref, () => `.get(${isRef(key) ? '…' : describe(decode(key))})`);
    }
  }

  for (const [name, value] of Object.entries(roots)) {
    if (name !== KEPT) reach(value, null, () => name);
  }
  for (const ref of waiting) {
    const node = nodes.get(ref)!;
    const [isTask, removed] = [engineClassNamed(node.kind)?.drop, removedFrom?.(node)];
    if (isTask || removed?.length) later.push(ref);
    if (!isTask) open(ref, removed);
  }
  const needed = waiting.splice(0);
  for (const ref of later) open(ref);
  reach(roots[KEPT], null, () => KEPT);
  for (const ref of waiting) open(ref);

  function of(ref: Value): string {
    let path = '';
    for (let at = steps.get(ref); at; at = steps.get(at[0])) path = at[1]() + path;
    return path;
  }
  return { needed, spare: waiting, of };
}

/** The name of something that a module owns. */
export function nameOf(ref: Value, nodes: Map<Value, Node>): string {
  const { place } = nodes.get(ref)!;
  if (!place) return 'ctx';
  return 'file' in place ? place.key : nameOf(place.parent, nodes) + stepTo(place.key);
}
