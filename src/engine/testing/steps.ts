/**
 * The steps of `npm run shot` and of a headless game's `play`.
 *
 *     stepsOf('right:60 right+jump:10 click:120,80 type:Ada shot', actions);
 */
import { unknownName } from '../base/errors';
import type { Point } from '../base/geometry';
import { TICKS_PER_SECOND } from '../core/clock';
import { CONTROLS, isControl } from '../input/controls';

/** What is done for some ticks. `shot` takes none. */
export interface Step {
  ticks: number;
  /** Actions and keys. */
  hold?: string[];
  pointer?: Point & { down: boolean };
  text?: string;
}

/** A day of play. */
export const MAX_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND;

const EXAMPLES =
  'Steps are such as right:60, jump, right+jump:10, wait:30, click:120,80, type:"Ada Byron" and shot.';

/** For each tick of a pointer's step, which of its points it is at, and whether it is down. */
const GESTURES: Record<string, [point: number, down: boolean][]> = {
  point: [[0, false]],
  click: [
    [0, true],
    [0, false],
  ],
  drag: [
    [0, true],
    [1, true],
    [1, false],
  ],
};

function stepOf(word: string, actions: string[]): Step[] {
  const [, name, value] = /^([^:]*)(?::(.*))?$/s.exec(word)!;
  const wrong = (wanted: string): Error =>
    new Error(`The step "${word}" needs ${wanted}. ${EXAMPLES}`);
  if (word === 'shot') return [{ ticks: 0 }];
  if (name === 'type' && value) return [{ ticks: 1, text: value.replace(/^(["'])(.*)\1$/s, '$2') }];
  if (Object.hasOwn(GESTURES, name) && (value?.includes(',') || !actions.includes(name))) {
    const numbers = value?.split(',').map((text) => (text ? Number(text) : NaN)) ?? [];
    const form = name === 'drag' ? 'x,y,x,y' : 'x,y';
    if (numbers.length !== form.split(',').length || !numbers.every(Number.isFinite)) {
      throw wrong(form);
    }
    return GESTURES[name].map(([at, down]) => ({
      ticks: 1,
      pointer: { x: numbers[2 * at], y: numbers[2 * at + 1], down },
    }));
  }
  const ticks = Number(value ?? 1);
  const isWait = name === 'wait' && (value !== undefined || !actions.includes(name));
  const hold = isWait ? [] : name.split('+');
  const unknown = hold.find((one) => !actions.includes(one) && !isControl(one));
  if (unknown !== undefined) {
    const isLikeKey = !/^[a-z]{3}/.test(unknown);
    throw unknownName(
      'action',
      unknown,
      [
        ...actions,
        'wait',
        'shot',
        'type',
        ...Object.keys(GESTURES),
        ...(isLikeKey ? CONTROLS : []),
      ],
      EXAMPLES,
    );
  }
  if (isWait && value === '0') return [];
  if (!/^\d+$/.test(value ?? '1') || ticks < 1 || ticks > MAX_TICKS) {
    throw wrong(`a whole number of ticks, from 1 to ${MAX_TICKS}`);
  }
  return [{ ticks, hold }];
}

/** Throws if any of them is wrong, so that none is played. */
export function stepsOf(text: string, actions: string[]): Step[] {
  const words = text.match(/type:(["']).*?\1(?!\S)|\S+/gs) ?? [];
  return words.flatMap((word) => stepOf(word, actions));
}
