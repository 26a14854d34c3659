// A count that survives a reload, a change of shape, and a trip through a file.
import {
  button,
  createMenu,
  label,
  UI_ACTIONS,
  type Context,
  type Scene,
  type Slot,
} from '../src/engine';

const purse: Slot<{ coins: number }> = {
  name: 'purse',
  version: 2,
  defaults: { coins: 0 },
  migrate: (old: { pennies: number }) => ({ coins: old.pennies }),
};

function bank(ctx: Context): Scene {
  const { saves } = ctx;
  const state = { note: 'Reload the page to check' };
  const coins = (): number => saves.read(purse).coins;
  const menu = createMenu(
    ctx,
    [
      label(() => (saves.persistent ? state.note : 'Saves are not lasting here')),
      button(
        'Earn a coin',
        () => saves.write(purse, { coins: coins() + 1 }),
        () => `${coins()}`,
      ),
      button('Export', saves.exportFile),
      button('Import', saves.importFile),
      button('Restore', saves.restore),
      button('Delete', () => saves.delete(purse)),
    ],
    { width: 280 },
  );
  return {
    state,
    update() {
      state.note = saves.imported?.message ?? state.note;
      menu.update();
    },
    draw: menu.draw,
  };
}

export default { scenes: { bank }, actions: UI_ACTIONS };
