/** How much one project may hold, so that a small file cannot ask for endless work. */
import { MAX_PIXELS } from '../images/bitmap.ts';

export const MAX_LEVELS = 4096;
export const MAX_LAYERS = 256;
export const MAX_LAYER_CELLS = 2048 * 2048;
/** Of a tileset; also the largest IntGrid value. */
export const MAX_TILESET_TILES = 65536;

export const TOTALS = {
  cells: 32 * 1024 * 1024,
  tiles: 2 * 1024 * 1024,
  entities: 256 * 1024,
  pixels: 2 * MAX_PIXELS,
};

export type Spend = (what: keyof typeof TOTALS, amount: number) => void;

/** Counts towards the totals, and throws past one. Spend before doing the work. */
export function budget(): Spend {
  const left = { ...TOTALS };
  return (what, amount) => {
    left[what] -= amount;
    if (left[what] < 0) throw new Error(`the project is over the limit of ${TOTALS[what]} ${what}`);
  };
}
