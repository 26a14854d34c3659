/**
 * A moment that a game can start again from, on the same code or on new. Closures cannot be stored, so
 * each scene's body is run again just as it first ran, and its objects are then brought up to date.
 */
import { isEqual } from '../base/json';
import type { WantedMusic } from '../core/sound/audio';
import { createContext } from '../core/context';
import { applyChanges, type Outside } from '../core/host';
import type { Requested, Waiting } from '../core/requests';
import { stateOf } from '../core/scene';
import type { Transition } from '../core/scene-change';
import type { ActiveScene, Simulation } from '../core/simulation';
import { SoundLoop } from '../core/sound/loop';
import { contentsOf, fill, objectsIn } from '../base/contents';
import type { Graph } from './carry/graph';
import { Lost, Merger } from './carry/merge';
import { nameContext } from './carry/modules';
import type { Birth } from './carry/partners';
import { renamedIn } from './carry/renames';
import type { Value } from './carry/values';
import { enterFormat1, takeFormat2Transition, type Format1 } from './older-formats';

/** All of a game at one moment. Its nodes are those that differ from the starts before it. */
export interface Moment extends Graph {
  tick: number;
  /** Of `ctx.random`. */
  seed: number;
  outside: Outside;
  sound: WantedMusic;
  /** How many requests have been made. */
  requests: number;
  /** How many scenes are on the stack. */
  depth: number;
  /** The scene that starts next, if one is about to. */
  scene?: string;
  /** The place in the stack of the scene that has pushed it. */
  opener?: number;
}

/** The moment before a scene's body ran, and what it made. */
export interface Start extends Moment {
  scene: string;
  birth: Birth;
}

export interface Checkpoint extends Moment {
  /** Of the scenes on the stack, and of ended ones that made a shared object. */
  starts: Start[];
  format1?: Format1;
}

/** How a checkpoint was restored, in sentences. */
export interface Outcome {
  /** What could not go on as it was. */
  losses: string[];
  /** What was made of the new code's renamings and other changes. */
  notes: string[];
}

/** The names of a graph's roots. */
export const ROOTS = {
  params: 'params',
  shared: 'ctx.shared',
  request: '(request) ',
  transition: '(transition)',
  map: 'ctx.assets.map.',
  /** The top scene's goes by the plain name. */
  state: (depth: number, of: number) => (depth === of - 1 ? 'state' : `scenes[${depth}].state`),
  tasks: (depth: number) => `(timers ${depth})`,
};

/** Those that no scene's body makes. */
const WHOLE_ROOTS = [ROOTS.params, ROOTS.request, ROOTS.transition];

/** What a scene's body has made, or may have changed. `requests` are the ones that it made. */
export function birthRoots(simulation: Simulation, requests: Waiting[]): Record<string, unknown> {
  const { scene, params, tasks, ctx } = simulation.stack.at(-1)!;
  return { ctx, params, shared: simulation.shared, state: stateOf(scene), tasks, requests };
}

/** The same, but without running the scenes that have ended. What they made is then made afresh. */
export function withoutEnded(checkpoint: Checkpoint): Checkpoint {
  const moments = [...checkpoint.starts, checkpoint];
  const starts: Start[] = [];
  let nodes = {};
  checkpoint.starts.forEach((start, at) => {
    nodes = { ...nodes, ...start.nodes };
    if (moments.slice(at + 1).some(({ depth }) => depth <= start.depth)) {
      nodes = { ...nodes, ...start.birth.nodes };
      return;
    }
    starts.push({ ...start, nodes });
    nodes = {};
  });
  return { ...checkpoint, starts, nodes: { ...nodes, ...checkpoint.nodes } };
}

class Restoration {
  private readonly merger: Merger;
  /** The requests that the bodies have made this time. */
  private readonly made: Waiting[] = [];
  /** The tasks that the bodies have made this time, which their closures hold. */
  private readonly held = new Set<object>();
  /** Which of the old objects each scene's `state` stands for. */
  private readonly states = new Map<ActiveScene, Value>();

  constructor(private readonly simulation: Simulation) {
    this.merger = new Merger(() => {
      const ctx = createContext(simulation, []);
      nameContext(ctx);
      return ctx;
    });
  }

  /** Runs a scene's body as it first ran, and pairs what it makes with what it made then. */
  start(start: Start): void {
    const { simulation, merger } = this;
    const { params } = this.goTo(start);
    simulation.enter(this.sceneNamed(start.scene), params, start.opener);
    // The scene is already under way, so what it asks for as it starts has been done.
    simulation.sceneChanges.length = 0;
    const active = simulation.stack.at(-1)!;
    const requests = [...simulation.requests.waiting.values()];
    simulation.requests.waiting.clear();
    const roots = birthRoots(simulation, requests);
    const keys = [...simulation.host.library.maps.keys()].filter(
      (key) => ROOTS.map + key in start.birth.roots,
    );
    for (const key of keys) roots[ROOTS.map + key] = active.ctx.assets.map(key as never);
    const maps = keys.map((key) => ROOTS.map + key);
    merger.pair(start.birth, { roots, maps, drewRandom: simulation.random.seed !== start.seed });
    this.made.push(...requests);
    for (const task of active.tasks) this.held.add(task);
    this.states.set(active, start.birth.roots.state);
  }

