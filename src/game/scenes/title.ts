/** The first screen. A level can be chosen once the one before it is finished. */
import {
  button,
  createMenu,
  note,
  transitionTo,
  tween,
  type Context,
  type Menu,
  type Scene,
} from '../../engine';
import { clock, LEVELS, type Outing } from '../levels';
import { handOverComfort, progress, readSettings } from '../saves';
import { belowHeading, IRIS, theme } from '../theme';
import { say } from '../words';
import { createBackdrop } from './backdrop';

export function title(ctx: Context): Scene {
  const drawBackdrop = createBackdrop(ctx);
  const best = (): (number | null)[] => ctx.saves.read(progress).best;
  const reached = (): number => Math.min(best().length + 1, LEVELS.length);
  const state = { level: best().length % LEVELS.length, logoDrop: -120, result: '' };
  function start(players: Outing['players']): void {
    const outing = { level: state.level, players };
    if (state.level === 0) ctx.go('intro', outing);
    else transitionTo(ctx, IRIS, 'play', outing);
  }
  function startTwo(): void {
    const { lastDevice, pads } = ctx.input;
    // The sister takes the first pad or half of a keyboard. The hero needs something else.
    if (lastDevice === 'keyboard' || pads.length >= (lastDevice === 'touch' ? 1 : 2)) start(2);
    else state.result = 'The second player needs a pad. Or choose this on a keyboard.';
  }
  function nudge(way: number): void {
    state.level = (state.level + way + reached()) % reached();
  }
  const levelRow = button(
    () => say(ctx).level(state.level + 1),
    () => nudge(1),
    () => {
      const ticks = best()[state.level];
      return ticks ? say(ctx).best(clock(ticks)) : ctx.language.word('New');
    },
  );

  const createTitleMenu = (): Menu =>
    createMenu(
      ctx,
      [
        button('Play', () => start(1)),
        button('Two players', startTwo),
        note(() => state.result),
        ...(reached() > 1 ? [{ ...levelRow, nudge }] : []),
        button('Options', () => ctx.push('options')),
        note(() => (ctx.saves.persistent ? '' : say(ctx).notSaving)),
      ],
      { theme, area: () => belowHeading(ctx), width: 150, anchor: 'bottom', margin: 22 },
    );
  let menu = createTitleMenu();
  let finished = best().length;
  Object.assign(state, { menu: menu.state });
  handOverComfort(ctx);
  ctx.screen.setMode(readSettings(ctx).scale);
  ctx.run(tween(state, { logoDrop: 0 }, 40, 'back'));

  return {
    state,
    update() {
      // Another tab can change the saves at any time.
      if (best().length !== finished) {
        finished = best().length;
        menu = createTitleMenu();
        Object.assign(state, { level: finished % LEVELS.length, menu: menu.state });
      }
      menu.update();
    },
    draw(g) {
      const x = ctx.width / 2;
      drawBackdrop(g);
      g.sprite('logo', { x, y: ctx.height / 2 - 100 + state.logoDrop }, { origin: 'center' });
      if (!ctx.covered) menu.draw(g);
    },
  };
}
