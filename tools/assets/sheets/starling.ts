/** Starling's and Sparrow's XML atlases, which Flixel, Kenney's packs and Adobe Animate use too. */
import type { Source } from '../files/source.ts';
import { all, parseXml } from '../files/xml.ts';
import type { Bitmap } from '../images/bitmap.ts';
import type { Imported } from '../imported.ts';
import {
  atlasOfFrames,
  checkFrameCount,
  numberedSeries,
  withoutExtension,
  type PackedFrame,
} from './frames.ts';
import { imageBeside } from './json-atlas.ts';

function packedFrame(fields: Record<string, string>, image: () => Bitmap): PackedFrame {
  const { name = '' } = fields;
  function number(field: string, otherwise?: number, least = -Infinity): number {
    const value = Number(fields[field]?.trim() || otherwise);
    if (!Number.isFinite(value) || value < least) {
      throw new Error(`frame "${name}" has no fitting number for "${field}"`);
    }
    return Math.round(value) + 0;
  }
  const area = {
    x: number('x'),
    y: number('y'),
    width: number('width', undefined, 0),
    height: number('height', undefined, 0),
  };
  const rotated = /^\s*true\s*$/i.test(fields.rotated);
  const [width, height] = rotated ? [area.height, area.width] : [area.width, area.height];
  const hasPivot = 'pivotX' in fields || 'pivotY' in fields;
  return {
    ...{ name, image, area, rotated },
    full: {
      width: number('frameWidth', 0, 0) || width || 1,
      height: number('frameHeight', 0, 0) || height || 1,
    },
    offset: { x: -number('frameX', 0), y: -number('frameY', 0) },
    pivot: hasPivot ? { x: number('pivotX', 0), y: number('pivotY', 0) } : undefined,
  };
}

export function readStarling(source: Source, key: string): Imported[] {
  const root = parseXml(source.text().trimStart());
  const tags = all(root, 'SubTexture');
  checkFrameCount(tags.length);
  const image = imageBeside(source, root.attributes.imagePath);
  const frames = tags.map(({ attributes }) => packedFrame(attributes, () => image));
  // Within an animation, Adobe Animate gives a pivot only where it changes.
  for (const series of numberedSeries(frames.map(({ name }) => withoutExtension(name))).values()) {
    for (let at = 1; at < series.length; at++) {
      frames[series[at]].pivot ??= frames[series[at - 1]].pivot;
    }
  }
  return atlasOfFrames(key, frames, [], (text) => source.warn(text));
}