  finish(checkpoint: Checkpoint): Outcome {
    const { requests } = this.simulation;
    const roots = this.goTo(checkpoint);
    this.merger.checkSignals();
    for (const [name, root] of Object.entries(roots)) {
      if (!name.startsWith(ROOTS.request)) continue;
      const made = this.made.find(({ requested }) => requested === root);
      const id = Number(name.slice(ROOTS.request.length));
      requests.waiting.set(id, made ?? { requested: root as Requested });
    }
    for (const request of this.made) {
      if (this.merger.isAdded(request.requested)) requests.add(request);
    }
    this.stopStrayLoops();
    takeFormat2Transition(this.simulation);
    if (checkpoint.scene !== undefined) {
      this.simulation.enter(this.sceneNamed(checkpoint.scene), roots.params, checkpoint.opener);
      this.simulation.changeScenes();
    }
    return { losses: this.lostTasks(checkpoint), notes: [...this.merger.notes] };
  }

  private sceneNamed(name: string): string {
    const { scenes } = this.simulation.definition;
    if (Object.hasOwn(scenes, name)) return name;
    const renamed = renamedIn(scenes, name);
    if (!renamed) throw new Lost(`The scene "${name}" is gone`);
    this.merger.notes.add(`The scene "${name}" is now "${renamed}".`);
    return renamed;
  }

  private goTo(moment: Moment): Record<string, unknown> {
    const { simulation, merger } = this;
    this.leave(moment.depth);
    simulation.tick = moment.tick;
    simulation.random.seed = moment.seed;
    simulation.audio.music = moment.sound;
    simulation.requests.count = moment.requests;
    for (const key in simulation.outside.saves) delete simulation.outside.saves[key];
    applyChanges(simulation.outside, moment.outside);

    if (ROOTS.shared in moment.roots) merger.adopt(moment.roots[ROOTS.shared], simulation.shared);
    const replaced = new Map<string, ActiveScene>();
    simulation.stack.forEach((active, depth) => {
      const name = ROOTS.state(depth, moment.depth);
      const isReplaced = name in moment.roots && moment.roots[name] !== this.states.get(active);
      if (isReplaced) replaced.set(name, active);
    });
    const wanted = Object.keys(moment.roots)
      .filter((name) => WHOLE_ROOTS.some((root) => name.startsWith(root)) || replaced.has(name))
      .map((name) => [name, replaced.get(name)?.scene.state]);
    const roots = merger.merge(moment, Object.fromEntries(wanted));
    simulation.transition = roots[ROOTS.transition] as Transition | undefined;
    for (const [name, active] of replaced) {
      const { scene } = active;
      this.states.set(active, moment.roots[name]);
      Reflect.set(scene, 'state', roots[name]);
      if (!isEqual(scene.state, roots[name], 1)) {
        throw new Lost(`${name} is a getter, which cannot be set`);
      }
    }
    return roots;
  }

  /** What `exit` or a coroutine's `finally` does to the game is already in the next moment, so here it is undone. */
  private leave(depth: number): void {
    if (this.simulation.stack.length <= depth) return;
    const objects = [...this.merger.bases.keys()].map((ref) => this.merger.find(ref) as object);
    const contents = objects.map((object) => contentsOf(object));
    this.simulation.leave(depth);
    this.simulation.sceneChanges.length = 0;
    this.simulation.requests.waiting.clear();
    objects.forEach((object, at) => fill(object, contents[at]));
  }

  /** One whose handle was in a variable, which has started afresh, could never be stopped, and would be doubled. */
  private stopStrayLoops(): void {
    const { stack, shared } = this.simulation;
    const loops = stack.flatMap(({ tasks }) => tasks.filter((task) => task instanceof SoundLoop));
    if (loops.length === 0) return;
    const inState = objectsIn([shared, ...stack.map(({ scene }) => stateOf(scene))], contentsOf);
    for (const loop of loops) if (!this.held.has(loop) && !inState.has(loop)) loop.stop();
  }

  private lostTasks({ roots, depth }: Moment): string[] {
    const { nodes, dropped } = this.merger;
    const lists = Array.from({ length: depth }, (_, at) =>
      nodes.get(roots[ROOTS.tasks(at)] ?? null),
    );
    return lists
      .flatMap((list) => list?.items ?? [])
      .filter((ref) => !this.merger.isGone(ref))
      .flatMap((ref) => {
        const { kind, fields } = nodes.get(ref)!;
        const { steps, done } = Object.fromEntries(fields);
        if (done) return [];
        if (kind === 'Script') {
          return `A coroutine ${dropped.has(ref) ? 'was dropped' : 'starts over'}.`;
        }
        if (dropped.has(steps)) {
          return `A tween jumped to its end, for ${dropped.get(steps) ?? 'what it moves'}.`;
        }
        return dropped.has(ref) ? `A timer was dropped, for ${dropped.get(ref)}.` : [];
      });
  }
}

/** Starts the scenes of a simulation that has none. Throws `Lost` if anything but a task cannot go on. */
export function restore(checkpoint: Checkpoint, simulation: Simulation): Outcome {
  if (checkpoint.format1) {
    enterFormat1(checkpoint.format1, simulation);
    return { losses: [], notes: [] };
  }
  const restoration = new Restoration(simulation);
  for (const start of checkpoint.starts) restoration.start(start);
  return restoration.finish(checkpoint);
}
