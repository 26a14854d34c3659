/**
 * The saves of a platform that keeps one text. The game works on a copy in memory, which is sent
 * whenever it changes. The text is read again just before, in case another tab or device has saved.
 */
import { NOTICES } from '../../saves/notices';
import { decodeRecord } from '../../saves/record';
import { isTwin, type KeyValueStore } from '../../saves/storage';
import type { Stored } from './link';
import { inTime } from './platform';

type Entries = Record<string, string>;

/** `serial` counts the saves of the text, which tells a stale answer from a later one. */
interface Content {
  serial: number;
  entries: Entries;
}

interface Listener {
  /** Others' saves have come in, in place of the unsent ones of these slots. */
  onMerge(overtaken: string[]): void;
  onFail(): void;
}

const HEAD = { kind: 'pixelfit-store', format: 1 };
/** In milliseconds: between two saves, and before one that failed is tried again. */
const GAP = 1000;
const RETRY = 5000;

const textOf = (content: Content): string => JSON.stringify({ ...HEAD, ...content });

function contentOf(text: string): Content {
  const { kind, format, serial, entries } = JSON.parse(text || textOf({ serial: 0, entries: {} }));
  const isOurs = kind === HEAD.kind && format === HEAD.format && Number.isInteger(serial);
  if (isOurs && Object.values(entries).every((one) => typeof one === 'string')) {
    return { serial, entries };
  }
  throw new Error("The platform's saves are not of this game, or are from a newer version.");
}

export class TextStore implements KeyValueStore {
  isFailing = false;
  /** What the platform is known to have. Nothing if that could not be loaded, and then nothing is ever sent. */
  private sent: Content | undefined;
  private readonly entries = new Map<string, string>();
  private timer: number | undefined;
  private isSaving = false;
  /** When the next save may begin. */
  private notBefore = 0;

  constructor(
    private readonly id: string,
    private readonly stored: Stored,
    private readonly listener: Listener,
  ) {
    try {
      if (stored.text !== undefined) this.sent = contentOf(stored.text);
    } catch (error) {
      console.warn(error);
    }
    this.entries = new Map(Object.entries(this.sent?.entries ?? {}));
  }

  get refusal(): KeyValueStore['refusal'] {
    return this.sent ? NOTICES.platformFull : NOTICES.notLoaded;
  }

  keys(): string[] {
    return [...this.entries.keys()];
  }

  get(key: string): string | null {
    return this.entries.get(key) ?? null;
  }

  set(key: string, value: string): void {
    const { storage } = this.stored;
    const fits = (): boolean => storage.fits?.(textOf(this.next({ [key]: value }))) ?? true;
    if (!this.sent || !(isTwin(key) || fits())) throw new Error(this.refusal!.text);
    this.entries.set(key, value);
    this.sendSoon();
  }

  remove(key: string): void {
    if (this.entries.delete(key)) this.sendSoon();
  }

  /** For when the game may never run again. Only just after a save is it safe not to read the text first. */
  sendNow(): void {
    const isFresh = !this.isFailing && performance.now() < this.notBefore;
    this.notBefore = 0;
    if (isFresh && !this.isSaving) this.save();
    else this.send();
  }

  /** Twins stay in memory: within one text they would guard against nothing. */
  private next(more: Entries = {}): Content {
    const entries = Object.fromEntries([...this.entries].filter(([key]) => !isTwin(key)));
    return { serial: this.sent!.serial + 1, entries: { ...entries, ...more } };
  }

  private keysUnlike(entries: Entries): string[] {
    const known = this.sent!.entries;
    return Object.keys({ ...known, ...entries }).filter((key) => known[key] !== entries[key]);
  }

  private get isDirty(): boolean {
    return this.sent !== undefined && this.keysUnlike(this.next().entries).length > 0;
  }

  private sendSoon(): void {
    this.timer ??= window.setTimeout(() => this.send(), this.notBefore - performance.now());
  }

  private async send(): Promise<void> {
    try {
      if (this.isSaving || !this.isDirty) return;
      const text = await inTime(() => this.stored.storage.load(this.id));
      if (this.isSaving) return;
      this.merge(contentOf(text ?? ''));
      await this.save();
    } catch (error) {
      this.fail(error);
    } finally {
      this.timer = undefined;
      if (!this.isDirty) this.isFailing = false;
      else if (!this.isSaving) this.sendSoon();
    }
  }

  private merge(latest: Content): void {
    const changed = latest.serial < this.sent!.serial ? [] : this.keysUnlike(latest.entries);
    if (changed.length === 0) return;
    const unsent = this.keysUnlike(this.next().entries).filter((key) => changed.includes(key));
    const overtaken = unsent.flatMap((key) => decodeRecord(this.get(key) ?? '')?.name ?? []);
    for (const key of this.entries.keys()) if (isTwin(key)) this.entries.delete(key);
    for (const key of changed) {
      if (key in latest.entries) this.entries.set(key, latest.entries[key]);
      else if (!unsent.includes(key)) this.entries.delete(key);
    }
    this.sent = latest;
    this.listener.onMerge(overtaken);
  }

  private async save(): Promise<void> {
    if (!this.isDirty) return;
    const content = this.next();
    this.isSaving = true;
    this.notBefore = performance.now() + GAP;
    try {
      await inTime(() => this.stored.storage.save(textOf(content), this.id));
      this.sent = content;
      this.isFailing = false;
    } catch (error) {
      this.fail(error);
    }
    this.isSaving = false;
    if (this.isDirty) this.sendSoon();
  }

  private fail(error: unknown): void {
    console.warn(error);
    this.isFailing = true;
    this.notBefore = performance.now() + RETRY;
    this.listener.onFail();
  }
}
