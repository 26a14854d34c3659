/**
 * Decides which save a game reads, and which a write may replace. Three rules keep progress safe:
 *
 * 1. Writing back what was read changes nothing, so an old build or an idle tab does no harm.
 * 2. A save that this run did not start from is set aside as a copy before it is replaced.
 * 3. Whatever is set aside, or cannot be stored, the player is told of at once.
 */
import { check } from '../base/checks';
import { messageOf } from '../base/errors';
import { strictJson } from '../base/json';
import type { Changes } from '../core/host';
import { NOTICES, type Notice } from './notices';
import { headsOf, type Reason, type SaveFile, type SaveRecord } from './record';
import { isObject, slotKey, type ImportResult, type Slot } from '../core/saves';
import { RecordStorage, type KeyValueStore } from './storage';

export interface StoreOptions {
  id: string;
  store: KeyValueStore;
  /** A clock that all tabs share. */
  now(): number;
  /** Shows the player a notice. */
  tell(notice: Notice): void;
  /** Reports a fault of the game's own. It throws in dev and in tests; a build plays on. */
  fault(error: Error): void;
}

/** A slot's data as the game sees it, and the JSON of the slot's newest record at the time. */
interface Reading {
  json: string;
  source: string | undefined;
}

/** What this run knows of one slot. */
interface SlotState {
  /** The highest that the game has used. */
  version?: number;
  /** What the game last read or wrote. */
  last?: Reading;
  /** The saves that the game's progress grew from. Any other is another tab's. */
  known: SaveRecord[];
  /** The defaults or migrated data that the game began with, which any tab may store unchanged. */
  start?: string;
  /** This run's last record in the store, and a later one that is not there yet. */
  stored?: SaveRecord;
  waiting?: SaveRecord;
  /** The copy of `waiting` that is kept while another tab is being played. */
  held?: SaveRecord;
  /** The JSON of the save that `waiting` grew from. */
  grewFrom?: string;
  /** Whether the player has replaced its save since the game last read it. */
  replaced?: boolean;
  /** Its migration failed, so it stays as it is for a mended build. */
  unreadable?: boolean;
}

/** In characters of JSON. With its twin, such a save fills what a browser gives a site. */
const MAX_SAVE_LENGTH = 2_500_000;

const RESTART: ImportResult = { ok: true, message: 'Saves imported.', restarts: true };

/** Volumes and key bindings are not progress: the last write wins, and nobody is asked. */
export const isSetting = (name: string): boolean => name.startsWith('pixelfit.');
const isSame = (a: SaveRecord, b?: SaveRecord): boolean =>
  a.version === b?.version && a.json === b.json;

function upgrade({ json, version }: SaveRecord, slot: Slot): string {
  const { defaults } = slot;
  let data = JSON.parse(json);
  if (version < slot.version && slot.migrate) {
    data = JSON.parse(strictJson(slot.migrate(data, version)));
    check(
      isObject(data) || !isObject(defaults),
      'migrate(…)',
      'an object, as the defaults are',
      data,
    );
  }
  return JSON.stringify(isObject(defaults) && isObject(data) ? { ...defaults, ...data } : data);
}

export class SaveStore {
  readonly storage: RecordStorage;
  private readonly slots = new Map<string, SlotState>();
  /** By slot key. Other tabs' changes wait for `poll`, so that a tick sees one state of things. */
  private readonly readings = new Map<string, Reading>();
  private outdated = false;
  private writable: boolean;
  private focused = true;
  private lastPress = 0;
  private toldOfNewerSave = false;
  /** What the game was last told of `persistent`, and whether a slot has been touched since. */
  private reported = true;
  private mayDiffer = true;
  private mustRestart = false;

