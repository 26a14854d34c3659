/**
 * Sheets described in JSON, as a hash or an array: Aseprite's export, and the atlases of
 * TexturePacker and free-tex-packer, with Phaser's `textures` and Pixi's `animations` and multi-packs.
 */
import * as v from 'valibot';
import type { Tag } from '../../../src/engine/assets/sprite.ts';
import type { Rect } from '../../../src/engine/base/geometry.ts';
import { DIRECTIONS, slicesByName, tagsByName, warnOfNamesakes } from '../aseprite/timeline.ts';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import type { Bitmap } from '../images/bitmap.ts';
import { readImage } from '../images/image.ts';
import type { Imported, ImportedSprite } from '../imported.ts';
import { frameOrder, skipsNumbers } from './frame-order.ts';
import {
  atlasOfFrames,
  checkFrameCount,
  MAX_FRAMES,
  spriteOfFrames,
  type PackedFrame,
} from './frames.ts';

const MAX_PACKS = 256;

const integer = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(integer, v.minValue(0));
const side = v.pipe(integer, v.minValue(1));
const rect = v.pipe(
  v.object({ x: integer, y: integer, w: count, h: count }),
  v.transform(({ x, y, w, h }): Rect => ({ x, y, width: w, height: h })),
);

const share = v.object({ x: v.number(), y: v.number() });

