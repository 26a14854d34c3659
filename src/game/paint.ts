/** Drawing that every actor does. */
import type { Draw, Rect, SpriteKey, SpriteOptions, Size } from '../engine';
import { COLORS } from './theme';

/** Draws a sprite standing on the bottom of a box, or `lift` pixels above it. */
export function stand(
  g: Draw,
  key: SpriteKey,
  box: Rect,
  { lift = 0, ...options }: SpriteOptions & { lift?: number },
): void {
  const feet = { x: box.x + box.width / 2, y: box.y + box.height - lift };
  g.sprite(key, feet, { origin: 'bottom', ...options });
}

export function drawShadow(g: Draw, { x, y, width, height }: Rect): void {
  g.rect({ x, y: y + height - 2, width, height: 3 }, COLORS.night, { alpha: 0.35 });
}

/** A screen that expands may be larger than what it shows. */
export function zoomToCover(screen: Size, shown: Size): number {
  return Math.max(1, screen.width / shown.width, screen.height / shown.height);
}
