/**
 * Records a game, and plays it back. It stands between the game and its host. Before the end of its
 * recording it feeds the game from that, and lets nothing out; at the end it feeds it from the
 * host, and records.
 *
 *     const timeline = Timeline.begin(definition, host, outside, seed);
 *     timeline.simulation.step();
 *     timeline.rewind(0);
 */
import {
  checksumOf,
  enterScenes,
  entryCheckpoint,
  simulationAt,
  type Checkpoint,
} from './checkpoint';
import type { Definition } from './definition';
import type { Changes, Host, Outside } from './host';
import { slotKey } from './saves/saves';
import { Simulation } from './simulation';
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

const TICKS_A_CHECKSUM = 30;
/** A large state is checked less often: one more tick apart for this much JSON. */
const CHARACTERS_A_TICK = 2000;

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
  /** Whether a replay is heard. */
  audible = false;
  /** Set once it has played someone else's recording, whose saves must never become the player's. */
  foreign = false;
  /** The music that the game last asked for while it could not be heard. */
  private music: string | null | undefined;
  /** Whether the tick or scene start under way comes from the recording. */
  private replaying = true;
  private lastPassed = 0;
  private nextChecksum = 0;
  /** The saves as the game knows them. */
  private saves: Outside['saves'] = {};
  /** Where a save that is read now must be noted, for a replay to have it in time. */
  private savesReadInto: Changes[] = [];

  /** `world` is the host's true state, kept current here; a replay's may be far from it. */
  constructor(
    readonly definition: Definition,
    private readonly host: Host,
    readonly world: Outside,
    readonly recording: Recording,
  ) {}

  /** Starts the definition's first scene, live. */
  static begin(definition: Definition, host: Host, outside: Outside, seed: number): Timeline {
    const checkpoint = entryCheckpoint(
      new Simulation(definition, host, outside, seed),
      Object.keys(definition.scenes)[0],
      undefined,
    );
    const timeline = new Timeline(definition, host, outside, recordingFrom(checkpoint));
    timeline.rewind(0, true);
    return timeline;
  }

  /** Whether the next tick comes from the host. */
  get live(): boolean {
    return this.simulation.tick >= this.recording.end;
  }

  /** Starts afresh from the last checkpoint at or before a tick. Step on from there. */
  rewind(tick: number, live = false): void {
    const { checkpoints } = this.recording;
    const checkpoint = checkpoints.findLast((one) => one.tick <= tick) ?? checkpoints[0];
    this.replaying = !live;
    this.divergence = undefined;
    this.lastPassed = checkpoint.tick;
    this.savesReadInto = [checkpoint.outside];
    for (const group in checkpoint.outside.loaded) this.host.load(group);
    this.saves = checkpoint.outside.saves;
    this.simulation = simulationAt(checkpoint, this.definition, this.gate());
    this.saves = this.simulation.outside.saves;
    enterScenes(checkpoint, this.simulation);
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
    if (expected === undefined && !this.live) return;
    const { sum, size } = checksumOf(simulation);
    this.nextChecksum = tick + TICKS_A_CHECKSUM + Math.floor(size / CHARACTERS_A_TICK);
    if (expected === undefined) recording.checksums.set(tick, sum);
    else if (sum !== expected) this.divergence ??= { tick, after: this.lastPassed };
    else this.lastPassed = tick;
  }

  private poll(): Changes | undefined {
    const { simulation, recording, world, host } = this;
    const { tick } = simulation;
    if (tick >= this.nextChecksum || recording.checksums.has(tick)) this.check();
    const wasReplaying = this.replaying;
    this.replaying = !this.live;
    this.savesReadInto.length = 0;
    if (this.replaying) return recording.changes.get(tick);

    let changes = host.poll();
    Object.assign(world, changes);
    if (wasReplaying) {
      // Back in the present: the keys that are held now, the size that the window is now.
      changes = { ...world, saves: {}, imported: null };
      if (this.music !== undefined) host.audio.music(this.music, 0);
      this.music = undefined;
    }
    if (changes) recording.changes.set(tick, changes);
    recording.end = tick + 1;
    return changes;
  }

  private noteSave(key: string, json: string): void {
    const { changes, end } = this.recording;
    const places = [...this.savesReadInto];
    if (end > this.recording.checkpoints[0].tick && !this.replaying) {
      places.push(changes.get(end - 1) ?? changes.set(end - 1, {}).get(end - 1)!);
    }
    for (const place of places) place.saves = { ...place.saves, [key]: json };
  }

  private noteEntry(name: string, params: unknown): void {
    const { checkpoints } = this.recording;
    const checkpoint = entryCheckpoint(this.simulation, name, params);
    if (checkpoint.tick <= checkpoints.at(-1)!.tick || holdsFunctions(checkpoint.snapshot)) return;
    checkpoints.push(checkpoint);
    this.savesReadInto.push(checkpoint.outside);
  }

  /** The host as the game sees it. */
  private gate(): Host {
    const { host } = this;
    const heard = (): boolean => !this.replaying || this.audible;
    const ownSaves = (): boolean => !this.replaying && !this.foreign;
    /** The same commands, which do nothing unless `open`. */
    const shut = <T extends object>(commands: T, open: () => boolean): T =>
      Object.fromEntries(
        Object.entries(commands).map(([name, run]) => [
          name,
          (...args: unknown[]) => void (open() && run(...args)),
        ]),
      ) as T;

    return {
      ...host,
      ...shut({ rumble: host.rumble }, () => !this.replaying),
      screen: shut(host.screen, () => !this.replaying),
      audio: {
        play: (...args) => heard() && host.audio.play(...args),
        mix: (...args) => ownSaves() && host.audio.mix(...args),
        music: (key, fade) => (heard() ? host.audio.music(key, fade) : (this.music = key)),
      },
      saves: {
        ...shut(host.saves, ownSaves),
        read: (slot) => {
          const key = slotKey(slot);
          const known = this.saves[key];
          if (this.foreign || (this.replaying && known !== undefined)) return undefined;
          const json = host.saves.read(slot);
          if (json !== undefined && json !== known) this.noteSave(key, json);
          return json;
        },
      },
      poll: () => this.poll(),
      onGo: (name, params) => this.noteEntry(name, params),
    };
  }
}
