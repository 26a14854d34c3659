/** Follows whether the game has the keyboard, and takes it when that disturbs nobody. */
import type { Queue } from '../../core/host';
import type { Stage } from '../stage';

export interface Focus {
  /** Whether pads are meant for this game. Every page sees their presses. */
  hearsPads(): boolean;
  /** A press has arrived, which proves the focus whatever the browser says. */
  prove(): void;
  take(): void;
}

/** How much of a frame must be in view for it to take the keyboard as it starts. */
const IN_VIEW = 0.5;

/** Whether something else has the focus, in this page or in those around it that can be seen into. */
function isFocusTaken(): boolean {
  let frame: Element | null = null;
  let page: Document | undefined = document;
  while (page) {
    if (![null, page.body, frame].includes(page.activeElement)) return true;
    frame = page.defaultView!.frameElement;
    page = frame?.ownerDocument;
  }
  return false;
}

export function followFocus(
  { root, fillsWindow, isHidden, onVisibility }: Stage,
  queue: Queue,
  signal: AbortSignal,
): Focus {
  let focused: boolean | undefined;
  /** Whether the browser has said that the focus left, and not since that it is back. */
  let isBlurred = false;

  function report(now: boolean): void {
    // The releases will go elsewhere.
    if (!now) queue.releaseAll();
    if (now !== focused) queue.set({ focused: now });
    focused = now;
    isBlurred &&= !now;
  }
  const hasFocus = (): boolean =>
    !isHidden() && document.hasFocus() && (fillsWindow || root.matches(':focus-within'));
  const prove = (): void => report(true);
  function onBlur(): void {
    isBlurred = true;
    report(false);
  }
  function takeFocus(): void {
    window.focus();
    root.focus({ preventScroll: true });
  }

  const onFocus = (): void => report(fillsWindow || hasFocus());
  function onFocusOut({ relatedTarget }: FocusEvent): void {
    // Not if it only goes to the game's own text field, or comes back from that.
    if (!root.contains(relatedTarget as Node)) onBlur();
  }
  addEventListener('blur', onBlur, { signal });
  addEventListener('focus', onFocus, { signal });
  if (!fillsWindow) {
    root.addEventListener('focusout', onFocusOut, { signal });
    root.addEventListener('focusin', onFocus, { signal });
  }
  onVisibility(() => report(hasFocus()), signal);
  // itch.io's fullscreen button belongs to the page around the frame. Escape ends it with no other sign.
  const onDisplayMode = ({ matches }: MediaQueryListEvent): void => report(matches && hasFocus());
  if (window !== top) {
    matchMedia('(display-mode: fullscreen)').addEventListener('change', onDisplayMode, { signal });
  }
  const options = { signal, capture: true };
  root.addEventListener('pointerdown', takeFocus, options);
  root.addEventListener('pointerdown', prove, options);
  (fillsWindow ? window : root).addEventListener('keydown', prove, options);

  // A frame, as on itch.io, starts without the keyboard. One that is out of view leaves it alone.
  const observer = new IntersectionObserver(([{ intersectionRatio }]) => {
    observer.disconnect();
    if (intersectionRatio >= IN_VIEW && !isFocusTaken()) takeFocus();
  });
  signal.addEventListener('abort', () => observer.disconnect());
  if (window !== top) observer.observe(root);
  else if (!isFocusTaken()) takeFocus();
  report(hasFocus());

  return {
    prove,
    take: takeFocus,
    // Some browsers on consoles and in apps never say that they have the focus.
    hearsPads: () => !isHidden() && (focused || (fillsWindow && !isBlurred)),
  };
}
