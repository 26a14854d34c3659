/**
 * Space may be both the sword and "confirm". A menu that opens while the player hammers it in play
 * must not take those presses for a choice, so it waits until they have stopped.
 */
import { isForMenus, type Table } from './bindings';
import type { InputEvents, InputState } from './state';

/** For how many ticks a player must not have pressed, before a press counts as meant. */
export const CALM_TICKS = 15;

/** Call as a tick begins. */
export function followMashing(now: InputState & InputEvents, bindings: Table): void {
  now.mashing = Math.max(0, now.mashing - 1);
  if (!now.anyPress) return;
  const isPressed = (control: string): boolean =>
    Object.values(now.heldFor).some((ticks) => ticks[control] === 1);
  const isOfPlay = (control: string): boolean =>
    Object.keys(bindings).some((name) => !isForMenus(name) && bindings[name].includes(control));
  const pressed = [...(bindings.uiConfirm ?? []), 'MouseLeft'].find(isPressed);
  if (!pressed) return;
  const isClick = pressed === 'MouseLeft';
  // Going from the mouse to a key, or back, is no accident.
  const goesOn = now.mashing > 0 && isClick === now.mashesMouse;
  now.mashing = goesOn || (now.wasPlay && isOfPlay(pressed)) ? CALM_TICKS + 1 : 0;
  now.mashesMouse = isClick;
}
