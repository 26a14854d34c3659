/** Rebinding: choose an action, then press its new key or button. */
import { button, label, type Context, type Scene } from '../../engine';
import { page } from './page';

const NAMES: Record<string, string> = {
  up: 'Up',
  down: 'Down',
  left: 'Left',
  right: 'Right',
  fire: 'Fire',
  dash: 'Dash',
};
/** A player with nothing to press is not left waiting. */
const PATIENCE = 300;

export function controls(ctx: Context): Scene {
  const { input } = ctx;
  const state = { heading: 'Controls', action: '', ticksLeft: 0 };
  const menu = page(
    ctx,
    [
      label(() =>
        state.ticksLeft > 0 ? `Press a key or button for ${NAMES[state.action]}` : state.heading,
      ),
      ...Object.entries(NAMES).map(([action, name]) =>
        button(
          name,
          () => Object.assign(state, { action, ticksLeft: PATIENCE }),
          () => input.prompt(action),
        ),
      ),
      button('Reset', input.resetBindings),
      button('Back', ctx.pop),
    ],
    280,
  );

  return {
    state: Object.assign(state, { menu: menu.state }),
    update() {
      if (state.ticksLeft === 0) menu.update();
      else {
        const control = input.listen();
        state.ticksLeft = control ? 0 : state.ticksLeft - 1;
        if (control && !['Escape', 'PadStart'].includes(control) && input.lastDevice !== 'touch') {
          const [other] = input.rebind(state.action, control);
          state.heading = other
            ? `Swapped with ${NAMES[other] ?? (other.endsWith('2') ? "the sister's key" : other)}`
            : 'Controls';
        }
      }
      // From this tick on, so that the very next press is heard.
      if (state.ticksLeft > 0) input.listen();
    },
    draw: menu.draw,
  };
}
