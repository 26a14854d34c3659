/**
 * A game as the bot holds it: started from any checkpoint, and fed one move at a time. To its
 * timeline it is all a replay, so no request is made, and nothing is saved.
 */
import type { Point } from '../../base/geometry';
import { isEqual } from '../../base/json';
import type { Definition } from '../../core/definition';
import type { Changes } from '../../core/host';
import type { SceneFunction } from '../../core/scene';
import { Simulation } from '../../core/simulation';
import { directControl } from '../../input/controls';
import type { Typed } from '../../input/state';
import { createRecorder, type Recorder } from '../../render/record/recorder';
import type { Painter } from '../../render/record/painter';
import type { Checkpoint } from '../../replay/checkpoint';
import { afresh, recordingFrom, type Recording } from '../../replay/recording';
import { Timeline, type Setup } from '../../replay/timeline';
import { createTestHost } from '../host';

/** What is held for some ticks. With no `pointer`, that stays where it was, released. */
export interface Move {
  ticks: number;
  actions: readonly string[];
  pointer?: Point & { down: boolean };
  typed?: Typed[];
}

export class Rig {
  /** The scenes that have ever started. */
  readonly reached = new Set<string>();
  /** By scene, the actions that it has ever asked about. */
  readonly asked = new Map<string, Set<string>>();
  /** Of the run under way. It has a recording even if it could not start. */
  recording!: Recording;
  timeline!: Timeline;
  private readonly start: Checkpoint;
  private readonly setup: Setup;
  private readonly painter: Painter;
  private readonly recorder: Recorder;

  constructor(game: Definition, seed: number) {
    const { host, outside, painter } = createTestHost(game, new Map());
    const nothing = (): void => {};
    host.audio = { play: nothing, jingle: nothing, want: nothing, mix: nothing };
    for (const group of host.library.groups.keys()) if (group) host.load(group);
    Object.assign(outside, host.poll());
    const scenes = Object.entries(game.scenes).map(([name, scene]): [string, SceneFunction] => [
      name,
      (ctx, params) => {
        this.reached.add(name);
        return scene(ctx, params);
      },
    ]);
    const definition = { ...game, scenes: Object.fromEntries(scenes) };
    this.setup = { definition, host, world: outside, mode: 'watch', omitsMaps: true };
    this.start = afresh(new Simulation(definition, host, outside, seed));
    this.painter = painter;
    this.recorder = createRecorder(host.library, painter.ready);
  }

  get simulation(): Simulation {
    return this.timeline.simulation;
  }

  /** The name of the top scene. */
  get scene(): string {
    return this.simulation.stack.at(-1)!.name;
  }

  open(checkpoint = this.start): void {
    this.close();
    this.recording = recordingFrom(checkpoint);
    this.timeline = Timeline.open(this.setup, this.recording);
  }

  /** Makes scenes start faster from here on, but no checkpoint can be taken. */
  stopJournal(): void {
    Object.assign(this.simulation.host, { onStart: undefined, onMap: undefined });
  }

  close(): void {
    this.timeline?.close();
    this.painter.keepOnly([]);
  }

  /** Runs one tick. `move` is given on the first of its ticks. */
  step(move?: Move): void {
    const { recording, simulation } = this;
    const changes = move ? this.changesOf(move) : {};
    if (simulation.requests.waiting.size > 0) {
      const error = 'A playtest makes no requests.';
      changes.answers = [...simulation.requests.waiting.keys()].map((id) => ({ id, error }));
    }
    if (Object.keys(changes).length > 0) recording.changes.set(simulation.tick, changes);
    recording.end = simulation.tick + 1;
    const { scene } = this;
    this.timeline.step();
    if (!this.asked.has(scene)) this.asked.set(scene, new Set());
    for (const action of simulation.asked) this.asked.get(scene)!.add(action);
  }

  draw(): void {
    const { simulation, painter, recorder } = this;
    const { stack, outside, drawOver } = simulation;
    simulation.whileDrawing(() =>
      painter.keepOnly(recorder.record(stack, outside, false, drawOver).scenes),
    );
  }

  private changesOf({ actions, pointer, typed }: Move): Changes {
    const { outside } = this.simulation;
    const controls = [...actions.map(directControl), ...(pointer?.down ? ['MouseLeft'] : [])];
    const held = { keyboard: Object.fromEntries(controls.map((control) => [control, 1])) };
    const sample = pointer
      ? { id: 1, inside: true, ...pointer }
      : { ...outside.pointer, down: false };
    return {
      ...(!isEqual(held, outside.held) && { held }),
      ...(controls.some((control) => !outside.held.keyboard?.[control]) && { anyPress: true }),
      ...(!isEqual(sample, outside.pointer) && { pointer: sample, pointers: [sample] }),
      ...(typed && { typed }),
    };
  }
}
