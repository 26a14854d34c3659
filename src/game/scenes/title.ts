/** The screens before and after play. */
import {
  button,
  createMenu,
  crt,
  label,
  type Context,
  type Scene,
  type Widget,
} from '../../engine';
import { config } from '../config';
import { readSettings } from '../saves';
import { theme } from '../theme';

function card(ctx: Context, heading: string, widgets: Widget[]): Scene {
  const menu = createMenu(ctx, widgets, { theme, anchor: 'bottom', margin: 30 });
  return {
    ...menu,
    draw(g) {
      const x = ctx.width / 2;
      g.text(heading, { x, y: 50 }, { align: 'center', scale: 3, color: 0xffab40 });
      g.sprite('hero', { x, y: 140 }, { origin: 'center', scale: 3 });
      menu.draw(g);
      if (readSettings(ctx).crt) crt(g);
    },
  };
}

export function title(ctx: Context): Scene {
  ctx.screen.setMode(readSettings(ctx).scale);
  return card(ctx, config.title, [
    button('Play', () => ctx.go('play')),
    button('Options', () => ctx.push('options')),
  ]);
}

export function gameOver(ctx: Context): Scene {
  return card(ctx, 'Game over', [
    label('The light is out'),
    button('Try again', () => ctx.go('play')),
  ]);
}
