/** Fullscreen, the wish for less motion, and the live region that screen readers follow. */
import type { Queue } from '../core/host';
import type { ScreenOutput } from '../core/screen';
import type { GameViewport } from './scaler';
import { addElement, type Stage } from './stage';

export function connectDisplay(
  { root, fillsWindow, allows }: Stage,
  viewport: GameViewport,
  queue: Queue,
  signal: AbortSignal,
): ScreenOutput {
  const region = addElement(
    root,
    'div',
    'position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)',
  );
  region.setAttribute('aria-live', 'polite');
  const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const canFullscreen = Boolean(document.fullscreenEnabled) && allows('fullscreen');
  const isFullscreen = (): boolean => document.fullscreenElement?.contains(root) ?? false;
  const report = (): void =>
    queue.set({
      canFullscreen,
      fullscreen: isFullscreen(),
      reducedMotion: lessMotion.matches,
    });
  document.addEventListener('fullscreenchange', report, { signal });
  lessMotion.addEventListener('change', report, { signal });
  report();

  return {
    setMode: (mode) => viewport.setMode(mode),
    setFullscreen(on) {
      if (!canFullscreen || on === isFullscreen()) return;
      const element = fillsWindow ? document.documentElement : root;
      // If the browser refuses, `fullscreen` stays as it was, which says all there is to say.
      (on ? element.requestFullscreen() : document.exitFullscreen()).catch(() => {});
    },
    announce: (text) => region.replaceChildren(text),
  };
}
