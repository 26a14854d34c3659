/** What a checkpoint's classes, functions, tables and rows are in the new code, which may have renamed or changed them. */
import { contentsOf, isReference } from '../../base/contents';
import { changeOf, type ClassChange } from './classes';
import { fingerprintOf, pairByFingerprint, type Fingerprint } from './fingerprints';
import type { Graph, NamedPart, Node } from './graph';
import { findBinding, moduleAt, partsOf } from './modules';
import { nameOf } from './paths';
import { renamedIn } from './renames';
import type { Value } from './values';

export class Names {
  /** The latest that is known of each old object. */
  readonly nodes = new Map<Value, Node>();
  readonly partners = new Map<Value, unknown>();
  /** What the user should know of how the edit was taken, in sentences. */
  readonly notes = new Set<string>();
  /** For each named list, where its rows are now. */
  private readonly rows = new Map<Value, Map<number, number>>();
  private readonly changes = new Map<Value, ClassChange>();
  /** The new name of each class that has one. */
  private readonly classNames = new Map<string, string>();

  learn({ nodes }: Graph): void {
    const entries = Object.entries(nodes);
    for (const [ref, node] of entries) this.nodes.set(ref, node);
    // So that a class's new name is known before any list is paired.
    for (const [, node] of entries) this.changeTo(node);
  }

  /** The partner of an old object, or what a name means now. */
  find(ref: Value): unknown {
    const place = this.nodes.get(ref)?.place;
    if (place && !this.partners.has(ref)) {
      const [owner, lookUp] =
        'file' in place
          ? [moduleAt(place.file), (key: string): unknown => findBinding(place.file, key)]
          : [
              Object(this.find(place.parent)),
              (key: string): unknown => this.findPart({ ...place, key }),
            ];
      const key = place.key as string;
      const newKey = lookUp(key) ? undefined : renamedIn(owner, key);
      const found = lookUp(newKey ?? key);
      if (isReference(found)) this.partners.set(ref, found);
      if (newKey) this.notes.add(`${nameOf(ref, this.nodes)} is now ${newKey}.`);
      if (newKey && typeof found === 'function') this.classNames.set(key, found.name);
    }
    return this.partners.get(ref);
  }

  /** How an instance's class has changed. Older replay files do not say. */
  protected changeTo({ class: ref }: Node): ClassChange | undefined {
    if (!ref || this.changes.has(ref)) return this.changes.get(ref!);
    const { declared } = this.nodes.get(ref)!;
    const prototype = this.find(ref) as object;
    if (declared && prototype) this.changes.set(ref, changeOf(declared, prototype));
    return this.changes.get(ref);
  }

  /** An old fingerprint, as it would be with its class's new name. */
  protected renamed<Print extends Fingerprint | undefined>(fingerprint: Print): Print {
    if (!fingerprint || this.classNames.size === 0) return fingerprint;
    return fingerprint.with(
      0,
      fingerprint[0].replace(/\S+$/, (name) => this.classNames.get(name) ?? name),
    ) as Print;
  }

  private findPart({ parent, part, key }: NamedPart): unknown {
    const owner = this.find(parent);
    if (Object(owner) !== owner) return undefined;
    const { rows } = this.nodes.get(parent)!;
    if (rows && !this.rows.has(parent)) {
      const now = contentsOf(owner as object).items.map(fingerprintOf);
      this.rows.set(parent, pairByFingerprint(rows, now));
    }
    const wanted = part === 'items' ? this.rows.get(parent)?.get(Number(key)) : key;
    return partsOf(owner as object).find(([one]) => one.part === part && one.key === wanted)?.[1];
  }
}