  constructor(private readonly options: StoreOptions) {
    this.storage = new RecordStorage(options.id, options.store, options.tell);
    this.storage.refresh();
    this.writable = this.storage.probe();
    for (const save of this.storage.saves()) this.stateOf(save.name).known.push(save);
    if (this.storage.copies().some(({ seen }) => !seen)) options.tell(NOTICES.unseenCopy);
  }

  get persistent(): boolean {
    if (!this.writable) return false;
    for (const { waiting, unreadable } of this.slots.values()) {
      if (waiting || unreadable) return false;
    }
    return true;
  }

  /** Call when another tab may have saved. */
  refresh(): void {
    if (!this.storage.refresh()) return;
    this.outdated = true;
    for (const [name, state] of this.slots) {
      const [newest] = this.storage.saves(name);
      // Tabs hear of each other a moment late, so one can write over a save that it never saw.
      const { stored } = state;
      if (stored && newest && newest.serial === stored.serial && !isSame(stored, newest)) {
        state.waiting ??= stored;
      }
      if (!stored || !isSame(stored, newest)) state.stored = undefined;
    }
  }

  /** Call before each tick, with what the player has done. Returns that, with the news of the saves. */
  poll(changes: Changes | undefined): Changes | undefined {
    this.focused = changes?.focused ?? this.focused;
    if (changes?.anyPress) this.lastPress = this.options.now();
    if (this.outdated || changes?.anyPress) {
      for (const state of this.slots.values()) if (state.held || this.outdated) this.commit(state);
    }
    if (this.outdated) this.readings.clear();
    this.outdated = false;
    if (this.mustRestart) changes = { ...changes, imported: RESTART };
    this.mustRestart = false;
    if (!this.mayDiffer) return changes;
    this.mayDiffer = false;
    if (this.reported === this.persistent) return changes;
    this.reported = this.persistent;
    return { ...changes, persistent: this.reported };
  }

  read(slot: Slot): string {
    const state = this.stateOf(slot.name);
    const reading = this.readings.get(slotKey(slot)) ?? this.load(slot);
    if (!state.last) {
      state.known = this.storage.saves(slot.name);
      if (reading.json !== reading.source) state.start = reading.json;
    }
    if (!this.outdated) state.replaced = false;
    state.last = reading;
    return reading.json;
  }

  write(slot: Slot, json: string): void {
    const { name, version } = slot;
    if (json.length > MAX_SAVE_LENGTH) {
      const size = `${json.length} characters of JSON, and the limit is ${MAX_SAVE_LENGTH}`;
      this.options.fault(new Error(`The slot "${name}" holds ${size}.`));
    }
    this.refresh();
    const state = this.stateOf(name);
    const reading = this.readings.get(slotKey(slot)) ?? this.load(slot);
    const last = state.last ?? reading;
    const newest = this.newest(name);
    const isBehind = newest?.json !== last.source || (newest?.version ?? 0) > version;
    if (json === last.json && isBehind) {
      this.outdated ||= json !== reading.json;
      this.readings.set(slotKey(slot), last);
      return;
    }
    if (state.replaced) {
      // The game is autosaving what it held before an import. Only a fresh start will read that.
      this.mustRestart = true;
      return;
    }
    if (!state.waiting) state.grewFrom = last.source;
    state.waiting = { name, version, serial: 0, json };
    this.setReading(slot, { json, source: json });
    for (const each of this.slots.values()) if (!each.unreadable) this.commit(each);
    if (state.unreadable) this.options.tell(NOTICES.unreadable);
  }

  /** Saves that this run has not seen, or cannot read, are not its to delete. */
  delete(slot: Slot): void {
    const { storage } = this;
    this.refresh();
    this.load(slot);
    const state = this.stateOf(slot.name);
    if (!state.unreadable) {
      const others = this.savesOfOtherTabs(slot.name);
      const isReadable = ({ version }: SaveRecord): boolean => version <= slot.version;
      for (const copy of storage.copies(slot.name).filter(isReadable)) storage.discardCopy(copy);
      for (const save of storage.saves(slot.name).filter(isReadable)) storage.discard(save);
      for (const save of others.filter(isReadable)) this.setAside(save, 'tab', NOTICES.otherTab);
    }
    Object.assign(state, {
      waiting: undefined,
      stored: undefined,
      held: undefined,
      replaced: false,
    });
    state.known = storage.saves(slot.name);
    this.setReading(slot, {
      json: strictJson(slot.defaults),
      source: this.newest(slot.name)?.json,
    });
  }

