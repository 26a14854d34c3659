/** The kit's pause, options and controls screens, with this game's look and rows. */
import { button, choice, createScreens, SCALE_MODES, toggle } from '../../engine';
import type { Context, Widget } from '../../engine';
import { changeSettings, readSettings } from '../saves';
import { theme } from '../theme';

function pauseRows(ctx: Context): Widget[] {
  return [button('Quit to title', () => ctx.go('title'))];
}

function optionRows(ctx: Context): Widget[] {
  const scaling = choice(
    'Scaling',
    SCALE_MODES,
    () => readSettings(ctx).scale,
    (scale) => {
      changeSettings(ctx, { scale });
      ctx.screen.setMode(scale);
    },
  );
  return [
    ...(ctx.allows('bars') ? [scaling] : []),
    toggle(
      'CRT',
      () => readSettings(ctx).crt,
      (crt) => changeSettings(ctx, { crt }),
    ),
  ];
}

export const screens = createScreens({
  theme,
  pauseRows,
  optionRows,
  players: {
    Hero: ['up', 'down', 'left', 'right', 'fire', 'dash'],
    Sister: ['up2', 'down2', 'left2', 'right2', 'fire2', 'dash2'],
  },
});
