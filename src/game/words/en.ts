/** All that the game says, in English. Rows of menus are in `words` instead, as the engine's are. */
import type { Text } from '../../engine';
import { COLORS } from '../theme';

const noNames: string[] = [];
const task: Text = [
  'Light the ',
  { text: 'braziers', color: COLORS.amber },
  ', and the gates will open. It sleeps in the belfry.',
];

export const en = {
  /** In place of the names that the maps have. */
  levels: noNames,
  level: (number: number) => `Level ${number}`,
  best: (time: string) => `Best ${time}`,
  time: (time: string) => `Time ${time}`,
  newBest: '★ New best',
  notSaved: 'Not saved',
  notSaving: 'Your progress is not being saved.',
  keeper: 'Keeper',
  greeting: 'Hoo! The Moth has eaten every flame in the valley. Every flame but yours.',
  task,
  skip: (key: string) => `Skip (${key})`,
  byKeys: (move: string, fire: string, dash: string) =>
    `Move: ${move}    Fire at the nearest: ${fire}    Dash: ${dash}`,
  byMouse: (move: string, fire: string, dash: string) =>
    `Move: ${move}    Point and fire: ${fire}    Dash: ${dash}`,
  byPad: (fire: string, dash: string) =>
    `Move: left stick    Aim and fire: right stick, or ${fire}    Dash: ${dash}`,
  byTouch: 'The left stick moves.\nThe right stick aims and fires.\nDash through danger.',
  revive: 'Light a brazier to revive them',
  sister: (keys: string) => `Sister:  ${keys}`,
  firstPad: 'the first gamepad',
  braziers: (lit: number, all: number) => `Braziers ${lit}/${all}`,
  gateIsOpen: 'The gate is open!',
  faceTheMoth: 'Face the moth',
  moth: 'The Moth',
  lost: 'Snuffed out',
  won: 'The gate opens',
  finished: 'The light returns',
};
