import type { Input } from '../../input/input';

const PAGES = { uiPageUp: -1, uiPageDown: 1, uiHome: -Infinity, uiEnd: Infinity };

/** By how many pages this tick's keys move a focus. A game that lists its own `ui` actions may lack these. */
export function pagesOf(input: Input<string>): number {
  const isOn = (action: string): boolean => action in input.bindings && input.repeated(action);
  return Object.entries(PAGES).find(([action]) => isOn(action))?.[1] ?? 0;
}
