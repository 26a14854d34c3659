/**
 * Records a game, and plays it back. It stands between the game and its host. Before the end of its
 * recording it feeds the game from that; at the end it feeds it from the host, and records.
 *
 *     const timeline = Timeline.begin({ definition, host, world, mode: 'play' }, seed);
 *     timeline.simulation.step();
 *     timeline.rewind(0);
 */
import type { Definition } from '../core/definition';
import { applyChanges, type Changes, type Host, type Outside } from '../core/host';
import { slotKey, type Slot } from '../core/saves/saves';
import { Simulation } from '../core/simulation';
import {
  checksumOf,
  enterScenes,
  entryCheckpoint,
  simulationAt,
  type Checkpoint,
} from './checkpoint';
import { holdsFunctions } from './snapshot';

/** All that reached a game from outside, from a checkpoint up to the tick `end`. */
export interface Recording {
  /** In order. The first is where it starts; the others only save time. */
  checkpoints: Checkpoint[];
  /** By the tick that they came before. */
  changes: Map<number, Changes>;
  checksums: Map<number, number>;
  end: number;
}

export interface Setup {
  definition: Definition;
  host: Host;
  /** The host's true state, which the timeline keeps current. A replay's may be far from it. */
  world: Outside;
  /** `play` is the player's own run. `watch` is of a file, whose saves must never become theirs. */
  mode: 'play' | 'watch';
}

/**
 * Where the tick or scene start under way comes from, which decides what gets out: everything when
 * `live`, only sound in a `replay`, and nothing when skipping.
 */
type Phase = 'live' | 'replay' | 'skip';

const TICKS_PER_CHECKSUM = 30;
/** A large state is checked less often: one more tick apart for this much JSON. */
const CHARACTERS_PER_TICK = 2000;

export function recordingFrom(checkpoint: Checkpoint): Recording {
  return {
    checkpoints: [checkpoint],
    changes: new Map(),
    checksums: new Map(),
    end: checkpoint.tick,
  };
}

export class Timeline {
  simulation!: Simulation;
  /** The first checksum that a replay has failed, and the last that it passed before. */
  divergence: { tick: number; after: number } | undefined;
  private phase: Phase = 'skip';
  private skipping = false;
  private lastPassed = 0;
  private nextChecksum = 0;
  /** The saves as the game knows them. */
  private saves: Outside['saves'] = {};
  /** Where a save that is read now must be noted, for a replay to have it in time. */
  private savesReadInto: Changes[] = [];

  private constructor(
    readonly setup: Setup,
    readonly recording: Recording,
    tick: number,
    phase: Phase,
  ) {
    this.startAt(tick, phase);
  }

  /** Starts the definition's first scene, live. */
  static begin(setup: Setup, seed: number): Timeline {
    const { definition, host, world } = setup;
    const [first] = Object.keys(definition.scenes);
    const start = entryCheckpoint(new Simulation(definition, host, world, seed), first, undefined);
    return new Timeline(setup, recordingFrom(start), 0, 'live');
  }

  /** Stands at the last checkpoint of a recording that is at or before `tick`. */
  static open(setup: Setup, recording: Recording, tick = 0): Timeline {
    return new Timeline(setup, recording, tick, 'skip');
  }

  /** Another timeline in the same world. This one stays as it is. */
  fork(recording: Recording, changes: Partial<Setup> = {}, tick = 0): Timeline {
    return Timeline.open({ ...this.setup, ...changes }, recording, tick);
  }

  /** Whether the next tick comes from the host. */
  get isLive(): boolean {
    return this.simulation.tick >= this.recording.end;
  }

  /** Starts afresh from the last checkpoint at or before a tick. Step on from there. */
  rewind(tick: number): void {
    this.startAt(tick, 'skip');
  }

  /** Runs the recording on to a tick in silence, unless `stop` says to before. */
  skip(tick: number, stop = (): boolean => false): void {
    this.skipping = true;
    try {
      while (this.simulation.tick < tick && !this.isLive && !stop()) this.simulation.step();
    } finally {
      this.skipping = false;
    }
  }

  /** Forgets the future, so that play goes on from here. */
  cut(): void {
    const { recording } = this;
    const { tick } = this.simulation;
    recording.end = tick;
    recording.checkpoints = recording.checkpoints.filter((one) => one.tick <= tick);
    for (const at of recording.changes.keys()) if (at >= tick) recording.changes.delete(at);
    for (const at of recording.checksums.keys()) if (at > tick) recording.checksums.delete(at);
  }

