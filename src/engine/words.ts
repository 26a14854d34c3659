/** All that the engine says to players. Each text is its own key, and `{1}` and `{2}` are filled in. */
import type { NOTICES, REASONS } from './saves/notices';

type ScreenWord =
  | 'On'
  | 'Off'
  | 'Paused'
  | 'Resume'
  | 'Options'
  | 'Volume'
  | 'Music'
  | 'Effects'
  | 'Mute'
  | 'Fullscreen'
  | 'Language'
  | 'Controls'
  | 'Export saves'
  | 'Import saves'
  | 'Restore saves'
  | 'Back'
  | 'Reset'
  | 'Cancel'
  | 'OK'
  | 'None'
  | 'Everyone'
  | 'Pad {1}'
  | 'The game cannot save. Export to keep your progress.'
  | 'This browser forgets saves when it closes. Export to keep your progress.'
  | 'The browser refused. Try a key, a click or a tap.'
  | 'Use a keyboard or a pad to change this.'
  | 'Swapped with {1}.'
  | 'The controls are reset.'
  | 'Press a key or button for {1}, or wait to cancel.'
  | 'Use the left mouse button'
  | 'Reset all controls?';

type FailureWord =
  | 'Could not load {1}: {2}.'
  | 'the list of assets'
  | 'the images ({1})'
  | 'a font'
  | 'the sound "{1}"'
  | 'this device is offline'
  | 'the server cannot be reached'
  | 'the server answered'
  | 'the connection was cut'
  | 'the download stalled'
  | 'the server sent an empty file'
  | 'a web page came in its place, perhaps to log in to a network'
  | 'the file is damaged'
  | 'The game has been updated since this page was opened.'
  | 'Try again'
  | 'Go on without sound'
  | 'The game cannot start.'
  | 'The game has stopped.'
  | "A replay file shows the game's maker what happened. It holds all that you pressed and typed in this game since it started, its saves, what it fetched, your languages and its size on your screen. Nothing is sent: it is yours to pass on."
  | 'Save the replay'
  | 'This game needs WebGL 2, which this browser lacks or has switched off.'
  | "The browser has taken the game's graphics away (the WebGL context is lost), and has not given them back."
  | 'Reload';

type SaveWord =
  | (typeof NOTICES)[keyof typeof NOTICES]['text']
  | (typeof REASONS)[keyof typeof REASONS]
  | 'Restore…'
  | 'Close'
  | 'Import'
  | 'An earlier save'
  | 'settings'
  | 'Saves imported.'
  | 'Saves restored.'
  | 'Nothing was imported.'
  | 'Nothing was restored.'
  | 'There are no other saves to go back to.'
  | 'This file has other progress than you have now. If you import it, yours is kept as a copy.'
  | 'Go back to a copy? The game starts again with it, and what you have now is kept as a copy too.'
  | 'This is not a save file, or it is cut short.'
  | 'This save file is from a newer version of the game.'
  | 'This save file is from another game.'
  | 'This save file is damaged.'
  | 'This save file holds no saves.'
  | 'This browser opens a file only just after a key, a click or a tap.';

/** One of the engine's own texts, in English. */
export type Word = ScreenWord | FailureWord | SaveWord;

/** A text that has no translation stays as it is. */
export type Translate = (text: Word, ...values: string[]) => string;

export function translator(words: Readonly<Record<string, string | undefined>> = {}): Translate {
  return (text, ...values) => {
    const translated = (Object.hasOwn(words, text) && words[text]) || text;
    if (values.length === 0) return translated;
    return translated.replace(/\{(\d)\}/g, (place, number) => values[number - 1] ?? place);
  };
}
