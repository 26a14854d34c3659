/** A menu over whatever is below it, as a scene. Pause, options and controls are all pages. */
import { createMenu, transition, type Context, type Scene, type Widget } from '../../engine';
import { COLORS, theme } from '../theme';

export function page(ctx: Context, widgets: Widget[], width = 260): Scene & { update(): void } {
  const menu = createMenu(ctx, widgets, { theme, width, onCancel: ctx.pop });
  return {
    ...menu,
    draw(g) {
      transition(g, 'fade', 0.6, COLORS.night);
      menu.draw(g);
    },
  };
}
