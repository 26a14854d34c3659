/** How much one map or project may hold. Each is far above real ones, so that a damaged file cannot ask for endless work. */
import { MAX_PIXELS } from '../images/bitmap.ts';

export const LIMITS = {
  cells: 1 << 25,
  'cells in a layer': 2048 * 2048,
  // A pixel is counted once in its image and once more in its tile.
  pixels: 2 * MAX_PIXELS,
  tiles: 1 << 18,
  'tiles in a tileset': 1 << 16,
  'tiles, placed or in tilesets': 1 << 21,
  'shapes in a tile': 1024,
  tilesets: 1024,
  layers: 4096,
  'layers in a level': 256,
  objects: 1 << 18,
  rooms: 4096,
  levels: 4096,
  classes: 4096,
  defaults: 100_000,
  'levels of groups': 64,
  'levels of properties': 32,
  'levels of templates': 16,
  'XML tags': 1_000_000,
  'levels of XML': 256,
};

type Counted = keyof typeof LIMITS;

export function checkLimit(what: Counted, count: number): void {
  if (count > LIMITS[what]) throw new Error(`it is over the limit of ${LIMITS[what]} ${what}`);
}

export type Spend = (what: Counted, amount: number) => void;

/** Adds up what one file uses, and throws past a limit. Spend before doing the work. */
export function budget(): Spend {
  const spent = new Map<Counted, number>();
  return (what, amount) => {
    const total = (spent.get(what) ?? 0) + amount;
    spent.set(what, total);
    checkLimit(what, total);
  };
}

/** Cells are stored 16x16 at a time, so a thin layer costs more than it holds. */
export function storedCells(columns: number, rows: number): number {
  return 256 * Math.ceil(columns / 16) * Math.ceil(rows / 16);
}
