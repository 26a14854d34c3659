/** Rebinding: choose an action, then press its new key or button. */
import { button, label, type ActionName, type Context, type Scene } from '../../engine';
import { page } from './page';

const ACTIONS: ActionName[] = ['up', 'down', 'left', 'right', 'fire', 'dash'];
/** A player with nothing to press is not left waiting. */
const PATIENCE = 300;

interface Rebinding {
  heading: string;
  /** The one that was last chosen. */
  action: ActionName | '';
  ticksLeft: number;
}

function nameOf(action: string): string {
  return action.endsWith('2') ? "the sister's key" : action[0].toUpperCase() + action.slice(1);
}

export function controls(ctx: Context): Scene {
  const { input } = ctx;
  const state: Rebinding = { heading: 'Controls', action: '', ticksLeft: 0 };
  const menu = page(
    ctx,
    [
      label(() =>
        state.ticksLeft > 0 ? `Press a key or button for ${nameOf(state.action)}` : state.heading,
      ),
      ...ACTIONS.map((action) =>
        button(
          nameOf(action),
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
      if (state.ticksLeft === 0 || !state.action) menu.update();
      else {
        const control = input.listen();
        state.ticksLeft = control ? 0 : state.ticksLeft - 1;
        if (control && !['Escape', 'PadStart'].includes(control) && input.lastDevice !== 'touch') {
          const [other] = input.rebind(state.action, control);
          state.heading = other ? `Swapped with ${nameOf(other)}` : 'Controls';
        }
      }
      // From this tick on, so that the very next press is heard.
      if (state.ticksLeft > 0) input.listen();
    },
    draw: menu.draw,
  };
}
