/** Connects everything that the player touches to one input queue. */
import type { InputQueue } from '../core/input-queue';
import { listenToKeyboard } from './keyboard';
import { listenToPointers } from './pointers';
import type { Stage } from './stage';
import type { ViewportService } from './viewport';

export interface Devices {
  /** Call when the picture has moved. */
  refit(): void;
}

/** Losing the focus lets go of everything, since the releases will go elsewhere. */
function followFocus({ root, fillsWindow }: Stage, queue: InputQueue, signal: AbortSignal): void {
  const report = (focused: boolean): void => {
    if (!focused) queue.releaseAll();
    queue.set({ focused });
  };
  const hasFocus = (): boolean =>
    !document.hidden && document.hasFocus() && (fillsWindow || root.matches(':focus-within'));
  for (const target of fillsWindow ? [window] : [window, root]) {
    target.addEventListener('blur', () => report(false), { signal });
    target.addEventListener('focus', () => report(fillsWindow || hasFocus()), { signal });
  }
  document.addEventListener('visibilitychange', () => report(hasFocus()), { signal });

  if (fillsWindow) window.focus();
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
  queue.set({ focused: hasFocus() });
}

export function connectDevices(
  stage: Stage,
  viewport: ViewportService,
  queue: InputQueue,
  wants: (control: string) => boolean,
  signal: AbortSignal,
): Devices {
  followFocus(stage, queue, signal);
  listenToKeyboard(stage, queue, wants, signal);
  return { refit: listenToPointers(stage, viewport, queue, wants, signal) };
}
