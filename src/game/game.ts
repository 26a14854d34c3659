/** The whole game as data. `main.ts` runs it in a browser, and tests run it under Node. */
import assets from 'virtual:assets';
import type { Definition } from '../engine';
import { config } from './config';
import { gameOver, title } from './menus';
import { play } from './play';

export const game: Definition = {
  id: config.id,
  assets,
  scenes: { title, play, gameOver },
  actions: {
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
    start: ['Space', 'Enter', 'MouseLeft'],
  },
  background: 0x120e23,
};
