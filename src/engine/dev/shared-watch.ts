/** Notices what is about to go wrong with the shared objects, while the user still knows what they did. */
import { describe } from '../base/errors';
import { connectionsTo } from '../core/signal';
import type { ActiveScene } from '../core/simulation';
import type { Timeline } from '../replay/timeline';

/** A large world is looked through less often, so that this takes about 2% of the time. */
const MIN_TICKS_BETWEEN_LOOKS = 5;
const TICKS_PER_MILLISECOND = 3;

export class SharedWatch {
  private stack: readonly ActiveScene[];
  private nextLook = 0;
  private culprit: string | undefined;

  constructor(private readonly timeline: Timeline) {
    this.stack = timeline.simulation.stack;
  }

  /** Call after each live tick. Returns what the user should be told. */
  warnings(): string[] {
    const { shared, stack } = this.timeline.simulation;
    const ended = this.stack.filter((scene) => !stack.includes(scene));
    this.stack = stack;
    if (shared.size === 0) return [];
    return [...ended.flatMap((scene) => this.stillConnected(scene)), ...this.uncarriable()];
  }

  private stillConnected(ended: ActiveScene): string[] {
    const { journal, simulation } = this.timeline;
    const owned = [ended.scene, ...journal.bornIn(ended)];
    const lasting = [simulation.shared, ...simulation.stack.map(({ scene }) => scene)];
    return connectionsTo(owned, lasting).map(
      ({ target, method }) =>
        `The scene "${ended.name}" has ended, but a signal still calls "${method}" of ${describe(target)}. Disconnect it in exit.`,
    );
  }

  private uncarriable(): string[] {
    const { journal, simulation } = this.timeline;
    if (simulation.tick < this.nextLook) return [];
    const [before, started] = [this.culprit, performance.now()];
    this.culprit = journal.culprit();
    const ticks = (performance.now() - started) * TICKS_PER_MILLISECOND;
    this.nextLook = simulation.tick + Math.max(MIN_TICKS_BETWEEN_LOOKS, ticks);
    if (!this.culprit || this.culprit === before) return [];
    return [`${this.culprit}. No reload can carry that, so an edit may be refused.`];
  }
}
