import assets from 'virtual:assets';
import { button, createScreens, SCREEN_ACTIONS, type Bindings, type Definition } from '../engine';
import { config } from './config';
import { ending } from './ending';
import { level } from './level';
import { INK, theme } from './theme';
import { naming, replacing, title } from './title';

const screens = createScreens({
  theme,
  pauseRows: (ctx) => [button('Quit to title', () => ctx.go('title'))],
});

const scenes = { title, replacing, naming, level, ending, ...screens };

const actions = {
  ...SCREEN_ACTIONS,
  left: ['ArrowLeft', 'KeyA', 'PadLeft'],
  right: ['ArrowRight', 'KeyD', 'PadRight'],
  up: ['ArrowUp', 'KeyW', 'PadUp'],
  down: ['ArrowDown', 'KeyS', 'PadDown'],
  jump: ['Space', 'KeyZ', 'PadA'],
  talk: ['KeyX', 'KeyE', 'PadX'],
} satisfies Bindings;

// With this, tsc checks every name of a scene, an action, a key or a map's object.
declare global {
  interface PixelfitGame {
    scenes: typeof scenes;
    actions: typeof actions;
  }
}

/** Apart from main.ts, so that tests can run it with no browser. */
export const game: Definition = {
  id: config.id,
  assets,
  background: INK,
  scenes,
  actions,
  touch: [
    { stick: ['left', 'right', 'up', 'down'] },
    { button: 'jump', label: 'Hop' },
    { button: 'talk', label: 'Talk' },
  ],
};
