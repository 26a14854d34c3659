/** Adds the file and line to the message of a game that has stopped. tools/vite/errors.ts works them out. */
import { addElement } from '../browser/stage';

/** By stack, where to write its answer. */
const waiting = new Map<string, HTMLElement>();

import.meta.hot?.on('pixelfit:place', ({ stack, place }: { stack: string; place?: string }) => {
  if (place) waiting.get(stack)?.replaceChildren(`At ${place}`);
  waiting.delete(stack);
});

export function addErrorLine(error: unknown, message: HTMLElement): void {
  const stack = String(Object(error).stack);
  waiting.set(stack, addElement(message, 'div', ''));
  import.meta.hot?.send('pixelfit:place', stack);
}
