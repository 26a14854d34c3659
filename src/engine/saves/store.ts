/**
 * Decides which save a game reads, and which a write may replace. Three rules keep progress safe:
 *
 * 1. Writing back what was read changes nothing, so an old build or an idle tab does no harm.
 * 2. A save that this run did not start from is set aside as a copy before it is replaced.
 * 3. Whatever is set aside, or cannot be stored, the player is told of at once.
 */
import { messageOf } from '../base/errors';
import type { Changes } from '../core/host';
import { defaultJson, upgrade, type Slot } from '../core/slots';
import { NOTICES, type Notice } from './notices';
import { headsOf, isSame, isSetting, noSave } from './record';
import type { Reason, SaveFile, SaveRecord } from './record';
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
  version: number;
  json: string;
  source: string | undefined;
}

/** What this run knows of one slot. */
interface SlotState {
  /** At the highest version that the game has used. */
  slot?: Slot;
  /** What a read gives. Other tabs' changes wait for `poll`, so that a tick sees one state of things. */
  reading?: Reading;
  /** What the game last read or wrote. */
  last?: Reading;
  /** The saves that the game's progress grew from. Any other is another tab's. */
  known: SaveRecord[];
  /** The defaults or migrated data that the game began with, which any tab may store unchanged. */
  start?: string;
  /** This run's last record in the store, and a later one that is not there yet. */
  stored?: SaveRecord;
  waiting?: SaveRecord;
  /** This run's last record to be kept, as the save or as a copy, if the game's next write follows on from it. */
  own?: SaveRecord;
  /** Its migration failed, so it stays as it is for a mended build. */
  unreadable?: boolean;
}

/** In characters of JSON. With its twin, such a save fills what a browser gives a site. */
const MAX_SAVE_LENGTH = 2_500_000;

export class SaveStore {
  readonly storage: RecordStorage;
  private readonly slots = new Map<string, SlotState>();
  /** The notices that come only once. */
  private readonly told = new Set<Notice>();
  /** As the game knows it. */
  private readonly world = { focused: true, temporary: false, persistent: true };
  private outdated = false;
  private writable: boolean;
  private lastPress = 0;

  constructor(private readonly options: StoreOptions) {
    this.storage = new RecordStorage(options.id, options.store, options.tell);
    this.storage.refresh();
    this.writable = this.storage.probe();
    for (const save of this.storage.saves()) this.stateOf(save.name).known.push(save);
    if (this.storage.copies().some(({ seen }) => !seen)) options.tell(NOTICES.unseenCopy);
  }

  /** Call when another tab may have saved; perhaps over this one's last save of the slots that are `overtaken`. */
  refresh(overtaken: string[] = []): void {
    if (!this.storage.refresh()) return;
    this.outdated = true;
    for (const [name, state] of this.slots) {
      const [newest] = this.storage.saves(name);
      if (!state.stored || isSame(state.stored, newest)) continue;
      // Tabs hear of each other a moment late, so one can write over a save that it never saw.
      if (newest?.serial === state.stored.serial || overtaken.includes(name)) {
        state.waiting ??= state.stored;
      }
      state.stored = undefined;
    }
  }

  /** Call before each tick, with what the player has done. Returns that, with the news of the saves. */
  poll(changes: Changes | undefined): Changes | undefined {
    const { world } = this;
    world.focused = changes?.focused ?? world.focused;
    world.temporary = changes?.temporary ?? world.temporary;
    if (changes?.anyPress) this.lastPress = this.options.now();
    let persistent = true;
    for (const state of this.slots.values()) {
      if (this.outdated || changes?.anyPress) this.commit(state);
      if (this.outdated) state.reading = undefined;
      if (state.waiting || state.unreadable) persistent = false;
    }
    this.outdated = false;
    persistent &&= this.writable && !this.options.store.isFailing;
    if (persistent === world.persistent) return changes;
    world.persistent = persistent;
    return { ...changes, persistent };
  }

