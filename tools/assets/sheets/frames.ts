/** What atlases of every format have in common: named rectangles of images, perhaps trimmed and turned. */
import type { Slice, Tag } from '../../../src/engine/assets/sprite.ts';
import type { Point, Rect, Size } from '../../../src/engine/base/geometry.ts';
import { copyPixels, createBitmap, crop, MAX_PIXELS, type Bitmap } from '../images/bitmap.ts';
import { DEFAULT_DURATION, type Imported, type ImportedSprite } from '../imported.ts';

export const MAX_FRAMES = 65535;

export interface PackedFrame {
  name: string;
  image(): Bitmap;
  /** Where it lies in the image. If `rotated`, it was turned clockwise to go there. */
  area: Rect;
  rotated: boolean;
  /** Its size before trimming, and where in that the area goes. */
  full: Size;
  offset: Point;
  pivot?: Point;
  /** The middle of a nine-patch. */
  center?: Rect;
  duration?: number;
}

export function checkFrameCount(count: number): void {
  if (count === 0) throw new Error('the sheet has no frames');
  if (count > MAX_FRAMES) {
    throw new Error(`the sheet has ${count} frames; the limit is ${MAX_FRAMES}`);
  }
}

function turnBack({ width, height, data, normals }: Bitmap): Bitmap {
  function turn(pixels: Uint8Array): Uint8Array {
    const from = new Uint32Array(pixels.buffer);
    const to = from.map(
      (_, at) => from[(at % height) * width + width - 1 - Math.floor(at / height)],
    );
    return new Uint8Array(to.buffer);
  }
  return { width: height, height: width, data: turn(data), normals: normals && turn(normals) };
}

function cut({ name, image: load, area, rotated, full, offset }: PackedFrame): Bitmap {
  const image = load();
  const { x, y, width, height } = area;
  if (x < 0 || y < 0 || x + width > image.width || y + height > image.height) {
    throw new Error(`frame "${name}" lies outside the ${image.width}x${image.height} image`);
  }
  const bitmap = createBitmap(full.width, full.height);
  const ink = rotated ? turnBack(crop(image, area)) : crop(image, area);
  copyPixels(ink, { ...ink, x: 0, y: 0 }, bitmap, offset.x, offset.y);
  return bitmap;
}

function slicesOf(frames: PackedFrame[]): Record<string, Slice[]> {
  const keys = (more: (frame: PackedFrame) => Partial<Slice>): Slice[] =>
    frames.map((frame, at) => ({ frame: at, x: 0, y: 0, ...frame.full, ...more(frame) }));
  return {
    ...(frames.some(({ pivot }) => pivot) && {
      pivot: keys(({ pivot = { x: 0, y: 0 } }) => ({ pivot })),
    }),
    ...(frames.length === 1 && frames[0].center && { panel: keys(({ center }) => ({ center })) }),
  };
}

export function spriteOfFrames(frames: PackedFrame[]): ImportedSprite {
  checkFrameCount(frames.length);
  const size = ({ full, area }: PackedFrame): number =>
    Math.max(full.width * full.height, area.width * area.height);
  const pixels = frames.reduce((sum, frame) => sum + size(frame), 0);
  if (pixels > MAX_PIXELS) {
    throw new Error(`its frames hold ${pixels} pixels; the limit is ${MAX_PIXELS} pixels in all`);
  }
  const durations = frames.map(({ duration }) => duration || DEFAULT_DURATION);
  return { frames: frames.map(cut), durations, tags: {}, slices: slicesOf(frames) };
}

export function withoutExtension(name: string): string {
  return name
    .normalize()
    .replace(/\.(png|jpe?g|gif|webp|bmp|tga|tiff?|psd|svg|ase|aseprite)$/i, '');
}

/** By what comes before their last number, the indices of such names, in the order of that number. */
export function numberedSeries(names: string[]): Map<string, number[]> {
  const series = new Map<string, { index: number; number: number }[]>();
  names.forEach((name, index) => {
    // Adobe Animate puts four digits straight after a name, which may end in a digit itself.
    const digits = /(?<=[1-9])(\d{4})$/.exec(name) ?? /(?<!\d|\dx)(\d+)\)?$/.exec(name);
    const stem = digits && name.slice(0, digits.index).replace(/[-_ ./(]{1,3}$/, '');
    if (!stem) return;
    const member = { index, number: Number(digits[1]) };
    if (!series.get(stem)?.push(member)) series.set(stem, [member]);
  });
  return new Map(
    [...series].map(([stem, all]) => [
      stem,
      all.sort((a, b) => a.number - b.number).map(({ index }) => index),
    ]),
  );
}

/** The atlas as one sprite, with a tag for each numbered series and for each of `tags`, and then each frame by its name. */
export function atlasOfFrames(
  key: string,
  frames: PackedFrame[],
  tags: [string, Tag][],
  warn: (text: string) => void,
): Imported[] {
  const sprite = spriteOfFrames(frames);
  const names = frames.map(({ name }) => withoutExtension(name));
  const series = [...numberedSeries(names)].map(([name, frames]): [string, Tag] => [
    name,
    { frames, loops: true },
  ]);
  sprite.tags = Object.fromEntries([...series, ...tags]);
  const named = new Map<string, Imported>();
  names.forEach((name, at) => {
    if (named.has(name)) return warn(`two frames are named "${name}", and the first has that key`);
    const one = {
      frames: [sprite.frames[at]],
      durations: [sprite.durations[at]],
      tags: {},
      slices: slicesOf([frames[at]]),
    };
    if (name) {
      named.set(name, { kind: 'sprite', key: `${key}#${name}`, sprite: one, isNamed: true });
    }
  });
  return [{ kind: 'sprite', key, sprite, isNamed: true }, ...named.values()];
}