  /** All that there is, stored or not. */
  contents(): SaveFile {
    this.refresh();
    const file = { saves: this.storage.saves(), copies: this.storage.copies() };
    for (const [name, { waiting, unreadable }] of this.slots) {
      if (!waiting) continue;
      if (unreadable) file.copies.push({ ...waiting, time: this.options.now() });
      else {
        const others = file.saves.filter(
          (save) => save.name !== name || save.version !== waiting.version,
        );
        file.saves = [{ ...waiting, serial: this.nextSerial(name) }, ...others];
      }
    }
    return file;
  }

  /** Whether this build can read a record, as far as is known. */
  canRead({ name, version }: SaveRecord): boolean {
    return version <= (this.slots.get(name)?.version ?? Infinity);
  }

  /** The save that a slot has now, stored or not. */
  newest(name: string): SaveRecord | undefined {
    return this.stateOf(name).waiting ?? this.storage.saves(name)[0];
  }

  isCurrent(record: SaveRecord): boolean {
    return isSame(record, this.newest(record.name));
  }

  /** The saves that would be set aside if this record took their slot. */
  displacedBy(record: SaveRecord): SaveRecord[] {
    const { waiting } = this.stateOf(record.name);
    const present = [...headsOf(this.storage.saves(record.name)), ...(waiting ? [waiting] : [])];
    return present.filter((save) => !isSame(save, record));
  }

  /** Makes each record the save of its slot, whatever is there, and keeps what was there as a copy. */
  replace(records: readonly SaveRecord[], reason: Reason): void {
    const { storage } = this;
    const time = this.options.now();
    this.refresh();
    this.lastPress = time;
    for (const { name, version, json } of records) {
      const record = { name, version, json, serial: 0 };
      const state = this.stateOf(name);
      // A moment apart, so that two saves of one slot are two choices in the list of copies.
      this.displacedBy(record).forEach((save, at) =>
        storage.setAside({ ...save, time: time + at, reason, seen: false }),
      );
      state.known = storage.saves(name);
      state.waiting = record;
      state.unreadable = false;
      state.grewFrom = undefined;
      state.replaced = state.last !== undefined && state.last.source !== json && !isSetting(name);
      this.commit(state);
      if (state.waiting) continue;
      for (const save of storage.saves(name)) if (save.version !== version) storage.discard(save);
    }
    this.outdated = true;
  }

  private stateOf(name: string): SlotState {
    this.mayDiffer = true;
    if (!this.slots.has(name)) this.slots.set(name, { known: [] });
    return this.slots.get(name)!;
  }

  private nextSerial(name: string): number {
    return (this.storage.saves(name)[0]?.serial ?? 0) + 1;
  }

  private savesOfOtherTabs(name: string): SaveRecord[] {
    const { known, start } = this.stateOf(name);
    const isKnown = (save: SaveRecord): boolean =>
      save.json === start || known.some((one) => one.serial === save.serial && isSame(one, save));
    return isSetting(name)
      ? []
      : headsOf(this.storage.saves(name)).filter((save) => !isKnown(save));
  }

  private setReading(slot: Slot, reading: Reading): void {
    for (const key of this.readings.keys()) {
      if (key.startsWith(`${slot.name}@`)) this.readings.delete(key);
    }
    this.readings.set(slotKey(slot), reading);
    this.stateOf(slot.name).last = reading;
  }

