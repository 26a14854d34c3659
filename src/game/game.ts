/** The whole game as data. `main.ts` runs it in a browser, and tests run it under Node. */
import assets from 'virtual:assets';
import { UI_ACTIONS, type Definition } from '../engine';
import { config } from './config';
import { controls } from './scenes/controls';
import { options } from './scenes/options';
import { pause } from './scenes/pause';
import { play } from './scenes/play';
import { gameOver, title } from './scenes/title';

export const game: Definition = {
  id: config.id,
  assets,
  scenes: { title, play, pause, options, controls, gameOver },
  actions: {
    ...UI_ACTIONS,
    left: ['KeyA', 'ArrowLeft', 'PadLeft'],
    right: ['KeyD', 'ArrowRight', 'PadRight'],
    up: ['KeyW', 'ArrowUp', 'PadUp'],
    down: ['KeyS', 'ArrowDown', 'PadDown'],
    aimLeft: ['PadAimLeft'],
    aimRight: ['PadAimRight'],
    aimUp: ['PadAimUp'],
    aimDown: ['PadAimDown'],
    fire: ['MouseLeft', 'KeyJ', 'KeyX', 'PadRT', 'PadX'],
    dash: ['Space', 'MouseRight', 'KeyK', 'PadA', 'PadLT'],
    pause: ['Escape', 'PadStart'],
  },
  touch: [
    { stick: ['left', 'right', 'up', 'down'] },
    { button: 'pause', label: 'II', side: 'left' },
    { stick: ['aimLeft', 'aimRight', 'aimUp', 'aimDown'], label: 'Aim' },
    { button: 'dash', label: 'Dash' },
  ],
  background: 0x120e23,
};
