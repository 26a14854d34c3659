/** `g.sprite`: one quad in the batch. The plain case comes first, since it is the hot one. */
import {
  checkColor,
  checkFinite,
  checkNumber,
  checkPoint,
  checkRange,
  checkRect,
} from '../base/checks';
import type { Point, Rect } from '../base/geometry';
import type { SpriteOptions } from '../core/draw';
import type { Library } from '../core/library';
import type { Frame, Sprite } from '../core/pack';
import { FLIP_X, FLIP_Y } from '../core/tiles';
import type { Batch } from './batch';
import { packColor } from './quads';

const WHITE = packColor(0xffffff);

/** The frame of this number, wrapping round at both ends. */
export function frameOf({ frames }: Sprite, frame: number): Frame {
  checkFinite('frame', frame);
  return frames[((Math.floor(frame) % frames.length) + frames.length) % frames.length];
}

/** The part of a frame within a rectangle of its untrimmed picture. */
function cropped(frame: Frame, crop: Rect): Frame {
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

function pivotOf(key: string, sprite: Sprite, frame: Frame, axis: 'x' | 'y'): number {
  const index = sprite.frames.indexOf(frame);
  let pivot: number | undefined;
  for (const name in sprite.slices) {
    for (const slice of sprite.slices[name]) {
      if (slice.pivot && (slice.frame <= index || pivot === undefined)) {
        pivot = slice[axis] + slice.pivot[axis];
      }
    }
    if (pivot !== undefined) return pivot;
  }
  throw new Error(`The sprite "${key}" has no slice with a pivot, which origin: 'pivot' needs.`);
}

export function spritePainter(
  batch: Batch,
  library: Library,
): (key: string, at: Point, options?: SpriteOptions) => void {
  function withOptions(
    key: string,
    sprite: Sprite,
    x: number,
    y: number,
    options: SpriteOptions,
  ): void {
    const { origin, flipX, flipY, rotation = 0, scale = 1 } = options;
    const whole = frameOf(sprite, options.frame ?? 0);
    const frame = options.crop ? cropped(whole, options.crop) : whole;
    const scaleX = typeof scale === 'number' ? scale : scale?.x;
    const scaleY = typeof scale === 'number' ? scale : scale?.y;
    checkRange('scale', scaleX);
    checkRange('scale', scaleY);
    checkFinite('rotation', rotation);
    checkNumber('depth', options.depth ?? 0);
    checkColor('tint', options.tint ?? 0);
    checkColor('flash', options.flash ?? 0);
    const { fullWidth, fullHeight } = frame;
    let originX = 0;
    let originY = 0;
    if (origin === 'center' || origin === 'bottom') {
      originX = fullWidth >> 1;
      originY = origin === 'center' ? fullHeight >> 1 : fullHeight;
    } else if (origin !== undefined) {
      if (origin !== 'pivot') checkPoint('origin', origin);
      originX = origin === 'pivot' ? pivotOf(key, sprite, whole, 'x') : Math.round(origin.x);
      originY = origin === 'pivot' ? pivotOf(key, sprite, whole, 'y') : Math.round(origin.y);
      // A point of the art, such as a hand, stays at `at` when the art is mirrored.
      if (flipX) originX = fullWidth - originX;
      if (flipY) originY = fullHeight - originY;
    }
    if (batch.sorting) batch.depth = options.depth ?? y + (fullHeight - originY) * scaleY;
    batch.use(frame.page, options.blend, options.flash);
    const { quads } = batch.list;
    const color = packColor(options.tint ?? 0xffffff, options.alpha);
    const flips = (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0);
    if (rotation === 0 && scale === 1) quads.flipped(frame, x - originX, y - originY, color, flips);
    else {
      quads.flipped(frame, -originX, -originY, color, flips);
      quads.transformLast(x, y, scaleX, scaleY, rotation);
    }
    if (rotation === 0 && (options.crop || options.scale !== undefined)) {
      const width = Math.round((fullWidth - originX) * scaleX);
      batch.trackSpan('sprite', width, Math.round((fullHeight - originY) * scaleY));
    }
  }

  // Crowds are drawn a kind at a time, so the last look-up is usually this one's too.
  let sprite: Sprite;
  let lastKey = '';
  let lastDrawing = -1;

  return (key, at, options) => {
    if (key !== lastKey || batch.drawings !== lastDrawing) {
      sprite = library.sprite(key);
      lastKey = key;
      lastDrawing = batch.drawings;
    }
    checkPoint('at', at);
    const x = Math.floor(at.x + 0.5) | 0;
    const y = Math.floor(at.y + 0.5) | 0;
    const { quads } = batch.list;
    const frame = sprite.frames[0];
    if (options) withOptions(key, sprite, x, y, options);
    else {
      if (batch.sorting) batch.depth = y + frame.fullHeight;
      batch.use(frame.page);
      quads.frame(frame, x, y, WHITE);
    }
    // Its place in the atlas tells one sprite from another.
    batch.track(at, frame.x | (frame.y << 13), x, y, quads.count - 1);
  };
}
