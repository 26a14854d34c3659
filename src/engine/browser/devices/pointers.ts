/** Feeds mouse, pen, touch and wheel to the input queue, in native pixels. */
import type { Queue } from '../../core/host';
import { MOUSE_BUTTONS } from '../../input/controls';
import type { GameViewport } from '../scaler';
import type { Stage } from '../stage';

/** Keeps a click on the very edge of a pixel from being rounded into its neighbour. */
const EDGE = 1e-4;
/** How far a wheel or touchpad scrolls, in pixels, for one press of `WheelUp` or `WheelDown`. */
const WHEEL_STEP = 40;

/** Returns a function to call when the picture moves under a mouse that has not. */
export function listenToPointers(
  { canvas }: Stage,
  viewport: GameViewport,
  queue: Queue,
  wants: (control: string) => boolean,
  signal: AbortSignal,
): () => void {
  let hovering: PointerEvent | undefined;
  let wheeled = 0;

  function report(event: PointerEvent): void {
    const { type, pointerId: id } = event;
    const isTouch = event.pointerType === 'touch';
    const gone = type === 'pointerleave' || type === 'pointercancel';
    const buttons = gone ? 0 : event.buttons;
    const native = viewport.toNative(event.clientX, event.clientY);
    const x = Math.floor(native.x + EDGE);
    const y = Math.floor(native.y + EDGE);
    const inside = !gone && x >= 0 && y >= 0 && x < viewport.width && y < viewport.height;
    const down =
      type === 'pointerdown' ? event.button === 0 || (buttons & 1) > 0 : (buttons & 1) > 0;
    queue.pointer({ id, x, y, down, inside }, gone || (isTouch && type === 'pointerup'));
    if (!isTouch) hovering = gone ? undefined : event;
    // A second mouse button comes as a move, so every event is checked.
    MOUSE_BUTTONS.forEach((name, bit) => {
      // Any finger on the picture is a left click, even with a thumb on the stick.
      const held = bit > 0 ? (buttons >> bit) & 1 : Number(isTouch ? pressed.size > 0 : down);
      queue.control(isTouch ? 'touch' : 'keyboard', name, held);
    });
  }

  /** Pointers that went down on the game. A drag that began elsewhere is not a press. */
  const pressed = new Set<number>();
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, listener, { signal, passive: false });

  listen('pointerdown', (event) => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    pressed.add(event.pointerId);
    report(event);
  });
  listen('pointermove', (event) => {
    if (event.buttons === 0 || pressed.has(event.pointerId)) report(event);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    listen(type, (event) => {
      if (pressed.delete(event.pointerId)) report(event);
    });
  }
  listen('pointerleave', (event) => {
    if (event.pointerType !== 'touch') report(event);
  });
  function forgetPointers(): void {
    pressed.clear();
    hovering = undefined;
  }
  addEventListener('blur', forgetPointers, { signal });
  // Bound, the side buttons do not turn the page, nor does the middle one scroll it.
  for (const type of ['mousedown', 'mouseup'] as const) {
    listen(type, (event) => {
      const name = MOUSE_BUTTONS[event.button === 1 ? 2 : event.button];
      if ((event.button === 1 || event.button > 2) && wants(name)) event.preventDefault();
    });
  }
  listen('wheel', (event) => {
    const name = event.deltaY < 0 ? 'WheelUp' : 'WheelDown';
    if (event.ctrlKey || event.deltaY === 0 || !wants(name)) return;
    event.preventDefault();
    wheeled += event.deltaMode === event.DOM_DELTA_PIXEL ? Math.abs(event.deltaY) : WHEEL_STEP;
    if (wheeled < WHEEL_STEP) return;
    wheeled = 0;
    queue.control('keyboard', name, 1);
    queue.control('keyboard', name, 0);
  });
  return () => hovering && report(hovering);
}
