/** A sound that loops. It is kept among its scene's tasks, and so rests, ends and is carried as they are. */
import { declareClass } from '../../base/kinds';
import { heardOf, type SoundOptions } from './place';

/** What `ctx.audio.loop` returns. */
export interface Loop {
  /** Changes the options that are given, and keeps the rest. */
  set(options: SoundOptions): void;
  stop(): void;
}

export class SoundLoop implements Loop {
  done = false;
  options: SoundOptions = {};

  constructor(
    readonly key: string,
    /** The tick on which it began. */
    readonly since: number,
  ) {}

  readonly set = (options: SoundOptions): void => {
    const { volume, pitch, at, view, reach } = { ...this.options, ...options };
    // Only the view's plain data, which a hot reload can carry.
    const seen = view && { rect: { ...view.rect }, camera: view.camera };
    this.options = { volume, pitch, at, view: seen, reach };
    // A bad option throws here, at the game's own call.
    heardOf(this.key, this.options, { width: 1, height: 1 });
  };

  readonly stop = (): void => {
    this.done = true;
  };

  step(): void {}
}

declareClass('Loop', () => new SoundLoop('', 0), { shown: ['key', 'done'] });
