/** Puts a game in the page, and gives out the handle to it. */
import { check, checkList, checkOneOf } from '../base/checks';
import { messageOf } from '../base/errors';
import { checkDefinition, type Definition } from '../core/definition';
import { DEFAULT_SIZE } from '../core/fit';
import { FORBIDDEN } from '../core/host';
import type { SharedObjects } from '../core/scene';
import { Simulation } from '../core/simulation';
import { afresh } from '../replay/recording';
import { CrashLog } from './crash-log';
import { download } from './files';
import type { Platform } from './platform/platform';
import { Runner, type World } from './runner';
import type { GameViewport } from './scaler';
import { addButton, addElement, createStage } from './stage';

/** A running game. */
export interface Game {
  /** Ticks finished since the start. */
  readonly tick: number;
  /** The state of the top scene. */
  readonly state: unknown;
  /** The objects of `ctx.shared`, by name. */
  readonly shared: SharedObjects;
  readonly viewport: GameViewport;
  /** For a host: no ticks and no sound while it is on. Nothing of it is saved. */
  pause(on: boolean): void;
  /** Stops the game, and takes it and all that it made out of the page. */
  destroy(): void;
  /** The text of a replay file of the game so far. Only on the dev server. */
  recording(): string;
}

/** Where a game goes. */
export interface StartOptions {
  /** The element to fill; the window by default. */
  parent?: HTMLElement;
  /** What hosts the game. A portal's build has its own in place of this. */
  platform?: Platform;
}

/** Starts a runner with its driver. */
export type Starter = (runner: Runner) => Promise<void>;

/** Adds a button to the message of a game that has stopped. */
function offerReplay(
  { stage, definition: { id } }: Runner,
  message: HTMLElement,
  file: Promise<string>,
): void {
  addElement(message, 'div', 'max-width:70ch').textContent = stage.translate(
    "A replay file shows the game's maker what happened. It holds all that you pressed and typed in this game since it started, its saves, what it fetched, your languages and its size on your screen. Nothing is sent: it is yours to pass on.",
  );
  addButton(message, stage.translate('Save the replay'), async () =>
    download(`${id}-crash.replay`, new Blob([await file])),
  );
}

/** A simulation that keeps a log, for the player to save if it crashes. */
function logged(runner: Runner, { host, outside, seed }: World): Simulation {
  const { definition } = runner;
  const isSecret = (id: number): boolean => Boolean(simulation.requests.waiting.get(id)?.secret);
  const start = afresh(new Simulation(definition, host, outside, seed));
  const log = new CrashLog(host, outside, start, isSecret);
  const simulation = new Simulation(definition, log.host, outside, seed);
  let file: Promise<string> | undefined;
  runner.onFail = (error, message) => {
    if (!log.isWhole) return;
    // `draw` sees a new size before any tick does, so a crash of its own needs the next tick's changes.
    if (!file && simulation.tick === log.recording.end) log.host.poll();
    file ??= log.finish(definition.id, messageOf(error));
    offerReplay(runner, message, file);
  };
  return simulation;
}

/** How a build starts: one simulation, stepped as the clock says. */
export function playOnly(runner: Runner): Promise<void> {
  return runner.start((world) => {
    const { definition } = runner;
    const simulation =
      definition.crashReplays === false || !runner.stage.allows('files')
        ? new Simulation(definition, world.host, world.outside, world.seed)
        : logged(runner, world);
    simulation.start();
    return { simulation, isLive: true, onFrame: (ticks) => runner.advance(ticks) };
  });
}

/** Sets the stage and starts a runner on it. A failure is shown to the player, and thrown. */
export async function launch(
  definition: Definition,
  { parent, platform = {} }: StartOptions,
  start: Starter,
): Promise<Game> {
  check(
    parent === undefined || parent?.nodeType === Node.ELEMENT_NODE,
    'parent',
    'an element',
    parent,
  );
  check(Object(platform) === platform, 'platform', 'an object', platform);
  checkList('platform.forbids', platform.forbids ?? []);
  for (const what of platform.forbids ?? []) checkOneOf('platform.forbids[]', what, FORBIDDEN);
  const { width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height } = definition;
  const stage = createStage(parent, { width, height }, platform.forbids);
  let runner: Runner | undefined;
  try {
    checkDefinition(definition);
    runner = new Runner(definition, stage, platform);
    await start(runner);
  } catch (error) {
    if (runner) runner.fail(error, 'The game cannot start.');
    else stage.showMessage(`The game cannot start.\n\n${messageOf(error)}`);
    throw error;
  }
  return {
    get tick() {
      return runner.driver.simulation.tick;
    },
    get state() {
      return runner.driver.simulation.state;
    },
    get shared() {
      return runner.driver.simulation.shared;
    },
    viewport: runner.scaler,
    pause(on) {
      check(typeof on === 'boolean', 'on', 'true or false', on);
      runner.platform.pause('game.pause', on);
    },
    destroy: () => runner.destroy(),
    recording() {
      throw new Error('A build gives a replay only when it crashes. Use the dev server.');
    },
  };
}
