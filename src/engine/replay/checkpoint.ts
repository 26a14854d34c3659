/** A moment that a game can start again from: a `ctx.go`, or a copy of the scenes' states. */
import { copyJson, hashText } from '../base/json';
import type { WantedSound } from '../core/audio';
import type { Definition } from '../core/definition';
import type { Host, Outside } from '../core/host';
import { Simulation } from '../core/simulation';
import { restoreFrom, takeSnapshot, type Snapshot } from './snapshot';

export interface Checkpoint {
  tick: number;
  /** Of `ctx.random`. */
  seed: number;
  outside: Outside;
  sound: WantedSound;
  /** The stack, from the bottom. */
  scenes: string[];
  /** Each scene's parameters; then, in a copy, each scene's state. */
  snapshot: Snapshot;
}

/** The moment just before a scene starts alone. */
export function entryCheckpoint(simulation: Simulation, name: string, params: unknown): Checkpoint {
  const { tick, random, outside } = simulation;
  return {
    tick,
    seed: random.seed,
    outside: copyJson(outside),
    sound: simulation.audio.wanted,
    scenes: [name],
    snapshot: takeSnapshot([params]),
  };
}

/** The present moment, states and all. */
export function copyCheckpoint(simulation: Simulation): Checkpoint {
  const { stack } = simulation;
  return {
    ...entryCheckpoint(simulation, '', undefined),
    scenes: stack.map(({ name }) => name),
    snapshot: takeSnapshot([
      ...stack.map(({ params }) => params),
      ...stack.map(({ scene }) => scene.state),
    ]),
  };
}

/** A simulation at a checkpoint, with no scene yet. */
export function simulationAt(
  checkpoint: Checkpoint,
  definition: Definition,
  host: Host,
): Simulation {
  const simulation = new Simulation(
    definition,
    host,
    copyJson(checkpoint.outside),
    checkpoint.seed,
  );
  simulation.tick = checkpoint.tick;
  simulation.audio.wanted = checkpoint.sound;
  return simulation;
}

export function enterScenes({ scenes, snapshot, seed }: Checkpoint, simulation: Simulation): void {
  const restore = restoreFrom(snapshot);
  const isCopy = snapshot[0].length - 1 > scenes.length;
  if (!isCopy) return simulation.start(scenes[0], restore(0));
  scenes.forEach((name, at) => {
    simulation.enter(name, restore(at), simulation.stack);
    restore(scenes.length + at, simulation.state);
  });
  // The scenes are already under way, so what they do as they start is undone.
  simulation.sceneChanges.length = 0;
  simulation.random.seed = seed;
}

/** A hash of the scenes, their states and the random stream; and how much text it took. */
export function checksumOf({ stack, random }: Simulation): { sum: number; size: number } {
  const json = JSON.stringify(
    takeSnapshot([random.seed | 0, ...stack.flatMap(({ name, scene }) => [name, scene.state])]),
  );
  return { sum: hashText(json), size: json.length };
}
