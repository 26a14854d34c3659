/**
 * The names that an action can be bound to. Keys go by their place on the keyboard
 * (`KeyboardEvent.code`), so WASD keeps its shape on AZERTY and Dvorak.
 *
 *     actions: { jump: ['Space', 'MouseLeft', 'PadA'] }
 */
import { unknownName } from '../base/errors';

export const DEVICES = ['keyboard', 'touch', 'pad1', 'pad2', 'pad3', 'pad4'] as const;

/** What the player holds. The mouse is part of `keyboard`. */
export type Device = (typeof DEVICES)[number];

/** Action names, each with the controls that trigger it. */
export type Bindings = Record<string, readonly string[]>;

/** A trigger or stick counts as down from this far. */
export const DOWN_FROM = 0.35;

const named = (prefix: string, names: string): string[] =>
  names.split(' ').map((name) => prefix + name);
const numbered = (prefix: string, from: number, to: number): string[] =>
  Array.from({ length: to - from + 1 }, (_, index) => prefix + (from + index));

/** In the order of the bits of `PointerEvent.buttons`. */
export const MOUSE_BUTTONS = named('Mouse', 'Left Right Middle Back Forward');

/** In the order of the standard gamepad mapping. */
export const PAD_BUTTONS = named(
  'Pad',
  'A B X Y LB RB LT RT Select Start LS RS Up Down Left Right',
);

const CONTROLS = [
  ...named('Key', [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].join(' ')),
  ...numbered('Digit', 0, 9),
  ...numbered('Numpad', 0, 9),
  ...numbered('F', 1, 24),
  ...named('Arrow', 'Up Down Left Right'),
  ...named('Numpad', 'Add Subtract Multiply Divide Decimal Enter Equal Comma'),
  ...['Shift', 'Control', 'Alt', 'Meta', 'Bracket'].flatMap((key) => named(key, 'Left Right')),
  ...named('', 'Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause'),
  ...named('', 'Backquote Minus Equal Backslash Semicolon Quote Comma Period Slash ContextMenu'),
  ...named('', 'CapsLock NumLock ScrollLock PrintScreen IntlBackslash IntlRo IntlYen'),
  ...MOUSE_BUTTONS,
  ...named('Wheel', 'Up Down'),
  ...PAD_BUTTONS,
  ...named('PadAim', 'Up Down Left Right'),
];

/** Whether an action can be bound to this name. */
export function isControl(name: string): boolean {
  return CONTROLS.includes(name);
}

/** Throws, naming the action, unless each of `controls` exists. */
export function checkControls(action: string, controls: readonly string[]): void {
  for (const control of controls) {
    if (isControl(control)) continue;
    const hint = `It is bound to "${action}" in the option "actions"; docs/input.md lists the names.`;
    throw unknownName('key or button', control, CONTROLS, hint);
  }
}

/** The control that holds an action itself, whatever its bindings: for touch buttons and tests. */
export function directControl(action: string): string {
  return `:${action}`;
}
