/** Feeds mouse, pen, touch and wheel to the input queue, in native pixels. */
import type { Queue } from '../../core/host';
import { MOUSE_BUTTONS } from '../../input/controls';
import type { PointerSample } from '../../input/state';
import type { GameViewport } from '../scaler';
import type { Stage } from '../stage';

/** Keeps a click on the very edge of a pixel from being rounded into its neighbour. */
const EDGE = 1e-4;
/** How far a wheel or touchpad scrolls, in pixels, for one press of `WheelUp` or `WheelDown`. */
const WHEEL_STEP = 40;

/** Browsers also send a move when the page shifts under a mouse at rest. */
function isInPlace(event: PointerEvent, last: PointerEvent | undefined): boolean {
  if (!last || event.buttons !== last.buttons) return false;
  const [x, y] = event.isTrusted ? (['screenX', 'screenY'] as const) : (['x', 'y'] as const);
  return event[x] === last[x] && event[y] === last[y];
}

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
    const sample: PointerSample = { id, x, y, down, inside };
    if (gone) sample.cancelled = true;
    if (!isTouch && isInPlace(event, hovering)) sample.shifted = true;
    queue.pointer(sample, gone || (isTouch && type === 'pointerup'));
    if (!isTouch) hovering = gone ? undefined : event;
    // A second mouse button comes as a move, so every event is checked.
    MOUSE_BUTTONS.forEach((name, bit) => {
      // Any finger on the picture is a left click, even with a thumb on the stick.
      const held = bit > 0 ? (buttons >> bit) & 1 : Number(isTouch ? pressed.size > 0 : down);
      queue.control(isTouch ? 'touch' : 'keyboard', name, held);
    });
  }

  /** Where each pointer is that went down on the game. A drag that began elsewhere is not a press. */
  const pressed = new Map<number, { clientX: number; clientY: number }>();
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, listener, { signal, passive: false });

  function drag(event: PointerEvent): void {
    pressed.set(event.pointerId, { clientX: event.clientX, clientY: event.clientY });
    report(event);
  }
  listen('pointerdown', (event) => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    // Each finger is a click of its own, though another is still down.
    if (event.pointerType === 'touch') queue.control('touch', 'MouseLeft', 0);
    drag(event);
  });
  listen('pointermove', (event) => {
    if (pressed.has(event.pointerId)) drag(event);
    else if (event.buttons === 0) report(event);
  });
  listen('pointerup', (event) => {
    if (pressed.delete(event.pointerId)) report(event);
  });
  listen('pointercancel', ({ type, pointerId, pointerType }) => {
    // The event itself has no position.
    const last = pressed.get(pointerId);
    pressed.delete(pointerId);
    if (last) report(new PointerEvent(type, { pointerId, pointerType, ...last }));
  });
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
    const pixels = event.deltaY * [1, WHEEL_STEP, innerHeight][event.deltaMode];
    queue.gather('scrolled', (pixels * devicePixelRatio) / (viewport.scale.y || 1));
    wheeled += Math.abs(pixels);
    if (wheeled < WHEEL_STEP) return;
    wheeled = 0;
    queue.control('keyboard', name, 1);
    queue.control('keyboard', name, 0);
  });
  return () => hovering && report(hovering);
}
