/** On-screen sticks and buttons: in the bars where there is room, and inside the safe area. */
import { directControl } from '../../input/controls';
import type { InputQueue } from '../../input/queue';
import { actionsOf, type TouchControl } from '../../input/touch';
import { clamp } from '../../base/geometry';
import { addElement, type Stage } from '../stage';
import { setAnalog, stickGain } from './sticks';
import type { Scaler } from '../scaler';

// In CSS pixels.
const BUTTON_SIZE = 56;
const SMALLEST_STICK = 72;
const LARGEST_STICK = 132;
const MARGIN = 4;

const ROUND =
  'display:grid;place-items:center;flex:none;box-sizing:border-box;border-radius:50%;' +
  'border:2px solid #fff7;background:#8884;color:#fffc;font:bold 16px monospace;';

export interface TouchControls {
  show(visible: boolean): void;
  refit(): void;
  remove(): void;
}

function addControl(column: HTMLElement, control: TouchControl, queue: InputQueue): void {
  const isButton = 'button' in control;
  const names = actionsOf(control).map(directControl);
  const size = isButton ? `${BUTTON_SIZE}px` : 'var(--stick)';
  const base = addElement(
    column,
    'div',
    `${ROUND}width:${size};height:${size};pointer-events:auto`,
  );
  const knob = isButton
    ? base
    : addElement(base, 'div', `${ROUND}width:45%;height:45%;pointer-events:none`);
  base.dataset.touch = actionsOf(control)[0];
  const sign = 'dpad' in control ? '✚' : '';
  knob.textContent = control.label ?? (isButton ? control.button : sign);
  let finger: number | undefined;

  function report({ clientX, clientY }: PointerEvent): void {
    const held = finger !== undefined;
    base.style.background = held ? '#fff5' : '#8884';
    if (isButton) return queue.control('touch', names[0], held ? 1 : 0);
    const box = base.getBoundingClientRect();
    // Full tilt comes before the rim, where a thumb would slip off.
    let x = held ? (3 * (clientX - box.x)) / box.width - 1.5 : 0;
    let y = held ? (3 * (clientY - box.y)) / box.height - 1.5 : 0;
    const gain = stickGain(x, y);
    const snap = (along: number, across: number): number =>
      gain && Math.abs(along) > 0.414 * Math.abs(across) ? Math.sign(along) : 0;
    [x, y] = 'dpad' in control ? [snap(x, y), snap(y, x)] : [x * gain, y * gain];
    knob.style.translate = `${50 * x}% ${50 * y}%`;
    [-x, x, -y, y].forEach((value, way) => setAnalog(queue, 'touch', names[way], value));
  }

  base.onpointerdown = (event) => {
    finger = event.pointerId;
    if (event.isTrusted) base.setPointerCapture(finger);
    report(event);
  };
  base.onpointermove = (event) => {
    if (event.pointerId === finger) report(event);
  };
  base.onpointerup = lift;
  base.onpointercancel = lift;
  function lift(event: PointerEvent): void {
    if (event.pointerId !== finger) return;
    finger = undefined;
    report(event);
  }
}

export function createTouchControls(
  { root }: Stage,
  scaler: Scaler,
  queue: InputQueue,
  controls: readonly TouchControl[],
): TouchControls {
  const holder = addElement(root, 'div', 'position:absolute;inset:0;pointer-events:none');
  const column = (wrap: string): HTMLElement =>
    addElement(
      holder,
      'div',
      `position:absolute;display:flex;flex-flow:column-reverse ${wrap};` +
        `align-items:center;gap:14px;box-sizing:border-box;padding:12px ${MARGIN}px 24px`,
    );
  const columns = { left: column('wrap'), right: column('wrap-reverse') };
  const firstStick = controls.find((control) => !('button' in control));
  for (const control of controls) {
    addControl(
      columns[control.side ?? (control === firstStick ? 'left' : 'right')],
      control,
      queue,
    );
  }
  holder.ariaHidden = 'true';
  holder.hidden = true;

  return {
    remove: () => holder.remove(),
    show(visible) {
      if (holder.hidden === visible) holder.hidden = !visible;
    },
    refit() {
      const { safe, picture, output } = scaler;
      const css = (physical: number): number => physical / devicePixelRatio;
      const below = css(safe.y + safe.height - picture.y - picture.height);
      const beside = css(picture.x - safe.x);
      const under = below > beside && below >= SMALLEST_STICK + 36;
      const stick = clamp(under ? below - 36 : beside - 2 * MARGIN, SMALLEST_STICK, LARGEST_STICK);
      holder.style.setProperty('--stick', `${stick}px`);
      const insets = { left: safe.x, right: output.width - safe.x - safe.width };
      for (const side of ['left', 'right'] as const) {
        Object.assign(columns[side].style, {
          [side]: `${css(insets[side])}px`,
          top: `${css(under ? picture.y + picture.height : safe.y)}px`,
          bottom: `${css(output.height - safe.y - safe.height)}px`,
          minWidth: `${under ? css(safe.width) / 2 : beside}px`,
        });
      }
    },
  };
}
