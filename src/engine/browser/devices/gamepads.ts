/** Feeds gamepads to the input queue. Each takes the lowest free slot, so a spare takes over. */
import { TICKS_PER_SECOND } from '../../core/clock';
import { PAD_BUTTONS, type Device } from '../../input/controls';
import type { InputQueue } from '../../input/queue';
import { setAnalog, stickGain } from './sticks';

const SLOTS = ['pad1', 'pad2', 'pad3', 'pad4'] as const;
const AIM = ['PadAimUp', 'PadAimDown', 'PadAimLeft', 'PadAimRight'];
const FIRST_DIRECTION = PAD_BUTTONS.indexOf('PadUp');
/** A trigger at rest can read a little above 0. */
const TRIGGER_SLACK = 0.1;

function valueOf(button: GamepadButton | undefined): number {
  if (button && button.value > TRIGGER_SLACK) return button.value;
  return button?.pressed ? 1 : 0;
}

export class Gamepads {
  /** The browser's index of the pad in each slot, or -1. */
  private readonly indices = SLOTS.map(() => -1);
  private pads: readonly (Gamepad | null)[] = [];
  private forbidden = false;

  constructor(private readonly queue: InputQueue) {}

  /** Call on each frame. A game without the focus sees pads come and go, but no presses. */
  poll(hasFocus: () => boolean): void {
    const { indices, queue } = this;
    try {
      if (!this.forbidden) this.pads = navigator.getGamepads();
    } catch {
      // A frame's policy can forbid gamepads.
      this.forbidden = true;
    }
    let changed = false;
    for (let slot = 0; slot < SLOTS.length; slot++) {
      if (indices[slot] < 0 || this.padAt(indices[slot])) continue;
      queue.release(SLOTS[slot]);
      indices[slot] = -1;
      changed = true;
    }
    for (let index = 0; index < this.pads.length; index++) {
      const pad = this.padAt(index);
      if (!pad) continue;
      if (!indices.includes(index) && indices.includes(-1)) {
        indices[indices.indexOf(-1)] = index;
        changed = true;
      }
      if (indices.includes(index) && hasFocus()) this.read(pad, SLOTS[indices.indexOf(index)]);
    }
    if (changed) queue.set({ pads: SLOTS.filter((_, slot) => indices[slot] >= 0) });
  }

  rumble(device: Device, strength: number, ticks: number): void {
    const pad = this.padAt(this.indices[SLOTS.findIndex((slot) => slot === device)]);
    const duration = (ticks * 1000) / TICKS_PER_SECOND;
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    // Only some browsers and pads can.
    pad?.vibrationActuator?.playEffect('dual-rumble', effect)?.catch(() => {});
  }

  private padAt(index: number): Gamepad | undefined {
    const pad = this.pads[index];
    return pad && pad.connected !== false ? pad : undefined;
  }

  /** The left stick and the d-pad are the same four controls. */
  private read({ buttons, axes }: Gamepad, device: Device): void {
    const lean = (stick: number, direction: number): number => {
      const x = axes[2 * stick] ?? 0;
      const y = axes[2 * stick + 1] ?? 0;
      return (direction < 2 ? y : x) * (direction % 2 ? 1 : -1) * stickGain(x, y);
    };
    for (let index = 0; index < PAD_BUTTONS.length; index++) {
      const value = valueOf(buttons[index]);
      const stick = index >= FIRST_DIRECTION ? lean(0, index - FIRST_DIRECTION) : 0;
      setAnalog(this.queue, device, PAD_BUTTONS[index], Math.max(value, stick));
    }
    for (let way = 0; way < 4; way++) setAnalog(this.queue, device, AIM[way], lean(1, way));
  }
}
