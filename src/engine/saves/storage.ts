/**
 * Where one game's records lie in a key-value store, and what gives way when that is full.
 *
 * Each version of a slot has its own key, so no build writes over another's, and a twin that
 * stands in if it is damaged. A save that something else has replaced is set aside as a copy.
 */
import { hashText } from '../base/json';
import { NOTICES, type Notice } from './notices';
import { decodeRecord, encodeRecord, headsOf, isSame, type SaveRecord } from './record';

/** `localStorage`, or a stand-in. Any call may throw. */
export interface KeyValueStore {
  keys(): string[];
  get(key: string): string | null;
  set(key: string, value: string): void;
  remove(key: string): void;
  /** For a platform's: why `set` throws, and whether what it took has failed to arrive. */
  readonly refusal?: Notice;
  readonly isFailing?: boolean;
}

interface Entry {
  key: string;
  text: string;
  /** The key of its version: its own, less the ending of a twin or a copy. */
  home: string;
  isCopy: boolean;
  /** Missing if the text is damaged. */
  record?: SaveRecord;
}

/** For each slot. Old versions let a game that is rolled back find its saves. */
const MAX_OLD_VERSIONS = 2;
const MAX_COPIES = 5;
const TWIN = ':copy';
const ASIDE = ':aside:';
const KEY = /^(.*:v\d+)(:copy|:aside:.*)?$/;

export const isTwin = (key: string): boolean => key.endsWith(TWIN);

/** A copy of no save, or from a tab that was not being played. It never pushes out another kind. */
const isSlight = ({ record }: Entry): boolean =>
  Boolean(record?.none) || (record?.reason === 'tab' && (record.played ?? 1) <= 0);

/** `encodeURIComponent` refuses half of an emoji. */
const encodeName = (name: string): string =>
  name.replace(/(\p{Cs})|\P{Cs}+/gu, (text, half) =>
    half ? escape(half) : encodeURIComponent(text),
  );

/** What all of a game's keys start with. */
export const prefixOf = (id: string): string => `pixelfit:${encodeName(id)}:`;

export class RecordStorage {
  /** Whether the store is forbidden, as opposed to full. */
  blocked = false;
  private readonly prefix: string;
  /** The store as it was last seen. */
  private entries = new Map<string, Entry>();
  /** Copies for which the store has no room. They last as long as this run. */
  private readonly unstored = new Map<string, Entry>();

  constructor(
    id: string,
    private readonly store: KeyValueStore,
    private readonly tell: (notice: Notice) => void,
  ) {
    this.prefix = prefixOf(id);
  }

  /** Looks at the store again. Returns whether another tab has changed it. */
  refresh(): boolean {
    const before = this.entries;
    const now = new Map<string, Entry>();
    this.blocked = !this.attempt(() => {
      for (const key of this.store.keys()) {
        const text = key.startsWith(this.prefix) && KEY.test(key) ? this.store.get(key) : null;
        const known = before.get(key);
        if (text !== null) now.set(key, known?.text === text ? known : this.entryOf(key, text));
      }
    });
    this.entries = now;
    return now.size !== before.size || [...now].some(([key, entry]) => before.get(key) !== entry);
  }

  /** Whether the store takes anything at all. */
  probe(): boolean {
    const stored = this.set(this.prefix, this.prefix, this.spare());
    this.remove(this.prefix);
    return stored;
  }

  /** The record of each version of a slot, or of all slots, newest first. */
  saves(name?: string): SaveRecord[] {
    const records = this.entriesOf(name).flatMap(({ record, isCopy }) => (!isCopy && record) || []);
    const oldToNew = records.sort((a, b) => a.serial - b.serial);
    const byVersion = new Map(oldToNew.map((record) => [this.homeOf(record), record]));
    return [...byVersion.values()].sort((a, b) => b.serial - a.serial);
  }

  /** Those of them that a later version has carried on from. */
  oldVersions(name?: string): SaveRecord[] {
    return this.saves(name).filter((save) => !headsOf(this.saves(save.name)).includes(save));
  }

  /** The copies of a slot, or of all slots, oldest first. */
  copies(name?: string): SaveRecord[] {
    return this.copyEntries(name).flatMap(({ record }) => record ?? []);
  }

  /** Returns whether it was stored. If not, the store is as it was. */
  put(record: SaveRecord): boolean {
    const home = this.homeOf(record);
    const text = encodeRecord(record);
    const before = this.saves(record.name);
    if (!this.set(home, text, [...this.spare(), ...this.copyEntries()])) return false;
    if (!this.set(home + TWIN, text, this.oldEntries())) this.remove(home + TWIN);
    for (const old of this.oldVersions(record.name).slice(MAX_OLD_VERSIONS)) this.discard(old);
    // A copy that found no room beside its original may find some now that it is the only one.
    for (const { record: copy } of [...this.unstored.values()]) {
      if (before.some(({ json }) => json === copy!.json)) this.setAside(copy!);
    }
    return true;
  }

  discard(record: SaveRecord): void {
    for (const ending of ['', TWIN]) this.remove(this.homeOf(record) + ending);
  }

