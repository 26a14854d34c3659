/** A browser can take the WebGL context away. Mostly it comes back at once; if not, the player is told. */
import { ask } from './question';
import type { Stage } from './stage';

/** In milliseconds. */
const PATIENCE = 4000;

const MESSAGE =
  "The browser has taken the game's graphics away (the WebGL context is lost), and has not given them back.";

/** `setGone` is told when the player is, and if the context comes back after all. */
export function watchContext(
  stage: Stage,
  setGone: (isGone: boolean) => void,
  signal: AbortSignal,
): void {
  let loss = new AbortController();

  async function tell({ signal: restored }: AbortController): Promise<void> {
    if (restored.aborted) return;
    setGone(true);
    await ask(stage, MESSAGE, ['Reload'], restored);
    location.reload();
  }
  function onLost(): void {
    loss = new AbortController();
    setTimeout(tell, PATIENCE, loss);
  }
  function onRestored(): void {
    loss.abort();
    setGone(false);
  }
  stage.canvas.addEventListener('webglcontextlost', onLost, { signal });
  stage.canvas.addEventListener('webglcontextrestored', onRestored, { signal });
  signal.addEventListener('abort', () => loss.abort());
}
