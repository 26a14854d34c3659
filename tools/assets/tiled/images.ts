/** The images of one map: each is decoded once, and together they stay within the pixel limit. */
import type { Rect } from '../../../src/engine/base/geometry.ts';
import { checkSides, type Bitmap } from '../images/bitmap.ts';
import { readImage } from '../images/image.ts';
import { partOf, stowed } from '../images/stowed.ts';
import type { Spend } from '../files/limits.ts';
import type { Source } from '../files/source.ts';
import { colorOf } from './properties.ts';

function withoutColor(bitmap: Bitmap, rgb: number): Bitmap {
  const data = Uint8Array.from(bitmap.data);
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === rgb) data.fill(0, at, at + 4);
  }
  return stowed({ ...bitmap, data });
}

export interface Picture {
  /** Equal for equal pictures. */
  key: string;
  file: string;
  bitmap: Bitmap;
}

export class Images {
  private readonly decoded = new Map<string, Bitmap>();

  constructor(private readonly spend: Spend) {}

  /** The image that `from` refers to, without its colour key. */
  open(from: Source, reference: string, colorKey = ''): Picture {
    if (reference.startsWith('data:')) {
      throw new Error('embedded images are not supported; save the image as a PNG file');
    }
    const source = from.open(reference);
    const key = `${source.name}#image${colorKey && `-${colorKey.slice(-6).toLowerCase()}`}`;
    // Always, so that `from` is known to depend on it.
    const image = source.reading(() => readImage(source));
    let bitmap = this.decoded.get(key);
    if (!bitmap) {
      bitmap = image;
      this.spend('pixels', bitmap.width * bitmap.height);
      if (colorKey) bitmap = source.once(key, () => withoutColor(image, colorOf(colorKey).rgb));
      this.decoded.set(key, bitmap);
    }
    return { key, file: source.name, bitmap };
  }

  cut(image: Bitmap, part: Rect): Bitmap {
    checkSides(part);
    this.spend('pixels', part.width * part.height);
    return partOf(image, part);
  }
}
