/**
 * Starts a game in the page.
 *
 *     await startGame({ id: 'my-game', assets, scenes: { play } });
 */
import { checkDefinition, type Definition } from '../core/definition';
import { checkOption, messageOf } from '../core/errors';
import { Runner } from './runner';
import { createStage } from './stage';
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
}

/** Where a game goes. */
export interface StartOptions {
  /** The element to fill; the window by default. */
  parent?: HTMLElement;
}

/** Checks the definition and sets the stage. A failure is shown to the player, and thrown. */
export function createRunner(definition: Definition, { parent }: StartOptions): Runner {
  checkOption(parent === undefined || parent instanceof Element, 'parent', 'an element', parent);
  const { width = 480, height = 320 } = definition;
  const stage = createStage(parent, { width, height });
  try {
    checkDefinition(definition);
    return new Runner(definition, stage);
  } catch (error) {
    stage.showMessage(`The game cannot start.\n\n${messageOf(error)}`);
    throw error;
  }
}

export function gameOf(runner: Runner): Game {
  return {
    get tick() {
      return runner.simulation!.tick;
    },
    get state() {
      return runner.simulation!.state;
    },
    viewport: runner.viewport,
    destroy: () => runner.destroy(),
  };
}

/** Loads the assets and starts the first scene. Resolves after the first frame. */
export async function startGame(definition: Definition, options: StartOptions = {}): Promise<Game> {
  const runner = createRunner(definition, options);
  try {
    await runner.start();
  } catch (error) {
    runner.fail(error);
    throw error;
  }
  return gameOf(runner);
}
