/**
 * Records a game, and plays it back. It stands between the game and its host. Before the end of its
 * recording it feeds the game from that; at the end it feeds it from the host, and records.
 *
 *     const timeline = Timeline.begin({ definition, host, world, mode: 'play' }, seed);
 *     timeline.step();
 *     const atStart = timeline.fork(timeline.recording);
 */
import type { Definition } from '../core/definition';
import { applyChanges, type Changes, type Host, type Outside } from '../core/host';
import { slotKey, upgrade, type Slot } from '../core/slots';
import { Simulation } from '../core/simulation';
import { Calls } from './calls';
import { Lost } from './carry/merge';
import { nameModules, useLatestModules } from './carry/modules';
import { restore, withoutEnded, type Checkpoint, type Outcome } from './checkpoint';
import { checksumOf } from './checksum';
import { Journal } from './journal';
import { onlyWhen } from './only-when';
import {
  addCheckpoint,
  addSave,
  addTick,
  afresh,
  copyOutside,
  cutAt,
  recordingFrom,
  type Recording,
} from './recording';

export interface Setup {
  definition: Definition;
  host: Host;
  /** The host's true state, which the timeline keeps current. A replay's may be far from it. */
  world: Outside;
  /** `play` is the player's own run. `watch` is of a file, whose saves must never become theirs. */
  mode: 'play' | 'watch';
  /** Leaves the scenes' maps out of checkpoints, which are then much quicker, but lose any change to a map. */
  omitsMaps?: boolean;
  /** For dev tools: has them run each stretch of the game's code, and says whether it is for the first time. */
  around?(work: () => void, isLive: boolean): void;
}

/**
 * Where the tick or scene start under way comes from, which decides what gets out: everything when
 * `live`, only sound in a `replay`, and nothing when skipping.
 */
type Phase = 'live' | 'replay' | 'skip';

const TICKS_PER_CHECKSUM = 30;
/** A large state is checked less often: one more tick apart for this much JSON. */
const CHARACTERS_PER_TICK = 2000;

function olderSaveOf(slot: Slot, saves: Outside['saves']): string | undefined {
  const versions = Object.keys(saves).map((key) => Number(key.split('@').at(-1)));
  const keyOf = (version: number): string => slotKey({ ...slot, version });
  const version = Math.max(...versions.filter((one) => one < slot.version && keyOf(one) in saves));
  return version >= 0 && slot.migrate ? upgrade(slot, saves[keyOf(version)], version) : undefined;
}

export class Timeline {
  simulation!: Simulation;
  journal!: Journal;
  outcome!: Outcome;
  /** The first checksum that a replay has failed, and the last that it passed before. */
  divergence: { tick: number; after: number } | undefined;
  private phase: Phase = 'skip';
  private skipping = false;
  private lastPassed = 0;
  private nextChecksum = 0;
  private lastPolled = -1;
  private isRestoring = false;
  private isJumping = false;
  /** The saves as the game knows them. */
  private saves: Outside['saves'] = {};
  /** The checkpoints of this moment, which must have any save that is read now. */
  private savesReadInto: Changes[] = [];

  private constructor(
    readonly setup: Setup,
    readonly recording: Recording,
    private readonly calls: Calls,
    tick: number,
    phase: Phase,
  ) {
    this.startAt(tick, phase);
  }

  /** Starts the definition's first scene, live. */
  static begin(setup: Setup, seed: number): Timeline {
    const { definition, host, world } = setup;
    useLatestModules();
    const start = afresh(new Simulation(definition, host, world, seed));
    return new Timeline(setup, recordingFrom(start), new Calls(), 0, 'live');
  }

  /** Stands at the last checkpoint of a recording that is at or before `tick`. */
  static open(setup: Setup, recording: Recording, tick = 0): Timeline {
    return new Timeline(setup, recording, new Calls(), tick, 'skip');
  }

  /** Another timeline of the same run. This one stays as it is. */
  fork(recording: Recording, changes: Partial<Setup> = {}, tick = 0): Timeline {
    return new Timeline({ ...this.setup, ...changes }, recording, this.calls, tick, 'skip');
  }

  /** Whether the next tick comes from the host. */
  get isLive(): boolean {
    return this.simulation.tick >= this.recording.end;
  }

