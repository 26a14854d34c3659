/** How to play, in the terms of the device that is in the player's hands. */
import type { ActionName, Context } from '../engine';
import { say } from './words';

const WAYS = ['up', 'left', 'down', 'right'] as const;

/** `suffix` is that of the player's actions. */
function describeKeys(ctx: Context, suffix: '' | '2'): string {
  const { input, language } = ctx;
  const prompt = (action: ActionName): string => language.word(input.prompt(action));
  const words = say(ctx);
  if (input.lastDevice === 'touch') return words.byTouch;
  const move = [...new Set(WAYS.map((way) => prompt(`${way}${suffix}`)))].join(' ');
  const dash = prompt(`dash${suffix}`);
  if (input.lastDevice !== 'keyboard') return words.byPad(prompt('fire'), dash);
  // A key aims by itself, and a mouse where it points.
  const controls = input.bindings[`fire${suffix}`].filter((one) => !one.startsWith('Pad'));
  const isMouse = (control: string): boolean => control.startsWith('Mouse');
  const fire = controls.find((one) => isMouse(one) === input.pointer.inside) ?? controls[0];
  const name = language.word(fire ? input.label(fire) : 'None');
  return (fire && isMouse(fire) ? words.byMouse : words.byKeys)(move, name, dash);
}

export function describeControls(ctx: Context, players: number): string {
  const first = describeKeys(ctx, '');
  if (players === 1) return first;
  const second = ctx.input.pads.length > 0 ? say(ctx).firstPad : describeKeys(ctx, '2');
  return `${first}\n${say(ctx).sister(second)}`;
}
