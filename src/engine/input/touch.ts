/**
 * On-screen controls, for the definition's `touch`. They show only to players who touch the screen.
 *
 *     touch: [{ stick: ['left', 'right', 'up', 'down'] }, { button: 'jump', label: 'A' }]
 */
import type { ActionName } from './controls';

/** The actions of left, right, up and down. */
export type Directions = readonly [ActionName, ActionName, ActionName, ActionName];

/** A stick is analog, and a d-pad has eight ways. Each side stacks from the bottom up. */
export type TouchControl = (
  { stick: Directions } | { dpad: Directions } | { button: ActionName }
) & {
  /** What is written on it; a button's action by default. */
  label?: string;
  /** The first stick or d-pad goes on the left by default, and all else on the right. */
  side?: 'left' | 'right';
};

export function actionsOf(control: TouchControl): readonly string[] {
  if ('button' in control) return [control.button];
  return 'stick' in control ? control.stick : control.dpad;
}
