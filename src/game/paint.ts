/** Drawing that every actor does. These objects are reused, so a busy frame makes no garbage. */
import type { Draw, Rect, SpriteKey, SpriteOptions } from '../engine';
import { COLORS } from './theme';

const place: Rect = { x: 0, y: 0, width: 0, height: 0 };
const pose: SpriteOptions = { origin: 'bottom', frame: 0, flipX: false, flash: undefined };
const FAINT = { alpha: 0.35 };

/** Draws a frame standing on the bottom of a box, or `lift` pixels above it. */
export function stand(
  g: Draw,
  box: Rect,
  key: SpriteKey,
  frame: number,
  lift = 0,
  flipX = false,
  stung = false,
): void {
  place.x = box.x + box.width / 2;
  place.y = box.y + box.height - lift;
  pose.frame = frame;
  pose.flipX = flipX;
  pose.flash = stung ? COLORS.white : undefined;
  g.sprite(key, place, pose);
}

export function fill(
  g: Draw,
  x: number,
  y: number,
  width: number,
  height: number,
  color: number,
  faint = false,
): void {
  place.x = x;
  place.y = y;
  place.width = width;
  place.height = height;
  g.rect(place, color, faint ? FAINT : undefined);
}

export function drawShadow(g: Draw, { x, y, width, height }: Rect): void {
  fill(g, x, y + height - 2, width, 3, COLORS.night, true);
}
