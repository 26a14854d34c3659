/**
 * Cuts rectangles into smaller ones, on whole pixels. Call these as they are needed, so that a window
 * follows the screen and the text's size.
 *
 *     const [head, body] = cutRows(inset(screen, 8), [rowHeight(ctx), 'rest'], 4);
 */
import { checkBox, checkRange, checkSize, checkWhole } from '../../base/checks';
import type { Rect, Size } from '../../base/geometry';
import type { Context } from '../../core/scene';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';

/** A value, or a function that gives it afresh. */
export type Live<T> = T | (() => T);

export const now = <T>(value: Live<T>): T =>
  typeof value === 'function' ? (value as () => T)() : value;

/** A count of equal parts; or each part's pixels, where those that are `'rest'` share what is left. */
export type Parts = number | readonly (number | 'rest')[];

const MAX_PARTS = 100_000;

function cut(rect: Rect, parts: Parts, gap: number, axis: 'x' | 'y', side: keyof Size): Rect[] {
  checkBox('rect', rect);
  checkRange('gap', gap, 0);
  if (!Array.isArray(parts)) checkWhole('parts', parts as number, 0, MAX_PARTS);
  const sizes = typeof parts === 'number' ? Array<'rest'>(parts).fill('rest') : parts;
  const fixed = sizes.filter((size) => size !== 'rest');
  for (const size of fixed) checkRange('parts[]', size, 0);
  const left = fixed.reduce((room, size) => room - size, rect[side] - gap * (sizes.length - 1));
  const rest = Math.max(0, left) / (sizes.length - fixed.length);
  const { x, y, width, height } = rect;
  let next = rect[axis];
  return sizes.map((size) => {
    const [start, end] = [next, next + (size === 'rest' ? rest : size)];
    next = end + gap;
    return {
      x,
      y,
      width,
      height,
      [axis]: Math.round(start),
      [side]: Math.round(end) - Math.round(start),
    };
  });
}

/** From the top down, `gap` apart. */
export function cutRows(rect: Rect, parts: Parts, gap = 0): Rect[] {
  return cut(rect, parts, gap, 'y', 'height');
}

/** From the left, `gap` apart. */
export function cutColumns(rect: Rect, parts: Parts, gap = 0): Rect[] {
  return cut(rect, parts, gap, 'x', 'width');
}

/** `count` cells in reading order, with as many columns as fit, widened to fill it. They may run past its bottom. */
export function cutGrid(rect: Rect, count: number, cell: Size, gap = 0): Rect[] {
  checkBox('rect', rect);
  checkWhole('count', count, 0, MAX_PARTS);
  checkSize('cell', cell, 1);
  checkRange('gap', gap, 0);
  const columns = Math.min(
    MAX_PARTS,
    Math.max(1, Math.floor((rect.width + gap) / (cell.width + gap))),
  );
  const first = cutColumns({ ...rect, height: cell.height }, columns, gap);
  return Array.from({ length: count }, (_, at) => ({
    ...first[at % columns],
    y: rect.y + Math.floor(at / columns) * (cell.height + gap),
  }));
}

/** A rectangle with this many pixels off each side. The screen, `ctx`, will do for one. */
export function inset(rect: Size & Partial<Rect>, by: number): Rect {
  const { x = 0, y = 0, width, height } = rect;
  checkBox('rect', { x, y, width, height });
  checkRange('by', by);
  return {
    x: x + by,
    y: y + by,
    width: Math.max(0, width - 2 * by),
    height: Math.max(0, height - 2 * by),
  };
}

/** The height of a row with a line of text, at the player's size. */
export function lineRowHeight(ctx: Context, theme: Theme): number {
  return theme.rowHeight + (ctx.screen.textScale - 1) * ctx.assets.font(theme.font).lineHeight;
}

export const fingerOf = (ctx: Context): number =>
  ctx.input.lastDevice === 'touch' ? ctx.screen.fingerSize : 0;

/** How high a thing to press should be: enough for a line of text, and on touch for a fingertip. */
export function rowHeight(ctx: Context, theme = DEFAULT_THEME): number {
  checkTheme(theme);
  return Math.max(lineRowHeight(ctx, theme), fingerOf(ctx));
}
