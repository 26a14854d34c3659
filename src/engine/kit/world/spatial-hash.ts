/**
 * Finds which shapes overlap without trying every pair. Fill it on each tick, after things move.
 *
 *     const near = createSpatialHash<Enemy>(32);
 *     near.fill(enemies);
 *     for (const enemy of near.query(blast)) hurt(enemy);
 */
import { check, checkFunction, checkList } from '../../base/checks';
import type { Rect } from '../../base/geometry';
import { declareClass } from '../../base/kinds';
import { meet } from './collide';
import { boundsOf, checkShape, type Shape } from '../../shapes/shape';

/** Shapes, sorted by where they are. */
export interface SpatialHash<Item extends Shape> {
  /** Forgets what it held, and takes these as they now stand. */
  fill(items: readonly Item[]): void;
  /** The items that overlap a shape, other than that shape itself. */
  query(shape: Shape): Item[];
  /** Calls `visit` once for each two items that overlap. */
  pairs(visit: (a: Item, b: Item) => void): void;
}

class Buckets<Item extends Shape> implements SpatialHash<Item> {
  static readonly kind = declareClass('SpatialHash', () => new Buckets(1), { isSaved: true });
  private items: readonly Item[] = [];
  private large: number[] = [];
  // Each item is listed once, in the cell of its corner: a chain for each bucket, on typed arrays.
  private heads = Int32Array.of(-1);
  private next = new Int32Array(0);
  private columns = new Int32Array(0);
  private rows = new Int32Array(0);

  constructor(private readonly side: number) {}

  readonly fill = (items: readonly Item[]): void => {
    checkList('items', items);
    this.items = items.slice();
    this.large = [];
    if (this.next.length < items.length) {
      const size = 4 << (32 - Math.clz32(items.length));
      [this.heads, this.next, this.columns, this.rows] = [size, size, size, size].map(
        (length) => new Int32Array(length),
      );
    }
    const { side, heads, next, columns, rows } = this;
    heads.fill(-1);
    for (let at = 0; at < items.length; at++) {
      checkShape('items[]', items[at]);
      const { x, y, width, height } = boundsOf(items[at]);
      if (width > side || height > side) this.large.push(at);
      else {
        columns[at] = this.cellOf(x);
        rows[at] = this.cellOf(y);
        const bucket = this.bucketOf(columns[at], rows[at]);
        next[at] = heads[bucket];
        heads[bucket] = at;
      }
    }
  };

  readonly query = (shape: Shape): Item[] => {
    checkShape('shape', shape);
    return this.search(shape, -1, [])
      .map((at) => this.items[at])
      .filter((item) => item !== shape);
  };

  readonly pairs = (visit: (a: Item, b: Item) => void): void => {
    checkFunction('visit', visit);
    const { items } = this;
    let found: number[] = [];
    for (let at = 0; at < items.length; at++) {
      if (this.search(items[at], at, found).length === 0) continue;
      for (const other of found) visit(items[at], items[other]);
      found = [];
    }
  };

  private cellOf(at: number): number {
    return Math.floor(at / this.side);
  }

  private bucketOf(column: number, row: number): number {
    return (column + Math.imul(row, 1031)) & (this.heads.length - 1);
  }

  /** Adds to `found` the indices above `after` of the items that overlap `shape`, and returns it. */
  private search(shape: Shape, after: number, found: number[]): number[] {
    const rect = boundsOf(shape);
    const { items, large, heads, next, columns, rows } = this;
    const left = this.cellOf(rect.x) - 1;
    const top = this.cellOf(rect.y) - 1;
    const right = this.cellOf(rect.x + rect.width);
    const bottom = this.cellOf(rect.y + rect.height);
    // Also if an item has become NaN since `fill`.
    if (!((right - left) * (bottom - top) <= items.length)) {
      for (let at = after + 1; at < items.length; at++) {
        if (meet(shape, items[at])) found.push(at);
      }
      return found;
    }
    for (const at of large) if (at > after && meet(shape, items[at])) found.push(at);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        // Chains run from the highest index down.
        for (let at = heads[this.bucketOf(column, row)]; at > after; at = next[at]) {
          const isInCell = columns[at] === column && rows[at] === row;
          if (isInCell && meet(shape, items[at])) found.push(at);
        }
      }
    }
    return found;
  }
}

/** `cellSize` is best a little larger than most items. One larger than a cell is tried against all. */
export function createSpatialHash<Item extends Shape = Rect>(cellSize: number): SpatialHash<Item> {
  check(Number.isFinite(cellSize) && cellSize > 0, 'cellSize', 'a finite number above 0', cellSize);
  // No smaller than a pixel, so that a cell's number fits 32 bits.
  return new Buckets(Math.max(1, cellSize));
}
