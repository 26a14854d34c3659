/**
 * Notices when a tick or a scene's body changes what a module owns: an object, a `let` or a static
 * field. No replay or reload can follow such state, so the user is told at once.
 */
import { isOpen, kindOf } from '../base/contents';
import { isSameList } from '../replay/carry/values';
import { bindingOf, isExternal, liveModules, nameModules, partsOf } from '../replay/carry/modules';
import { stepTo } from '../replay/carry/paths';

/** Every value is looked at twice a tick, so past this many the rest go unwatched. */
const MAX_VALUES = 100_000;

interface Watched {
  file: string;
  /** Of its first values; any others go by `path`. */
  paths: string[];
  path: string;
  read(): unknown[];
  seen: unknown[];
}

/** A mesh is a picture, which nothing reads back; and a spatial hash is filled afresh on each tick. */
function isWatchable(value: unknown): value is object {
  if (Object(value) !== value || isExternal(value)) return false;
  const object = value as object;
  const isMesh = 'vertexCount' in object && 'revision' in object;
  const kind = kindOf(object);
  return typeof value === 'function' || (isOpen(kind) && !isMesh && kind !== 'SpatialHash');
}

function readerOf(object: object, path: string): Pick<Watched, 'read' | 'paths'> {
  if (object instanceof Map) return { read: () => [...object].flat(), paths: [] };
  if (object instanceof Set) return { read: () => [...object], paths: [] };
  if (Array.isArray(object) || ArrayBuffer.isView(object)) {
    return { read: () => object as unknown[], paths: [] };
  }
  // A getter is not run.
  const isData = (key: string): boolean => 'value' in Object.getOwnPropertyDescriptor(object, key)!;
  const keys = Object.keys(object).filter(isData);
  return {
    read: () => [...keys.map((key) => object[key as never]), Object.keys(object).length],
    paths: keys.map((key) => path + stepTo(key)),
  };
}

function watchModules(): Watched[] {
  const watched: Watched[] = [];
  let room = MAX_VALUES;
  function watch(file: string, path: string, reader: Pick<Watched, 'read' | 'paths'>): void {
    const values = reader.read();
    if (values.length > room) return;
    room -= values.length;
    watched.push({ file, path, ...reader, seen: [...values] });
  }

  const objects = new Map<unknown, { file: string; path: string }>();
  for (const { file, own, imported } of liveModules()) {
    const paths = Object.keys(own).filter((key) => !imported.includes(key));
    watch(file, '', { paths, read: () => paths.map((key) => bindingOf(own, key)) });
    for (const path of Object.keys(own)) {
      if (!objects.has(bindingOf(own, path))) objects.set(bindingOf(own, path), { file, path });
    }
  }
  for (const [object, { file, path }] of objects) {
    if (!isWatchable(object) || room <= 0) continue;
    watch(file, path, readerOf(object, path));
    for (const [{ key }, part] of partsOf(object)) {
      if (key === 'prototype' || objects.has(part)) continue;
      objects.set(part, { file, path: path + stepTo(key) });
    }
  }
  return watched;
}

export class ModuleState {
  /** For each binding that has been changed, what to tell the user. */
  readonly found = new Map<string, string>();
  private readonly watched: Watched[];

  constructor() {
    nameModules();
    this.watched = watchModules();
  }

  /** Runs some of the game's logic. `tell` is given a sentence the first time that it changes a binding. */
  during(work: () => void, tell: (note: string) => void): void {
    // What has changed since, in `draw` or a callback, does not count.
    this.findChanges();
    work();
    for (const { file, path } of this.findChanges()) {
      const binding = `${file} ${/^[\w$]+/.exec(path)}`;
      if (this.found.has(binding)) continue;
      const note = `Play changes ${path} in ${file}, which replays and reloads cannot keep. Keep it in ctx.shared.`;
      this.found.set(binding, note);
      tell(note);
    }
  }

  /** What has changed since the last call. */
  findChanges(): { file: string; path: string }[] {
    const changes = [];
    for (const one of this.watched) {
      const values = one.read();
      if (isSameList(one.seen, values)) continue;
      const at = one.seen.findIndex((value, index) => !Object.is(value, values[index]));
      changes.push({ file: one.file, path: one.paths[at] ?? one.path });
      one.seen = [...values];
    }
    return changes;
  }
}
