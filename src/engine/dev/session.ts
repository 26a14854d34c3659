/** Drives a game on the dev server: it records, and can pause, seek, replay and take new code. */
import { messageOf } from '../base/errors';
import { Runner, type Driver, type World } from '../browser/runner';
import { checkDefinition, type Definition } from '../core/definition';
import type { Host } from '../core/host';
import { Simulation } from '../core/simulation';
import { entryCheckpoint } from '../replay/checkpoint';
import { describeDivergence, readReplay } from '../replay/file';
import { recordingFrom, Timeline } from '../replay/timeline';
import { carryOver } from './hot-reload';
import { skipTo } from './seek';

/** Says where in the game's own code it happened. */
export function describeDevError(error: unknown): string {
  const [, where] = /\/(src\/game\/[^?:]+)/.exec(Object(error).stack ?? '') ?? [];
  return where
    ? `${messageOf(error)}\n\nIn ${where}. The browser's console has the line.`
    : messageOf(error);
}

export class DevSession implements Driver {
  timeline: Timeline;
  paused = false;
  /** Ticks to a tick's time: below 1 is slow motion. */
  speed = 1;
  /** The last frame's milliseconds in all and in each tick, and its draw calls. */
  readonly stats = { frame: 0, tick: 0, drawCalls: 0 };
  /** Each `ctx.tune` that has been called, by name. */
  readonly tunables = new Map<string, { value: number; min: number; max: number }>();
  /** Shows a passing note. */
  note: (text: string) => void = () => {};
  /** Called after each frame. */
  onFrameEnd: () => void = () => {};
  /** The part of a tick that slow motion has left over. */
  private owed = 0;
  private jobs: Promise<unknown> = Promise.resolve();
  private seekGoal = 0;

  constructor(
    readonly runner: Runner,
    definition: Definition,
    { host, outside, seed }: World,
  ) {
    const onTune: Host['onTune'] = (name, value, min, max) => {
      if (this.tunables.get(name)?.value !== value) this.tunables.set(name, { value, min, max });
    };
    this.timeline = Timeline.begin(
      { definition, host: { ...host, onTune }, world: outside, mode: 'play' },
      seed,
    );
  }

  get simulation(): Simulation {
    return this.timeline.simulation;
  }

  get isLive(): boolean {
    return this.timeline.isLive;
  }

  onFrame(ticks: number): void {
    const { timeline, stats, runner } = this;
    const { gpu } = runner.renderer!;
    const drawCalls = gpu.drawCalls;
    const started = performance.now();
    const wasReplay = !timeline.isLive;
    this.owed += this.paused ? 0 : ticks * this.speed + 1e-9;
    const due = Math.min(
      Math.floor(this.owed),
      wasReplay ? timeline.recording.end - this.simulation.tick : Infinity,
    );
    this.owed %= 1;
    runner.advance(due, !this.paused && this.speed === 1, () => this.timedStep());
    stats.frame = performance.now() - started;
    stats.drawCalls = gpu.drawCalls - drawCalls;
    if (wasReplay && timeline.isLive) {
      timeline.check();
      const { divergence } = timeline;
      this.note(
        divergence
          ? describeDivergence(divergence)
          : 'The replay has ended, and every checksum matched.',
      );
    }
    this.onFrameEnd();
  }

  /** Runs one job at a time, with the game standing still. A failure stops it, keeping its place. */
  exclusively(job: () => Promise<void> | void): Promise<unknown> {
    const { runner } = this;
    this.jobs = this.jobs
      .then(() => runner.hold(job))
      .catch((error) => {
        runner.fail(error);
        reportError(error);
      })
      .then(() => runner.guard(() => runner.redraw()));
    return this.jobs;
  }

  /** Swaps in new code and assets. */
  reload(definition: Definition): Promise<unknown> {
    return this.exclusively(async () => {
      checkDefinition(definition);
      await this.runner.redefine(definition);
      this.tunables.clear();
      const gone = this.simulation.stack.find(({ name }) => !(name in definition.scenes));
      if (gone) {
        this.startScene(definition, Object.keys(definition.scenes)[0], undefined);
        return this.note(`The scene "${gone.name}" is gone, so the game starts over.`);
      }
      const { timeline, exact } = await carryOver(this.timeline, definition);
      this.adopt(timeline);
      this.runner.redraw();
      this.note(
        exact
          ? 'Reloaded.'
          : 'Reloaded. The past no longer replays, so the state was copied. F4 restarts the scene.',
      );
    });
  }

  restartScene(): Promise<unknown> {
    return this.exclusively(() => {
      const [{ name, params }] = this.simulation.stack;
      this.startScene(this.runner.definition, name, params);
    });
  }

  /** Pauses at a recorded tick. A later call overtakes an earlier one. */
  seek(tick: number): Promise<unknown> {
    this.paused = true;
    this.seekGoal = tick;
    return this.exclusively(async () => {
      const { timeline } = this;
      if (this.seekGoal !== tick) return;
      if (tick < timeline.simulation.tick) timeline.rewind(tick);
      await skipTo(timeline, tick, () => this.seekGoal !== tick);
      this.runner.recover();
    });
  }

  /** Plays a replay file from its start. Throws, changing nothing, if it is not one of this game. */
  play(text: string): Promise<unknown> {
    const { definition, library, loader } = this.runner;
    const recording = readReplay(text, definition.id);
    return this.exclusively(async () => {
      const { host } = this.timeline.setup;
      for (const group of library.groups.keys()) host.load(group);
      await loader.settled();
      this.adopt(this.timeline.fork(recording, { definition, mode: 'watch' }));
      this.paused = false;
      this.note('Playing the replay. Nothing is saved until the page is reloaded.');
    });
  }

  tune(name: string, value: number): void {
    const { tuned } = this.timeline.setup.world;
    this.runner.queue.set({
      tuned: { ...tuned, [name]: { from: this.tunables.get(name)!.value, value } },
    });
  }

  stepOnce(): void {
    this.paused = true;
    this.runner.guard(() => this.runner.advance(1));
  }

  private timedStep(): void {
    const started = performance.now();
    this.simulation.step();
    this.stats.tick = performance.now() - started;
  }

  private startScene(definition: Definition, name: string, params: unknown): void {
    const recording = recordingFrom(entryCheckpoint(this.simulation, name, params));
    this.adopt(this.timeline.fork(recording, { definition }));
  }

  private adopt(timeline: Timeline): void {
    this.timeline = timeline;
    this.runner.recover();
  }
}
