/** How the things that are pressed look. */
import { checkRange, checkRect } from '../../base/checks';
import type { Point, Rect, Size } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw, Text } from '../../draw/draw';
import { layoutText } from '../../draw/text-layout';
import { middleOf } from '../world/boxes';
import { DEFAULT_THEME, type Theme } from './theme';

/** The size of a text in the theme's font and at the player's size, wrapped to `width`. */
export function measureText(
  ctx: Context,
  text: Text,
  width = Infinity,
  theme = DEFAULT_THEME,
): Size {
  checkRange('width', width, 0, Infinity);
  const { textScale } = ctx.screen;
  const size = layoutText(ctx.assets.font(theme.font), text, width / textScale, ctx.assets);
  return { width: textScale * size.width, height: textScale * size.height };
}

/** Writes text in the middle of a rectangle, wrapped to it. */
export function drawCentered(
  ctx: Context,
  g: Draw,
  rect: Rect,
  text: Text,
  color: number,
  theme: Theme,
): void {
  const width = Math.max(1, rect.width);
  const { height } = measureText(ctx, text, width, theme);
  const at = { x: rect.x + (rect.width >> 1), y: rect.y + ((rect.height - height) >> 1) };
  g.text(text, at, {
    align: 'center',
    width,
    color,
    font: theme.font,
    scale: ctx.screen.textScale,
  });
}

/** Draws a button or a slot: a framed box with text in its middle, at the player's size. */
export function drawButton(
  ctx: Context,
  g: Draw,
  rect: Rect,
  text: Text,
  isFocused: boolean,
  theme = DEFAULT_THEME,
): void {
  checkRect('rect', rect);
  g.rect(rect, isFocused ? theme.highlight : theme.back);
  g.rect(rect, isFocused ? theme.accent : theme.highlight, { hollow: true });
  drawCentered(ctx, g, rect, text, isFocused ? theme.accent : theme.text, theme);
}

/** The way out, for a mouse or finger. */
export function drawCross(g: Draw, target: Rect, theme: Theme): void {
  const { x, y } = middleOf(target);
  const arm = Math.floor(target.width / 6);
  g.circle({ x, y }, 2 * arm + 1, theme.highlight);
  for (const way of [-arm, arm]) {
    g.line({ x: x - arm, y: y - way }, { x: x + arm, y: y + way }, theme.text, { width: arm / 4 });
  }
}

/** Points down, to say that there is more. */
export function drawArrow(ctx: Context, g: Draw, tip: Point, theme: Theme): void {
  for (let row = 0; row < 2 + ctx.screen.textScale; row++) {
    g.rect({ x: tip.x - row, y: tip.y - row, width: 2 * row + 1, height: 1 }, theme.accent);
  }
}
