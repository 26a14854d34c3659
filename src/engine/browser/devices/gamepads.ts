/** Feeds gamepads to the input queue. Each takes the lowest free slot, so a spare takes over. */
import { TICKS_PER_SECOND } from '../../core/clock';
import { DOWN_FROM, type Device } from '../../input/controls';
import type { InputQueue } from '../../input/queue';
import { PadReader } from './pad-reader';
import { setAnalog } from './sticks';

const SLOTS = ['pad1', 'pad2', 'pad3', 'pad4'] as const;

interface Plugged {
  /** The browser's number for it. */
  index: number;
  reader: PadReader;
  controls: Record<string, number>;
}

export class Gamepads {
  private readonly plugged = new Map<Device, Plugged>();
  private pads: readonly (Gamepad | null)[] = [];
  private forbidden = false;

  constructor(
    private readonly queue: InputQueue,
    private readonly onPress: () => void = () => {},
  ) {}

  /** Call on each frame. Unless it `isListening`, a game sees pads come and go, but no presses. */
  poll(isListening: boolean): void {
    try {
      if (!this.forbidden) this.pads = navigator.getGamepads();
    } catch {
      // A frame's policy can forbid gamepads.
      this.forbidden = true;
    }
    this.followPlugs();
    if (isListening) for (const [device, pad] of this.plugged) this.read(device, pad);
  }

  rumble(device: Device, strength: number, ticks: number): void {
    const pad = this.padAt(this.plugged.get(device)?.index ?? -1);
    const duration = (ticks * 1000) / TICKS_PER_SECOND;
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    // Only some browsers and pads can.
    pad?.vibrationActuator?.playEffect('dual-rumble', effect)?.catch(() => {});
  }

  private padAt(index: number): Gamepad | undefined {
    const pad = this.pads[index];
    return pad && pad.connected !== false ? pad : undefined;
  }

  private followPlugs(): void {
    const { plugged, queue } = this;
    let changed = false;
    for (const [device, { index }] of plugged) {
      if (this.padAt(index)) continue;
      queue.release(device);
      plugged.delete(device);
      changed = true;
    }
    for (let index = 0; index < this.pads.length; index++) {
      const pad = this.padAt(index);
      if (!pad || [...plugged.values()].some((one) => one.index === index)) continue;
      const slot = SLOTS.find((one) => !plugged.has(one));
      if (!slot) break;
      plugged.set(slot, { index, reader: new PadReader(pad), controls: {} });
      changed = true;
    }
    if (changed) queue.set({ pads: SLOTS.filter((slot) => plugged.has(slot)) });
  }

  private read(device: Device, pad: Plugged): void {
    const before = pad.controls;
    pad.controls = pad.reader.read(this.padAt(pad.index)!);
    for (const name of Object.keys({ ...before, ...pad.controls })) {
      const value = pad.controls[name] ?? 0;
      if (value >= DOWN_FROM && (before[name] ?? 0) < DOWN_FROM) this.onPress();
      setAnalog(this.queue, device, name, value);
    }
  }
}
