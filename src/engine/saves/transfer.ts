/**
 * What the player does with whole saves: importing a file, and going back to a copy. Either is a fresh
 * start. Once they agree, the game is told; it ends its scenes, and then calls `replace`.
 */
import { messageOf } from '../base/errors';
import type { Changes } from '../core/host';
import type { Translate } from '../core/language';
import { dataOf, type ImportResult, type Slot } from '../core/slots';
import { REASONS } from './notices';
import { decodeFile, headsOf, isSame, isSetting, noSave } from './record';
import type { Reason, SaveRecord } from './record';
import type { SaveStore, StoreOptions } from './store';

/** Puts a question to the player. Resolves to the index of the answer; the first is to do nothing. */
export type Ask = (question: string, answers: string[]) => Promise<number>;

export interface TransferOptions extends Pick<StoreOptions, 'id' | 'tell'> {
  ask: Ask;
  translate: Translate;
  /** Writes a time as the player would. */
  dateOf(time: number): string;
}

interface Replacement {
  saves: SaveRecord[];
  reason: Reason;
  result: ImportResult;
}

export class Transfer {
  /** For the game's next tick. */
  private refusal: ImportResult | undefined;
  private agreed: Replacement | undefined;
  /** The last import's saves, and those from before it. */
  private lastImport: { saves: SaveRecord[]; before: SaveRecord[] } | undefined;

  constructor(
    private readonly store: SaveStore,
    private readonly options: TransferOptions,
  ) {}

  /** Call before each tick. Adds the news of an import or a restore. */
  poll(changes: Changes | undefined): Changes | undefined {
    // That a save is too new shows only once the game has used its slot.
    if (this.lastImport?.saves.some((save) => !this.canRead(save))) {
      const result = { ok: false, message: 'This save file is from a newer version of the game.' };
      this.agreed ??= { saves: this.lastImport.before, reason: 'restore', result };
    }
    const imported = this.agreed ? { ...this.agreed.result, restarts: true } : this.refusal;
    this.refusal = undefined;
    return imported ? { ...changes, imported } : changes;
  }

  /** Puts in place what the player has agreed to, if anything. */
  replace(): void {
    if (!this.agreed) return;
    const { store, options } = this;
    const { saves, reason, result } = this.agreed;
    const before = saves.map((save) => this.presentOf(save));
    this.lastImport = reason === 'import' ? { saves, before } : undefined;
    this.agreed = undefined;
    store.replace(saves, reason);
    const canUndo = reason === 'import' && store.storage.copies().some(({ seen }) => !seen);
    options.tell({ text: result.message, offer: canUndo ? 'restore' : undefined });
  }

  /** Changes nothing unless the whole file is sound, and the player agrees. */
  async importFile(text: Promise<string>): Promise<void> {
    const { store, options } = this;
    try {
      const file = decodeFile(options.id, await text);
      const saves: SaveRecord[] = [];
      for (const slot of new Set(file.saves.map(({ name }) => name))) {
        const heads = headsOf(file.saves.filter(({ name }) => name === slot));
        const [newest, ...overtaken] = heads.sort((a, b) => b.serial - a.serial);
        if (!this.canRead(newest)) {
          throw new Error('This save file is from a newer version of the game.');
        }
        saves.push(newest);
        for (const save of overtaken) file.copies.push({ ...save, reason: 'version' });
      }
      if (saves.length === 0) throw new Error('This save file holds no saves.');
      store.refresh();
      if (!(await options.ask(this.questionOf(saves), ['Cancel', 'Import']))) {
        throw new Error('Nothing was imported.');
      }
      for (const copy of file.copies) store.storage.setAside(copy);
      this.agreed = { saves, reason: 'import', result: { ok: true, message: 'Saves imported.' } };
    } catch (error) {
      this.refuse(messageOf(error));
    }
  }

