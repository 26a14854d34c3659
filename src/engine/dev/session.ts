/** Drives a game on the dev server: it records, and can pause, seek, replay and take new code. */
import { isEqual } from '../base/json';
import { Runner, type Driver, type World } from '../browser/runner';
import { checkDefinition, type Definition } from '../core/definition';
import type { Host, Outside } from '../core/host';
import { STEADY } from '../core/pace';
import { Simulation } from '../core/simulation';
import { Lost } from '../replay/carry/merge';
import { useLatestModules } from '../replay/carry/modules';
import { describeDivergence, OLDER_FORMAT, readReplay } from '../replay/file';
import { goOffline } from '../replay/offline';
import { afresh, recordingFrom } from '../replay/recording';
import { Timeline, type Setup } from '../replay/timeline';
import { codeVersion, isOnlyArt, mapNotes, noting, sourcesOf } from './edits';
import { carryOver, Refused, restartOn, type Carried } from './hot-reload';
import { ModuleState } from './module-state';
import { skipTo } from './seek';
import { SharedWatch } from './shared-watch';
import { standIns } from './stand-ins';
import { UnusedCalls } from './unused';

/** What a call of `ctx.tune` says. */
export interface Tunable {
  value: number;
  min: number;
  max: number;
}

export class DevSession implements Driver {
  timeline: Timeline;
  paused = false;
  /** Ticks to a tick's time: below 1 is slow motion. */
  speed = 1;
  /** The last frame's milliseconds, and its draw calls. */
  readonly stats = { frame: 0, drawCalls: 0 };
  /** Each `ctx.tune` that has been called, by name. */
  readonly tunables = new Map<string, Tunable>();
  /** Shows a passing note. */
  note: (text: string) => void = () => {};
  /** Why the latest edit is not in effect, in a note that stays up. */
  refusal = '';
  /** The latest code, unless the game is running on it. */
  private untaken: Definition | undefined;
  /** What the game is running on. */
  private taken: { definition: Definition; code: unknown };
  private sharedWatch: SharedWatch;
  /** The sprites and fonts that the game has asked about, outside `draw`. */
  private readonly asked = new Set<string>();
  private isInLogic = false;
  /** Called after each frame. */
  onFrameEnd: () => void = () => {};
  /** The part of a tick that slow motion has left over. */
  private owed = 0;
  private jobs: Promise<unknown> = Promise.resolve();
  /** The tick that a seek is on its way to. */
  seekGoal: number | undefined;
  /** Where the sliders have been put, though no tick may have seen it yet. */
  private readonly tuned: Outside['tuned'] = {};
  private modules = new ModuleState();
  private readonly unused = new UnusedCalls();
  /** What the game has done that no replay can follow, until the user is told. */
  private readonly warnings = new Set<string>();
  /** Whether the user has asked for the replay that is under way. */
  private isWatching = false;

  constructor(
    readonly runner: Runner,
    definition: Definition,
    { host, outside, seed }: World,
  ) {
    const onTune: Host['onTune'] = (name, value, min, max) => {
      if (this.tunables.get(name)?.value !== value) this.tunables.set(name, { value, min, max });
    };
    const around: Setup['around'] = (work, isLive) => {
      this.isInLogic = true;
      try {
        this.runWatched(work, isLive);
      } finally {
        this.isInLogic = false;
      }
    };
    host.library.standIn = standIns(host.library, runner.renderer!.textures, (note) =>
      this.warnings.add(note),
    );
    const library = noting(host.library, (key) => this.isInLogic && this.asked.add(key));
    this.timeline = Timeline.begin(
      { definition, host: { ...host, library, onTune }, world: outside, mode: 'play', around },
      seed,
    );
    this.sharedWatch = new SharedWatch(this.timeline);
    this.taken = { definition, code: codeVersion() };
    this.keepAssets();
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
    try {
      runner.advance(due, !this.paused && this.speed === 1, () => this.step());
    } finally {
      this.onFrameEnd();
    }
    stats.frame = performance.now() - started;
    stats.drawCalls = gpu.drawCalls - drawCalls;
    if (this.warnings.size > 0) this.report();
    if (this.isWatching && wasReplay && timeline.isLive) {
      this.isWatching = false;
      timeline.check();
      const { divergence } = timeline;
      const verdict = timeline.recording.hasOlderChecksums ? '' : ', and every checksum matched';
      this.note(divergence ? describeDivergence(divergence) : `The replay has ended${verdict}.`);
    }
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
      .then(() => {
        runner.guard(() => runner.redraw());
        // A game that has stopped has no frames.
        this.onFrameEnd();
      });
    return this.jobs;
  }

