/**
 * The names that an action can be bound to. Keys go by their place on the keyboard
 * (`KeyboardEvent.code`), so WASD keeps its shape on AZERTY and Dvorak.
 *
 *     actions: { jump: ['Space', 'MouseLeft', 'PadA'] }
 */
import type { Declared, IfDeclared } from '../base/declared';
import { unknownName } from '../base/errors';

export const DEVICES = ['keyboard', 'touch', 'pad1', 'pad2', 'pad3', 'pad4'] as const;

/** What the player holds. The mouse is part of `keyboard`. */
export type Device = (typeof DEVICES)[number];

/** The name of a key or button. */
export type Control = (typeof CONTROLS)[number];

/** Action names, each with the controls that trigger it. */
export type Bindings = Record<string, readonly IfDeclared<Control, string>[]>;

/** The name of one of the game's actions. */
export type ActionName = keyof Declared<'actions', Record<string, unknown>> & string;

/** A trigger or stick counts as down from this far. */
export const DOWN_FROM = 0.35;

type Words<Text extends string> = Text extends `${infer First} ${infer Rest}`
  ? First | Words<Rest>
  : Text;

/** Each of the words in `names`, after `prefix`. */
function named<Prefix extends string, Names extends string>(
  prefix: Prefix,
  names: Names,
): `${Prefix}${Words<Names>}`[] {
  return names.split(' ').map((name) => prefix + name) as `${Prefix}${Words<Names>}`[];
}

/** In the order of the bits of `PointerEvent.buttons`. */
export const MOUSE_BUTTONS = named('Mouse', 'Left Right Middle Back Forward');

/** How far one notch of the wheel scrolls, where nothing says how far it really turned. */
export const NOTCHES: Record<string, number> = { WheelUp: -40, WheelDown: 40 };

/** In the order of the standard gamepad mapping. */
export const PAD_BUTTONS = named(
  'Pad',
  'A B X Y LB RB LT RT Select Start LS RS Up Down Left Right',
);

export const CONTROLS = [
  ...named('Key', 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'),
  ...named('Digit', '0 1 2 3 4 5 6 7 8 9'),
  ...named('Numpad', '0 1 2 3 4 5 6 7 8 9'),
  ...named('F', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24'),
  ...named('Arrow', 'Up Down Left Right'),
  ...named('Numpad', 'Add Subtract Multiply Divide Decimal Enter Equal Comma'),
  ...(['Shift', 'Control', 'Alt', 'Meta', 'Bracket'] as const).flatMap((key) =>
    named(key, 'Left Right'),
  ),
  ...named('', 'Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause'),
  ...named('', 'Backquote Minus Equal Backslash Semicolon Quote Comma Period Slash ContextMenu'),
  ...named('', 'CapsLock NumLock ScrollLock PrintScreen IntlBackslash IntlRo IntlYen'),
  ...MOUSE_BUTTONS,
  ...named('Wheel', 'Up Down'),
  ...PAD_BUTTONS,
  ...named('PadAim', 'Up Down Left Right'),
  // What a pad has beyond the standard mapping, by the browser's numbers.
  ...named('PadButton', '12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31'),
  ...named('PadAxis', '2 3 4 5 6 7 8 9 10 11 12 13 14 15').flatMap((axis) =>
    named(axis, 'Minus Plus'),
  ),
];

/** Whether an action can be bound to this name. */
export function isControl(name: string): name is Control {
  return CONTROLS.includes(name as Control);
}

/** Throws unless the control exists. `where` says where the game named it. */
export function checkControl(control: string, where = ''): void {
  if (isControl(control)) return;
  throw unknownName('key or button', control, CONTROLS, `${where}docs/input.md lists the names.`);
}

/** Throws, naming the action, unless each of `controls` exists. */
export function checkControls(action: string, controls: readonly string[]): void {
  for (const control of controls) {
    checkControl(control, `It is bound to "${action}" in the option "actions"; `);
  }
}

/** The control that holds an action itself, whatever its bindings: for touch buttons and tests. */
export function directControl(action: string): string {
  return `:${action}`;
}
