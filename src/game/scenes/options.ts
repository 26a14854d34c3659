/** Sound, picture, comfort and save files. */
import { button, choice, label, SCALE_MODES, slider, toggle } from '../../engine';
import type { Bus, Context, Scene, Widget } from '../../engine';
import { changeSettings, readSettings } from '../saves';
import { page } from './page';

export function options(ctx: Context): Scene {
  const { audio, saves, screen } = ctx;
  const state = { heading: 'Options' };
  const volume = (name: string, bus: Bus): Widget =>
    slider(
      name,
      () => audio.volume(bus),
      (level) => audio.setVolume(bus, level),
    );
  const setting = (name: string, key: 'crt' | 'shake' | 'flash'): Widget =>
    toggle(
      name,
      () => readSettings(ctx)[key],
      (on) => changeSettings(ctx, { [key]: on }),
    );

  const menu = page(
    ctx,
    [
      label(() => (saves.persistent ? state.heading : 'Not saving! Export to keep your progress.')),
      volume('Volume', 'master'),
      volume('Music', 'music'),
      volume('Effects', 'effects'),
      toggle('Mute', () => audio.muted, audio.setMuted),
      choice(
        'Scaling',
        SCALE_MODES,
        () => readSettings(ctx).scale,
        (scale) => {
          changeSettings(ctx, { scale });
          screen.setMode(scale);
        },
      ),
      ...(screen.canFullscreen
        ? [toggle('Fullscreen', () => screen.fullscreen, screen.setFullscreen)]
        : []),
      setting('CRT', 'crt'),
      setting('Screen shake', 'shake'),
      setting('Flashes', 'flash'),
      button('Controls', () => ctx.push('controls')),
      button('Export saves', saves.exportFile),
      button('Import saves', saves.importFile),
      button('Restore saves', saves.restore),
      button('Back', ctx.pop),
    ],
    280,
  );

  return {
    state: Object.assign(state, { menu: menu.state }),
    update() {
      if (saves.imported) {
        state.heading = saves.imported.message;
        screen.setMode(readSettings(ctx).scale);
      }
      menu.update();
    },
    draw: menu.draw,
  };
}
