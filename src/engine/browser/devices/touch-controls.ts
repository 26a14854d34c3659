/** On-screen sticks and buttons. A finger on or near one is not a pointer. */
import { clamp, magnitude, type Point, type Rect } from '../../base/geometry';
import { directControl } from '../../input/controls';
import type { InputQueue } from '../../input/queue';
import { actionsOf, type TouchControl } from '../../input/touch';
import { layoutTouch } from '../../input/touch-layout';
import type { Scaler } from '../scaler';
import { addElement, type Stage } from '../stage';
import { setAnalog, stickGain } from './sticks';
import { labelOn, paintControl, type TouchArt } from './touch-art';

/** How far from a control a finger still counts as on it, in CSS pixels. */
const NEAR_MISS = 24;
/** A d-pad's way counts within 67.5 degrees of it, which makes eight equal sectors. */
const DPAD_SLOPE = Math.tan(Math.PI / 8);

export interface TouchControls {
  show(uses: (action: string) => boolean): void;
  refit(): void;
  remove(): void;
}

/** A control on the screen. Of the fingers on it, by pointer id, the first steers. */
interface Shown {
  control: TouchControl;
  element: HTMLElement;
  picture: HTMLCanvasElement;
  fingers: Map<number, Point>;
  /** Where it was when a thumb came down, which steers by that even if it is then hidden or moved. */
  box: Rect;
}

function gapBetween({ element }: Shown, { x, y }: Point): number {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return magnitude(x - clamp(x, left, right), y - clamp(y, top, bottom));
}

function leanOf({ control, box, fingers }: Shown): Point | undefined {
  const [finger] = fingers.values();
  if (!finger) return;
  if ('button' in control) return { x: 0, y: 0 };
  // Full tilt comes before the rim, where a thumb would slip off.
  const x = (3 * (finger.x - box.x)) / box.width - 1.5;
  const y = (3 * (finger.y - box.y)) / box.height - 1.5;
  const gain = stickGain(x, y);
  if ('stick' in control) return { x: x * gain, y: y * gain };
  const snap = (along: number, across: number): number =>
    gain && Math.abs(along) > DPAD_SLOPE * Math.abs(across) ? Math.sign(along) : 0;
  return { x: snap(x, y), y: snap(y, x) };
}

export function createTouchControls(
  { root, canvas }: Stage,
  scaler: Scaler,
  queue: InputQueue,
  controls: readonly TouchControl[],
  art: TouchArt,
): TouchControls {
  const removed = new AbortController();
  const all = controls.map((control): Shown => {
    const element = addElement(root, 'div', 'position:absolute');
    // Out of sight of the page's own styles and scripts, for which there is one canvas.
    const picture = addElement(
      element.attachShadow({ mode: 'closed' }),
      'canvas',
      'display:block;width:100%',
    );
    element.hidden = true;
    element.dataset.touch = actionsOf(control)[0];
    element.textContent = labelOn(control);
    element.ariaHidden = 'true';
    return { control, element, picture, fingers: new Map(), box: new DOMRect() };
  });

  function report(shown: Shown): void {
    const { control, picture } = shown;
    const lean = leanOf(shown);
    const { x = 0, y = 0 } = lean ?? {};
    const values = 'button' in control ? [lean ? 1 : 0] : [-x, x, -y, y];
    actionsOf(control).forEach((action, way) =>
      setAnalog(queue, 'touch', directControl(action), values[way]),
    );
    paintControl(picture, control, art, lean);
  }

  function onDown(event: PointerEvent): void {
    // A message or a notice may lie over the controls.
    if (event.target !== canvas && !all.some(({ element }) => element === event.target)) return;
    const reach = event.pointerType === 'mouse' ? 0 : NEAR_MISS;
    const [nearest] = all
      .filter((one) => !one.element.hidden && gapBetween(one, event) <= reach)
      .sort((a, b) => gapBetween(a, event) - gapBetween(b, event));
    if (!nearest) return;
    event.stopPropagation();
    if (event.isTrusted) root.setPointerCapture(event.pointerId);
    nearest.box = nearest.element.getBoundingClientRect();
    // A second finger on a button presses it again.
    if ('button' in nearest.control) {
      queue.control('touch', directControl(nearest.control.button), 0);
    }
    nearest.fingers.set(event.pointerId, event);
    report(nearest);
  }

  function onMoveOrEnd(event: PointerEvent): void {
    const held = all.find(({ fingers }) => fingers.has(event.pointerId));
    if (!held) return;
    if (event.type === 'pointermove') held.fingers.set(event.pointerId, event);
    else held.fingers.delete(event.pointerId);
    report(held);
  }

  function letGo(): void {
    for (const shown of all.filter(({ fingers }) => fingers.size > 0)) {
      shown.fingers.clear();
      report(shown);
    }
  }

  const { signal } = removed;
  root.addEventListener('pointerdown', onDown, { signal, capture: true });
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    root.addEventListener(type, onMoveOrEnd, { signal });
  }
  addEventListener('blur', letGo, { signal });

  return {
    show(uses) {
      for (const { control, element } of all) {
        const isUsed = actionsOf(control).some(uses);
        if (element.hidden === isUsed) element.hidden = !isUsed;
      }
    },
    refit() {
      const ratio = devicePixelRatio;
      const inCss = ({ x, y, width, height }: Rect): Rect => ({
        x: x / ratio,
        y: y / ratio,
        width: width / ratio,
        height: height / ratio,
      });
      layoutTouch(controls, inCss(scaler.safe), inCss(scaler.picture)).forEach((box, index) => {
        const { element, picture } = all[index];
        // On whole physical pixels, so that the browser does not resample it.
        const [left, top, size] = [box.x, box.y, box.width].map((css) => Math.ceil(css * ratio));
        Object.assign(picture, { width: size, height: size });
        Object.assign(element.style, {
          left: `${left / ratio}px`,
          top: `${top / ratio}px`,
          width: `${size / ratio}px`,
        });
        report(all[index]);
      });
    },
    remove() {
      removed.abort();
      queue.release('touch');
      for (const { element } of all) element.remove();
    },
  };
}
