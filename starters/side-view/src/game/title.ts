import { button, createMenu, createTextField, transitionTo } from '../engine';
import type { Context, Scene } from '../engine';
import { drawBackdrop } from './backdrop';
import { loadGame, progressOf, startNewGame } from './progress';
import { theme } from './theme';

export function title(ctx: Context): Scene {
  loadGame(ctx);
  const progress = progressOf(ctx);
  const play = (): void => transitionTo(ctx, 'iris', 'level', { room: progress.room });
  const rows = [
    button('New game', () => ctx.push('naming')),
    button('Options', () => ctx.push('options')),
  ];
  if (progress.name) rows.unshift(button('Continue', play, progress.name));
  const menu = createMenu(ctx, rows, { theme, width: 160, anchor: 'bottom', margin: 48 });
  ctx.audio.music('music/cliffs');

  return {
    state: { menu: menu.state },
    update() {
      // The options screen can import a save, which changes what Continue should offer.
      if (ctx.saves.imported?.ok) ctx.go('title');
      else menu.update();
    },
    resume(name?: string) {
      if (name === undefined) return;
      startNewGame(ctx, name.trim() || 'Pip');
      play();
    },
    draw(g) {
      drawBackdrop(ctx, g, ctx.tick / 2);
      if (ctx.covered) return;
      g.sprite('logo', { x: ctx.width / 2, y: 90 }, { origin: 'center' });
      menu.draw(g);
    },
  };
}

export function naming(ctx: Context): Scene {
  const { name } = progressOf(ctx);
  return createTextField(ctx, {
    label: name ? `Your name? This replaces ${name}.` : 'What is your name, courier?',
    maxLength: 10,
    theme,
    onDone: ctx.pop,
    onCancel: ctx.pop,
  });
}
