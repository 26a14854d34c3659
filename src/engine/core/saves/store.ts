/**
 * Keeps saves in a key-value store, and never loses one. docs/saves.md has the format.
 *
 * Each version of a slot has keys of its own, so no build ever writes over another's. Each record
 * is stored twice, with a checksum. Anything else that a write would replace is set aside first.
 */
import { hashText, strictJson } from '../../base/json';
import { slotKey, type Slot } from './saves';

/** `localStorage`, or a stand-in. Any call may throw. */
export interface KeyValueStore {
  keys(): string[];
  get(key: string): string | null;
  set(key: string, value: string): void;
  remove(key: string): void;
}

interface SaveRecord {
  name: string;
  version: number;
  /** Counts a slot's writes, across its versions. */
  serial: number;
  json: string;
}

const FORMAT = 1;
const FILE_KIND = 'pixelfit-saves';

function checkOf({ name, version, serial, json }: SaveRecord): number {
  return hashText(`${name},${version},${serial},${json}`);
}

function encode(record: SaveRecord): string {
  const { name, version, serial, json } = record;
  const check = checkOf(record);
  return `${JSON.stringify({ format: FORMAT, name, version, serial, check }).slice(0, -1)},"data":${json}}`;
}

/** The record in parsed JSON, if it is sound. */
function decode(stored: unknown): SaveRecord | undefined {
  const { format, name, version, serial, check, data } = Object(stored);
  const record = { name, version, serial, json: JSON.stringify(data) };
  return format === FORMAT && check === checkOf(record) ? record : undefined;
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const isObject = (data: unknown): data is object => Object(data) === data && !Array.isArray(data);

export class SaveStore {
  private readonly prefix: string;
  /** What this run has read or written, so that it reads the same again. */
  private readonly known = new Map<string, string>();
  /** Writes that the store has not taken, by slot name. */
  private readonly unsaved = new Map<string, Omit<SaveRecord, 'serial'>>();
  /** The last serial of each slot that this run has seen. A higher one is another tab's. */
  private readonly seen = new Map<string, number>();
  private writable: boolean;

  constructor(
    private readonly id: string,
    private readonly store: KeyValueStore,
  ) {
    const probe = (this.prefix = `pixelfit:${encodeURIComponent(id)}:`);
    this.writable = attempt(() => (store.set(probe, probe), store.remove(probe), true)) ?? false;
    for (const { name, serial } of this.records().reverse()) this.seen.set(name, serial);
  }

  get persistent(): boolean {
    return this.writable && this.unsaved.size === 0;
  }

  read(slot: Slot): string {
    let json = this.known.get(slotKey(slot));
    if (json !== undefined) return json;
    const records = this.records(slot.name);
    const waiting = this.unsaved.get(slot.name);
    if (!waiting) this.seen.set(slot.name, records[0]?.serial ?? 0);
    // Mends a record that has lost its twin, before the other goes too.
    for (const record of records.toReversed()) attempt(() => this.put(record));
    for (const { version, json: stored } of waiting ? [waiting, ...records] : records) {
      if (version > slot.version) continue;
      try {
        const { defaults, migrate } = slot;
        const data =
          version < slot.version && migrate
            ? migrate(JSON.parse(stored), version)
            : JSON.parse(stored);
        json = strictJson(isObject(defaults) && isObject(data) ? { ...defaults, ...data } : data);
        break;
      } catch {
        // Its migration failed. It stays where it is, and the next record is tried.
      }
    }
    this.known.set(slotKey(slot), (json ??= strictJson(slot.defaults)));
    return json;
  }

  write(slot: Slot, json: string): void {
    for (const key of this.known.keys())
      if (key.startsWith(`${slot.name}@`)) this.known.delete(key);
    this.known.set(slotKey(slot), json);
    this.unsaved.set(slot.name, { name: slot.name, version: slot.version, json });
    for (const waiting of this.unsaved.values()) attempt(() => this.commit(waiting));
  }

  exportText(): string {
    const stored = this.records();
    const serial = (stored[0]?.serial ?? 0) + 1;
    const records = [...[...this.unsaved.values()].map((one) => ({ ...one, serial })), ...stored];
    return `{"kind":"${FILE_KIND}","format":${FORMAT},"id":${JSON.stringify(this.id)},"saves":[\n${records.map(encode).join(',\n')}\n]}\n`;
  }

  /** Throws a message for the player, having changed nothing, unless the whole file is sound. */
  importText(text: string): void {
    const { kind, format, id, saves } = Object(attempt(() => JSON.parse(text)));
    if (kind !== FILE_KIND || !Array.isArray(saves)) throw new Error('This is not a save file.');
    if (format !== FORMAT) throw new Error('This save file is from a newer version of the game.');
    if (id !== this.id) throw new Error('This save file is from another game.');
    const records = saves.map(decode).filter((record) => record !== undefined);
    if (records.length < saves.length) throw new Error('This save file is damaged.');

    this.known.clear();
    for (const record of records.sort((a, b) => a.serial - b.serial)) {
      const current = this.records(record.name);
      const replaced = current.find(({ version }) => version === record.version);
      this.unsaved.set(record.name, record);
      attempt(() => {
        if (replaced && replaced.json !== record.json)
          this.setAside(this.keyOf(replaced), encode(replaced));
        this.seen.set(record.name, current[0]?.serial ?? 0);
        this.commit(record);
      });
    }
  }

  private keyOf({ name, version }: Omit<SaveRecord, 'serial'>): string {
    return `${this.prefix}${encodeURIComponent(name)}:v${version}`;
  }

  /** The sound records of a slot, or of all slots, newest first. */
  private records(name?: string): SaveRecord[] {
    const start = name === undefined ? this.prefix : `${this.prefix}${encodeURIComponent(name)}:`;
    const found = new Map<string, SaveRecord>();
    for (const key of attempt(() => this.store.keys()) ?? []) {
      if (!key.startsWith(start) || !/:v\d+(:copy)?$/.test(key)) continue;
      const record = attempt(() => decode(JSON.parse(this.store.get(key)!)));
      if (!record || !key.startsWith(this.keyOf(record))) continue;
      const place = this.keyOf(record);
      if (record.serial > (found.get(place)?.serial ?? -1)) found.set(place, record);
    }
    return [...found.values()].sort((a, b) => b.serial - a.serial);
  }

  private commit(waiting: Omit<SaveRecord, 'serial'>): void {
    const seen = this.seen.get(waiting.name) ?? 0;
    const record = { ...waiting, serial: seen + 1 };
    if ((this.records(waiting.name)[0]?.serial ?? 0) > seen) {
      return this.store.set(`${this.keyOf(record)}:aside:tab${seen}`, encode(record));
    }
    try {
      this.put(record);
    } finally {
      // If only one twin was written, that serial is still this run's own.
      this.seen.set(waiting.name, Math.max(seen, this.records(waiting.name)[0]?.serial ?? 0));
    }
    this.unsaved.delete(waiting.name);
    this.writable = true;
  }

  private put(record: SaveRecord): void {
    const text = encode(record);
    for (const key of [this.keyOf(record), `${this.keyOf(record)}:copy`]) {
      const old = this.store.get(key);
      if (old === text) continue;
      if (old !== null && !attempt(() => decode(JSON.parse(old))))
        this.setAside(this.keyOf(record), old);
      this.store.set(key, text);
    }
  }

  private setAside(key: string, text: string): void {
    this.store.set(`${key}:aside:${hashText(text)}`, text);
  }
}

/** A store that lasts as long as the object does. */
export function memoryStore(entries = new Map<string, string>()): KeyValueStore {
  return {
    keys: () => [...entries.keys()],
    get: (key) => entries.get(key) ?? null,
    set: (key, value) => void entries.set(key, value),
    remove: (key) => void entries.delete(key),
  };
}
