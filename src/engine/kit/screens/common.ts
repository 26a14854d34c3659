/** What the ready-made screens share. */
import type { Context } from '../../core/scene';
import type { Bindings } from '../../input/controls';
import { createMenu, type Menu } from '../ui/menu';
import { UI_ACTIONS, type Theme } from '../ui/theme';
import type { Widget } from '../ui/widgets';

/** `UI_ACTIONS` and `pause`. Spread these into the definition's `actions`. */
export const SCREEN_ACTIONS = {
  ...UI_ACTIONS,
  pause: ['Escape', 'PadStart'],
} satisfies Bindings;

/** Whatever names the game has declared. */
export function open(ctx: Context, screen: 'pause' | 'options' | 'controls'): void {
  (ctx.push as (scene: string) => void)(screen);
}

/** A menu over whatever is below it. Once another covers it, it does not show. */
export function createScreenMenu(
  ctx: Context,
  widgets: Widget[],
  theme: Theme,
  width: number,
  onCancel: () => void = ctx.pop,
): Menu {
  return createMenu(ctx, widgets, { theme, width, onCancel, dims: true });
}
