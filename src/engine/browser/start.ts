/** Puts a game in the page, and gives out the handle to it. */
import { check } from '../base/checks';
import { messageOf } from '../base/errors';
import { checkDefinition, type Definition } from '../core/definition';
import { DEFAULT_SIZE } from '../core/fit';
import type { Word } from '../core/language/words';
import { Simulation } from '../core/simulation';
import { Runner } from './runner';
import type { GameViewport } from './scaler';
import { createStage } from './stage';

/** A running game. */
export interface Game {
  /** Ticks finished since the start. */
  readonly tick: number;
  /** The state of the top scene. */
  readonly state: unknown;
  readonly viewport: GameViewport;
  /** Stops the game, and takes it and all that it made out of the page. */
  destroy(): void;
  /** The text of a replay file of the game so far. Only the dev server records. */
  recording(): string;
}

/** Where a game goes. */
export interface StartOptions {
  /** The element to fill; the window by default. */
  parent?: HTMLElement;
}

/** Starts a runner with its driver. */
export type Starter = (runner: Runner) => Promise<void>;

/** How a build starts: one simulation, stepped as the clock says. */
export function playOnly(runner: Runner): Promise<void> {
  return runner.start(({ host, outside, seed }) => {
    const simulation = new Simulation(runner.definition, host, outside, seed);
    simulation.start();
    return { simulation, isLive: true, onFrame: (ticks) => runner.advance(ticks) };
  });
}

/** Sets the stage and starts a runner on it. A failure is shown to the player, and thrown. */
export async function launch(
  definition: Definition,
  { parent }: StartOptions,
  start: Starter,
): Promise<Game> {
  check(
    parent === undefined || parent?.nodeType === Node.ELEMENT_NODE,
    'parent',
    'an element',
    parent,
  );
  const { width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height } = definition;
  const stage = createStage(parent, { width, height });
  let runner: Runner | undefined;
  try {
    checkDefinition(definition);
    runner = new Runner(definition, stage);
    await start(runner);
  } catch (error) {
    runner?.fail(error);
    const cause = stage.translate(messageOf(error) as Word);
    stage.showMessage(`${stage.translate('The game cannot start.')}\n\n${cause}`);
    throw error;
  }
  return {
    get tick() {
      return runner.driver.simulation.tick;
    },
    get state() {
      return runner.driver.simulation.state;
    },
    viewport: runner.scaler,
    destroy: () => runner.destroy(),
    recording() {
      throw new Error('A build does not record. Use the dev server.');
    },
  };
}
