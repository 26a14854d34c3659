/**
 * Runs a game under Node, with its real scenes and asset data but no page and no GPU.
 *
 *     const game = await headless(definition);
 *     game.press('right');
 *     game.step(60);
 *     expect(game.state.hero.x).toBe(360);
 */
import { check, checkRange } from '../base/checks';
import { seedOf } from '../base/random';
import type { Definition } from '../core/definition';
import { NO_EVENTS, type Changes, type Events } from '../core/host';
import type { SharedObjects } from '../core/scene';
import type { SceneName, SceneParams } from '../core/names';
import { Pacer } from '../core/pace';
import type { Bus } from '../core/sound/audio';
import type { Heard } from '../core/sound/place';
import type { Typed } from '../input/state';
import type { ActionName, Control, Device } from '../input/controls';
import { useLatestModules } from '../replay/carry/modules';
import { describeDivergence, OLDER_FORMAT, readReplay, writeReplay } from '../replay/file';
import { goOffline } from '../replay/offline';
import type { Recording } from '../replay/recording';
import { Timeline, type Setup } from '../replay/timeline';
import { Hands } from './hands';
import { createTestHost, type Outputs, type TestHost } from './host';
import { MAX_TICKS, stepsOf, type Step } from './steps';
import { watched } from './watchdog';

/** A game that moves only when it is stepped. */
export interface HeadlessGame<State = unknown> extends Readonly<Outputs> {
  /** Ticks finished since the start. */
  readonly tick: number;
  /** The state of the top scene. */
  readonly state: State;
  /** The objects of `ctx.shared`, by name. */
  readonly shared: SharedObjects;
  /** The name of the top scene. */
  readonly scene: string;
  /** The music that is wanted. */
  readonly music: string | null;
  /** Where the music goes back to, in seconds. */
  readonly loopFrom: number;
  /** How muffled each bus is wanted, from 0 to 1. */
  readonly muffled: Record<Bus, number>;
  /** The loops that can be heard, each with its volume, pitch and pan. */
  readonly loops: Heard[];
  /** Types texts and keys such as `{ key: 'Enter' }`, all for the next tick. */
  type(...typed: Typed[]): void;
  /** Holds an action, or a control such as `'KeyX'`, from the next tick on. */
  press(action: ActionName | Control, device?: Device): void;
  release(action: ActionName | Control, device?: Device): void;
  /** Moves the pointer, in native pixels, and holds or releases it. */
  point(x: number, y: number, down?: boolean): void;
  /** Changes what the world is like from the next tick on, such as `width` or `focused`. */
  set(changes: Changes): void;
  /** From the next tick on `ctx.canShowAds` is true, and each ad ends watched or not, as this says. */
  answerAds(isWatched: boolean): void;
  /** Lets this many sixtieths of a second pass. Each is a tick, but for hit-stop and slow motion. */
  step(ticks?: number): void;
  /** Plays the steps of `npm run shot`, such as `'right:60 jump wait:30'`. */
  play(steps: string): void;
  /** Ends every scene and starts this one, at once. The recording starts afresh there. */
  go<Name extends SceneName>(scene: Name, ...params: SceneParams<Name>): void;
  /** Waits until the work of every `ctx.request` has ended. The game has the results on its next tick. */
  settle(): Promise<void>;
  /** Runs `draw` with nothing to show it on, which finds its errors. */
  draw(): void;
  /** The text of a replay file of the game so far. */
  recording(): string;
}

