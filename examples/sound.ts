// Buses, cross-fades and panning. All three sounds are sfxr parameter files. Click beside the menu.
import {
  button,
  createMenu,
  label,
  slider,
  toggle,
  UI_ACTIONS,
  type Context,
  type Scene,
} from '../src/engine';

function desk(ctx: Context): Scene {
  const { audio, input } = ctx;
  const menu = createMenu(ctx, [
    label('Click left or right for a coin'),
    ...(['master', 'music', 'effects'] as const).map((bus) =>
      slider(
        bus,
        () => audio.volume(bus),
        (level) => audio.setVolume(bus, level),
      ),
    ),
    toggle('mute', () => audio.muted, audio.setMuted),
    button('Hum', () => audio.music('hum')),
    button('Siren', () => audio.music('siren', { fade: 120 })),
    button('Quiet', () => audio.music(null)),
  ]);
  return {
    ...menu,
    update() {
      menu.update();
      if (input.pointer.pressed) audio.play('coin', { at: input.pointer, vary: 0.15 });
    },
  };
}

export default { scenes: { desk }, actions: UI_ACTIONS };
