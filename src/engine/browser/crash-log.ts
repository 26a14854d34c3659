/**
 * What a build records, so that a player can hand the maker a replay of a crash: only the start and
 * each tick's changes, compressed as they come. It stays in the page's memory until they save it.
 */
import type { Changes, Host, Outside } from '../core/host';
import type { Answer } from '../core/requests';
import { slotKey } from '../core/slots';
import type { Checkpoint } from '../replay/checkpoint';
import { envelopeOf, MAX_TICKS } from '../replay/envelope';

/** In bytes. Past either, the file could not be read back, so the log gives up. */
const MAX_TEXT = 100e6;
const MAX_PACKED = 16e6;
/** Text is compressed this many characters at a time. */
const BATCH = 30_000;

const withheld = ({ id }: Answer): Answer => ({ id, error: 'The answer was kept secret.' });

export class CrashLog {
  /** The host to give the game. */
  readonly host: Host;
  /** How many ticks have begun. */
  end = 0;
  /** Of the latest tick. They are written at the next, since a save that is read joins them. */
  private changes: Changes | undefined;
  private readonly firstSaves: Outside['saves'] = {};
  private readonly gaps: number[] = [];
  private lastChanged = 0;
  private text = '{"changes":[{}';
  private textBytes = 0;
  private readonly packed: BlobPart[] = [];
  private packedBytes = 0;
  private writer: WritableStreamDefaultWriter | undefined;
  private written: Promise<void> | undefined;

  constructor(host: Host, outside: Outside, isSecret: (id: number) => boolean) {
    const read: Host['saves']['read'] = (slot) => {
      const key = slotKey(slot);
      const json = host.saves.read(slot);
      if (json === undefined || json === outside.saves[key]) return json;
      if (this.end > 0) {
        this.changes = { ...this.changes, saves: { ...this.changes?.saves, [key]: json } };
      } else this.firstSaves[key] = json;
      return json;
    };
    const poll = (): Changes | undefined => {
      this.writeChanges();
      this.end++;
      const changes = host.poll();
      const answers = changes?.answers?.map((one) => (isSecret(one.id) ? withheld(one) : one));
      this.changes = answers ? { ...changes, answers } : changes;
      return changes;
    };
    this.host = { ...host, saves: { ...host.saves, read }, poll };
  }

  get isWhole(): boolean {
    return this.textBytes < MAX_TEXT && this.packedBytes < MAX_PACKED && this.end < MAX_TICKS;
  }

  /** Ends the log, and resolves to the text of its replay file. */
  async finish(id: string, start: Checkpoint, fault: string): Promise<string> {
    this.writeChanges();
    const { end, gaps } = this;
    Object.assign(start.outside.saves, this.firstSaves);
    const changeIndices = gaps.map((_, at) => at + 1);
    const rest = {
      start,
      end,
      fault,
      changeGaps: gaps,
      changeIndices,
      checksumGaps: [],
      checksums: [],
    };
    this.text += `],${JSON.stringify(rest).slice(1)}`;
    this.compress().close();
    await this.written;
    const packed = new Uint8Array(await new Blob(this.packed).arrayBuffer());
    return envelopeOf(id, this.textBytes, packed);
  }

  private writeChanges(): void {
    if (!this.changes || !this.isWhole) return;
    this.gaps.push(this.end - 1 - this.lastChanged);
    this.lastChanged = this.end - 1;
    this.text += `,${JSON.stringify(this.changes)}`;
    if (this.text.length > BATCH) this.compress();
  }

  private compress(): WritableStreamDefaultWriter {
    if (!this.writer) {
      const { readable, writable } = new CompressionStream('deflate-raw');
      const write = (chunk: Uint8Array<ArrayBuffer>): void => {
        this.packed.push(chunk);
        this.packedBytes += chunk.length;
      };
      this.written = readable.pipeTo(new WritableStream({ write }));
      this.writer = writable.getWriter();
    }
    const bytes = new TextEncoder().encode(this.text);
    this.text = '';
    this.textBytes += bytes.length;
    this.writer.write(bytes);
    return this.writer;
  }
}
