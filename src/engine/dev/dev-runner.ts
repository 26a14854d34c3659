/** The runner of the dev server: it records, and can pause, seek, replay and take new code. */
import { Runner } from '../browser/runner';
import { entryCheckpoint } from '../core/checkpoint';
import { checkDefinition, type Definition } from '../core/definition';
import { messageOf } from '../base/errors';
import type { Host, Outside } from '../core/host';
import type { Simulation } from '../core/simulation';
import { recordingFrom, Timeline } from '../core/timeline';
import { carryOver } from './hot-reload';
import { describeDivergence, readReplay } from './replay-file';
import { runTo } from './seek';

export class DevRunner extends Runner {
  timeline!: Timeline;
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
  private host!: Host;
  private owed = 0;
  private jobs: Promise<unknown> = Promise.resolve();
  private seekGoal = 0;

  /** Runs one job at a time, with the game standing still. A failure stops it, keeping its place. */
  exclusively(job: () => Promise<void> | void): Promise<unknown> {
    return (this.jobs = this.jobs.then(async () => {
      this.busy = true;
      try {
        await job();
      } catch (error) {
        this.fail(error);
        reportError(error);
      }
      this.busy = false;
      this.simulation = this.timeline.simulation;
      this.guard(() => this.redraw());
    }));
  }

  /** Swaps in new code and assets. */
  reload(definition: Definition): Promise<unknown> {
    return this.exclusively(async () => {
      checkDefinition(definition);
      await this.redefine(definition);
      this.tunables.clear();
      const gone = this.timeline.simulation.stack.find(({ name }) => !(name in definition.scenes));
      if (gone) {
        this.startScene(Object.keys(definition.scenes)[0], undefined);
        return this.note(`The scene "${gone.name}" is gone, so the game starts over.`);
      }
      const { timeline, exact } = await carryOver(this.timeline, definition, this.host);
      this.adopt(timeline);
      this.redraw();
      this.note(
        exact
          ? 'Reloaded.'
          : 'Reloaded. The past no longer replays, so the state was copied. F4 restarts the scene.',
      );
    });
  }

  restartScene(): Promise<unknown> {
    return this.exclusively(() => {
      const [{ name, params }] = this.timeline.simulation.stack;
      this.startScene(name, params);
    });
  }

  /** Says where in the game's own code it happened. */
  override fail(error: unknown): void {
    const [, where] = /\/(src\/game\/[^?:]+)/.exec(Object(error).stack ?? '') ?? [];
    super.fail(
      where ? `${messageOf(error)}\n\nIn ${where}. The browser's console has the line.` : error,
    );
  }

  /** Pauses at a recorded tick. A later call overtakes an earlier one. */
  seek(tick: number): Promise<unknown> {
    this.paused = true;
    this.seekGoal = tick;
    return this.exclusively(async () => {
      const { timeline } = this;
      if (this.seekGoal !== tick) return;
      timeline.audible = false;
      if (tick < timeline.simulation.tick) timeline.rewind(tick);
      await runTo(timeline, Math.min(tick, timeline.recording.end), () => this.seekGoal !== tick);
      this.recover();
    });
  }

  /** Plays a replay file from its start. Throws, changing nothing, if it is not one of this game. */
  play(text: string): Promise<unknown> {
    const recording = readReplay(text, this.definition.id);
    return this.exclusively(async () => {
      await Promise.all([...this.library.groups.keys()].map((group) => this.load(group)));
      const timeline = new Timeline(this.definition, this.host, this.timeline.world, recording);
      timeline.foreign = timeline.audible = true;
      timeline.rewind(0);
      this.adopt(timeline);
      this.paused = false;
      this.note('Playing the replay. Nothing is saved until the page is reloaded.');
    });
  }

  /** A silent second run of the recording, for capture. */
  understudy(): Timeline {
    const { world, recording, foreign } = this.timeline;
    return Object.assign(new Timeline(this.definition, this.host, world, recording), { foreign });
  }

  tune(name: string, value: number): void {
    const { tuned } = this.timeline.world;
    this.queue.set({
      tuned: { ...tuned, [name]: { from: this.tunables.get(name)!.value, value } },
    });
  }

  stepOnce(): void {
    this.paused = true;
    if (!this.busy) this.guard(() => super.advance(1));
  }

  protected override createSimulation(host: Host, outside: Outside, seed: number): Simulation {
    const onTune: Host['onTune'] = (name, value, min, max) => {
      if (this.tunables.get(name)?.value !== value) this.tunables.set(name, { value, min, max });
    };
    this.host = { ...host, onTune };
    this.timeline = Timeline.begin(this.definition, this.host, outside, seed);
    return this.timeline.simulation;
  }

  protected override advance(ticks: number): void {
    const { timeline, stats } = this;
    const { drawCalls } = this.renderer!.gpu;
    const started = performance.now();
    this.owed += this.paused ? 0 : ticks * this.speed + 1e-9;
    const wasReplay = !timeline.live;
    const due = Math.min(
      Math.floor(this.owed),
      wasReplay ? timeline.recording.end - timeline.simulation.tick : Infinity,
    );
    this.owed %= 1;
    super.advance(due, !this.paused && this.speed === 1);
    stats.frame = performance.now() - started;
    stats.drawCalls = (this.renderer?.gpu.drawCalls ?? drawCalls) - drawCalls;
    if (wasReplay && timeline.live) {
      timeline.check();
      this.note(
        timeline.divergence
          ? describeDivergence(timeline.divergence)
          : 'The replay has ended, and every checksum matched.',
      );
    }
    this.onFrameEnd();
  }

  protected override step(): void {
    const started = performance.now();
    super.step();
    this.stats.tick = performance.now() - started;
  }

  protected override get isLive(): boolean {
    return this.timeline.live;
  }

  private startScene(name: string, params: unknown): void {
    const { simulation, world, foreign } = this.timeline;
    const timeline = new Timeline(
      this.definition,
      this.host,
      world,
      recordingFrom(entryCheckpoint(simulation, name, params)),
    );
    timeline.foreign = foreign;
    timeline.rewind(simulation.tick);
    this.adopt(timeline);
  }

  private adopt(timeline: Timeline): void {
    this.timeline = timeline;
    this.simulation = timeline.simulation;
    this.recover();
  }

  private recover(): void {
    this.failed = false;
    this.speaker.hush(false);
    this.stage.hideMessage();
  }
}
