/** Feeds the game's keys to the input queue, and leaves all others to the browser. */
import type { Queue } from '../../core/host';
import type { Stage } from '../stage';

type LayoutNavigator = { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };

function takesKeys(target: EventTarget | undefined): boolean {
  if (!(target instanceof HTMLElement)) return false;
  return target.isContentEditable || target.matches('input, textarea, select, button, a[href]');
}

export function listenToKeyboard(
  { root, fillsWindow, allows }: Stage,
  queue: Queue,
  wants: (control: string) => boolean,
  signal: AbortSignal,
): void {
  const wantsModifier = (name: string): boolean => wants(`${name}Left`) || wants(`${name}Right`);

  const keyLabels: Record<string, string> = {};

  function learnLabel(code: string, printed = ''): void {
    const label = printed.toUpperCase();
    // The digit row keeps its digits, though AZERTY prints signs there unshifted.
    if (!/^\S$/u.test(label) || /^(Digit|Numpad)/.test(code) || keyLabels[code] === label) return;
    keyLabels[code] = label;
    queue.set({ keyLabels: { ...keyLabels } });
  }
  // Only Chromium tells the layout, and not in every frame. Elsewhere it is learnt key by key.
  (navigator as LayoutNavigator).keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((printed, code) => learnLabel(code, printed)),
    () => {},
  );

  function onKeyDown(event: KeyboardEvent): void {
    const { code, ctrlKey, altKey, metaKey } = event;
    if (takesKeys(event.composedPath()[0]) || !wants(code)) return;
    const shortcut =
      (metaKey && !code.startsWith('Meta')) ||
      (ctrlKey && !wantsModifier('Control')) ||
      (altKey && !wantsModifier('Alt'));
    if (shortcut) return;
    if (!event.shiftKey && !altKey) learnLabel(code, event.key);
    queue.control('keyboard', code, 1);
    if (code === 'Escape' && !allows('escape')) return;
    // Ctrl+R reloads even a game that binds both keys.
    if (!ctrlKey || !/^(Key|Digit|Tab|Minus|Equal|F\d)/.test(code)) event.preventDefault();
  }

  function onKeyUp({ code, shiftKey }: KeyboardEvent): void {
    // macOS sends no keyup for a key that was let go while Meta was down.
    if (code.startsWith('Meta')) queue.release('keyboard');
    else queue.control('keyboard', code, 0);
    // With both Shift keys down, Windows sends a keyup only for the last.
    if (code.startsWith('Shift') && !shiftKey) {
      for (const shift of ['ShiftLeft', 'ShiftRight']) queue.control('keyboard', shift, 0);
    }
  }

  if (fillsWindow) addEventListener('keydown', onKeyDown, { signal });
  else root.addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', onKeyUp, { signal, capture: true });
}
