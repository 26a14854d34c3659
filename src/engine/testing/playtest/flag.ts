/** One coarse fact about a game's state, and what its changes so far say of it. */

/** A flag with more values than this is a counter or a mixture, and gets no more. */
const MAX_VALUES = 200;
/** Of all looks, the share at which a flag has changed if it is a clock. */
const CLOCK = 0.08;
const RECENT = 8;

export class Flag {
  /** The coarse values that it has had, each with a number of its own. */
  readonly values = new Map<number, number>();
  /** Whether the bot went by it at the last look. */
  isHeeded = false;
  private samples = 0;
  private changes = 0;
  /** Changes that followed one at once, as a timer's do; and those that went back to a recent value. */
  private streaks = 0;
  private returns = 0;
  private last = NaN;
  private lastIndex: number | undefined;
  private recent: number[] = [];
  private lastSample = NaN;
  private lastChange = NaN;

  /** An amount goes in steps of a tenth once it is large. Any other value only names something. */
  constructor(private readonly isAmount: boolean) {}

  hasChangedAt(sample: number): boolean {
    return this.lastChange === sample;
  }

  /** Whether it has ever changed in play. */
  get isLively(): boolean {
    return this.changes > 0;
  }

  /** Whether it changes seldom and for good, as a key or a boss's health does, and no clock or pose. */
  get isProgress(): boolean {
    const { changes, samples, streaks, returns } = this;
    const isSeldom = changes < 4 + CLOCK * samples && streaks < 1 + 0.6 * changes;
    return this.isLively && isSeldom && returns < 1 + 0.08 * changes;
  }

  /** Looks that follow each other in one scene have numbers that do. Returns which value it has, from 0, if it is kept. */
  note(value: number, sample: number, isExcused = false): number | undefined {
    const follows = sample === this.lastSample + 1 && !isExcused;
    this.samples++;
    this.lastSample = sample;
    if (!follows && this.recent.length > 0) this.recent = [];
    if (value === this.last) return this.lastIndex;
    if (follows) {
      this.changes++;
      if (this.lastChange === sample - 1) this.streaks++;
      if (this.recent.includes(value)) this.returns++;
      this.recent = [this.last, ...this.recent.slice(0, RECENT)];
      this.lastChange = sample;
    }
    const coarse = this.isAmount ? coarsely(value) : value;
    const { values } = this;
    if (!values.has(coarse) && values.size < MAX_VALUES) values.set(coarse, values.size);
    this.last = value;
    this.lastIndex = values.get(coarse);
    return this.lastIndex;
  }
}

function coarsely(amount: number): number {
  const size = Math.abs(amount);
  return Math.sign(amount) * Math.round(size <= 12 ? size : 12 + 10 * Math.log(size / 12));
}