  /** Keeps a record as a copy, in place of any with the same data. Returns whether that will last. */
  setAside(copy: SaveRecord): boolean {
    const entry = this.entryOf(this.homeOf(copy) + ASIDE + hashText(copy.json), encodeRecord(copy));
    const others = isSlight(entry) ? [] : this.copyEntries();
    const stored = this.set(entry.key, entry.text, [...this.spare(), ...others]);
    if (!stored) this.keepUnstored(entry);
    this.limitCopies(copy.name);
    return stored;
  }

  discardCopy(copy: SaveRecord): void {
    for (const { key, record } of this.copyEntries(copy.name)) {
      if (isSame(copy, record)) this.remove(key);
    }
  }

  /** Notes on each copy that the player knows of it. */
  markSeen(): void {
    for (const { key, record } of this.copyEntries()) {
      if (record && !record.seen) this.set(key, encodeRecord({ ...record, seen: true }), []);
    }
  }

  /** Rewrites a slot's damaged or missing twins. Text with no sound twin is set aside. */
  mend(name: string): void {
    const saves = this.saves(name);
    for (const { key, home, text, record, isCopy } of this.entriesOf(name)) {
      if (record || isCopy) continue;
      this.remove(key);
      if (saves.some((save) => this.homeOf(save) === home)) continue;
      this.set(home + ASIDE + hashText(text), text, []);
      this.limitCopies(name);
      this.tell(NOTICES.damaged);
    }
    for (const save of headsOf(saves)) {
      for (const key of [this.homeOf(save), this.homeOf(save) + TWIN]) {
        if (this.entries.get(key)?.record?.serial !== save.serial) {
          this.set(key, encodeRecord(save), []);
        }
      }
    }
  }

  private homeOf({ name, version }: SaveRecord): string {
    return `${this.prefix}${encodeName(name)}:v${version}`;
  }

  private entryOf(key: string, text: string): Entry {
    const [, home, ending = ''] = KEY.exec(key) ?? [];
    const decoded = decodeRecord(text);
    const record = decoded && this.homeOf(decoded) === home ? decoded : undefined;
    return { key, text, home, record, isCopy: ending.startsWith(ASIDE) };
  }

  private entriesOf(name?: string): Entry[] {
    const start = name === undefined ? this.prefix : `${this.prefix}${encodeName(name)}:`;
    const all = [...this.entries.values(), ...this.unstored.values()];
    return all.filter(({ key }) => key.startsWith(start));
  }

  private copyEntries(name?: string): Entry[] {
    const copies = this.entriesOf(name).filter(({ isCopy }) => isCopy);
    return copies.sort((a, b) => (a.record?.time ?? 0) - (b.record?.time ?? 0));
  }

  private limitCopies(name: string): void {
    const copies = this.copyEntries(name);
    for (const { key } of copies.filter(isSlight).slice(0, -MAX_COPIES)) this.remove(key);
    for (const { key, record } of copies.filter((one) => !isSlight(one)).slice(0, -MAX_COPIES)) {
      this.remove(key);
      if (record) this.tell(NOTICES.oldestCopyGone);
    }
  }

  private oldEntries(): Entry[] {
    const homes = this.oldVersions().map((save) => this.homeOf(save));
    return this.entriesOf().filter(({ home, isCopy }) => !isCopy && homes.includes(home));
  }

  /** What makes way first: old versions, then twins, then slight copies. */
  private spare(): Entry[] {
    const isSpareTwin = ({ key, home, record }: Entry): boolean =>
      key === home + TWIN && this.entries.get(home)?.record?.json === record?.json;
    const twins = this.entriesOf().filter(isSpareTwin);
    return [...this.oldEntries(), ...twins, ...this.copyEntries().filter(isSlight)];
  }

  /** Stores a text, removing as many of `removable` as that takes; or none, if it is no use. */
  private set(key: string, text: string, removable: Entry[]): boolean {
    const removed: Entry[] = [];
    let stored = this.trySet(key, text);
    for (const candidate of new Set(removable.filter(({ key }) => this.entries.has(key)))) {
      // A store that refuses what it already holds would not take that back either.
      if (stored || !this.trySet(candidate.key, candidate.text)) break;
      this.remove(candidate.key);
      removed.push(candidate);
      stored = this.trySet(key, text);
    }
    for (const entry of removed) {
      const isBack = !stored && this.trySet(entry.key, entry.text);
      if (!isBack && entry.isCopy && entry.record) this.keepUnstored(entry);
    }
    return stored;
  }

  private keepUnstored(entry: Entry): void {
    this.unstored.set(entry.key, entry);
    this.tell(NOTICES.noRoomForCopy);
  }

  private trySet(key: string, text: string): boolean {
    if (!this.attempt(() => this.store.set(key, text))) return false;
    if (this.entries.get(key)?.text !== text) this.entries.set(key, this.entryOf(key, text));
    this.unstored.delete(key);
    return true;
  }

  private remove(key: string): void {
    this.unstored.delete(key);
    if (this.attempt(() => this.store.remove(key))) this.entries.delete(key);
  }

  private attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.blocked ||= Object(error).name === 'SecurityError';
      return false;
    }
  }
}
