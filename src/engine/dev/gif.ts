/** Encodes a GIF. Each frame holds only the pixels that changed, in a palette of their own. */
import { GIFEncoder, nearestColorIndex, quantize } from 'gifenc';
import { channelsOf } from '../base/color';

/** The index of a pixel that stays as it was. The other 255 are colours. */
const UNCHANGED = 0;
const MAX_COLORS = 255;

export interface Gif {
  add(image: ImageData, hundredths: number): void;
  finish(): Blob;
  /** Whether every colour so far has fitted. */
  exact: boolean;
}

/** A pixel's bytes are red, green and blue from the lowest up. */
const rgbOf = (pixel: number): number[] => channelsOf(pixel).reverse();

/** Each colour counts once, so that a small, bright hero outranks one more shade of the floor. */
function reduce(colors: number[]): number[][] {
  const palette = quantize(new Uint8Array(Uint32Array.from(colors).buffer), MAX_COLORS);
  // It tells only 16-bit colours apart, and so can leave room for some exact ones.
  const spacing = Math.ceil(colors.length / (MAX_COLORS - palette.length));
  return [...palette, ...colors.filter((_, at) => at % spacing === spacing - 1).map(rgbOf)];
}

export function createGif(): Gif {
  const encoder = GIFEncoder();
  let before: Uint32Array | undefined;
  const gif: Gif = {
    exact: true,
    add({ data, width, height }, hundredths) {
      const pixels = new Uint32Array(data.buffer);
      const colors = [...new Set(pixels.filter((pixel, at) => pixel !== before?.[at]))];
      const fits = colors.length <= MAX_COLORS;
      const palette = fits ? colors.map(rgbOf) : reduce(colors);
      const indexOf = new Map(
        colors.map((color) => [color, 1 + nearestColorIndex(palette, rgbOf(color))]),
      );
      const indices = new Uint8Array(pixels.length).map((_, at) =>
        pixels[at] === before?.[at] ? UNCHANGED : indexOf.get(pixels[at])!,
      );
      encoder.writeFrame(indices, width, height, {
        palette: [[0, 0, 0], ...palette],
        delay: 10 * hundredths,
        transparent: true,
        transparentIndex: UNCHANGED,
        dispose: 1, // Leaves the frame in place, under the next.
      });
      gif.exact &&= fits;
      before = pixels;
    },
    finish() {
      encoder.finish();
      return new Blob([encoder.bytes()], { type: 'image/gif' });
    },
  };
  return gif;
}
