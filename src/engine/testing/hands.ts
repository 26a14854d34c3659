/** The keys and the pointer of a headless game. */
import { checkRange } from '../base/checks';
import { unknownName } from '../base/errors';
import { contains } from '../base/geometry';
import type { Queue } from '../core/host';
import type { Simulation } from '../core/simulation';
import { directControl, isControl, NOTCHES, type Device } from '../input/controls';
import { TYPING_KEYS } from '../input/state';
import type { Step } from './steps';

export class Hands {
  readonly actions: string[];
  /** What the last step held. It is let go before the next tick, unless it is pressed again by then. */
  private readonly loose = new Set<string>();

  constructor(
    private readonly simulation: Simulation,
    private readonly queue: Queue,
  ) {
    this.actions = Object.keys(simulation.definition.actions ?? {});
  }

  hold(name: string, value: number, device: Device = 'keyboard'): void {
    const { actions, queue } = this;
    if (!actions.includes(name) && !isControl(name)) throw unknownName('action', name, actions);
    const control = actions.includes(name) ? directControl(name) : name;
    if (device === 'keyboard' && this.loose.delete(name) && value > 0) {
      queue.gather('pressedAgain', control);
    }
    queue.control(device, control, value);
    if (value > 0 && name in NOTCHES) queue.gather('scrolled', NOTCHES[name]);
  }

  point(x: number, y: number, down = false): void {
    checkRange('x', x);
    checkRange('y', y);
    const { width, height } = this.simulation.outside;
    const inside = contains({ x: 0, y: 0, width, height }, { x, y });
    this.queue.pointer({ id: 1, x: Math.floor(x), y: Math.floor(y), down, inside });
    this.queue.control('keyboard', 'MouseLeft', down ? 1 : 0);
  }

  /** Call before each tick. */
  letGo(): void {
    for (const name of this.loose) this.hold(name, 0);
  }

  /** Does a step, and yields whenever a tick is to be run. */
  *play({ ticks, hold = [], pointer, text }: Step): Generator<void> {
    // As in a page, where such a key goes to the text.
    const typed = this.simulation.typingAt ? TYPING_KEYS.filter((key) => hold.includes(key)) : [];
    const held = hold.filter((name) => !typed.includes(name as never));
    for (const key of typed) this.queue.gather('typed', { key });
    if (text) this.queue.gather('typed', text);
    if (pointer) this.point(pointer.x, pointer.y, pointer.down);
    for (const name of held) this.hold(name, 1);
    for (let tick = 0; tick < ticks; tick++) {
      this.letGo();
      yield;
    }
    for (const name of held) this.loose.add(name);
  }
}
