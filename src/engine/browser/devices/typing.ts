/**
 * Takes text through an invisible field, so that layouts, IMEs, pasting and phones' keyboards all work.
 * The game owns the text. The field holds only a mark, for Backspace to delete, and what may yet change.
 */
import { contains, type Rect } from '../../base/geometry';
import type { Queue } from '../../core/host';
import { TYPING_KEYS } from '../../input/state';
import type { GameViewport } from '../scaler';
import { addElement, type Stage } from '../stage';

const MARK = '\u200b';
/** Of one paste. */
const MAX_LENGTH = 10_000;

/** An iPhone does not compose Korean: it deletes the last letters, and inserts others made from them. */
const UNFINISHED = /\p{Script=Hangul}*$/u;

/** Returns a function to call on each frame, with where the game is taking text. */
export function listenToTyping(
  { root, canvas, fillsWindow, allows }: Stage,
  viewport: GameViewport,
  queue: Queue,
  signal: AbortSignal,
): (area: Rect | undefined) => void {
  let field: HTMLInputElement | undefined;
  let place: Rect | undefined;
  /** The keys that went down in the field, and are still down. */
  const ownKeys = new Set<string>();
  /** What the game has been given, and is still in the field. */
  let kept = '';
  const options = { signal, capture: true };

  function reset(input: HTMLInputElement, text = ''): void {
    kept = text;
    // Setting it at all would make a keyboard forget the syllable under way.
    if (input.value !== MARK + text) input.value = MARK + text;
  }

  /** With `mayGoOn`, the keyboard can still come back to the last letters. */
  function commit(input: HTMLInputElement, mayGoOn: boolean): void {
    const text = input.value.replaceAll(MARK, '');
    if (!input.value && !kept) queue.gather('typed', { key: 'Backspace' });
    for (; !text.startsWith(kept); kept = kept.slice(0, -1)) {
      queue.gather('typed', { key: 'Backspace', letter: kept.at(-1) });
    }
    if (text !== kept) queue.gather('typed', text.slice(kept.length, kept.length + MAX_LENGTH));
    queue.set({ composing: '' });
    reset(input, mayGoOn ? UNFINISHED.exec(text.slice(-MAX_LENGTH))![0] : '');
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Safari ends a composition before the key that ends it, and marks that key with 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (!event.repeat) ownKeys.add(event.code);
    const key = TYPING_KEYS.find((one) => one === event.key);
    // The key that opened the field may still be down.
    const isLeftOver = event.repeat && !ownKeys.has(event.code);
    if (key && !isLeftOver) queue.gather('typed', { key });
    if (key) reset(field!);
    if (key === 'Escape' && !allows('escape')) return;
    if (key || isLeftOver || /^(Arrow|Tab)/.test(event.key)) event.preventDefault();
  }

  function createField(): HTMLInputElement {
    // At under 16px, iOS would zoom in on it.
    const input = addElement(
      root,
      'input',
      'position:fixed;opacity:0;pointer-events:none;font-size:16px;border:0;padding:0',
    );
    Object.assign(input, {
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: false,
      enterKeyHint: 'done',
    });
    input.onkeydown = onKeyDown;
    input.oninput = (event) => {
      if ((event as InputEvent).isComposing) {
        queue.set({ composing: input.value.replaceAll(MARK, '').slice(kept.length) });
      } else commit(input, true);
    };
    input.addEventListener('compositionend', () => commit(input, false));
    // The game may move its caret, or change its text, while the field is left.
    input.onfocus = () => reset(input);
    reset(input);
    return input;
  }

  // Nor does the key that closed it go on to the game.
  addEventListener(
    'keydown',
    (event) => {
      if (!field && event.repeat && ownKeys.has(event.code)) event.stopImmediatePropagation();
    },
    options,
  );
  addEventListener('keyup', ({ code }) => ownKeys.delete(code), options);
  // A phone shows its keyboard only if the focus moves during a tap.
  canvas.addEventListener(
    'touchend',
    ({ changedTouches: [touch] }) => {
      if (!place || !contains(place, viewport.toNative(touch.clientX, touch.clientY))) return;
      root.focus({ preventScroll: true });
      field!.inputMode = 'text';
      field!.focus({ preventScroll: true });
    },
    options,
  );

  return (area) => {
    place = area;
    if (!area) {
      if (field && document.activeElement === field) root.focus({ preventScroll: true });
      field?.remove();
      field = undefined;
      return;
    }
    field ??= createField();
    const { x, y } = viewport.toClient(area.x, area.y);
    const far = viewport.toClient(area.x + area.width, area.y + area.height);
    Object.assign(field.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${far.x - x}px`,
      height: `${far.y - y}px`,
    });
    const { activeElement, body } = document;
    const hasKeys = activeElement === root || (fillsWindow && activeElement === body);
    if (!hasKeys || !document.hasFocus()) return;
    // Android would bring up its keyboard at any focus.
    field.inputMode = 'none';
    field.focus({ preventScroll: true });
  };
}
