/** Rewrites a GIF as omggif can read it. That would give a frame the control block of the one before, and refuse others. */

const EXTENSION = 0x21;
const CONTROL = 0xf9;
const IMAGE = 0x2c;
const TRAILER = 0x3b;
/** No transparent colour, no delay and no disposal. */
const NO_CONTROL = Buffer.from([EXTENSION, CONTROL, 4, 0, 0, 0, 0, 0]);

/** Its header, and then each image after a control block of its own. What follows the trailer is no part of it. */
export function tidyGif(bytes: Buffer): Buffer {
  function byteAt(at: number): number {
    if (at >= bytes.length) throw new Error('the GIF image is cut short');
    return bytes[at];
  }
  const paletteSize = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0);
  function endOfData(start: number): number {
    let at = start;
    while (byteAt(at) > 0) at += 1 + byteAt(at);
    return at + 1;
  }

  let at = 13 + paletteSize(byteAt(10));
  const blocks = [bytes.subarray(0, at)];
  let control: Buffer = NO_CONTROL;
  while (byteAt(at) !== TRAILER) {
    const start = at;
    if (byteAt(start) === EXTENSION) {
      at = endOfData(start + 2);
      if (byteAt(start + 1) === CONTROL) control = bytes.subarray(start, at);
    } else if (byteAt(start) === IMAGE) {
      at = endOfData(start + 11 + paletteSize(byteAt(start + 9)));
      blocks.push(control, bytes.subarray(start, at));
      control = NO_CONTROL;
    } else throw new Error(`the GIF image is damaged at byte ${start}`);
  }
  return Buffer.concat(blocks);
}