  /** Swaps in new code and assets, unless that would lose the shared objects. */
  reload(definition: Definition): Promise<unknown> {
    const code = codeVersion();
    return this.exclusively(async () => {
      const { runner, taken } = this;
      checkDefinition(definition);
      const hasNewAssets = !isEqual(definition.assets, taken.definition.assets);
      const isAssetsOnly = hasNewAssets && code === taken.code && !this.untaken && !runner.failed;
      const before = hasNewAssets && sourcesOf(runner.library);
      this.untaken = definition;
      await runner.redefine(definition);
      const sources = before && ([before, sourcesOf(runner.library)] as const);
      const isArt = sources && isAssetsOnly && isOnlyArt(...sources, this.asked);
      // Pixi's objects hold the old textures.
      if (isArt && !runner.renderer!.usesPixi) {
        return this.take({ timeline: this.timeline, notes: [] }, code);
      }
      this.tunables.clear();
      // Whatever they had gathered has just been reset, if their file was loaded again.
      for (const warning of this.modules.found.values()) this.warnings.add(warning);
      try {
        const carried = await carryOver(this.timeline, definition);
        if (sources) carried.notes.push(...mapNotes(...sources, this.simulation.shared));
        this.take(carried, code);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        await this.refuse(error.message);
      }
    });
  }

  restartScene(): Promise<unknown> {
    return this.exclusively(async () => {
      const { runner, timeline, untaken: definition } = this;
      if (!definition) {
        const { name, params } = timeline.journal.bottom;
        runner.recover();
        return timeline.jump(name, params);
      }
      await runner.redefine(definition);
      if (this.refusal) {
        useLatestModules();
        const start = recordingFrom(afresh(timeline.simulation, definition));
        return this.take({
          timeline: timeline.fork(start, { definition }),
          notes: ['The game starts over.'],
        });
      }
      // The new code threw as it took over the game.
      try {
        this.take(await restartOn(timeline, definition));
      } catch (error) {
        if (!(error instanceof Lost)) throw error;
        await this.refuse(`${error.message}.`);
      }
    });
  }

  /** Pauses at a recorded tick. A later call overtakes an earlier one. */
  seek(tick: number): Promise<unknown> {
    this.paused = true;
    this.seekGoal = tick;
    return this.exclusively(async () => {
      if (this.seekGoal !== tick) return;
      this.isWatching = true;
      if (tick < this.simulation.tick) this.rewind(tick);
      await skipTo(this.timeline, tick, () => this.seekGoal !== tick);
      if (this.seekGoal === tick) this.seekGoal = undefined;
      this.runner.recover();
    });
  }

  /** Plays a replay file from its start, or goes to its fault. Throws, changing nothing, if it is not one of this game. */
  play(text: string): Promise<unknown> {
    const { library, loader } = this.runner;
    const { definition } = this.timeline.setup;
    const recording = readReplay(text, definition.id);
    return this.exclusively(async () => {
      const { host } = this.timeline.setup;
      for (const group of library.groups.keys()) host.load(group);
      await loader.settled();
      this.adopt(Timeline.open({ ...this.timeline.setup, mode: 'watch' }, recording));
      this.isWatching = recording.fault === undefined;
      this.paused = false;
      if (!this.isWatching) return this.showFault();
      const older = `${OLDER_FORMAT} To record it afresh, let it end, and choose "Save replay" under F2.`;
      const note = 'Playing the replay. Nothing is saved until the page is reloaded.';
      this.note(recording.hasOlderChecksums ? `${note}\n${older}` : note);
    });
  }

