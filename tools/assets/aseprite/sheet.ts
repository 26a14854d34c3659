/** The JSON of File > Export Sprite Sheet, as a hash or an array, trimmed or not. */
import * as v from 'valibot';
import type { Rect } from '../../../src/engine/base/geometry.ts';
import { copyPixels, createBitmap, MAX_PIXELS, type Bitmap } from '../images/bitmap.ts';
import type { ImportedSprite } from '../imported.ts';
import { parse } from '../files/schema.ts';
import { frameOrder } from './frame-order.ts';
import { DEFAULT_DURATION, DIRECTIONS, slicesByName, tagsByName } from './timeline.ts';

const MAX_FRAMES = 65535;

const integer = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(integer, v.minValue(0));
const side = v.pipe(integer, v.minValue(1));
const rect = v.pipe(
  v.object({ x: integer, y: integer, w: count, h: count }),
  v.transform(({ x, y, w, h }): Rect => ({ x, y, width: w, height: h })),
);

const frameSchema = v.object({
  frame: rect,
  rotated: v.optional(v.boolean()),
  spriteSourceSize: v.optional(rect),
  sourceSize: v.optional(v.object({ w: side, h: side })),
  duration: v.optional(v.pipe(v.number(), v.finite(), v.minValue(0))),
});
type SheetFrame = v.InferOutput<typeof frameSchema>;

const tagSchema = v.object({
  name: v.string(),
  from: count,
  to: count,
  direction: v.optional(v.picklist(DIRECTIONS), 'forward'),
  repeat: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(Number), count), 0),
});

const sliceKeySchema = v.pipe(
  v.object({
    frame: count,
    bounds: rect,
    center: v.optional(rect),
    pivot: v.optional(v.object({ x: integer, y: integer })),
  }),
  v.transform(({ bounds, ...rest }) => ({ ...bounds, ...rest })),
);

const sheetSchema = v.object({
  frames: v.custom<object>(isObject, 'expected a hash or an array'),
  meta: v.optional(
    v.object({
      image: v.optional(v.string()),
      frameTags: v.optional(v.array(tagSchema), []),
      slices: v.optional(
        v.array(v.object({ name: v.string(), keys: v.array(sliceKeySchema) })),
        [],
      ),
    }),
    {},
  ),
});

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Whether it is meant as a sheet, even a damaged one. A game's own data may have `frames` too. */
export function isSheet(json: unknown): boolean {
  if (!isObject(json) || !isObject(json.frames)) return false;
  const app = isObject(json.meta) ? json.meta.app : undefined;
  if (typeof app === 'string' && /aseprite|libresprite/i.test(app)) return true;
  const [first] = Object.values(json.frames);
  return isObject(first) && isObject(first.frame) && isObject(first.sourceSize);
}

/** `loadImage` is given `meta.image`, which a sheet need not have. */
export function readSheet(
  json: unknown,
  loadImage: (reference: string | undefined) => Bitmap,
): ImportedSprite {
  const { frames: listed, meta } = parse(sheetSchema, json);
  const byName = new Map(Object.entries(listed));
  if (byName.size === 0) throw new Error('the sheet has no frames');
  if (byName.size > MAX_FRAMES) {
    throw new Error(`the sheet has ${byName.size} frames; the limit is ${MAX_FRAMES}`);
  }
  const tags = tagsByName(meta.frameTags, byName.size);
  const keys = [...byName.keys()];
  const names = Array.isArray(listed) ? keys : frameOrder(keys, meta.frameTags);
  const frames = names.map((name) => parseFrame(name, byName.get(name)));

  const pixels = frames.map(fullSize).reduce((sum, [width, height]) => sum + width * height, 0);
  if (pixels > MAX_PIXELS) {
    throw new Error(`its frames hold ${pixels} pixels; the limit is ${MAX_PIXELS} pixels in all`);
  }
  const image = loadImage(meta.image);
  return {
    frames: frames.map((frame, index) => cut(image, frame, names[index])),
    durations: frames.map(({ duration }) => duration || DEFAULT_DURATION),
    tags,
    slices: slicesByName(meta.slices),
  };
}

/** One at a time, as valibot's `record` would drop a frame named "constructor". */
function parseFrame(name: string, frame: unknown): SheetFrame {
  const path = `frames.${name}`;
  return parse(v.object({ [path]: frameSchema }), { [path]: frame })[path];
}

function fullSize({ frame, sourceSize }: SheetFrame): [width: number, height: number] {
  return sourceSize ? [sourceSize.w, sourceSize.h] : [frame.width || 1, frame.height || 1];
}

function cut(image: Bitmap, entry: SheetFrame, name: string): Bitmap {
  const { x, y, width, height } = entry.frame;
  if (entry.rotated) throw new Error(`frame "${name}" is rotated, which is not supported`);
  if (x < 0 || y < 0 || x + width > image.width || y + height > image.height) {
    throw new Error(`frame "${name}" lies outside the ${image.width}x${image.height} image`);
  }
  const place = entry.spriteSourceSize ?? { x: 0, y: 0, width, height };
  // "Inner padding" grows the frame's rectangle on every side, but not its place.
  const extra = width - place.width;
  const padding = extra > 0 && extra === height - place.height ? Math.floor(extra / 2) : 0;
  const bitmap = createBitmap(...fullSize(entry));
  copyPixels(image, entry.frame, bitmap, place.x - padding, place.y - padding);
  return bitmap;
}
