/**
 * Saved data, in typed slots with defaults, a version and migrations.
 *
 *     const progress = { name: 'progress', version: 1, defaults: { level: 0 } };
 *     const { level } = ctx.saves.read(progress);
 *     ctx.saves.write(progress, { level: level + 1 });
 */
import { checkOption, checkWhole } from '../../base/errors';
import type { Host, Outside } from '../host';
import { strictJson } from '../../base/json';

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
}

/** How an import of a save file ended. */
export interface ImportResult {
  ok: boolean;
  /** For the player. */
  message: string;
}

/** The game's saved data. */
export interface Saves {
  /** A fresh copy of a slot's data. */
  read<Data>(slot: Slot<Data>): Data;
  write<Data>(slot: Slot<Data>, data: NoInfer<Data>): void;
  /** Whether writes are lasting. If not, they are kept in memory: tell the player. */
  readonly persistent: boolean;
  /** Offers the player all their saves as a file. */
  exportFile(): void;
  /** Asks the player for such a file, and makes its saves the current ones. */
  importFile(): void;
  /** Set on the one tick when an import ends. Read your slots again. */
  readonly imported: ImportResult | null;
}

export interface SaveOutput {
  /** The slot's data as JSON. A replay gives nothing, since its `outside.saves` has it. */
  read(slot: Slot): string | undefined;
  write(slot: Slot, json: string): void;
  exportFile(): void;
  importFile(): void;
}

/** A slot's key in `outside.saves`. */
export function slotKey({ name, version }: Slot): string {
  checkOption(typeof name === 'string' && name !== '', 'slot.name', 'a name', name);
  checkWhole('slot.version', version, 0, Number.MAX_SAFE_INTEGER);
  return `${name}@${version}`;
}

export function createSaves(host: Host, outside: Outside): Saves {
  return {
    read(slot) {
      const key = slotKey(slot);
      const json = host.saves.read(slot) ?? outside.saves[key] ?? strictJson(slot.defaults);
      return JSON.parse((outside.saves[key] = json));
    },
    write(slot, data) {
      const json = strictJson(data);
      outside.saves[slotKey(slot)] = json;
      host.saves.write(slot, json);
    },
    get persistent() {
      return outside.persistent;
    },
    exportFile: () => host.saves.exportFile(),
    importFile: () => host.saves.importFile(),
    get imported() {
      return outside.imported;
    },
  };
}
