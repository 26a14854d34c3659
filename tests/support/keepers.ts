// The ways in which games keep their progress. Each scene's state says what the player has, and takes a gain.
import { openTab } from './tabs.ts';

/** `savesAt` is 'exit', or else it autosaves every few ticks. */
function keeper(ctx, slot, run, { savesAt, readsInDraw } = {}) {
  const save = () => ctx.saves.write(slot, run);
  if (savesAt !== 'exit') ctx.every(3, save);
  return {
    state: { progress: () => run.n, gain: (more) => Object.assign(run, more), save },
    draw: () => readsInDraw && ctx.saves.read(slot),
    exit: () => savesAt === 'exit' && save(),
  };
}

const inShared = (ctx, slot) => ctx.shared('run', () => ctx.saves.read(slot));

export const KEEPERS = {
  'in state': (ctx, slot) => keeper(ctx, slot, ctx.saves.read(slot)),
  'in ctx.shared': (ctx, slot) => keeper(ctx, slot, inShared(ctx, slot)),
  'in state, and reads in draw': (ctx, slot) =>
    keeper(ctx, slot, ctx.saves.read(slot), { readsInDraw: true }),
  'in ctx.shared, and saves in exit': (ctx, slot) =>
    keeper(ctx, slot, inShared(ctx, slot), { savesAt: 'exit' }),
  nowhere: (ctx, slot) => ({
    state: {
      progress: () => ctx.saves.read(slot).n,
      gain: (more) => ctx.saves.write(slot, more),
      save() {},
    },
    draw() {},
  }),
};

export function openGame(storage, slot, style, options) {
  function scene(ctx) {
    const made = KEEPERS[style](ctx, slot);
    made.state.sawImport = Boolean(ctx.saves.imported?.ok);
    return made;
  }
  const tab = openTab(storage, slot, { ...options, scene });
  const { simulation, step } = tab;
  const game = () => simulation.stack[0].scene;
  return Object.assign(tab, {
    top: () => simulation.stack.at(-1).ctx,
    step: () => (step(), simulation.whileDrawing(game().draw)),
    held: () => game().state.progress(),
    save: () => (game().state.save(), tab.step()),
    gain(n, more) {
      tab.press();
      game().state.gain({ n, ...more });
      for (let tick = 0; tick < 3; tick++) tab.step();
    },
  });
}
