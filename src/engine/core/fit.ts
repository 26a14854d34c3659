/**
 * Fits the native picture to a host, in physical pixels. Pure, so it is the same on every screen.
 *
 *     fitPicture({ width: 1280, height: 720 }, fitOptions({ scale: 'integer' })).picture;
 *     // { x: 160, y: 40, width: 960, height: 640 }
 */
import { MAX_SIDE } from '../assets/sprite.ts';
import { check, checkRange, checkWhole } from '../base/checks.ts';
import type { Rect, Size } from '../base/geometry';

/** The native size of a game that states none. */
export const DEFAULT_SIZE: Size = { width: 480, height: 320 };

/** Every scale mode. docs/reference/scaling.md has the formula of each. */
export const SCALE_MODES = [
  'auto',
  'integer',
  'fractional',
  'stretch',
  'adaptive',
  'expand',
] as const;

/** How many times its length `expand` may make a side. */
const MAX_GROWTH = 3;

/** How the picture is fitted to the window. */
export type ScaleMode = (typeof SCALE_MODES)[number];

/** The part of a game's definition that decides the picture's size. */
export interface FitOptions {
  /** Native width in pixels; 480 by default. */
  width: number;
  /** Native height in pixels; 320 by default. */
  height: number;
  /** `'auto'` by default. */
  scale: ScaleMode;
  /** `auto` picks a whole scale if that is at least this share of the largest; 0.85 by default. */
  minFill: number;
  /** The widest that `adaptive` makes the native size; 640 by default. */
  maxWidth: number;
  /** The tallest that `adaptive` makes the native size; 512 by default. */
  maxHeight: number;
  /** Fixes the whole factor of `adaptive`, as far as `width` x `height` still fits. */
  zoom?: number;
}

/** A native size and where its picture goes in the host. */
export interface Fit extends Size {
  picture: Rect;
}

/** Fills in the defaults and checks each option. */
export function fitOptions(given: Partial<FitOptions>): FitOptions {
  const {
    width = DEFAULT_SIZE.width,
    height = DEFAULT_SIZE.height,
    scale = 'auto',
    minFill = 0.85,
  } = given;
  const { maxWidth = 640, maxHeight = 512, zoom } = given;
  for (const [name, side] of Object.entries({ width, height, maxWidth, maxHeight })) {
    checkWhole(name, side, 1, MAX_SIDE);
  }
  const modes = `a scale mode (${SCALE_MODES.join(', ')})`;
  check(SCALE_MODES.includes(scale), 'scale', modes, scale);
  checkRange('minFill', minFill, 0, 1);
  if (zoom !== undefined) checkWhole('zoom', zoom, 1, 64);
  return { width, height, scale, minFill, maxWidth, maxHeight, zoom };
}

/** The native size and picture rectangle for a host of this many physical pixels. */
export function fitPicture(host: Size, options: FitOptions): Fit {
  const { width, height, scale } = options;
  const fit = Math.min(host.width / width, host.height / height);
  const whole = Math.floor(fit);
  const centred = (native: Size, wide: number, high: number): Fit => ({
    width: native.width,
    height: native.height,
    picture: {
      x: Math.floor((host.width - wide) / 2),
      y: Math.floor((host.height - high) / 2),
      width: wide,
      height: high,
    },
  });

  if (scale === 'stretch') return centred(options, host.width, host.height);
  if (scale === 'expand' && fit > 0) {
    const wanted = { width: Math.round(host.width / fit), height: Math.round(host.height / fit) };
    const native = {
      width: Math.min(wanted.width, MAX_GROWTH * width, MAX_SIDE),
      height: Math.min(wanted.height, MAX_GROWTH * height, MAX_SIDE),
    };
    const shown = (side: keyof Size): number =>
      native[side] === wanted[side] ? host[side] : Math.round(native[side] * fit);
    return centred(native, shown('width'), shown('height'));
  }
  if (fit < 1 || scale === 'fractional' || (scale === 'auto' && whole / fit < options.minFill)) {
    return centred(
      options,
      Math.min(host.width, Math.floor((host.height * width) / height)),
      Math.min(host.height, Math.floor((host.width * height) / width)),
    );
  }
  if (scale !== 'adaptive') return centred(options, whole * width, whole * height);

  const maxWidth = Math.max(width, options.maxWidth);
  const maxHeight = Math.max(height, options.maxHeight);
  // Any whole zoom above this gives a picture, rounded down, no larger than the maximum.
  const withinMaximum = Math.max(host.width / (maxWidth + 1), host.height / (maxHeight + 1));
  const zoom = Math.min(whole, options.zoom ?? Math.floor(withinMaximum) + 1);
  const native = {
    width: Math.min(maxWidth, Math.floor(host.width / zoom)),
    height: Math.min(maxHeight, Math.floor(host.height / zoom)),
  };
  return centred(native, zoom * native.width, zoom * native.height);
}

/** Whether a game fills a 16:9 frame, as Poki asks. */
export function hasNoBars({ scale, width, height }: FitOptions): boolean {
  return (
    scale === 'expand' ||
    scale === 'stretch' ||
    (scale === 'fractional' && 9 * width === 16 * height)
  );
}