function createHeadless<State>(timeline: Timeline, parts: TestHost): HeadlessGame<State> {
  const { queue, draw, outputs } = parts;
  const { simulation } = timeline;
  const pacer = new Pacer();
  const hands = new Hands(simulation, queue);

  function* ticksOf(steps: Step[]): Generator<void> {
    for (const step of steps) {
      if (step.ticks === 0) draw(simulation);
      for (const ticks = hands.play(step); !ticks.next().done;) yield simulation.step();
    }
  }

  const game: Omit<HeadlessGame<State>, keyof Outputs> = {
    get tick() {
      return simulation.tick;
    },
    get state() {
      return simulation.state as State;
    },
    shared: simulation.shared,
    get scene() {
      return simulation.stack.at(-1)!.name;
    },
    get music() {
      return simulation.audio.music.music;
    },
    get loopFrom() {
      return simulation.audio.music.loopFrom ?? 0;
    },
    get muffled() {
      return { master: 0, music: 0, effects: 0, ...simulation.audio.music.muffled };
    },
    get loops() {
      const heard = simulation.audio.wanted.loops.filter(({ isResting }) => !isResting);
      return heard.map(({ key, volume, pitch, pan }) => ({ key, volume, pitch, pan }));
    },
    type: (...typed) => typed.forEach((one) => queue.gather('typed', one)),
    press: (action, device) => hands.hold(action, 1, device),
    release: (action, device) => hands.hold(action, 0, device),
    point: (x, y, down) => hands.point(x, y, down),
    set(changes) {
      for (const [name, value] of Object.entries(changes)) {
        if (name in NO_EVENTS) queue.send(name as keyof Events, value as never);
        else queue.set({ [name]: value });
      }
    },
    answerAds(isWatched) {
      parts.watchesAds = isWatched;
      queue.set({ canShowAds: true });
    },
    step(ticks = 1) {
      checkRange('ticks', ticks, 0, MAX_TICKS);
      hands.letGo();
      for (let tick = 0; tick < ticks; tick++) {
        if (pacer.isDue(simulation.pace)) simulation.step();
      }
    },
    play(steps) {
      check(typeof steps === 'string', 'steps', "a text, such as 'right:60 jump'", steps);
      watched(ticksOf(stepsOf(steps, hands.actions)));
    },
    go: (scene: string, ...[params]: unknown[]) => timeline.jump(scene, params),
    settle: () => timeline.settled(),
    draw: () => draw(simulation),
    recording: () => writeReplay(timeline),
  };
  // Whatever the host notes can be read from the game.
  return Object.setPrototypeOf(game, outputs);
}

/**
 * Starts a game under Node. With no `seed` it uses 1, so a test always goes the same way.
 * Give two runs the same `storage` to carry saves from one to the other.
 */
export async function headless<State = unknown>(
  definition: Definition,
  storage = new Map<string, string>(),
): Promise<HeadlessGame<State>> {
  const parts = createTestHost(definition, storage);
  const setup: Setup = { definition, host: parts.host, world: parts.outside, mode: 'play' };
  return createHeadless(Timeline.begin(setup, seedOf(definition.seed ?? 1)), parts);
}

function playToEnd<State>(definition: Definition, recording: Recording): HeadlessGame<State> {
  const parts = createTestHost(definition, new Map());
  const setup: Setup = { definition, host: parts.host, world: parts.outside, mode: 'watch' };
  useLatestModules();
  const timeline = Timeline.open(setup, recording);
  const game = createHeadless<State>(timeline, parts);
  const { end, fault } = timeline.recording;
  timeline.skip(fault === undefined ? end : end - 1, () => timeline.divergence !== undefined);
  if (fault !== undefined && !timeline.divergence) {
    // It may lie in `draw`, on either side of the last tick.
    game.draw();
    if (!timeline.isLive) timeline.step();
    game.draw();
  }
  timeline.check();
  if (timeline.divergence) throw new Error(describeDivergence(timeline.divergence));
  const { width, height } = timeline.simulation.outside;
  Object.assign(setup.world, { width, height });
  return game;
}

/** Plays a replay file's text to its last tick, with no network. It rejects if the game crashes or diverges. */
export async function replay<State = unknown>(
  definition: Definition,
  text: string,
): Promise<HeadlessGame<State>> {
  const recording = readReplay(text, definition.id);
  if (recording.hasOlderChecksums) {
    console.warn(
      `${OLDER_FORMAT} To record it afresh, save the result's recording() in its place.`,
    );
  }
  const goOnline = goOffline();
  try {
    return playToEnd<State>(definition, recording);
  } finally {
    goOnline();
  }
}
