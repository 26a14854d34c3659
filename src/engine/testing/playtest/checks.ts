/** The things that can be wrong at a moment of play. Each check throws, as a crash of the game does. */
import { messageOf } from '../../base/errors';
import { differenceOf, leavesOf } from '../../replay/leaves';
import { placeOf } from '../place';
import type { Rig } from './rig';
import { scan } from './state';

/** A fault that is not an exception of the game's. */
export class Broken extends Error {}

const OF_PAGE =
  /^(window|document|location|history|screen|alert|confirm|prompt|\w+Storage|XMLHttpRequest|WebSocket|Audio|Image) is not defined/;

/** The game reached for a page, which it will have when it is played. */
export const needsPage = (error: unknown): boolean =>
  error instanceof ReferenceError && OF_PAGE.test(error.message);

/** The same for two faults that differ only in a number or an index; for a crash, or in a name. */
export function kindOf(error: unknown): string {
  const details = error instanceof Broken ? /\[[^\]]*\]/g : /"[^"]*"|-?[\d.]+/g;
  return `${placeOf(error)} ${messageOf(error).replace(details, '')}`;
}

export function checkNumbers({ simulation }: Rig): void {
  if (!scan(simulation).hasNaN) return;
  const found = [...leavesOf(simulation)].find(([, value]) => Number.isNaN(value));
  throw new Broken(`${found?.[0] ?? 'The state'} is NaN.`);
}

export const checkDraw = (rig: Rig): void => rig.draw();

/** Thrown without its path, which takes long to find. */
export class DrawChanges extends Broken {}

export function checkDrawIsPure(rig: Rig): void {
  const { hash } = scan(rig.simulation);
  rig.draw();
  if (scan(rig.simulation).hash !== hash) {
    throw new DrawChanges(`The draw of "${rig.scene}" changes the state.`);
  }
}

/** As `checkDrawIsPure`, but slow, and with the path. */
export function describeDraw(rig: Rig): string {
  const before = leavesOf(rig.simulation);
  rig.draw();
  const path = differenceOf(before, leavesOf(rig.simulation));
  return `The draw of "${rig.scene}" changes ${path ?? 'the state'}. Move that to update.`;
}