const frameSchema = v.object({
  filename: v.optional(v.unknown()),
  pivot: v.optional(share),
  anchor: v.optional(share),
  scale9Borders: v.optional(rect),
  borders: v.optional(v.object({ left: count, top: count, right: count, bottom: count })),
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
  animations: v.optional(v.unknown()),
  meta: v.optional(
    v.object({
      image: v.optional(v.string()),
      size: v.optional(v.unknown()),
      related_multi_packs: v.optional(v.array(v.string()), []),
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

function isAseprite({ meta }: Record<string, unknown>): boolean {
  return isObject(meta) && /aseprite|libresprite/i.test(String(meta.app));
}

function firstFrameOf(json: unknown): Record<string, unknown> | undefined {
  const [first] = isObject(json) && isObject(json.frames) ? Object.values(json.frames) : [];
  return isObject(first) && isObject(first.frame) ? first : undefined;
}

/** Whether it is surely meant as a sheet, even a damaged one. A game's own data may have `frames` too. */
export function isSheet(json: unknown): boolean {
  return (
    isObject(json) &&
    isObject(json.frames) &&
    (isAseprite(json) || isObject(firstFrameOf(json)?.sourceSize))
  );
}

/** Whether it has frames, and an image to cut them from. */
export function looksLikeAtlas(json: unknown, source: Source): boolean {
  if (!isObject(json)) return false;
  if (Array.isArray(json.textures)) return firstFrameOf(json.textures[0]) !== undefined;
  const hasImage = (): boolean =>
    typeof Object(json.meta).image === 'string' || twinOf(source) !== undefined;
  return 'w' in Object(firstFrameOf(json)?.frame) && hasImage();
}

function twinOf(source: Source): Source | undefined {
  return source.find(
    source.name
      .split('/')
      .pop()!
      .replace(/\.\w+$/, '.png'),
  );
}

/** Packers may write the image's full path on the artist's machine, so its name alone will do. */
export function imageBeside(
  source: Source,
  reference: string | undefined,
  mayBeTwin = true,
): Bitmap {
  const named = reference === undefined ? undefined : source.find(reference.split(/[\\/]/).pop()!);
  const image = named ?? (mayBeTwin ? twinOf(source) : undefined);
  if (!image && reference === undefined) {
    throw new Error('it names no image, and no PNG has its name');
  }
  if (image && !named && reference) {
    source.warn(`"${reference}" is not there, so ${image.name} is used`);
  }
  return readImage(image ?? source.open(reference!));
}

/** As `imageBeside`. An image of another size than `meta.size` was exported again without its frames. */
function loaderFor(source: Source, mayBeTwin = true): LoadImage {
  return (reference, size) => {
    const image = imageBeside(source, reference, mayBeTwin);
    const { w = image.width, h = image.height } = Object(size);
    if (Number(w) !== image.width || Number(h) !== image.height) {
      source.warn(
        `it is for an image of ${w}x${h}, but that is now ${image.width}x${image.height}; export both again`,
      );
    }
    return image;
  };
}

/** One at a time, as valibot's `record` would drop a frame named "constructor". */
function parseFrame(name: string, frame: unknown): SheetFrame {
  const path = `frames.${name}`;
  return parse(v.object({ [path]: frameSchema }), { [path]: frame })[path];
}

function packedFrame(name: string, entry: SheetFrame, image: () => Bitmap): PackedFrame {
  const { frame, rotated = false, sourceSize, duration, borders, pivot = entry.anchor } = entry;
  const { width, height } = frame;
  const place = entry.spriteSourceSize ?? { x: 0, y: 0, width, height };
  const full = {
    width: sourceSize?.w ?? (place.x + width || 1),
    height: sourceSize?.h ?? (place.y + height || 1),
  };
  // "Inner padding" grows the frame's rectangle on every side, but not its place.
  const extra = width - place.width;
  const padding = extra > 0 && extra === height - place.height ? Math.floor(extra / 2) : 0;
  const inBorders = borders && {
    x: borders.left,
    y: borders.top,
    width: full.width - borders.left - borders.right,
    height: full.height - borders.top - borders.bottom,
  };
  return {
    ...{ name, image, rotated, full, duration },
    area: rotated ? { ...frame, width: height, height: width } : frame,
    offset: { x: place.x - padding, y: place.y - padding },
    pivot: pivot && { x: pivot.x * full.width, y: pivot.y * full.height },
    center: entry.scale9Borders ?? inBorders,
  };
}

type LoadImage = (reference: string | undefined, size?: unknown) => Bitmap;

function readPage(
  json: unknown,
  loadImage: LoadImage,
): v.InferOutput<typeof sheetSchema> & { packed: PackedFrame[] } {
  const page = parse(sheetSchema, json);
  const byKey = new Map(Object.entries(page.frames));
  checkFrameCount(byKey.size);
  let image: Bitmap | undefined;
  function load(): Bitmap {
    image ??= loadImage(page.meta.image, page.meta.size);
    return image;
  }
  const isArray = Array.isArray(page.frames);
  const keys = isArray ? [...byKey.keys()] : frameOrder([...byKey.keys()], page.meta.frameTags);
  const packed = keys.map((key) => {
    const entry = parseFrame(key, byKey.get(key));
    return packedFrame(isArray ? String(entry.filename ?? key) : key, entry, load);
  });
  return { ...page, packed };
}

/** An Aseprite export. `loadImage` is given `meta.image`, which a sheet need not have. */
export function readSheet(
  json: unknown,
  loadImage: LoadImage,
  warn?: (text: string) => void,
): ImportedSprite {
  const { packed, meta } = readPage(json, loadImage);
  const tags = tagsByName(meta.frameTags, packed.length);
  warnOfNamesakes(meta.frameTags, meta.slices, warn);
  if (meta.frameTags.length > 0 && skipsNumbers(packed.map(({ name }) => name))) {
    warn?.(
      'it lacks some frames, so its tags may play the wrong ones; export it without "Ignore Empty"',
    );
  }
  return { ...spriteOfFrames(packed), tags, slices: slicesByName(meta.slices) };
}

/** Phaser has all pages in one file. Each of Pixi's has a file, which names the others. */
function readPages(source: Source, json: Record<string, unknown>): ReturnType<typeof readPage>[] {
  const read = (file: Source, page: unknown, isOnly = true): ReturnType<typeof readPage> =>
    file.reading(() => readPage(page, loaderFor(file, isOnly)));
  const { textures } = json;
  const first = Array.isArray(textures) ? undefined : read(source, json);
  const count = first?.meta.related_multi_packs.length ?? (textures as unknown[]).length;
  if (count > MAX_PACKS) throw new Error(`it has ${count} pages; the limit is ${MAX_PACKS}`);
  if (!first) {
    return (textures as object[]).map((page) => read(source, { ...page, meta: page }, count === 1));
  }
  const others = [...new Set(first.meta.related_multi_packs)].flatMap((name) => {
    const file = source.find(name);
    if (!file) source.warn(`its other page "${name}" is missing`);
    return file && file.file !== source.file
      ? read(
          file,
          file.reading(() => file.json()),
        )
      : [];
  });
  return [first, ...others];
}

export function readJsonAtlas(source: Source, key: string, given: unknown): Imported[] {
  const json = given as Record<string, unknown>;
  if (isAseprite(json)) {
    return [
      {
        kind: 'sprite',
        key,
        sprite: readSheet(json, loaderFor(source), (text) => source.warn(text)),
      },
    ];
  }
  const pages = readPages(source, json);
  const frames = pages.flatMap(({ packed }) => packed);
  const indices = new Map(frames.map(({ name }, at) => [name, at]));
  const animations = pages.flatMap(({ animations }) => Object.entries(Object(animations)));
  const tags = animations.flatMap(([name, names]): [string, Tag][] => {
    const listed =
      Array.isArray(names) && names.length <= MAX_FRAMES
        ? names.map((one) => indices.get(one) ?? -1)
        : [];
    if (listed.length > 0 && !listed.includes(-1)) return [[name, { frames: listed, loops: true }]];
    source.warn(`the animation "${name}" is left out, as it is not a list of the atlas's frames`);
    return [];
  });
  const { frameTags, slices } = pages[0].meta;
  tags.push(...Object.entries(tagsByName(frameTags, frames.length)));
  const assets = atlasOfFrames(key, frames, tags, (text) => source.warn(text));
  if (assets[0].kind === 'sprite') {
    assets[0].sprite.slices = { ...slicesByName(slices), ...assets[0].sprite.slices };
  }
  return assets;
}