  step(): void {
    this.run(() => this.timedStep(), this.isLive);
  }

  /** Starts a scene in place of all, live, and the recording afresh from there. */
  jump(name: string, params: unknown): void {
    const { simulation } = this;
    simulation.checkName(name);
    this.cut();
    const { phase } = this;
    this.phase = 'live';
    this.isJumping = true;
    this.run(() => simulation.start(name, params), true);
    this.phase = phase;
  }

  /** Starts the recording afresh from the present, which something other than a tick has changed. */
  restartRecording(): void {
    this.cut();
    Object.assign(this.recording, recordingFrom(this.journal.now()));
  }

  /** Ends its scenes in silence, so that they let go of whatever they hold outside the game. */
  close(): void {
    this.phase = 'skip';
    while (this.simulation.stack.length > 0) {
      try {
        this.run(() => this.simulation.leave(), false);
      } catch {
        // Nothing more will come of this run, and the fault shows when the scene ends in play.
      }
    }
  }

  /** Resolves when every request that the game waits for has an answer for its next tick. */
  settled(): Promise<void> {
    return this.calls.settled(this.simulation.requests);
  }

  /** Runs the recording on to a tick in silence, unless `stop` says to before. */
  skip(tick: number, stop = (): boolean => false): void {
    this.skipping = true;
    try {
      this.run(() => {
        while (this.simulation.tick < tick && !this.isLive && !stop()) this.timedStep();
      }, false);
    } finally {
      this.skipping = false;
    }
  }

  /** Forgets the future, so that play goes on from here. */
  cut(): void {
    cutAt(this.recording, this.simulation.tick);
    this.calls.cut(this.simulation.requests);
  }

  /** Takes a checksum here if recording, or checks the one that is here. */
  check(): void {
    const { simulation, recording } = this;
    const { tick } = simulation;
    const expected = recording.checksums.get(tick);
    if (expected === undefined && !this.isLive && !recording.hasOlderChecksums) return;
    const { sum, size } = checksumOf(simulation);
    this.nextChecksum = tick + TICKS_PER_CHECKSUM + Math.floor(size / CHARACTERS_PER_TICK);
    if (expected === undefined) recording.checksums.set(tick, sum);
    else if (sum !== expected) this.divergence ??= { tick, after: this.lastPassed };
    else this.lastPassed = tick;
  }

  private timedStep(): void {
    const [{ tick }, started] = [this.simulation, performance.now()];
    this.simulation.step();
    // Going over a tick again must not hide that it was slow.
    const { times } = this.recording;
    if (!times.has(tick)) times.set(tick, performance.now() - started);
  }

  private run(work: () => void, isLive: boolean): void {
    if (this.setup.around) this.setup.around(work, isLive);
    else work();
  }

  /** Not every checkpoint can be restored, as when a scene was given a closure. An earlier one may be. */
  private startAt(tick: number, phase: Phase): void {
    const { checkpoints } = this.recording;
    const at = Math.max(
      0,
      checkpoints.findLastIndex((one) => one.tick <= tick),
    );
    const checkpoint = checkpoints[at];
    nameModules();
    try {
      this.run(() => this.restore(checkpoint, phase), phase === 'live');
    } catch (error) {
      this.close();
      const simpler = withoutEnded(checkpoint);
      if (!(error instanceof Lost)) throw error;
      if (at > 0) checkpoints.splice(at, 1);
      else if (simpler.starts.length < checkpoint.starts.length) checkpoints[0] = simpler;
      else throw error;
      this.startAt(tick, phase);
      if (at === 0) this.outcome.losses.push(`${error.message}, so ctx.shared gets no new values.`);
    }
  }

  private restore(checkpoint: Checkpoint, phase: Phase): void {
    const { definition, host } = this.setup;
    const outside = copyOutside(checkpoint.outside);
    this.phase = phase;
    this.divergence = undefined;
    this.lastPassed = checkpoint.tick;
    this.lastPolled = checkpoint.tick - 1;
    this.savesReadInto = [checkpoint.outside];
    this.saves = outside.saves;
    for (const group in outside.loaded) host.load(group);
    this.simulation = new Simulation(definition, this.createHost(), outside, checkpoint.seed);
    this.simulation.tick = checkpoint.tick;
    this.simulation.audio.music = checkpoint.sound;
    this.journal = new Journal(this.simulation);
    this.isRestoring = true;
    this.outcome = restore(checkpoint, this.simulation);
    this.isRestoring = false;
  }