  read(slot: Slot): string {
    const state = this.stateOf(slot.name);
    const reading = this.readingOf(slot);
    if (!state.last) {
      state.known = this.storage.saves(slot.name);
      if (reading.json !== reading.source) state.start = reading.json;
    }
    if (reading.source !== state.own?.json && !state.waiting) state.own = undefined;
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
    const reading = this.readingOf(slot);
    const last = state.last ?? reading;
    const newest = this.newest(name);
    const isBehind = newest?.json !== last.source || (newest?.version ?? 0) > version;
    if (json === last.json && isBehind) {
      this.outdated ||= json !== reading.json;
      state.reading = last;
      return;
    }
    state.waiting = { name, version, serial: 0, json };
    state.reading = { version, json, source: json };
    state.last = state.reading;
    for (const each of this.slots.values()) this.commit(each);
    if (state.unreadable) this.options.tell(NOTICES.unreadable);
    if (this.world.temporary && !isSetting(name)) this.tellOnce(NOTICES.temporary);
  }

  /** Saves that this run has not seen, or cannot read, are not its to delete. */
  delete(slot: Slot): void {
    const { storage } = this;
    const { name, version } = slot;
    this.refresh();
    this.load(slot);
    const { unreadable, start } = this.stateOf(name);
    const isReadable = (save: SaveRecord): boolean => !unreadable && save.version <= version;
    const others = this.savesOfOtherTabs(name);
    for (const copy of storage.copies(name).filter(isReadable)) storage.discardCopy(copy);
    for (const save of storage.saves(name).filter(isReadable)) storage.discard(save);
    for (const save of others.filter(isReadable)) this.setAside(save, 'tab', NOTICES.otherTab);
    const known = storage.saves(name);
    const reading = { version, json: defaultJson(slot), source: known[0]?.json };
    this.slots.set(name, { slot, known, reading, last: reading, unreadable, start });
  }

  /** All that there is, stored or not. */
  contents(): SaveFile {
    this.refresh();
    const file = { saves: this.storage.saves(), copies: this.storage.copies() };
    for (const [name, { waiting, unreadable }] of this.slots) {
      if (waiting && unreadable) file.copies.push({ ...waiting, time: this.options.now() });
      if (!waiting || unreadable) continue;
      const others = file.saves.filter(
        (one) => one.name !== name || one.version !== waiting.version,
      );
      file.saves = [{ ...waiting, serial: this.nextSerial(name) }, ...others];
    }
    return file;
  }

  /** Nothing until the game has used it. */
  slotNamed(name: string): Slot | undefined {
    return this.slots.get(name)?.slot;
  }

  /** The save that a slot has now, stored or not. */
  newest(name: string): SaveRecord | undefined {
    return this.slots.get(name)?.waiting ?? this.storage.saves(name)[0];
  }

  /** Makes each the save of its slot, whatever is there. What was there is kept as a copy. */
  replace(saves: SaveRecord[], reason: Reason): void {
    const { storage } = this;
    const time = this.options.now();
    this.refresh();
    this.lastPress = time;
    for (const { name, version, json, none } of saves) {
      const record = { name, version, json, none, serial: 0 };
      const { slot, waiting } = this.stateOf(name);
      const present = [...(waiting ? [waiting] : []), ...headsOf(storage.saves(name))];
      for (const [at, save] of (present.length > 0 ? present : [noSave(record)]).entries()) {
        // A moment apart, so that two saves of one slot are two choices in the list of copies.
        const copy = { ...save, time: time - at, reason, seen: save.none };
        if (!isSame(save, record)) storage.setAside(copy);
      }
      const state = { slot, known: storage.saves(name), waiting: none ? undefined : record };
      this.slots.set(name, state);
      this.commit(state);
      // Earlier versions stay, for a build that cannot read this one.
      const later = storage.saves(name).filter((save) => none || save.version > version);
      if (!state.waiting) for (const save of later) storage.discard(save);
    }
  }

