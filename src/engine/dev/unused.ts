/** Notices a call that has come to nothing: a coroutine that nothing runs, or a shake with no `follow`. */
import { watch } from '../base/watch';

/** In ticks. */
const PATIENCE = 30;

interface Made {
  note: string;
  stage: 'made' | 'running' | 'done';
}

/** What one tick has made. While one of them runs, the others may be waiting their turn. */
interface Batch {
  things: Made[];
  idleTicks: number;
}

export class UnusedCalls {
  private batches: Batch[] = [];
  private latest: Made[] = [];
  private readonly made = new WeakMap<object, Made>();

  /** Runs a tick of live play. `tell` is given a sentence for each call that has been left too long. */
  during(tick: () => void, tell: (note: string) => void): void {
    Object.assign(watch, this.watchers);
    try {
      tick();
    } finally {
      Object.assign(watch, { onCoroutine: undefined, onShake: undefined });
    }
    this.batches.push({ things: this.latest, idleTicks: 0 });
    this.latest = [];
    this.batches = this.batches.filter((batch) => {
      const unused = batch.things.filter(({ stage }) => stage === 'made');
      if (!batch.things.some(({ stage }) => stage === 'running')) batch.idleTicks++;
      if (batch.idleTicks <= PATIENCE) return unused.length > 0;
      for (const { note } of unused) tell(note);
      return false;
    });
  }

  private add(thing: object, note: string): Made {
    const made: Made = { note, stage: 'made' };
    this.made.set(thing, made);
    this.latest.push(made);
    return made;
  }

  private readonly watchers: typeof watch = {
    onCoroutine: (call, coroutine) => {
      const advice = 'Pass it to ctx.run, or write yield* before it in a coroutine.';
      const made = this.add(coroutine, `A ${call} has not been run. ${advice}`);
      const next = coroutine.next.bind(coroutine);
      coroutine.next = () => {
        const step = next();
        made.stage = step.done ? 'done' : 'running';
        return step;
      };
    },
    onShake: (camera) => {
      if (this.made.has(camera)) return;
      this.add(
        camera,
        'shake(…) has not shown. Call follow(camera, …) on each tick, which plays it out.',
      );
    },
    onUse: (thing) => {
      const made = this.made.get(thing) ?? { note: '', stage: 'done' };
      made.stage = 'next' in thing ? 'running' : 'done';
      this.made.set(thing, made);
    },
  };
}
