/**
 * A frame's flashes, outlines and palettes, as a table that the quad shader reads. So sprites of any
 * mix of styles share a draw call. Each texel is four numbers:
 *
 *     for a quad:  its frame's x, y, width, height;  then flash, outline, first swap, count of swaps
 *     for a swap:  from, to
 */
import type { Rect } from '../base/geometry';
import type { Palette } from '../draw/draw';

/** What a sprite's colours go through. An outline needs its frame, so as not to see the next in the atlas. */
export interface Style {
  flash?: number;
  outline?: number;
  palette?: Palette;
  frame: Rect;
}

export const TEXELS_PER_ROW = 256;
export const TEXELS_PER_QUAD = 2;
const NO_COLOR = -1;

export class Styles {
  data = new Float32Array(4 * TEXELS_PER_ROW);
  /** Of texels. */
  count = 0;
  /** Changes with each frame. */
  revision = 0;
  private readonly firstSwaps = new Map<Palette, number>();

  reset(): void {
    this.count = 0;
    this.revision++;
    this.firstSwaps.clear();
  }

  /** Adds this many quads with no style. Returns the texel of the first. */
  addQuads(count: number): number {
    const first = this.take(TEXELS_PER_QUAD * count);
    this.data.fill(NO_COLOR, 4 * first, 4 * this.count);
    return first;
  }

  set(texel: number, { flash = NO_COLOR, outline = NO_COLOR, palette, frame }: Style): void {
    const firstSwap = palette ? this.firstSwapOf(palette) : 0;
    const { data } = this;
    const at = 4 * texel;
    data[at] = frame.x;
    data[at + 1] = frame.y;
    data[at + 2] = frame.width;
    data[at + 3] = frame.height;
    data[at + 4] = flash;
    data[at + 5] = outline;
    data[at + 6] = firstSwap;
    data[at + 7] = palette?.from.length ?? 0;
  }

  equals({ count, data }: Styles): boolean {
    return (
      count === this.count && data.subarray(0, 4 * count).every((one, at) => one === this.data[at])
    );
  }

  private firstSwapOf(palette: Palette): number {
    if (!this.firstSwaps.has(palette)) {
      const first = this.take(palette.from.length);
      palette.from.forEach((from, at) =>
        this.data.set([from, palette.to[at], 0, 0], 4 * (first + at)),
      );
      this.firstSwaps.set(palette, first);
    }
    return this.firstSwaps.get(palette)!;
  }

  private take(texels: number): number {
    this.count += texels;
    while (4 * this.count > this.data.length) {
      const { data } = this;
      this.data = new Float32Array(2 * data.length);
      this.data.set(data);
    }
    return this.count - texels;
  }
}
