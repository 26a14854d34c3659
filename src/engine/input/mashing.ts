/**
 * Space may be both the sword and "confirm". A menu that opens while the player hammers it in play
 * must not take those presses for a choice, so it waits until they have stopped.
 */
import { isForMenus, type Table } from './bindings';
import { directControl } from './controls';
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
  const confirming = [...(bindings.uiConfirm ?? []), directControl('uiConfirm'), 'MouseLeft'];
  const pressed = confirming.filter(isPressed);
  if (pressed.length === 0) return;
  // A control that only confirms is never pressed by accident.
  const isMashed = (now.wasPlay || now.mashing > 0) && pressed.some(isOfPlay);
  now.mashing = isMashed ? CALM_TICKS + 1 : 0;
}
