import { button, createMenu, createQuestion, createTextField, transitionTo } from '../engine';
import type { Context, Rect, Scene } from '../engine';
import { bandOf, below, drawBackdrop } from './backdrop';
import { describe, loadGame, progressOf, startNewGame } from './progress';
import { theme } from './theme';

export function title(ctx: Context): Scene {
  loadGame(ctx);
  const progress = progressOf(ctx);
  const play = (): void => transitionTo(ctx, 'iris', 'level', { room: progressOf(ctx).room });
  const rows = [
    button('New game', () => ctx.push(progress.name ? 'replacing' : 'naming')),
    button('Options', () => ctx.push('options')),
  ];
  const status = progress.delivered ? 'Delivered!' : progress.name;
  if (progress.name) rows.unshift(button('Continue', play, status));
  const area = (): Rect => below(100, ctx);
  const menu = createMenu(ctx, rows, { theme, area, width: 160, anchor: 'bottom', margin: 48 });
  ctx.audio.music('music/cliffs');

  return {
    state: { menu: menu.state },
    update: menu.update,
    /** `replacing` answers yes or no, and `naming` with a name. */
    resume(answer?: boolean | string) {
      if (answer === true) ctx.push('naming');
      if (typeof answer !== 'string') return;
      startNewGame(ctx, answer.trim() || 'Pip');
      play();
    },
    draw(g) {
      drawBackdrop(ctx, g, ctx.tick / 2);
      if (ctx.covered) return;
      g.sprite('logo', { x: ctx.width / 2, y: bandOf(ctx).y + 60 }, { origin: 'center' });
      menu.draw(g);
    },
  };
}

/** No comes first, and lies where New game was, so that hurried presses and taps lose nothing. */
export function replacing(ctx: Context): Scene {
  return createQuestion(ctx, {
    text: `Erase your saved game?\n${describe(progressOf(ctx))}`,
    no: 'No, keep it',
    yes: 'Yes, start again',
    onAnswer: ctx.pop,
    theme,
    area: () => bandOf(ctx),
    anchor: 'bottom',
    margin: 48,
  });
}

export function naming(ctx: Context): Scene {
  return createTextField(ctx, {
    label: 'What is your name, courier?',
    maxLength: 10,
    theme,
    onDone: ctx.pop,
    onCancel: ctx.pop,
  });
}
