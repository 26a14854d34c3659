/**
 * Starts a game in the page.
 *
 *     await startGame({ id: 'my-game', assets, scenes: { play } });
 */
import { check } from '../base/checks';
import { messageOf } from '../base/errors';
import { checkDefinition, type Definition } from '../core/definition';
import { DEFAULT_SIZE } from '../core/pack';
import { Runner } from './runner';
import { createStage, type Stage } from './stage';
import type { GameViewport } from './viewport';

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

/** Sets the stage and starts a runner on it. A failure is shown to the player, and thrown. */
export async function launch(
  definition: Definition,
  { parent }: StartOptions,
  create: (stage: Stage) => Runner,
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
    runner = create(stage);
    await runner.start();
  } catch (error) {
    runner?.fail(error);
    stage.showMessage(`The game cannot start.\n\n${messageOf(error)}`);
    throw error;
  }
  return {
    get tick() {
      return runner.simulation!.tick;
    },
    get state() {
      return runner.simulation!.state;
    },
    viewport: runner.viewport,
    destroy: () => runner.destroy(),
    recording() {
      throw new Error('A build does not record. Use the dev server.');
    },
  };
}

/** Loads the assets and starts the first scene. Resolves after the first frame. */
export function startGame(definition: Definition, options: StartOptions = {}): Promise<Game> {
  return launch(definition, options, (stage) => new Runner(definition, stage));
}
