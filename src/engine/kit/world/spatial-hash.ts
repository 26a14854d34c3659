/**
 * Finds which boxes overlap without trying every pair. Fill it on each tick, after things move.
 *
 *     const near = createSpatialHash<Enemy>(32);
 *     near.fill(enemies);
 *     for (const enemy of near.query(blast)) hurt(enemy);
 */
import { check, checkBox, checkFunction, checkList } from '../../base/checks';
import { overlapsUnchecked, type Rect } from '../../base/geometry';

/** Boxes, sorted by where they are. */
export interface SpatialHash<Item extends Rect> {
  /** Forgets what it held, and takes these as they now stand. */
  fill(items: readonly Item[]): void;
  /** The items that overlap a rectangle, other than that rectangle itself. */
  query(rect: Rect): Item[];
  /** Calls `visit` once for each two items that overlap. */
  pairs(visit: (a: Item, b: Item) => void): void;
}

/** `cellSize` is best a little larger than most items. One larger than a cell is tried against all. */
export function createSpatialHash<Item extends Rect>(cellSize: number): SpatialHash<Item> {
  check(Number.isFinite(cellSize) && cellSize > 0, 'cellSize', 'a finite number above 0', cellSize);
  // No smaller than a pixel, so that a cell's number fits 32 bits.
  const side = Math.max(1, cellSize);
  let items: readonly Item[] = [];
  const large: number[] = [];
  // Each item is listed once, in the cell of its corner: a chain for each bucket, on typed arrays.
  let heads = Int32Array.of(-1);
  let next = new Int32Array(0);
  let columns = new Int32Array(0);
  let rows = new Int32Array(0);
  const cellOf = (at: number): number => Math.floor(at / side);
  const bucketOf = (column: number, row: number): number =>
    (column + Math.imul(row, 1031)) & (heads.length - 1);

  /** Adds to `found` the indices above `after` of the items that overlap `rect`, and returns it. */
  function search(rect: Rect, after: number, found: number[]): number[] {
    const left = cellOf(rect.x) - 1;
    const top = cellOf(rect.y) - 1;
    const right = cellOf(rect.x + rect.width);
    const bottom = cellOf(rect.y + rect.height);
    // Also if an item has become NaN since `fill`.
    if (!((right - left) * (bottom - top) <= items.length)) {
      for (let at = after + 1; at < items.length; at++) {
        if (overlapsUnchecked(rect, items[at])) found.push(at);
      }
      return found;
    }
    for (const at of large) if (at > after && overlapsUnchecked(rect, items[at])) found.push(at);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        // Chains run from the highest index down.
        for (let at = heads[bucketOf(column, row)]; at > after; at = next[at]) {
          const isInCell = columns[at] === column && rows[at] === row;
          if (isInCell && overlapsUnchecked(rect, items[at])) found.push(at);
        }
      }
    }
    return found;
  }

  return {
    fill(given) {
      checkList('items', given);
      items = given.slice();
      large.length = 0;
      if (next.length < items.length) {
        const size = 4 << (32 - Math.clz32(items.length));
        [heads, next, columns, rows] = [size, size, size, size].map(
          (length) => new Int32Array(length),
        );
      }
      heads.fill(-1);
      for (let at = 0; at < items.length; at++) {
        checkBox('items[]', items[at]);
        const { x, y, width, height } = items[at];
        if (width > side || height > side) large.push(at);
        else {
          columns[at] = cellOf(x);
          rows[at] = cellOf(y);
          const bucket = bucketOf(columns[at], rows[at]);
          next[at] = heads[bucket];
          heads[bucket] = at;
        }
      }
    },
    query(rect) {
      checkBox('rect', rect);
      return search(rect, -1, [])
        .map((at) => items[at])
        .filter((item) => item !== rect);
    },
    pairs(visit) {
      checkFunction('visit', visit);
      let found: number[] = [];
      for (let at = 0; at < items.length; at++) {
        if (search(items[at], at, found).length === 0) continue;
        for (const other of found) visit(items[at], items[other]);
        found = [];
      }
    },
  };
}