  private poll(): Changes | undefined {
    const { recording } = this;
    const { world, host } = this.setup;
    const { tick } = this.simulation;
    if (tick >= this.nextChecksum || recording.checksums.has(tick)) this.check();
    this.savesReadInto.length = 0;
    this.lastPolled = tick;
    if (!this.isLive) {
      this.phase = this.skipping ? 'skip' : 'replay';
      return recording.changes.get(tick);
    }

    let changes = host.poll();
    applyChanges(world, changes);
    // Back in the present: the keys that are held now, the size that the window is now.
    if (this.phase !== 'live') changes = { ...world, saves: {} };
    this.phase = 'live';
    const { requests } = this.simulation;
    this.calls.catchUp(requests, this.setup.mode === 'play');
    const answers = this.calls.answersFor(requests);
    if (answers.length > 0) changes = { ...changes, answers };
    addTick(recording, changes);
    return changes;
  }

  /** Notes a save that the game has read, so that a replay has it by the same tick. */
  private noteSave(key: string, json: string): void {
    if (this.phase === 'live') addSave(this.recording, key, json);
    for (const place of this.savesReadInto) place.saves = { ...place.saves, [key]: json };
  }

  private readSave(slot: Slot): string | undefined {
    const key = slotKey(slot);
    const known = this.saves[key];
    const isWatching = this.setup.mode === 'watch';
    if (isWatching || this.phase !== 'live') {
      // If its version has been raised since, the recorded save is migrated. The player's has moved on.
      const older = known === undefined ? olderSaveOf(slot, this.saves) : undefined;
      if (isWatching || (known ?? older) !== undefined) return older;
    }
    const json = this.setup.host.saves.read(slot);
    if (json !== undefined && json !== known) this.noteSave(key, json);
    return json;
  }

  private noteStart(name: string, params: unknown): () => void {
    // Modules that a test or a scene has imported since.
    nameModules();
    const onStarted = this.journal.onStart(name, params);
    const checkpoint = this.journal.starting!;
    this.savesReadInto.push(checkpoint.outside);
    if (this.isJumping) Object.assign(this.recording, recordingFrom(checkpoint));
    this.isJumping = false;

    const isBetweenTicks = checkpoint.tick > this.lastPolled && !this.isRestoring;
    const isAlone = checkpoint.depth === 0 && this.simulation.sceneChanges.length === 0;
    if (isBetweenTicks && isAlone) addCheckpoint(this.recording, checkpoint);
    return onStarted;
  }

  /** The host as the game sees it. */
  private createHost(): Host {
    const { host, mode } = this.setup;
    const isLive = (): boolean => this.phase === 'live';
    const isHeard = (): boolean => this.phase !== 'skip';
    const isOwn = (): boolean => isLive() && mode === 'play';
    return {
      ...host,
      ...onlyWhen(isLive, host, ['rumble']),
      request: (id, work) => isLive() && this.calls.start(id, work),
      screen: onlyWhen(isLive, host.screen),
      surfaces: {
        // Paint that is skipped would be missing, so the surface is repainted instead.
        paint: (surface, draw) =>
          isHeard() ? host.surfaces.paint(surface, draw) : host.surfaces.clear(surface),
        clear: (surface) => host.surfaces.clear(surface),
      },
      audio: {
        ...onlyWhen(isHeard, host.audio, ['play', 'jingle', 'want']),
        ...onlyWhen(isOwn, host.audio, ['mix']),
      },
      saves: {
        ...onlyWhen(isOwn, host.saves),
        // The player has agreed to this by themselves.
        ...onlyWhen(isLive, host.saves, ['replace']),
        read: (slot) => this.readSave(slot),
      },
      poll: () => this.poll(),
      onStart: (name, params) => this.noteStart(name, params),
      onMap: this.setup.omitsMaps ? undefined : (...map) => this.journal.onMap(...map),
    };
  }
}