  private setAside(save: SaveRecord, reason: Reason, notice: Notice): boolean {
    this.options.tell(notice);
    return this.storage.setAside({ ...save, time: this.options.now(), reason });
  }

  private noteNewerSave(name: string, version: number): void {
    if (
      this.toldOfNewerSave ||
      !headsOf(this.storage.saves(name)).some((save) => save.version > version)
    ) {
      return;
    }
    this.toldOfNewerSave = true;
    this.options.tell(NOTICES.olderGame);
  }

  /** Reads the newest save that is not of a later version. */
  private load(slot: Slot): Reading {
    const { name, version } = slot;
    const state = this.stateOf(name);
    state.version = Math.max(version, state.version ?? 0);
    this.storage.mend(name);
    this.noteNewerSave(name, version);
    const saves = this.storage.saves(name);
    const candidates = state.waiting ? [state.waiting, ...saves] : saves;
    const current = candidates.find((save) => save.version <= version);
    const reading = { json: strictJson(slot.defaults), source: candidates[0]?.json };
    try {
      if (current) reading.json = upgrade(current, slot);
      if (!state.waiting) state.unreadable = false;
    } catch (cause) {
      const step = `from version ${current?.version} to ${version}`;
      this.options.fault(
        new Error(`The slot "${name}" failed to migrate ${step}: ${messageOf(cause)}`, { cause }),
      );
      this.options.tell(NOTICES.unreadable);
      state.unreadable = true;
    }
    if (current && !state.waiting && !state.unreadable) this.setAsideOvertaken(current, version);
    this.readings.set(slotKey(slot), reading);
    return reading;
  }

  /** When an older build has played on, the saves of later versions are no longer the current one. */
  private setAsideOvertaken(current: SaveRecord, version: number): void {
    const later = this.storage.saves(current.name).filter((save) => save.version > current.version);
    for (const head of headsOf(later).filter((save) => save.version <= version)) {
      if (!this.setAside(head, 'version', NOTICES.otherVersion)) continue;
      for (const save of later) if (save.version <= head.version) this.storage.discard(save);
    }
  }

  /** A copy of this tab's own earlier save would only crowd out the others, now that it has a later one. */
  private discardOutgrown({ grewFrom }: SlotState, name: string): void {
    for (const copy of this.storage.copies(name)) {
      if (copy.reason === 'tab' && copy.json === grewFrom) this.storage.discardCopy(copy);
    }
  }

  /** Stores a slot's waiting record, unless another tab has the better claim. */
  private commit(state: SlotState): void {
    const { storage } = this;
    const { waiting, held } = state;
    if (!waiting || state.unreadable) return;
    const { name, version } = waiting;
    const played = this.focused ? this.lastPress : -1;
    const others = this.savesOfOtherTabs(name).filter((save) => !isSame(save, waiting));
    const isDeleted = state.known.length > 0 && storage.saves(name).length === 0;
    if (others.some((save) => (save.played ?? 0) > played) || (isDeleted && !this.focused)) {
      if (isSame(waiting, held)) return;
      if (held) storage.discardCopy(held);
      if (this.setAside(waiting, 'tab', NOTICES.idleTab)) this.discardOutgrown(state, name);
      state.held = waiting;
      return;
    }

    const record = { ...waiting, serial: this.nextSerial(name), played };
    this.noteNewerSave(name, version);
    if (!isSame(record, storage.saves(name)[0])) {
      if (!storage.put(record)) {
        return this.options.tell(storage.blocked ? NOTICES.blocked : NOTICES.full);
      }
      state.stored = record;
      this.writable = true;
    }
    if (held) storage.discardCopy(held);
    this.discardOutgrown(state, name);
    for (const save of others) {
      if (save.version <= version) this.setAside(save, 'tab', NOTICES.otherTab);
    }
    state.known = storage.saves(name);
    Object.assign(state, { waiting: undefined, held: undefined, start: undefined });
  }
}
