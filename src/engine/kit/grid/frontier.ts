/** Sums of the same steps in another order differ by less than this. */
const SAME = 1e-10;

/**
 * The cells that a search has yet to try, lowest rank first. On a grid, great numbers share each
 * rank, so only the ranks are kept in order. Within one, the newest comes first: it is the furthest along.
 */
export class Frontier {
  /** Highest first, each with its cells. */
  private readonly ranks: number[] = [];
  private readonly cells: number[][] = [];

  push(cell: number, rank: number): void {
    const { ranks, cells } = this;
    let low = 0;
    let high = ranks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ranks[middle] > rank + SAME) low = middle + 1;
      else high = middle;
    }
    if (low < ranks.length && ranks[low] >= rank - SAME) cells[low].push(cell);
    else {
      ranks.splice(low, 0, rank);
      cells.splice(low, 0, [cell]);
    }
  }

  /** -1 once it is empty. */
  pop(): number {
    const { ranks, cells } = this;
    while (cells.length > 0 && cells[cells.length - 1].length === 0) {
      ranks.pop();
      cells.pop();
    }
    return cells.length > 0 ? cells[cells.length - 1].pop()! : -1;
  }
}
