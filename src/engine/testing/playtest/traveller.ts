/**
 * Takes the game back to a spot. Playing all its moves again is exact but slow, so it starts from the
 * nearest checkpoint on the way, as a hot reload would. That loses whatever a scene keeps outside its
 * `state`, so a scene in which that keeps going wrong gets no more checkpoints.
 */
import { pathTo, type Spot } from './archive';
import type { Rig } from './rig';

/** A spot gets a checkpoint if it is this many ticks from the last; in a large state, a tick more for so many values. */
const FAR = 8;
const VALUES_PER_TICK = 5;
/** In ticks. So near the start it plays all the way, in a scene whose checkpoints have more often gone wrong than right. */
const NEAR_START_IF_SUSPECT = 2000;
const MAX_CHECKPOINTS = 3000;
/** A scene is given up when this many more of its checkpoints have gone wrong than right. */
const STRIKES = 3;

export class Traveller {
  /** The scenes that a checkpoint does not bring back whole. */
  readonly inexact = new Set<string>();
  /** The spot whose checkpoint this run is from, if any. */
  from: Spot | undefined;
  /** How many values the state had at the last look. */
  stateSize = 0;
  /** By scene: the checkpoints that went wrong, less those that went right. */
  private readonly strikes = new Map<string, number>();
  /** The spots that have one, the longest unused first. */
  private readonly kept = new Set<Spot>();

  constructor(private readonly rig: Rig) {}

  /** Where a journey to this spot would start. */
  baseOf(spot: Spot): Spot {
    let base = spot;
    while (base.parent && !(base.checkpoint && this.trusts(base))) base = base.parent;
    return base;
  }

  private trusts({ scene, tick }: Spot): boolean {
    const isSuspect = (this.strikes.get(scene) ?? 0) > 0;
    return !this.inexact.has(scene) && (!isSuspect || tick > NEAR_START_IF_SUSPECT);
  }

  /** Says whether a run from this spot's checkpoint has gone as it does from the start. */
  judge(base: Spot, isRight: boolean): void {
    const strikes = (this.strikes.get(base.scene) ?? 0) + (isRight ? -1 : 1);
    this.strikes.set(base.scene, strikes);
    if (strikes >= STRIKES) this.inexact.add(base.scene);
    if (!isRight) base.checkpoint = null;
  }

  /** Returns false, having run no tick, if the checkpoint turns out to be of no use. */
  goTo(spot: Spot): boolean {
    const base = this.baseOf(spot);
    const moves = pathTo(spot, base).flatMap((one) => one.moves);
    this.from = base.checkpoint ? base : undefined;
    if (!base.checkpoint) this.rig.openFor(moves);
    else if (!this.open(base)) return false;
    this.rig.play(moves);
    this.mark(spot);
    return true;
  }

  /** Call at a spot that it may come back to. */
  mark(spot: Spot): void {
    const isFar = spot.tick - this.baseOf(spot).tick > FAR + this.stateSize / VALUES_PER_TICK;
    // A menu that is not in the state would forget a press that is under way.
    const isPressing = this.rig.simulation.outside.pointer.down;
    if (!isFar || isPressing || spot.checkpoint === null || !this.trusts(spot)) return;
    spot.checkpoint = this.rig.timeline.journal.now();
    this.keep(spot);
  }

  private open(base: Spot): boolean {
    const { rig } = this;
    this.keep(base);
    try {
      rig.open(base.checkpoint!);
      if (rig.timeline.outcome.losses.length === 0) return true;
    } catch {
      // It holds a closure, or the like. An earlier one may not.
    }
    base.checkpoint = null;
    return false;
  }

  private keep(spot: Spot): void {
    const { kept } = this;
    kept.delete(spot);
    kept.add(spot);
    if (kept.size <= MAX_CHECKPOINTS) return;
    const [oldest] = kept;
    oldest.checkpoint &&= undefined;
    kept.delete(oldest);
  }
}
