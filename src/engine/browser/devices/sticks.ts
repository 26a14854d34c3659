/** Turns a stick's position into four directions, for gamepads and touch alike. */
import type { Device } from '../../input/controls';
import type { InputQueue } from '../../input/queue';

const DEAD_ZONE = 0.2;
/** Few enough steps to keep replays short, and enough to aim within a tenth of a degree. */
const STEPS = 1000;

/** The dead zone is round: one for each axis would snap the aim to four directions. */
export function stickGain(x: number, y: number): number {
  const length = Math.sqrt(x * x + y * y);
  return length > DEAD_ZONE ? (Math.min(1, length) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
}

/** Sets an analog control. What is below 0 counts as 0. */
export function setAnalog(queue: InputQueue, device: Device, name: string, value: number): void {
  queue.control(device, name, value > 0 ? Math.floor(value * STEPS + 1e-6) / STEPS : 0);
}
