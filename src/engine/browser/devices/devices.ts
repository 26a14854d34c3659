/** Connects everything that the player touches to one input queue. */
import type { Queue } from '../../core/host';
import type { Device } from '../../input/controls';
import type { TouchControl } from '../../input/touch';
import type { Scaler } from '../scaler';
import type { Stage } from '../stage';
import { Gamepads } from './gamepads';
import { listenToKeyboard } from './keyboard';
import { listenToPointers } from './pointers';
import { createTouchControls, type TouchControls } from './touch-controls';

export interface Devices {
  /** Call on each frame, before its ticks. */
  poll(lastDevice: Device): void;
  /** Call when the picture has moved. */
  refit(): void;
  setTouch(controls: readonly TouchControl[]): void;
  rumble: Gamepads['rumble'];
}

/** Losing the focus lets go of everything, since the releases will go elsewhere. */
function followFocus(
  { root, fillsWindow }: Stage,
  queue: Queue,
  signal: AbortSignal,
): () => boolean {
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
  // A frame, as on itch.io, starts without the keyboard.
  function takeFocus(): void {
    window.focus();
    root.focus({ preventScroll: true });
  }
  root.addEventListener('pointerdown', takeFocus, { signal });

  if (fillsWindow) window.focus();
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
  queue.set({ focused: hasFocus() });
  return hasFocus;
}

/** `wants` says whether the game has a use for a control just now. */
export function connectDevices(
  stage: Stage,
  scaler: Scaler,
  queue: Queue,
  wants: (control: string) => boolean,
  signal: AbortSignal,
): Devices {
  const hasFocus = followFocus(stage, queue, signal);
  listenToKeyboard(stage, queue, wants, signal);
  const reproject = listenToPointers(stage, scaler, queue, wants, signal);
  const gamepads = new Gamepads(queue);
  let controls: TouchControls | undefined;
  if (matchMedia('(pointer: coarse)').matches) queue.set({ lastDevice: 'touch' });
  stage.root.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });

  return {
    poll(lastDevice) {
      gamepads.poll(hasFocus);
      controls?.show(lastDevice === 'touch');
    },
    refit() {
      reproject();
      controls?.refit();
    },
    setTouch(touch) {
      controls?.remove();
      controls = touch.length > 0 ? createTouchControls(stage, scaler, queue, touch) : undefined;
      controls?.refit();
    },
    rumble: (device, strength, ticks) => gamepads.rumble(device, strength, ticks),
  };
}
