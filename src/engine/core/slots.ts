/**
 * Saved data, in typed slots with defaults, a version and migrations.
 *
 *     const progress = { name: 'progress', version: 1, defaults: { level: 0 } };
 *     const { level } = ctx.saves.read(progress);
 *     ctx.saves.write(progress, { level: level + 1 });
 */
import { check, checkWhole } from '../base/checks';
import { strictJson } from '../base/json';
import { watch } from '../base/watch';
import { fromGraph, toGraph } from './save-graph';
import { connectionsTo } from './signal';

/** Describes one piece of saved data, which must be plain JSON unless it has `names`. */
export interface Slot<Data = unknown> {
  name: string;
  /** Raise it when the data's shape changes. */
  version: number;
  /** What is read when there is no save, or a pure function that makes it. It also fills in top-level fields that a save lacks. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- so that `slot.defaults.level` compiles
  defaults: Data | ((() => Data) & Record<string, any>);
  /** The classes, functions and tables that the data points to, such as `{ World, CROPS }`. With it, the data may be any objects. */
  names?: object;
  /** Turns the data of an older version into this one's. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the game knows its old shapes
  migrate?(data: any, fromVersion: number): Data;
  /** A line for the player who is choosing between saves, such as "Level 3, 12 minutes". */
  describe?(data: Data): string;
}

/** How an import or a restore ended. */
export interface ImportResult {
  ok: boolean;
  /** For the player. */
  message: string;
  /** Whether the saves have been replaced, so that the game starts afresh. */
  restarts?: boolean;
}

/** The game's saved data. */
export interface Saves {
  /** A fresh copy of a slot's data. */
  read<Data>(slot: Slot<Data>): Data;
  write<Data>(slot: Slot<Data>, data: NoInfer<Data>): void;
  /** Deletes a slot's save and its copies, so that it reads as its defaults. */
  delete(slot: Slot): void;
  /** Whether writes are lasting. If not, they are kept in memory, and the player is told why. */
  readonly persistent: boolean;
  /** Whether the browser drops the saves as it closes, as Safari does in another site's frame. Offer `exportFile`. */
  readonly temporary: boolean;
  /** Offers the player all their saves as a file. */
  exportFile(): void;
  /** Asks the player for such a file, and starts the game afresh with its saves. */
  importFile(): void;
  /** Lets the player go back to a save that an import, another tab or another version replaced. */
  restore(): void;
  /** Set on the tick when an import or a restore ends. If it was `ok`, the game has just started afresh. */
  readonly imported: ImportResult | null;
}

export interface SaveState {
  /** The JSON of each slot that has been read or written. */
  saves: Record<string, string>;
  persistent: boolean;
  temporary: boolean;
}

export interface SaveEvents {
  imported: ImportResult | null;
}

export interface SaveOutput {
  /** The slot's data as JSON. A replay gives nothing, since its `outside.saves` has it. */
  read(slot: Slot): string | undefined;
  write(slot: Slot, json: string): void;
  delete(slot: Slot): void;
  exportFile(): void;
  importFile(): void;
  restore(): void;
  /** The scenes have ended for an import or a restore, so its saves can take the place of theirs. */
  replace(): void;
}

/** A slot's key in `outside.saves`. */
export function slotKey(slot: Slot): string {
  const { name, version, defaults, names = {} } = Object(slot);
  check(typeof name === 'string' && name !== '', 'slot.name', 'a name', name);
  checkWhole('slot.version', version, 0, Number.MAX_SAFE_INTEGER);
  check(defaults !== undefined, 'slot.defaults', 'what is read when there is no save', defaults);
  check(isObject(names), 'slot.names', 'an object, such as { World, CROPS }', names);
  return `${name}@${version}`;
}

export function isObject(data: unknown): data is object {
  return Object(data) === data && !Array.isArray(data);
}

const isPlain = (data: unknown): data is object =>
  isObject(data) && Object.getPrototypeOf(data) === Object.prototype;

