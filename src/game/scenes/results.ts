/** The screens after a level: won, with its time, or lost. */
import {
  button,
  createMenu,
  label,
  transitionTo,
  type Context,
  type Scene,
  type Widget,
} from '../../engine';
import { clock, LEVELS, type Outing } from '../levels';
import { progress } from '../saves';
import { belowHeading, COLORS, IRIS, theme } from '../theme';
import { say } from '../words';
import { createBackdrop } from './backdrop';

/** So that a last, frantic press does not skip the screen. */
const PATIENCE = 30;

function card(ctx: Context, heading: string, gloom: number, rows: Widget[]): Scene {
  const drawBackdrop = createBackdrop(ctx);
  const menu = createMenu(ctx, [...rows, button('Title', () => ctx.go('title'))], {
    theme,
    area: () => belowHeading(ctx),
    anchor: 'bottom',
    margin: 30,
  });
  const state = { age: 0, menu: menu.state };
  return {
    state,
    update() {
      state.age++;
      if (state.age > PATIENCE) menu.update();
    },
    draw(g) {
      drawBackdrop(g, gloom);
      g.text(
        heading,
        { x: ctx.width / 2, y: belowHeading(ctx).y - 46 },
        { align: 'center', scale: 3, color: COLORS.yellow, outline: COLORS.night },
      );
      if (state.age > PATIENCE) menu.draw(g);
    },
  };
}

export function gameOver(ctx: Context, { level, players }: Outing): Scene {
  return card(ctx, say(ctx).lost, 0.6, [
    label('The light is out'),
    button('Try again', () => transitionTo(ctx, IRIS, 'play', { level, players })),
  ]);
}

export function cleared(
  ctx: Context,
  { level, players, ticks }: Outing & { ticks: number },
): Scene {
  const best = ctx.saves.read(progress).best[level] ?? ticks;
  const words = say(ctx);
  const record = best === ticks ? words.newBest : words.best(clock(best));
  const time = label(
    () => `${words.time(clock(ticks))}   ${ctx.saves.persistent ? record : words.notSaved}`,
  );
  if (level + 1 === LEVELS.length)
    return card(ctx, words.finished, 0, [label('Thank you for playing!'), time]);
  return card(ctx, words.won, 0.25, [
    time,
    button('Onwards', () => transitionTo(ctx, IRIS, 'play', { level: level + 1, players })),
  ]);
}
