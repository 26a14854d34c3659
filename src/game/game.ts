/** The whole game as data. `main.ts` runs it in a browser, and tests run it under Node. */
import assets from 'virtual:assets';
import { DEFAULT_FONT, SCREEN_ACTIONS, type Bindings, type Definition } from '../engine';
import { config } from './config';
import { intro } from './scenes/intro';
import { play } from './scenes/play';
import { cleared, gameOver } from './scenes/results';
import { screens } from './scenes/screens';
import { title } from './scenes/title';
import { COLORS } from './theme';
import { languages } from './words';

const scenes = { title, intro, play, cleared, gameOver, ...screens };

const actions = {
  ...SCREEN_ACTIONS,
  left: ['KeyA', 'PadLeft'],
  right: ['KeyD', 'PadRight'],
  up: ['KeyW', 'PadUp'],
  down: ['KeyS', 'PadDown'],
  aimLeft: ['PadAimLeft'],
  aimRight: ['PadAimRight'],
  aimUp: ['PadAimUp'],
  aimDown: ['PadAimDown'],
  fire: ['MouseLeft', 'KeyJ', 'KeyX', 'PadRT', 'PadX'],
  dash: ['Space', 'MouseRight', 'KeyK', 'PadA', 'PadLT'],
  // The second half of a shared keyboard.
  left2: ['ArrowLeft'],
  right2: ['ArrowRight'],
  up2: ['ArrowUp'],
  down2: ['ArrowDown'],
  fire2: ['Enter'],
  dash2: ['ShiftRight'],
} satisfies Bindings;

// With this, tsc checks every name of a scene, an action, a key or a map's object.
declare global {
  interface PixelfitGame {
    scenes: typeof scenes;
    actions: typeof actions;
  }
}

export const game: Definition = {
  id: config.id,
  assets,
  scenes,
  actions,
  touch: [
    { stick: ['left', 'right', 'up', 'down'] },
    { button: 'pause', label: 'II', side: 'left' },
    { stick: ['aimLeft', 'aimRight', 'aimUp', 'aimDown'], label: 'Aim' },
    { button: 'dash', label: 'Dash' },
  ],
  languages,
  fonts: [DEFAULT_FONT, 'japanese/font'],
  background: COLORS.night,
};
