import { GifReader } from 'omggif';
import { expect, test, vi } from 'vitest';
import { createGif } from '../../src/engine/dev/gif';

// Under Node, gifenc has only a default export.
vi.mock('gifenc', () => import('gifenc/dist/gifenc.esm.js'));

test('past 255 colours, a rare, distinct one is kept and the rest stay near', async () => {
  const pixels = Uint32Array.from(
    { length: 4000 },
    (_, at) => (at === 7 ? 0x2060ff : (at % 25) * 0x100 + (at % 16)) | 0xff000000,
  );
  const data = new Uint8ClampedArray(pixels.buffer);
  const gif = createGif();
  gif.add({ data, width: 100, height: 40 }, 3);
  const shown = new Uint8Array(data.length);
  new GifReader(new Uint8Array(await gif.finish().arrayBuffer())).decodeAndBlitFrameRGBA(0, shown);
  expect(gif.exact).toBe(false);
  expect(Math.max(...shown.map((byte, at) => Math.abs(byte - data[at])))).toBeLessThanOrEqual(2);
});
