// Pause, options and controls, ready-made. Press Escape, or click the icon. A finger gets controls made of sprites.
import { createScreens, pausable, SCREEN_ACTIONS } from '../src/engine';
import type { Context, Definition, Scene } from '../src/engine';

function walk(ctx: Context): Scene {
  const hero = { x: 232, y: 152 };
  return pausable(ctx, {
    state: { hero },
    update() {
      const way = ctx.input.vector('left', 'right', 'up', 'down');
      const speed = ctx.input.down('run') ? 3 : 1;
      hero.x += speed * way.x;
      hero.y += speed * way.y;
    },
    draw: (g) => g.sprite('hero', hero),
  });
}

export default {
  scenes: { walk, ...createScreens() },
  actions: {
    ...SCREEN_ACTIONS,
    left: ['ArrowLeft', 'PadLeft'],
    right: ['ArrowRight', 'PadRight'],
    up: ['ArrowUp', 'PadUp'],
    down: ['ArrowDown', 'PadDown'],
    run: ['ShiftLeft', 'PadA'],
  },
  touch: [
    { stick: ['left', 'right', 'up', 'down'], knob: 'hero' },
    { button: 'run', sprite: 'slime' },
  ],
} satisfies Partial<Definition>;
