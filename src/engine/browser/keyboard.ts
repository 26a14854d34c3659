/** Feeds the game's keys to the input queue, and leaves all others to the browser. */
import type { InputQueue } from '../core/input-queue';
import type { Stage } from './stage';

function takesKeys(target: EventTarget | undefined): boolean {
  if (!(target instanceof HTMLElement)) return false;
  return target.isContentEditable || target.matches('input, textarea, select, button, a[href]');
}

/** `wants` says whether the game has a use for a control just now. */
export function listenToKeyboard(
  { root, fillsWindow }: Stage,
  queue: InputQueue,
  wants: (control: string) => boolean,
  signal: AbortSignal,
): void {
  const wantsModifier = (name: string): boolean => wants(`${name}Left`) || wants(`${name}Right`);

  function onKeyDown(event: KeyboardEvent): void {
    const { code, ctrlKey, altKey, metaKey } = event;
    if (takesKeys(event.composedPath()[0]) || !wants(code)) return;
    const shortcut =
      (metaKey && !code.startsWith('Meta')) ||
      (ctrlKey && !wantsModifier('Control')) ||
      (altKey && !wantsModifier('Alt'));
    if (shortcut) return;
    queue.control('keyboard', code, 1);
    // Ctrl+R reloads even a game that binds both keys.
    if (!ctrlKey || !/^(Key|Digit|Tab|Minus|Equal|F\d)/.test(code)) event.preventDefault();
  }

  function onKeyUp({ code }: KeyboardEvent): void {
    // macOS sends no keyup for a key that was let go while Meta was down.
    if (code.startsWith('Meta')) queue.release('keyboard');
    else queue.control('keyboard', code, 0);
  }

  if (fillsWindow) addEventListener('keydown', onKeyDown, { signal });
  else root.addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', onKeyUp, { signal, capture: true });
}
