/**
 * A build's recording, so that a player can hand the maker a replay of a crash. Its changes are
 * compressed as they come, and stay in the page's memory until the player saves them.
 */
import type { Host, Outside } from '../core/host';
import type { Answer } from '../core/requests';
import { slotKey } from '../core/slots';
import type { Checkpoint } from '../replay/checkpoint';
import { contentOf, envelopeOf, MAX_TICKS } from '../replay/envelope';
import { addSave, addTick, recordingFrom, type Recording } from '../replay/recording';

/** In bytes. Past either, the file could not be read back, so the log gives up. */
const MAX_TEXT = 100e6;
const MAX_PACKED = 16e6;
/** Text is compressed this many characters at a time. */
const BATCH = 30_000;

const withheld = ({ id }: Answer): Answer => ({ id, error: 'The answer was kept secret.' });

export class CrashLog {
  /** The host to give the game. */
  readonly host: Host;
  /** It holds only the latest tick's changes, which a save that is read may yet join. */
  readonly recording: Recording;
  private readonly changeTicks: number[] = [];
  private text = '{"changes":[{}';
  private textBytes = 0;
  private readonly packed: BlobPart[] = [];
  private packedBytes = 0;
  private writer: WritableStreamDefaultWriter | undefined;
  private written: Promise<void> | undefined;

  constructor(host: Host, outside: Outside, start: Checkpoint, isSecret: (id: number) => boolean) {
    this.recording = recordingFrom(start);
    const read: Host['saves']['read'] = (slot) => {
      const key = slotKey(slot);
      const json = host.saves.read(slot);
      if (json !== undefined && json !== outside.saves[key]) addSave(this.recording, key, json);
      return json;
    };
    const poll: Host['poll'] = () => {
      this.packChanges();
      const changes = host.poll();
      const answers = changes?.answers?.map((one) => (isSecret(one.id) ? withheld(one) : one));
      addTick(this.recording, answers ? { ...changes, answers } : changes);
      return changes;
    };
    this.host = { ...host, saves: { ...host.saves, read }, poll };
  }

  get isWhole(): boolean {
    const isShort = this.recording.end < MAX_TICKS;
    return isShort && this.textBytes < MAX_TEXT && this.packedBytes < MAX_PACKED;
  }

  /** Ends the log, and resolves to the text of its replay file. */
  async finish(id: string, fault: string): Promise<string> {
    this.packChanges();
    const { recording, changeTicks } = this;
    const indices = changeTicks.map((_, at) => at + 1);
    const rest = contentOf({ ...recording, fault }, changeTicks, indices);
    this.text += `],${JSON.stringify(rest).slice(1)}`;
    this.compress().close();
    await this.written;
    const packed = new Uint8Array(await new Blob(this.packed).arrayBuffer());
    return envelopeOf(id, this.textBytes, packed);
  }

  private packChanges(): void {
    const { changes, end } = this.recording;
    const latest = changes.get(end - 1);
    changes.delete(end - 1);
    if (!latest || !this.isWhole) return;
    this.changeTicks.push(end - 1);
    this.text += `,${JSON.stringify(latest)}`;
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
