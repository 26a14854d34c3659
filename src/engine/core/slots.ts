/**
 * Saved data, in typed slots with defaults, a version and migrations.
 *
 *     const progress = { name: 'progress', version: 1, defaults: { level: 0 } };
 *     const { level } = ctx.saves.read(progress);
 *     ctx.saves.write(progress, { level: level + 1 });
 */
import { check, checkWhole } from '../base/checks';
import { copyJson, strictJson } from '../base/json';

/** Describes one piece of saved data, which must be plain JSON. */
export interface Slot<Data = unknown> {
  name: string;
  /** Raise it when the data's shape changes. */
  version: number;
  /** What is read when there is no save. It also fills in top-level fields that a save lacks. */
  defaults: Data;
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
  const { name, version, defaults } = Object(slot);
  check(typeof name === 'string' && name !== '', 'slot.name', 'a name', name);
  checkWhole('slot.version', version, 0, Number.MAX_SAFE_INTEGER);
  check(defaults !== undefined, 'slot.defaults', 'what is read when there is no save', defaults);
  return `${name}@${version}`;
}

export function isObject(data: unknown): data is object {
  return Object(data) === data && !Array.isArray(data);
}

function withNewFields<Data>(data: Data, defaults: Data): Data {
  if (!isObject(defaults) || !isObject(data)) return data;
  const lacking = Object.entries(defaults).filter(([key]) => !Object.hasOwn(data, key));
  return { ...data, ...copyJson(Object.fromEntries(lacking)) };
}

/** `checkNotDrawing` throws if it is called from `draw`. */
export function createSaves(
  output: SaveOutput,
  outside: SaveState & SaveEvents,
  checkNotDrawing: (call: string) => void,
): Saves {
  return {
    read(slot) {
      const key = slotKey(slot);
      outside.saves[key] = output.read(slot) ?? outside.saves[key] ?? strictJson(slot.defaults);
      // What a replay has noted is from before any edit that added a field.
      return withNewFields(JSON.parse(outside.saves[key]), slot.defaults);
    },
    write(slot, data) {
      checkNotDrawing('ctx.saves.write');
      const json = strictJson(data);
      outside.saves[slotKey(slot)] = json;
      output.write(slot, json);
    },
    delete(slot) {
      checkNotDrawing('ctx.saves.delete');
      outside.saves[slotKey(slot)] = strictJson(slot.defaults);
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