  private stateOf(name: string): SlotState {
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
    return headsOf(this.storage.saves(name)).filter((save) => !isSetting(name) && !isKnown(save));
  }

  private setAside(save: SaveRecord, reason: Reason, notice: Notice): boolean {
    this.options.tell(notice);
    return this.storage.setAside({ ...save, time: this.options.now(), reason });
  }

  private tellOnce(notice: Notice): void {
    if (!this.told.has(notice)) this.options.tell(notice);
    this.told.add(notice);
  }

  private noteNewerSave(name: string, version: number): void {
    const heads = headsOf(this.storage.saves(name));
    if (heads.some((save) => save.version > version)) this.tellOnce(NOTICES.olderGame);
  }

  private readingOf(slot: Slot): Reading {
    const state = this.stateOf(slot.name);
    if (state.reading?.version !== slot.version) state.reading = this.load(slot);
    return state.reading;
  }

  /** Reads the newest save that is not of a later version. */
  private load(slot: Slot): Reading {
    const { name, version } = slot;
    const state = this.stateOf(name);
    if (version >= (state.slot?.version ?? 0)) state.slot = slot;
    this.storage.mend(name);
    this.noteNewerSave(name, version);
    const candidates = [...(state.waiting ? [state.waiting] : []), ...this.storage.saves(name)];
    const current = candidates.find((save) => save.version <= version);
    const reading = { version, json: defaultJson(slot), source: candidates[0]?.json };
    const step = `from version ${current?.version} to ${version}`;
    if (current && current.version < version && !slot.migrate) {
      this.options.fault(
        new Error(`The slot "${name}" needs a migrate, to take its save ${step}.`),
      );
    }
    try {
      if (current) reading.json = upgrade(slot, current.json, current.version);
      if (!state.waiting) state.unreadable = false;
    } catch (cause) {
      const what = current?.version === version ? 'read its save' : `migrate ${step}`;
      this.options.fault(
        new Error(`The slot "${name}" failed to ${what}: ${messageOf(cause)}`, { cause }),
      );
      this.options.tell(NOTICES.unreadable);
      state.unreadable = true;
    }
    if (current && !state.waiting && !state.unreadable) this.setAsideOvertaken(current, version);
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
  private outgrow(state: SlotState, record: SaveRecord): void {
    const copy = this.storage.copies(record.name).find((one) => isSame(one, state.own));
    if (copy?.reason === 'tab' && !isSame(copy, state.waiting)) this.storage.discardCopy(copy);
    state.own = record;
  }

  /** Stores a slot's waiting record, unless another tab has the better claim. */
  private commit(state: SlotState): void {
    const { storage, world } = this;
    const { waiting } = state;
    if (!waiting || state.unreadable) return;
    const { name, version } = waiting;
    const played = world.focused ? this.lastPress : -1;
    const others = this.savesOfOtherTabs(name).filter((save) => !isSame(save, waiting));
    const isDeleted = state.known.length > 0 && storage.saves(name).length === 0;
    if (others.some((save) => (save.played ?? 0) > played) || (isDeleted && !world.focused)) {
      const copy = { ...waiting, played: 0 };
      if (storage.copies(name).some((one) => isSame(one, copy))) return;
      if (this.setAside(copy, 'tab', NOTICES.idleTab)) this.outgrow(state, copy);
      return;
    }

    const record = { ...waiting, serial: this.nextSerial(name), played };
    this.noteNewerSave(name, version);
    if (!isSame(record, storage.saves(name)[0])) {
      if (!storage.put(record)) {
        const { tell, store } = this.options;
        return tell(store.refusal ?? NOTICES[storage.blocked ? 'blocked' : 'full']);
      }
      state.stored = record;
      this.writable = true;
    }
    Object.assign(state, { waiting: undefined, start: undefined, known: storage.saves(name) });
    this.outgrow(state, record);
    for (const save of others) {
      if (save.version <= version) this.setAside(save, 'tab', NOTICES.otherTab);
    }
  }
}
