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

/**
 * Up to 255 of the colours, and the index of the nearest for each. Each pick is the colour that is
 * served worst so far, so a small, bright hero outranks one more shade of the floor.
 */
function choosePalette(counts: Map<number, number>): {
  palette: number[][];
  indexOf: Map<number, number>;
} {
  const colors = [...counts].map(([color, count]) => {
    return {
      color,
      channels: channelsOf(color),
      weight: Math.sqrt(Math.sqrt(count)),
      miss: 1000,
      index: 0,
    };
  });
  const palette: number[][] = [];
  while (palette.length < Math.min(colors.length, MOST_COLORS)) {
    const { channels } = colors.reduce((a, b) => (b.miss * b.weight > a.miss * a.weight ? b : a));
    palette.push(channels);
    for (const one of colors) {
      const miss = one.channels.reduce((sum, level, at) => sum + Math.abs(level - channels[at]), 0);
      if (miss < one.miss) Object.assign(one, { miss, index: palette.length });
    }
  }
  return { palette, indexOf: new Map(colors.map(({ color, index }) => [color, index])) };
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
      gif.exact &&= counts.size <= MOST_COLORS;
      const { palette, indexOf } = choosePalette(counts);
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
