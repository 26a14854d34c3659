/** What `ctx.ad` shows on the dev server. */
import { addButton, addMessage, takeDown, type Stage } from '../browser/stage';
import type { AdKind } from '../core/host';

const SECONDS = 2;

export function showStandInAd({ root }: Stage, kind: AdKind): Promise<boolean> {
  return new Promise((answer) => {
    const ad = addMessage(
      root,
      `A stand-in for a "${kind}" ad. It counts as watched in ${SECONDS} seconds.`,
    );
    function end(isWatched: boolean): void {
      takeDown(root, ad);
      answer(isWatched);
    }
    addButton(ad, 'Skip it', () => end(false));
    setTimeout(() => end(true), 1000 * SECONDS);
  });
}
