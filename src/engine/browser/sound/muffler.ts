/** Takes the high notes out of a bus. When it is clear, the filter's corner is at the very top, where it changes nothing. */
import { glide } from './voice';

/** In hertz: the corner when it is fully muffled. */
const DULLEST = 400;
const SECONDS = 0.25;

export class Muffler {
  readonly filter: BiquadFilterNode;
  private amount = 0;

  constructor(context: BaseAudioContext) {
    // With this Q, nothing gets louder at the corner.
    this.filter = new BiquadFilterNode(context, { frequency: context.sampleRate / 2, Q: -3 });
  }

  set(amount: number): void {
    if (amount === this.amount) return;
    const { context, frequency, detune } = this.filter;
    this.amount = amount;
    // In cents, so that equal steps sound equal.
    glide(context, detune, amount * 1200 * Math.log2(DULLEST / frequency.value), SECONDS);
  }
}
