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
import type { Draw } from '../../draw/draw';
import { directControl } from '../../input/controls';
import type { Typed } from '../../input/state';
import { nameContext } from '../../replay/carry/modules';
import type { Checkpoint } from '../../replay/checkpoint';
import { afresh, recordingFrom, type Recording } from '../../replay/recording';
import { Timeline, type Setup } from '../../replay/timeline';
import { createTestHost, type TestHost } from '../host';
import { savesOf, type StartAt } from '../start';
import { watched } from '../watchdog';

/** What is held for some ticks. With no `pointer`, that stays where it was, released. */
export interface Move {
  ticks: number;
  actions: readonly string[];
  pointer?: Point & { down: boolean };
  typed?: Typed[];
  /** Of the first move: the game's seed, if it is not the usual one. */
  seed?: number;
}

/** What is run after each tick. */
export type Check = (rig: Rig) => void;

export class Rig {
  /** The scenes that have ever started. */
  readonly reached = new Set<string>();
  /** By scene, the actions that it has ever asked about. */
  readonly asked = new Map<string, Set<string>>();
  /** Where the last `draw` put things, and what it wrote. */
  drawn = { things: [] as Point[], words: [] as string[] };
  /** Of the run under way. It has a recording even if it could not start. */
  recording!: Recording;
  timeline!: Timeline;
  readonly hasOwnSeed: boolean;
  private start: Checkpoint;
  private readonly setup: Setup;
  private readonly testHost: TestHost;

  constructor(game: Definition, seed: number, at: StartAt) {
    this.testHost = createTestHost(game, new Map());
    const { host, outside } = this.testHost;
    const nothing = (): void => {};
    host.audio = { play: nothing, jingle: nothing, want: nothing, mix: nothing };
    for (const group of host.library.groups.keys()) if (group) host.load(group);
    Object.assign(outside, host.poll());
    for (const { name, version, json } of savesOf(game.id, at)) {
      outside.saves[`${name}@${version}`] = json;
    }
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
    this.hasOwnSeed = game.seed !== undefined;
  }

  /** As a headless game's `go` does. If its body throws, so does each run. */
  startAt({ scene, params }: StartAt): void {
    if (scene === undefined) return;
    this.open();
    this.simulation.checkName(scene);
    try {
      this.timeline.jump(scene, params);
    } catch {
      // The first outing meets it again, and reports it.
    }
    [this.start] = this.recording.checkpoints;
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
    const { simulation } = this;
    // A `ctx` that a scene keeps must still be known for one, or it would count as state.
    simulation.host.onStart = () => () => nameContext(simulation.stack.at(-1)!.ctx);
  }

  close(): void {
    this.timeline?.close();
  }

  /** Starts the game that these moves are of. */
  openFor([first]: readonly Move[]): void {
    this.open({ ...this.start, seed: first?.seed ?? this.start.seed });
  }

  /** Plays moves, and calls `after` after each tick. Throws `Endless` if a tick never ends. */
  play(moves: Iterable<Move>, after?: () => void): void {
    watched(this.ticksOf(moves, after));
  }

  private *ticksOf(moves: Iterable<Move>, after?: () => void): Generator<void> {
    for (const move of moves) {
      for (let tick = 0; tick < move.ticks; tick++) {
        this.step(tick === 0 ? move : undefined);
        after?.();
        yield;
      }
    }
  }

  /** Runs one tick. `move` is given on the first of its ticks. */
  private step(move?: Move): void {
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
    const { simulation } = this;
    const top = simulation.stack.at(-1)!;
    const scene = { draw: (g: Draw): void => top.scene.draw(this.noting(g)) };
    this.drawn = { things: [], words: [] };
    this.testHost.draw(simulation, [...simulation.stack.slice(0, -1), { ctx: top.ctx, scene }]);
  }

  /** A button is often nowhere in the state. */
  private noting(g: Draw): Draw {
    const { things, words } = this.drawn;
    const noted =
      (call: (...args: never[]) => void) =>
      (...args: never[]): void => {
        const { x, y, width = 8, height = 8 } = Object(args.find((one) => 'x' in Object(one)));
        things.push({ x: x + width / 2, y: y + height / 2 });
        if (call === g.text) words.push(...(String(args[0]).match(/\p{L}{2,}/gu) ?? []));
        call(...args);
      };
    const calls = { rect: noted(g.rect), sprite: noted(g.sprite), text: noted(g.text) };
    return Object.setPrototypeOf(calls, g);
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
