/**
 * All that the engine says to players. Each text is its own key in a language's `words`, and `{1}`
 * and `{2}` are filled in. No game ships this list: it is for translators, and for tests.
 */
import { SCALE_MODES } from './core/fit';
import { NOTICES, REASONS } from './saves/notices';

const SCREENS = [
  'On',
  'Off',
  'Paused',
  'Resume',
  'Options',
  'Volume',
  'Music',
  'Effects',
  'Mute',
  'Fullscreen',
  'Language',
  'Controls',
  'Export saves',
  'Import saves',
  'Restore saves',
  'Back',
  'Reset',
  'Cancel',
  'OK',
  'None',
  'Everyone',
  'Pad {1}',
  'The game cannot save. Export to keep your progress.',
  'This browser forgets saves when it closes. Export to keep your progress.',
  'The browser refused. Try a key, a click or a tap.',
  'Use a keyboard or a pad to change this.',
  'Swapped with {1}.',
  'The controls are reset.',
  'Press a key or button for {1}, or wait to cancel.',
  'Use the left mouse button',
  'Reset all controls?',
  ...SCALE_MODES,
];

/** Those that are more than a letter, a digit or an arrow. A pad's go into 'Pad {1}'. */
const CONTROLS = [
  ...['Shift', 'Control', 'Alt', 'Meta', 'Bracket'].flatMap((key) => [
    `${key} Left`,
    `${key} Right`,
  ]),
  ...['Space', 'Enter', 'Escape', 'Tab', 'Backspace', 'Delete', 'Insert', 'Home', 'End', 'Pause'],
  ...['Page Up', 'Page Down', 'Caps Lock', 'Num Lock', 'Scroll Lock', 'Print Screen'],
  ...['Backquote', 'Minus', 'Equal', 'Backslash', 'Semicolon', 'Quote', 'Comma', 'Period', 'Slash'],
  ...['Context Menu', 'Intl Backslash', 'Intl Ro', 'Intl Yen'],
  ...['Numpad {1}', 'Numpad Add', 'Numpad Subtract', 'Numpad Multiply', 'Numpad Divide'],
  ...['Numpad Decimal', 'Numpad Enter', 'Numpad Equal', 'Numpad Comma'],
  ...['Mouse Left', 'Mouse Right', 'Mouse Middle', 'Mouse Back', 'Mouse Forward'],
  ...['Wheel Up', 'Wheel Down', 'Stick', 'Tap'],
  ...['Up', 'Down', 'Left', 'Right', 'Aim Up', 'Aim Down', 'Aim Left', 'Aim Right'],
  ...['Select', 'Start', 'Button {1}', 'Axis {1} Minus', 'Axis {1} Plus'],
];

const FAILURES = [
  'Could not load {1}: {2}.',
  'the list of assets',
  'the images ({1})',
  'a font',
  'the sound "{1}"',
  'the language "{1}"',
  'this device is offline',
  'the server cannot be reached',
  'the server answered',
  'the connection was cut',
  'the download stalled',
  'the server sent an empty file',
  'a web page came in its place, perhaps to log in to a network',
  'the file is damaged',
  'The game has been updated since this page was opened.',
  'Try again',
  'The game cannot start.',
  'The game has stopped.',
  "A replay file shows the game's maker what happened. It holds all that you pressed and typed in this game since it started, its saves, what it fetched, your languages and its size on your screen. Nothing is sent: it is yours to pass on.",
  'Save the replay',
  'This game needs WebGL 2, which this browser lacks or has switched off.',
  "The browser has taken the game's graphics away (the WebGL context is lost), and has not given them back.",
  'Reload',
  'This file is over the limit of {1} MB.',
];

const SAVES = [
  ...Object.values(NOTICES).map(({ text }) => text),
  ...Object.values(REASONS),
  'Restore…',
  'Close',
  'Import',
  'An earlier save',
  'settings',
  'Saves imported.',
  'Saves restored.',
  'Nothing was imported.',
  'Nothing was restored.',
  'There are no other saves to go back to.',
  'This file has other progress than you have now. If you import it, yours is kept as a copy.',
  'Go back to a copy? The game starts again with it, and what you have now is kept as a copy too.',
  'This is not a save file, or it is cut short.',
  'This save file is from a newer version of the game.',
  'This save file is from another game.',
  'This save file is damaged.',
  'This save file holds no saves.',
  'This browser opens a file only just after a key, a click or a tap.',
];

export const WORDS = [...SCREENS, ...CONTROLS, ...FAILURES, ...SAVES];
