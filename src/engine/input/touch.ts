/**
 * On-screen controls, for the definition's `touch`. Each shows only to a player who touches the
 * screen. In a menu, only those show whose actions it asks about.
 *
 *     touch: [{ stick: ['left', 'right', 'up', 'down'] }, { button: 'jump', label: 'A' }]
 */
import type { SpriteKey } from '../assets/keys';
import type { ActionName } from './controls';

/** The actions of left, right, up and down. */
export type Directions = readonly [ActionName, ActionName, ActionName, ActionName];

/** A stick is analog, and a d-pad has eight ways. */
export type TouchControl = (
  { stick: Directions } | { dpad: Directions } | { button: ActionName }
) & {
  /** What is written on it; a button's action by default. */
  label?: string;
  /** The first stick or d-pad goes on the left by default, and all else on the right. */
  side?: 'left' | 'right';
  /** Its picture. A second frame, if there is one, shows while it is held. */
  sprite?: SpriteKey;
  /** The part of a stick or d-pad that follows the thumb. */
  knob?: SpriteKey;
};

export function actionsOf(control: TouchControl): readonly string[] {
  if ('button' in control) return [control.button];
  return 'stick' in control ? control.stick : control.dpad;
}
