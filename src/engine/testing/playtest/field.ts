/** One path into a game's state, and what its values so far say of it. */

/** A field with more values than this is a counter or a mixture, and no stage of the game. */
export const MAX_STAGES = 8;
/** An object with more keys than this is a table, and its other entries count as a list's items. */
const MAX_KEYS = 60;
export const MAX_NAMES = 40;
const RECENT = 8;
/** In looks. A value that its scene outlives by fewer, time and again, is an ending such as "lost". */
const BRIEF = 40;

export class Field {
  /** The range of its numbers. */
  min = Infinity;
  max = -Infinity;
  /** For each of its first few values, the fewest ticks in which that has been reached. */
  readonly depths = new Map<unknown, number>();
  /** For each value that has been the latest milestone: its looks, less `BRIEF` for each scene that has ended on it. */
  private readonly stays = new Map<unknown, number>();
  /** The look at which it last changed. */
  changedAt = 0;
  private readonly children = new Map<string, Field>();
  private looks = 0;
  private changes = 0;
  /** Of those, the ones that went up, down, and back to a recent value. */
  private readonly moves = { up: 0, down: 0, back: 0 };
  /** Changes that came while nothing was pressed, as a clock's do. */
  private idleChanges = 0;
  private recent: unknown[] = [];
  private lastLook = NaN;

  constructor(
    readonly path = '',
    readonly isInList = false,
  ) {}

  /** The key of a list's items starts with `[`. */
  child(key: string): Field {
    const { children } = this;
    if (!children.has(key)) {
      if (key[0] !== '[' && children.size >= MAX_KEYS) return this.child('[]');
      children.set(key, new Field(`${this.path}.${key}`, this.isInList || key[0] === '['));
    }
    return children.get(key)!;
  }

  /** The smallest power of two that cuts its range into so many steps. */
  stepFor(steps: number): number {
    let step = 1;
    while ((this.max - this.min) / step > steps) step *= 2;
    return step;
  }

  /** A number, in steps that grow with its range. */
  coarsely(value: unknown): unknown {
    const step = this.stepFor(this.isInList ? 8 : 32);
    return typeof value === 'number' ? step * Math.floor(value / step) : value;
  }

  /** The share of looks at which it has changed: nearly all for a clock, and none for a constant. */
  get rate(): number {
    return this.changes / (this.looks + 20);
  }

  /** How many of its changes have been undone, as a pose's are. */
  private get returns(): number {
    const { up, down, back } = this.moves;
    return Math.max(back, Math.min(up, down));
  }

  /** Whether its values so far could each name something, as a level's number does, and a score's do not. */
  hasFewValues(most = MAX_STAGES): boolean {
    const { size } = this.depths;
    return size <= most && (size < 2 || this.max - this.min <= size);
  }

  /** Whether it goes to and fro, and only when the player makes it, as a cursor or a board does. */
  get isCursor(): boolean {
    const isDriven = this.idleChanges <= 0.02 * this.changes;
    return isDriven && this.returns > 0.1 * this.changes;
  }

  /** Whether it also changes seldom and for good, as a key or a level does. */
  get isMilestone(): boolean {
    const isLasting = this.changes > 0 && this.returns < 1 + 0.15 * this.changes;
    return isLasting && !this.isInList && this.rate < 0.05 && this.hasFewValues();
  }

  /** Whether play also goes on from this value. */
  isProgress(value: unknown): boolean {
    return this.isMilestone && (this.stays.get(value) ?? 0) >= -BRIEF;
  }

  noteStage(value: unknown, hasEnded: boolean): void {
    this.stays.set(value, (this.stays.get(value) ?? 0) + (hasEnded ? -BRIEF : 1));
  }

  /** Looks that follow each other have numbers that do. Of a list's items, the first speaks for all. */
  note(value: unknown, look: number, tick: number, isIdle = false): void {
    if (typeof value === 'number' && Number.isFinite(value)) {
      this.min = Math.min(this.min, value);
      this.max = Math.max(this.max, value);
    }
    if (look === this.lastLook) return;
    const { recent, depths } = this;
    if (look !== this.lastLook + 1) this.recent = [value];
    else if (value !== recent[0]) {
      this.changes++;
      this.changedAt = look;
      if (isIdle) this.idleChanges++;
      const change = Number(value) - Number(recent[0]);
      // A new game takes a count straight back to its start.
      const isReset = Math.abs(change) > 1 && value === depths.keys().next().value;
      if (change && !isReset) this.moves[change > 0 ? 'up' : 'down']++;
      if (recent.includes(value) && !isReset) this.moves.back++;
      this.recent = [value, ...recent.slice(0, RECENT)];
    }
    this.looks++;
    this.lastLook = look;
    if (depths.size <= MAX_NAMES && tick < (depths.get(value) ?? Infinity)) depths.set(value, tick);
  }
}
