/** `name.sheet.json`: a grid, tags and timing for the sprite `name`, whose file stays as it is. */
import * as v from 'valibot';
import { DIRECTIONS, tagsByName } from '../aseprite/timeline.ts';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import { inkBounds, type Bitmap } from '../images/bitmap.ts';
import { cutGrid } from '../images/image.ts';
import { plainSprite, type ImportedSprite } from '../imported.ts';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const side = v.pipe(count, v.minValue(1));
const duration = v.pipe(v.number(), v.finite(), v.minValue(1));

const Declaration = v.strictObject({
  frameWidth: v.optional(side),
  frameHeight: v.optional(side),
  margin: v.optional(count, 0),
  spacing: v.optional(count, 0),
  count: v.optional(side),
  duration: v.optional(v.union([duration, v.array(duration)])),
  tags: v.optional(
    v.record(
      v.string(),
      v.strictObject({
        from: count,
        to: count,
        direction: v.optional(v.picklist(DIRECTIONS), 'forward'),
        repeat: v.optional(count, 0),
        duration: v.optional(duration),
      }),
    ),
    {},
  ),
});

function cut(source: Source, image: Bitmap, declared: v.InferOutput<typeof Declaration>): Bitmap[] {
  const { margin, spacing } = declared;
  const { frameWidth = image.width - 2 * margin, frameHeight = image.height - 2 * margin } =
    declared;
  const frames = cutGrid(image, frameWidth, frameHeight, margin, spacing);
  const spare = (side: number, frame: number): number =>
    (side - margin + spacing) % (frame + spacing);
  const ink = inkBounds(image);
  const isCutOff =
    ink.x + ink.width > image.width - spare(image.width, frameWidth) + Math.max(margin, spacing) ||
    ink.y + ink.height >
      image.height - spare(image.height, frameHeight) + Math.max(margin, spacing);
  if (isCutOff) {
    source.warn(
      `its grid leaves out part of the ${image.width}x${image.height} image; check the sizes, margin and spacing`,
    );
  }
  return frames;
}

export function applyDeclaration(source: Source, plain: ImportedSprite): ImportedSprite {
  const declared = parse(Declaration, source.json());
  const hasGrid = declared.frameWidth !== undefined || declared.frameHeight !== undefined;
  const sprite = hasGrid ? plainSprite(cut(source, plain.frames[0], declared)) : plain;
  const { count = sprite.frames.length, duration } = declared;
  if (count > sprite.frames.length) {
    throw new Error(`its "count" is ${count}, but there are ${sprite.frames.length} frames`);
  }
  if (Array.isArray(duration) && duration.length !== count) {
    throw new Error(`it has ${duration.length} durations for ${count} frames`);
  }
  const tags = Object.entries(declared.tags).map(([name, tag]) => ({ name, ...tag }));
  const durations = Array.isArray(duration)
    ? duration
    : sprite.durations.slice(0, count).map((own) => duration ?? own);
  for (const { name, from, to, duration } of tags) {
    if (from > to || to >= count) {
      throw new Error(
        `tag "${name}" is from ${from} to ${to}, but the frames are 0 to ${count - 1}`,
      );
    }
    if (duration) durations.fill(duration, from, to + 1);
  }
  return {
    ...sprite,
    frames: sprite.frames.slice(0, count),
    durations,
    tags: { ...sprite.tags, ...tagsByName(tags, count) },
  };
}
