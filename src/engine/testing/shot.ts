/**
 * The half of `npm run shot` that runs under Node: it plays the steps, and notes the state at each shot.
 * dev/shot.ts then draws those ticks from the recording.
 */
import { contains } from '../base/geometry';
import { seedOf } from '../base/random';
import type { Definition } from '../core/definition';
import { standIns } from '../dev/stand-ins';
import { describeDivergence, fileOf, OLDER_FORMAT, readReplay } from '../replay/file';
import { goOffline } from '../replay/offline';
import { plainOf } from '../replay/plain';
import { Timeline, type Setup } from '../replay/timeline';
import { Hands } from './hands';
import { createTestHost } from './host';
import { savesOf, type StartAt } from './start';
import { stepsOf, type Step } from './steps';
import { watched } from './watchdog';

export interface Order extends StartAt {
  steps: string;
  seed?: number | string;
  /** The text of a replay file. */
  replay?: string;
}

export interface Shots {
  /** By tick: the scene, its state and the shared objects. */
  moments: Map<number, object>;
  recording: string;
  /** The milliseconds of each tick. */
  times: Map<number, number>;
  notes: string[];
  /** What ended it early, after how many ticks, and in which scene. */
  fault?: { error: unknown; tick: number; scene?: string };
}

/** Throws if the order is wrong, or the game cannot start. */
export function shoot(definition: Definition, order: Order): Shots {
  const steps = stepsOf(order.steps, Object.keys(definition.actions ?? {}));
  const recording =
    order.replay === undefined ? undefined : readReplay(order.replay, definition.id);
  const notes = new Set(recording?.hasOlderChecksums ? [OLDER_FORMAT] : []);
  const { host, outside, queue, store, draw } = createTestHost(definition, new Map());
  const setup: Setup = { definition, host, world: outside, mode: recording ? 'watch' : 'play' };
  const moments: Shots['moments'] = new Map();
  let timeline: Timeline | undefined;
  store.replace(savesOf(definition.id, order), 'import');
  host.library.standIn = standIns(host.library, undefined, (text) => notes.add(text));
  host.request = (id) => {
    notes.add('A shot makes no requests, so each ctx.request has ended with an error.');
    queue.gather('answers', { id, error: 'A shot makes no requests.' });
  };

  function note({ simulation: { tick, stack, state, shared } }: Timeline): void {
    const scene = stack.at(-1)?.name ?? null;
    moments.set(tick, {
      tick,
      scene,
      state: plainOf(state, 'state'),
      shared: plainOf(shared, 'shared'),
    });
  }

  function* play(timeline: Timeline, steps: Step[]): Generator<void> {
    const hands = new Hands(timeline.simulation, queue);
    for (const step of steps) {
      // Any input takes over from the file.
      if (step.ticks > 0 && step.hold?.length !== 0) timeline.cut();
      const { width, height } = timeline.simulation.outside;
      if (step.pointer && !contains({ x: 0, y: 0, width, height }, step.pointer)) {
        notes.add(
          `${step.pointer.x},${step.pointer.y} is outside the game's ${width}x${height} pixels. A picture is larger.`,
        );
      }
      if (step.ticks === 0) {
        timeline.check();
        note(timeline);
        draw(timeline.simulation);
      }
      for (const ticks = hands.play(step); !ticks.next().done;) {
        timeline.step();
        if (timeline.isLive) draw(timeline.simulation);
        if (timeline.divergence) throw new Error(describeDivergence(timeline.divergence));
        yield;
      }
    }
    if (timeline.divergence) throw new Error(describeDivergence(timeline.divergence));
  }

  function* run(): Generator<void> {
    const started = recording
      ? Timeline.open(setup, recording)
      : Timeline.begin(setup, seedOf(order.seed ?? definition.seed ?? 1));
    if (recording) {
      Object.assign(outside, {
        width: started.simulation.outside.width,
        height: started.simulation.outside.height,
      });
    }
    if (order.scene !== undefined) started.jump(order.scene, order.params);
    timeline = started;
    const rest = steps.length === 0 ? started.recording.end - started.simulation.tick : 0;
    yield* play(started, [...(rest > 0 ? [{ ticks: rest, hold: [] }] : steps), { ticks: 0 }]);
  }

  let fault: Shots['fault'];
  const goOnline = goOffline();
  try {
    watched(run());
  } catch (error) {
    if (!timeline) throw error;
    const { tick, stack } = timeline.simulation;
    fault = { error, tick, scene: stack.at(-1)?.name };
    if (timeline.recording.end > tick && !timeline.divergence) {
      notes.add(`${tick}.json has the next tick half done, and ${tick}.png has none of it.`);
    }
    note(timeline);
  } finally {
    goOnline();
  }
  if (recording?.fault && !fault && steps.length === 0) {
    notes.add(`Nothing has crashed. The replay was saved for: ${recording.fault}`);
  }
  const { times } = timeline!.recording;
  return {
    moments,
    recording: fileOf(timeline!.recording, definition.id),
    times,
    notes: [...notes],
    fault,
  };
}
