/** `g.sprite`: one quad in the batch. The plain case comes first, since it is the hot one. */
import { frameOf, MAX_SIDE, type AtlasFrame, type Sprite } from '../../assets/sprite';
import { FLIP_X, FLIP_Y } from '../../assets/tiles';
import {
  check,
  checkList,
  checkWhole,
  checkColor,
  checkFinite,
  checkNumber,
  checkPoint,
  checkRange,
  checkRect,
} from '../../base/checks';
import { packColor } from '../../base/color';
import type { Point, Rect } from '../../base/geometry';
import { MAX_SWAPS, type Palette, type SpriteOptions, type Surface } from '../../draw/draw';
import type { Style } from '../styles';
import type { Batch } from './batch';

const WHITE = packColor(0xffffff);

/** The part of a frame within a rectangle of its untrimmed picture. */
function cropped(frame: AtlasFrame, crop: Rect): AtlasFrame {
  checkRect('crop', crop);
  const x = Math.round(crop.x);
  const y = Math.round(crop.y);
  const fullWidth = Math.round(crop.width);
  const fullHeight = Math.round(crop.height);
  const left = Math.max(x, frame.left);
  const top = Math.max(y, frame.top);
  return {
    page: frame.page,
    x: frame.x + left - frame.left,
    y: frame.y + top - frame.top,
    width: Math.max(0, Math.min(x + fullWidth, frame.left + frame.width) - left),
    height: Math.max(0, Math.min(y + fullHeight, frame.top + frame.height) - top),
    left: left - x,
    top: top - y,
    fullWidth,
    fullHeight,
  };
}

function pivotOf(key: string | Surface, sprite: Sprite, frame: AtlasFrame): Point {
  const index = sprite.frames.indexOf(frame);
  for (const keys of Object.values(sprite.slices)) {
    const pivoted = keys.filter(({ pivot }) => pivot);
    const slice = pivoted.findLast((one) => one.frame <= index) ?? pivoted.at(0);
    if (slice?.pivot) return { x: slice.x + slice.pivot.x, y: slice.y + slice.pivot.y };
  }
  const name = typeof key === 'string' ? `The sprite "${key}"` : 'A surface';
  throw new Error(`${name} has no slice with a pivot, which origin: 'pivot' needs.`);
}

/** The point of the frame that goes at the sprite's position. */
function originOf(
  key: string | Surface,
  sprite: Sprite,
  whole: AtlasFrame,
  frame: AtlasFrame,
  options: SpriteOptions,
): Point {
  const { origin, flipX, flipY } = options;
  const { fullWidth, fullHeight } = frame;
  if (origin === undefined) return { x: 0, y: 0 };
  if (origin === 'center') return { x: fullWidth >> 1, y: fullHeight >> 1 };
  if (origin === 'bottom') return { x: fullWidth >> 1, y: fullHeight };
  const point = origin === 'pivot' ? pivotOf(key, sprite, whole) : origin;
  checkPoint('origin', point);
  const x = Math.round(point.x);
  const y = Math.round(point.y);
  // A point of the art, such as a hand, stays in its place when the art is mirrored.
  return { x: flipX ? fullWidth - x : x, y: flipY ? fullHeight - y : y };
}

/** A pixel larger all round. Its texels still start at its corner; the shader shifts them. */
function withRim(frame: AtlasFrame): AtlasFrame {
  const { left, top, width, height } = frame;
  return { ...frame, left: left - 1, top: top - 1, width: width + 2, height: height + 2 };
}

/** The last copy of each, which serves until the game changes its own. */
const copies = new WeakMap<Palette, Palette>();

const isSameList = (a: readonly number[], b: readonly number[] | undefined): boolean =>
  a.length === b?.length && a.every((color, at) => color === b[at]);

function copyOf(palette: Palette): Palette {
  const { from, to } = Object(palette) as Palette;
  const known = copies.get(palette);
  if (known && isSameList(known.from, from) && isSameList(known.to, to)) return known;
  checkList('palette.from', from);
  checkList('palette.to', to);
  checkWhole('palette.from.length', from.length, 0, MAX_SWAPS);
  check(from.length === to.length, 'palette.to', 'as long as "from"', to);
  for (const color of [...from, ...to]) checkColor('palette', color);
  copies.set(palette, { from: [...from], to: [...to] });
  return copies.get(palette)!;
}

function styleOf({ flash, outline, palette }: SpriteOptions, frame: Rect): Style | undefined {
  if (flash === undefined && outline === undefined && palette === undefined) return undefined;
  checkColor('flash', flash ?? 0);
  checkColor('outline', outline ?? 0);
  return { flash, outline, palette: palette && copyOf(palette), frame };
}

function addWithOptions(
  batch: Batch,
  key: string | Surface,
  sprite: Sprite,
  x: number,
  y: number,
  options: SpriteOptions,
): void {
  const { flipX, flipY, rotation = 0, scale = 1, tint = 0xffffff, crop } = options;
  const scaleX = typeof scale === 'number' ? scale : scale?.x;
  const scaleY = typeof scale === 'number' ? scale : scale?.y;
  checkRange('scale', scaleX);
  checkRange('scale', scaleY);
  checkFinite('rotation', rotation);
  checkNumber('depth', options.depth ?? 0);
  checkColor('tint', tint);
  const whole = frameOf(sprite, options.frame ?? 0);
  const frame = crop ? cropped(whole, crop) : whole;
  const origin = originOf(key, sprite, whole, frame, options);
  const right = (frame.fullWidth - origin.x) * scaleX;
  const bottom = (frame.fullHeight - origin.y) * scaleY;
  if (batch.pieces) batch.depth = options.depth ?? y + bottom;
  batch.use(frame.page, options.blend, styleOf(options, frame));

  const { quads } = batch;
  const color = packColor(tint, options.alpha);
  const flips = (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0);
  const shown = options.outline === undefined ? frame : withRim(frame);
  if (rotation === 0 && scale === 1) quads.flipped(shown, x - origin.x, y - origin.y, color, flips);
  else {
    quads.flipped(shown, -origin.x, -origin.y, color, flips);
    quads.transformLast(x, y, scaleX, scaleY, rotation);
  }
  if (rotation === 0 && (crop || options.scale !== undefined)) {
    batch.trackSpan({ kind: 'sprite', x: Math.round(right), y: Math.round(bottom) });
  }
}

export function addSprite(
  batch: Batch,
  spriteOf: (key: string | Surface) => Sprite,
  key: string | Surface,
  at: Point,
  options?: SpriteOptions,
): void {
  checkPoint('at', at);
  // As Math.round, but faster, and known to be a small integer.
  const x = Math.floor(at.x + 0.5) | 0;
  const y = Math.floor(at.y + 0.5) | 0;
  // Crowds are drawn a kind at a time, so the last sprite is usually this one too.
  let last = batch.lastSprite;
  if (last === undefined || last.key !== key) {
    const sprite = spriteOf(key);
    last = { key, sprite, frame: sprite.frames[0] };
    batch.lastSprite = last;
  }
  const { frame } = last;
  if (options) addWithOptions(batch, key, last.sprite, x, y, options);
  else {
    if (batch.pieces) batch.depth = y + frame.fullHeight;
    batch.use(frame.page);
    batch.quads.frame(frame, x, y, WHITE);
  }
  // Its place in the atlas tells one sprite from another. This is `batch.track`, less one call.
  const { count } = batch.quads;
  if (batch.blending) batch.motion.add(at, frame.x + frame.y * MAX_SIDE, x, y, count - 1, count);
}