  /** Lets the player choose a copy. */
  async restore(): Promise<void> {
    const { ask, translate, dateOf } = this.options;
    const groups = this.restorable();
    const labels = groups.map((copies) => {
      const [{ reason, time }] = copies;
      const label = `${translate(REASONS[reason!] ?? 'An earlier save')} (${this.describe(this.differing(copies))})`;
      return time === undefined ? label : `${label}, ${dateOf(time)}`;
    });
    this.store.storage.markSeen();
    const [latest] = groups.map((copies) => this.differing(copies));
    const proposal = translate(
      'Go back to a copy? The game starts again with it, and what you have now is kept as a copy too.',
    );
    const question = latest
      ? `${proposal}\n\n${this.describeNow(latest)}`
      : 'There are no other saves to go back to.';
    const saves = groups[(await ask(question, ['Cancel', ...labels])) - 1];
    if (!saves) return this.refuse('Nothing was restored.');
    this.agreed = { saves, reason: 'restore', result: { ok: true, message: 'Saves restored.' } };
  }

  private refuse(message: string): void {
    this.refusal = { ok: false, message };
    this.options.tell({ text: message });
  }

  /** As far as is known. */
  private canRead({ name, version, none }: SaveRecord): boolean {
    return none || version <= (this.store.slotNamed(name)?.version ?? Infinity);
  }

  /** What this record's slot has now. */
  private presentOf(record: SaveRecord): SaveRecord {
    return this.store.newest(record.name) ?? noSave(record);
  }

  /** The saves that would change something, newest first. Those set aside together stay together. */
  private restorable(): SaveRecord[][] {
    const { store } = this;
    store.refresh();
    const copies = store.storage.copies().reverse();
    // A migration that ran without an error can still have been wrong.
    for (const save of store.storage.oldVersions()) {
      if (!copies.some((copy) => copy.name === save.name && isSame(copy, save))) {
        copies.push({ ...save, reason: 'update' });
      }
    }
    const groups = new Map<unknown, SaveRecord[]>();
    for (const copy of copies.filter((one) => this.canRead(one))) {
      const moment = copy.time === undefined ? copy : `${copy.time} ${copy.reason}`;
      groups.set(moment, [...(groups.get(moment) ?? []), copy]);
    }
    return [...groups.values()].filter((group) => this.differing(group).length > 0);
  }

  private differing(saves: SaveRecord[]): SaveRecord[] {
    return saves.filter((save) => !isSame(save, this.presentOf(save)));
  }

  private questionOf(saves: SaveRecord[]): string {
    const { translate } = this.options;
    const theirs = this.differing(saves);
    const now = this.describeNow(theirs);
    const inFile = translate('In the file: {1}', this.describe(theirs));
    const difference =
      theirs.length > 0
        ? `${now}\n${inFile}`
        : translate('It holds the same saves as you have now.');
    return `${translate('Import this file? The game restarts, and what you have now is kept as a copy.')}\n\n${difference}`;
  }

  private describeNow(others: SaveRecord[]): string {
    const ours = others.map((save) => this.presentOf(save));
    return this.options.translate('Now: {1}', this.describe(ours, others));
  }

  /** In a line for the player, who is choosing between these and `others`. */
  private describe(
    saves: SaveRecord[],
    others = saves.map((save) => this.presentOf(save)),
  ): string {
    const { translate } = this.options;
    const lines = saves.map((save, at) => {
      if (isSetting(save.name)) return translate('settings');
      const slot = this.store.slotNamed(save.name);
      if (save.none) return (slot?.describe ? '' : `${save.name}, `) + translate('no save');
      return lineOf(save, slot) ?? differencesOf(save, others[at]);
    });
    return [...new Set(lines)].join('; ');
  }
}

function lineOf(save: SaveRecord, slot: Slot | undefined): string | undefined {
  try {
    return slot?.describe?.(dataOf(slot, save.json, save.version));
  } catch {
    // A save that the game cannot read must still be there to choose.
    return undefined;
  }
}

/** A slot's name, with the first few numbers in which a save differs from another. */
function differencesOf({ name, json }: SaveRecord, other: SaveRecord): string {
  const theirs = Object(JSON.parse(other.json));
  const numbers = Object.entries(Object(JSON.parse(json)))
    .filter(([key, value]) => typeof value === 'number' && value !== theirs[key])
    .map(([key, value]) => `${key} ${Math.round(Number(value))}`);
  return [name, ...numbers.slice(0, 3)].join(', ');
}