  /** Shows the tick before, so that there is a picture even if the last one throws. */
  private async showFault(): Promise<void> {
    const { timeline } = this;
    const { end, fault } = timeline.recording;
    const say = (what: string): void =>
      this.note(
        `${what}\nF2 has the timeline, and lets you play on. Nothing is saved until the page is reloaded.`,
      );
    say(`The replay ends at tick ${end}, with: ${fault}`);
    await skipTo(timeline, end - 1);
    this.runner.redraw();
    if (!timeline.isLive) timeline.step();
    this.runner.redraw();
    // A crash has stopped the game by now, and play goes on when that is mended.
    this.paused = true;
    timeline.check();
    if (timeline.divergence) this.note(describeDivergence(timeline.divergence));
    else {
      say(
        `The replay ends at tick ${end}, where the game does not crash now. It was saved for: ${fault}`,
      );
    }
  }

  /** Drops the recording's future, and hands over to the player. After a crash, that is from the tick before. */
  playOn(): Promise<unknown> {
    return this.exclusively(async () => {
      if (this.runner.failed) {
        const tick = Math.max(
          this.timeline.recording.checkpoints[0].tick,
          this.timeline.recording.end - 1,
        );
        this.rewind(tick);
        await skipTo(this.timeline, tick);
        this.note(`Playing on from tick ${tick}, before the crash.`);
      }
      this.timeline.cut();
      this.isWatching = false;
      this.paused = false;
    });
  }

  tune(name: string, value: number): void {
    this.tuned[name] = { from: this.tunables.get(name)!.value, value };
    this.runner.queue.set({ tuned: this.tuned });
  }

  stepOnce(): void {
    this.paused = true;
    this.simulation.pace = STEADY;
    this.runner.guard(() => this.runner.advance(1, false, () => this.step()));
    this.onFrameEnd();
  }

  /** Runs some of the game's code, and gathers warnings of what it does. */
  private runWatched(work: () => void, isLive: boolean): void {
    const warn = (text: string): unknown => this.warnings.add(text);
    if (isLive) return this.modules.during(() => this.unused.during(work, warn), warn);
    const onHeld = (call: string): unknown =>
      warn(`${call} was not repeated. Make such calls in ctx.request.`);
    const goOnline = goOffline({ letsRead: true, onHeld });
    try {
      this.modules.during(work, warn);
    } finally {
      goOnline();
    }
  }

  private step(): void {
    this.timeline.step();
    if (this.isLive) for (const warning of this.sharedWatch.warnings()) this.warnings.add(warning);
  }

  private rewind(tick: number): void {
    const { timeline } = this;
    try {
      this.adopt(timeline.fork(timeline.recording, {}, tick));
    } catch (error) {
      if (!(error instanceof Lost)) throw error;
      this.note(`${error.message}, so there is no going back.`);
    }
  }

  /** Shows these sentences, with any warnings that wait and the files that are bad. */
  report(...sentences: string[]): void {
    const badFiles = this.runner.library.bad
      .filter((one) => !one.isOptional)
      .map(({ message }) => message);
    const text = [...sentences, ...this.warnings, ...new Set(badFiles)].join(' ');
    if (!text) return;
    // Vite prints it in the terminal too.
    if (text !== 'Reloaded.') console.info(text);
    this.warnings.clear();
    this.note(text);
  }

  private take({ timeline, notes }: Carried, code = codeVersion()): void {
    this.taken = { definition: this.runner.definition, code };
    this.untaken = undefined;
    this.refusal = '';
    this.keepAssets();
    if (timeline !== this.timeline) {
      this.adopt(timeline);
      this.modules = new ModuleState();
    }
    this.runner.redraw();
    this.report('Reloaded.', ...notes);
  }

  private async refuse(why: string): Promise<void> {
    await this.runner.redefine(this.taken.definition);
    if (!this.timeline.journal.starting) this.runner.recover();
    this.refusal = `The edit is refused, since it would lose ctx.shared: ${why} Play goes on with the old code. F4 takes the edit, and starts the game over.`;
    console.warn(this.refusal);
    this.note('');
  }

  /** Has the dev server keep these packs, to come back to if an edit is refused. */
  private keepAssets(): void {
    import.meta.hot?.send('pixelfit:keep', this.taken.definition.assets?.['']);
  }

  private adopt(timeline: Timeline): void {
    this.timeline.close();
    this.timeline = timeline;
    this.sharedWatch = new SharedWatch(timeline);
    this.runner.recover();
  }
}