function jsonOf({ names }: Slot, data: unknown, leftOut?: Set<unknown>): string {
  return names ? toGraph(data, names, leftOut, watch.ownerOf) : strictJson(data);
}

export function defaultJson(slot: Slot): string {
  const { defaults, names } = slot;
  if (typeof defaults === 'function') return jsonOf(slot, defaults());
  return names ? toGraph(defaults, names) : strictJson(defaults);
}

/** Throws if the slot's migration does, or if the save holds what the game no longer has. */
export function dataOf(slot: Slot, json: string, version = slot.version): unknown {
  const { names } = slot;
  const read = (text: string): unknown =>
    names ? fromGraph(JSON.parse(text), names) : JSON.parse(text);
  const isOlder = version < slot.version && slot.migrate;
  const migrate = (old: unknown): unknown => (isOlder ? slot.migrate!(old, version) : old);
  const parsed = JSON.parse(json);
  const isGraph = names && Array.isArray(parsed?.$objects);
  if (names && !isGraph && !isOlder) {
    throw new Error('It is from before the slot had names. Raise the version, and migrate it.');
  }
  let data = isGraph ? fromGraph(parsed, names, migrate) : migrate(parsed);
  if (isOlder) data = read(jsonOf(slot, data));
  else if (!isPlain(data)) return data;
  const defaults = read(defaultJson(slot));
  if (!isObject(defaults)) return data;
  const isAlike = isObject(data) && (isPlain(defaults) || !isPlain(data));
  check(
    isAlike || !isOlder,
    'migrate(…)',
    `${isPlain(defaults) ? 'an object' : 'an instance'}, as the defaults are`,
    data,
  );
  if (!isPlain(defaults) || !isPlain(data)) return data;
  const lacking = Object.entries(defaults).filter(([key]) => !Object.hasOwn(data, key));
  return Object.assign(data, Object.fromEntries(lacking));
}

/** A save's JSON as this version of the slot has it. */
export function upgrade(slot: Slot, json: string, version: number): string {
  const data = dataOf(slot, json, version);
  if (slot.names) return jsonOf(slot, data);
  const defaults = JSON.parse(defaultJson(slot));
  return JSON.stringify(isObject(defaults) && isObject(data) ? { ...defaults, ...data } : data);
}

/** What saves need of their simulation. */
interface Game {
  readonly stack: readonly { scene: object }[];
  /** Throws if it is called from `draw`. */
  checkNotDrawing(call: string): void;
}

export function createSaves(
  output: SaveOutput,
  outside: SaveState & SaveEvents,
  game: Game,
): Saves {
  const { checkNotDrawing } = game;
  return {
    read(slot) {
      const key = slotKey(slot);
      outside.saves[key] = output.read(slot) ?? outside.saves[key] ?? defaultJson(slot);
      // What a replay has noted is from before any edit that added a field.
      return dataOf(slot, outside.saves[key]) as never;
    },
    write(slot, data) {
      checkNotDrawing('ctx.saves.write');
      const key = slotKey(slot);
      // A scene connects again as it starts.
      const scenes = game.stack.map(({ scene }) => scene);
      const json = jsonOf(slot, data, slot.names && new Set(connectionsTo(scenes, [data])));
      outside.saves[key] = json;
      output.write(slot, json);
    },
    delete(slot) {
      checkNotDrawing('ctx.saves.delete');
      outside.saves[slotKey(slot)] = defaultJson(slot);
      output.delete(slot);
    },
    get persistent() {
      return outside.persistent;
    },
    get temporary() {
      return outside.temporary;
    },
    exportFile() {
      checkNotDrawing('ctx.saves.exportFile');
      output.exportFile();
    },
    // How these two end comes back through `imported`, as a replay needs, and not as a result.
    importFile() {
      checkNotDrawing('ctx.saves.importFile');
      output.importFile();
    },
    restore() {
      checkNotDrawing('ctx.saves.restore');
      output.restore();
    },
    get imported() {
      return outside.imported;
    },
  };
}
