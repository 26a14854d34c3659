/** Opens on the pause button, and when the game loses the focus. */
import { button, label, type Context, type Scene } from '../../engine';
import { page } from './page';

export function pause(ctx: Context): Scene {
  const menu = page(
    ctx,
    [
      label('Paused'),
      button('Resume', ctx.pop),
      button('Options', () => ctx.push('options')),
      button('Quit to title', () => ctx.go('title')),
    ],
    160,
  );
  return { ...menu, update: () => (ctx.input.pressed('pause') ? ctx.pop() : menu.update()) };
}
