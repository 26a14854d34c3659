/** Reads little-endian values in turn, and never past the end of its bytes. */
export class Reader {
  private readonly buffer: Buffer;
  private readonly subject: string;
  private at = 0;

  /** `subject` names the bytes in errors: "frame 3". */
  constructor(buffer: Buffer, subject: string) {
    this.buffer = buffer;
    this.subject = subject;
  }

  /** Moves on, and returns where it was. */
  skip(length: number): number {
    if (length < 0) throw new Error(`${this.subject} is damaged`);
    if (this.at + length > this.buffer.length) throw new Error(`${this.subject} is cut short`);
    this.at += length;
    return this.at - length;
  }

  u8(): number {
    return this.buffer[this.skip(1)];
  }

  u16(): number {
    return this.buffer.readUInt16LE(this.skip(2));
  }

  i16(): number {
    return this.buffer.readInt16LE(this.skip(2));
  }

  u32(): number {
    return this.buffer.readUInt32LE(this.skip(4));
  }

  i32(): number {
    return this.buffer.readInt32LE(this.skip(4));
  }

  /** By default, all that is left. */
  bytes(length = this.buffer.length - this.at): Buffer {
    return this.buffer.subarray(this.skip(length), this.at);
  }

  string(): string {
    return this.bytes(this.u16()).toString('utf8');
  }

  /** A frame or a chunk: it opens with a size that counts itself. */
  block(subject: string): Reader {
    return new Reader(this.bytes(this.u32() - 4), subject);
  }
}
