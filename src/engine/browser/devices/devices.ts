/** Connects everything that the player touches to one input queue. */
import { clamp, type Rect } from '../../base/geometry';
import type { Queue } from '../../core/host';
import { maxTextScale } from '../../core/screen';
import type { TouchControl } from '../../input/touch';
import type { Scaler } from '../scaler';
import type { Stage } from '../stage';
import { followFocus } from './focus';
import { Gamepads } from './gamepads';
import { listenToKeyboard } from './keyboard';
import { listenToPointers } from './pointers';
import type { TouchArt } from './touch-art';
import { createTouchControls, type TouchControls } from './touch-controls';
import { listenToTyping } from './typing';

/** In CSS pixels: the least size of a thing to tap. */
const FINGER_SIZE = 44;
/** The height of the bundled font's capitals, in native pixels; and the least that they are shown at, in CSS pixels. */
const CAPITAL = 9;
const LEAST_CAPITAL = { phone: 10, other: 9 };

export interface Devices {
  /** Call on each frame, before its ticks. */
  poll(): void;
  /** Call when the picture has moved. */
  refit(): void;
  /** Call once the assets have loaded. */
  setTouch(controls: readonly TouchControl[], art: TouchArt): void;
  /** Shows the touch controls of the actions for which `uses` is true. */
  showTouch(uses: (action: string) => boolean): void;
  /** Call on each frame, with where the game is taking text. */
  takeText(area: Rect | undefined): void;
  takeFocus(): void;
  rumble: Gamepads['rumble'];
}

export interface DeviceHooks {
  /** Whether the game has a use for a control just now. */
  wants(control: string): boolean;
  /** A pad's presses come with no event. */
  onPadPress(): void;
}

/** iOS zooms on two quick taps, whatever `touch-action` says. A message's buttons still need their click. */
function preventZoom(event: TouchEvent): void {
  if (event.cancelable && (event.target as Element).matches('canvas, [data-touch]')) {
    event.preventDefault();
  }
}

export function connectDevices(
  stage: Stage,
  scaler: Scaler,
  queue: Queue,
  { wants, onPadPress }: DeviceHooks,
  signal: AbortSignal,
): Devices {
  const focus = followFocus(stage, queue, signal);
  listenToKeyboard(stage, queue, wants, signal);
  const reproject = listenToPointers(stage, scaler, queue, wants, signal);
  const gamepads = new Gamepads(queue, () => {
    focus.prove();
    onPadPress();
  });
  let controls: TouchControls | undefined;
  const isPhone = matchMedia('(pointer: coarse)').matches;
  if (isPhone) queue.set({ lastDevice: 'touch' });
  stage.root.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  stage.root.addEventListener('touchend', preventZoom, { signal });
  signal.addEventListener('abort', () => controls?.remove());

  return {
    poll: () => gamepads.poll(focus.hearsPads()),
    refit() {
      const { y: scale } = scaler.scale;
      const toNative = (cssPixels: number): number =>
        scale && (cssPixels * devicePixelRatio) / scale;
      const capital = toNative(LEAST_CAPITAL[isPhone ? 'phone' : 'other']);
      queue.set({
        fingerSize: Math.ceil(toNative(FINGER_SIZE)),
        textScale: clamp(Math.ceil(capital / CAPITAL - 1e-6), 1, maxTextScale(scaler)),
      });
      reproject();
      controls?.refit();
    },
    setTouch(touch, art) {
      controls?.remove();
      controls = createTouchControls(stage, scaler, queue, touch, art);
      controls.refit();
    },
    takeText: listenToTyping(stage, scaler, queue, signal),
    takeFocus: focus.take,
    showTouch: (uses) => controls?.show(uses),
    rumble: (device, strength, ticks) => gamepads.rumble(device, strength, ticks),
  };
}