  /** Takes a checksum here if recording, or checks the one that is here. */
  check(): void {
    const { simulation, recording } = this;
    const { tick } = simulation;
    const expected = recording.checksums.get(tick);
    if (expected === undefined && !this.isLive) return;
    const { sum, size } = checksumOf(simulation);
    this.nextChecksum = tick + TICKS_PER_CHECKSUM + Math.floor(size / CHARACTERS_PER_TICK);
    if (expected === undefined) recording.checksums.set(tick, sum);
    else if (sum !== expected) this.divergence ??= { tick, after: this.lastPassed };
    else this.lastPassed = tick;
  }

  private startAt(tick: number, phase: Phase): void {
    const { checkpoints } = this.recording;
    const checkpoint = checkpoints.findLast((one) => one.tick <= tick) ?? checkpoints[0];
    this.phase = phase;
    this.divergence = undefined;
    this.lastPassed = checkpoint.tick;
    this.savesReadInto = [checkpoint.outside];
    for (const group in checkpoint.outside.loaded) this.setup.host.load(group);
    this.saves = checkpoint.outside.saves;
    this.simulation = simulationAt(checkpoint, this.setup.definition, this.createHost());
    this.saves = this.simulation.outside.saves;
    enterScenes(checkpoint, this.simulation);
  }

  private poll(): Changes | undefined {
    const { recording } = this;
    const { world, host } = this.setup;
    const { tick } = this.simulation;
    if (tick >= this.nextChecksum || recording.checksums.has(tick)) this.check();
    this.savesReadInto.length = 0;
    if (!this.isLive) {
      this.phase = this.skipping ? 'skip' : 'replay';
      return recording.changes.get(tick);
    }

    let changes = host.poll();
    applyChanges(world, changes);
    // Back in the present: the keys that are held now, the size that the window is now.
    if (this.phase !== 'live') changes = { ...world, saves: {} };
    this.phase = 'live';
    if (changes) recording.changes.set(tick, changes);
    recording.end = tick + 1;
    return changes;
  }

  /** Notes a save that the game has read, so that a replay has it by the same tick. */
  private noteSave(key: string, json: string): void {
    const { changes, end, checkpoints } = this.recording;
    const places = [...this.savesReadInto];
    if (end > checkpoints[0].tick && this.phase === 'live') {
      const lastTick = changes.get(end - 1) ?? {};
      changes.set(end - 1, lastTick);
      places.push(lastTick);
    }
    for (const place of places) place.saves = { ...place.saves, [key]: json };
  }

  private readSave(slot: Slot): string | undefined {
    const key = slotKey(slot);
    const known = this.saves[key];
    if (this.setup.mode === 'watch' || (this.phase !== 'live' && known !== undefined)) {
      return undefined;
    }
    const json = this.setup.host.saves.read(slot);
    if (json !== undefined && json !== known) this.noteSave(key, json);
    return json;
  }

  private noteEntry(name: string, params: unknown): void {
    const { checkpoints } = this.recording;
    const checkpoint = entryCheckpoint(this.simulation, name, params);
    if (checkpoint.tick <= checkpoints.at(-1)!.tick || holdsFunctions(checkpoint.snapshot)) return;
    checkpoints.push(checkpoint);
    this.savesReadInto.push(checkpoint.outside);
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
      screen: onlyWhen(isLive, host.screen),
      audio: {
        ...onlyWhen(isHeard, host.audio, ['play', 'want']),
        ...onlyWhen(isOwn, host.audio, ['mix']),
      },
      saves: { ...onlyWhen(isOwn, host.saves), read: (slot) => this.readSave(slot) },
      poll: () => this.poll(),
      onGo: (name, params) => this.noteEntry(name, params),
    };
  }
}

/** These commands of an output, all by default, made to do nothing unless `isOpen`. */
function onlyWhen<Output extends object, Name extends keyof Output = keyof Output>(
  isOpen: () => boolean,
  output: Output,
  names = Object.keys(output) as Name[],
): Pick<Output, Name> {
  const gated = names.map((name) => [
    name,
    (...args: unknown[]) => {
      if (isOpen()) Reflect.apply(output[name] as () => void, output, args);
    },
  ]);
  return Object.fromEntries(gated);
}
