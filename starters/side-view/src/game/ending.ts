import { button, createMenu, label, transitionTo, type Context, type Scene } from '../engine';
import { bandOf, below, drawBackdrop } from './backdrop';
import { progressOf } from './progress';
import { CAPTION, GOLD, theme } from './theme';

function countShells(ctx: Context): number {
  const objects = ctx.assets.rooms('world').flatMap(({ key }) => ctx.assets.map(key).objects());
  return objects.filter(({ type }) => type === 'Shell').length;
}

export function ending(ctx: Context): Scene {
  const { name, bag } = progressOf(ctx);
  const rows = [
    label(`Thank you, ${name}.`),
    label([{ sprite: 'shell', text: 'Shells' }, ` ${bag.shell} of ${countShells(ctx)}`]),
    button('Back to title', () => transitionTo(ctx, 'fade', 'title')),
  ];
  const menu = createMenu(ctx, rows, {
    theme,
    area: () => below(136, ctx),
    anchor: 'bottom',
    margin: 48,
  });
  ctx.audio.jingle('sounds/fanfare');

  return {
    ...menu,
    draw(g) {
      const x = ctx.width / 2;
      const { y } = bandOf(ctx);
      drawBackdrop(ctx, g, ctx.tick / 2);
      g.text('Delivered!', { x, y: y + 24 }, { ...CAPTION, color: GOLD, scale: 3 });
      g.sprite('faces', { x: x - 36, y: y + 100 }, { frame: 2, origin: 'center', scale: 2 });
      g.sprite('faces', { x: x + 36, y: y + 100 }, { frame: 1, origin: 'center', scale: 2 });
      menu.draw(g);
    },
  };
}
