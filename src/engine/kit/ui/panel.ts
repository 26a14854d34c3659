/**
 * A nine-slice panel: corners as they are, edges and middle stretched.
 *
 *     panel(ctx, g, { x: 8, y: 8, width: 120, height: 40 }, theme);
 */
import { checkColor, checkRect } from '../../base/checks';
import type { Rect } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import { DEFAULT_THEME } from './theme';

/** Draws the theme's sprite, cut by its first nine-patch slice or else into thirds. */
export function panel(ctx: Context, g: Draw, rect: Rect, theme = DEFAULT_THEME): void {
  checkRect('rect', rect);
  const { x, y, width, height } = rect;
  if (theme.panel === undefined) {
    checkColor('theme.dim', theme.dim);
    checkColor('theme.back', theme.back);
    g.rect(rect, theme.dim);
    return g.rect({ x: x + 1, y: y + 1, width: width - 2, height: height - 2 }, theme.back);
  }
  const sprite = ctx.assets.sprite(theme.panel);
  const slice = Object.values(sprite.slices).find(([key]) => key.center)?.[0];

  /** Along one axis, the three parts: where each is in the sprite, and in the panel. */
  const cuts = (axis: 'x' | 'y', side: 'width' | 'height'): number[][] => {
    const start = slice?.[axis] ?? 0;
    const whole = (slice ?? sprite)[side];
    const head = slice?.center?.[axis] ?? Math.floor(whole / 3);
    const middle = slice?.center?.[side] ?? whole - 2 * head;
    const tail = whole - head - middle;
    const stretched = Math.max(0, Math.round(rect[side]) - head - tail);
    return [
      [start, head, rect[axis], head],
      [start + head, middle, rect[axis] + head, stretched],
      [start + head + middle, tail, rect[axis] + head + stretched, tail],
    ].filter(([, size]) => size > 0);
  };
  for (const [top, high, atY, toHigh] of cuts('y', 'height')) {
    for (const [left, wide, atX, toWide] of cuts('x', 'width')) {
      const crop = { x: left, y: top, width: wide, height: high };
      g.sprite(
        theme.panel,
        { x: atX, y: atY },
        { crop, scale: { x: toWide / wide, y: toHigh / high } },
      );
    }
  }
}
