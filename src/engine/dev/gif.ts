/** Encodes a GIF. Each frame holds only the pixels that changed, in a palette of their own. */
import { GIFEncoder } from 'gifenc';

/** The index of a pixel that stays as it was. The other 255 are colours. */
const UNCHANGED = 0;
const MOST_COLORS = 255;

export interface Gif {
  add(image: ImageData, hundredths: number): void;
  finish(): Blob;
  /** Whether every colour so far has fitted. */
  exact: boolean;
}

const channelsOf = (pixel: number): number[] => [
  pixel & 255,
  (pixel >> 8) & 255,
  (pixel >> 16) & 255,
];

function nearestIndex(pixel: number, palette: number[][]): number {
  const [red, green, blue] = channelsOf(pixel);
  const misses = palette.map(
    ([r, g, b]) => Math.abs(r - red) + Math.abs(g - green) + Math.abs(b - blue),
  );
  return misses.indexOf(Math.min(...misses));
}

export function createGif(): Gif {
  const encoder = GIFEncoder();
  let before: Uint32Array | undefined;
  const gif: Gif = {
    exact: true,
    add({ data, width, height }, hundredths) {
      const pixels = new Uint32Array(data.buffer);
      const counts = new Map<number, number>();
      for (let at = 0; at < pixels.length; at++) {
        if (pixels[at] !== before?.[at])
          counts.set(pixels[at] & 0xffffff, (counts.get(pixels[at] & 0xffffff) ?? 0) + 1);
      }
      const colors = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
      gif.exact &&= colors.length <= MOST_COLORS;
      const palette = colors.slice(0, MOST_COLORS).map(channelsOf);
      const indexOf = new Map(
        colors.map((color, at) => [
          color,
          1 + (at < MOST_COLORS ? at : nearestIndex(color, palette)),
        ]),
      );
      const indices = new Uint8Array(pixels.length);
      for (let at = 0; at < pixels.length; at++) {
        if (pixels[at] !== before?.[at]) indices[at] = indexOf.get(pixels[at] & 0xffffff)!;
      }
      const keepBelow = { transparent: true, transparentIndex: UNCHANGED, dispose: 1 };
      encoder.writeFrame(indices, width, height, {
        palette: [[0, 0, 0], ...palette],
        delay: 10 * hundredths,
        ...keepBelow,
      });
      before = pixels;
    },
    finish() {
      encoder.finish();
      return new Blob([encoder.bytes()], { type: 'image/gif' });
    },
  };
  return gif;
}
