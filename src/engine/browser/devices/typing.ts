/**
 * Takes text through an invisible field, so that layouts, IMEs, pasting and phones' keyboards all work.
 * The game owns the text. The field holds only a mark, for Backspace to delete, and what is being composed.
 */
import { contains, type Rect } from '../../base/geometry';
import type { Queue } from '../../core/host';
import { TYPING_KEYS } from '../../input/state';
import type { GameViewport } from '../scaler';
import { addElement, type Stage } from '../stage';

const MARK = '\u200b';
/** Of one paste. */
const MAX_LENGTH = 10_000;

/** Returns a function to call on each frame, with where the game is taking text. */
export function listenToTyping(
  { root, canvas, fillsWindow }: Stage,
  viewport: GameViewport,
  queue: Queue,
  signal: AbortSignal,
): (area: Rect | undefined) => void {
  let field: HTMLInputElement | undefined;
  let place: Rect | undefined;
  /** The keys that went down in the field, and are still down. */
  const ownKeys = new Set<string>();
  const options = { signal, capture: true };

  function commit(input: HTMLInputElement): void {
    const text = input.value.replaceAll(MARK, '');
    if (text) queue.gather('typed', text.slice(0, MAX_LENGTH));
    else if (!input.value) queue.gather('typed', { key: 'Backspace' });
    queue.set({ composing: '' });
    input.value = MARK;
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Safari ends a composition before the key that ends it, and marks that key with 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (!event.repeat) ownKeys.add(event.code);
    const key = TYPING_KEYS.find((one) => one === event.key);
    // The key that opened the field may still be down.
    const isLeftOver = event.repeat && !ownKeys.has(event.code);
    if (key && !isLeftOver) queue.gather('typed', { key });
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
      value: MARK,
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: false,
      enterKeyHint: 'done',
    });
    input.onkeydown = onKeyDown;
    input.oninput = (event) => {
      if ((event as InputEvent).isComposing) {
        queue.set({ composing: input.value.replaceAll(MARK, '') });
      } else commit(input);
    };
    input.addEventListener('compositionend', () => commit(input));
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
    if (hasKeys && document.hasFocus()) field.focus({ preventScroll: true });
  };
}
