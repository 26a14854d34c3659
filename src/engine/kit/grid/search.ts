/** The one search behind paths and fields. It runs for thousands of cells a call, so a cell is an index into typed arrays. */
import { isStaggered } from '../../assets/cells';
import type { TileLayer } from '../../assets/tiles';
import { check } from '../../base/checks';
import type { Point } from '../../base/geometry';
import { Frontier } from './frontier';
import { boundsOf, checkGrid, costAt, isWall, type Grid } from './grid';
import { directionsOf, isHexagonal, lengthOf, stepFrom, stepsBetween } from './lattice';

const MAX_CELLS = 4096 * 4096;
/** Cells of wall around the bounds, so that every neighbour has an index. */
const RIM = 2;

const UNSEEN = 0;
const OPEN = 1;
const SETTLED = 2;
const WALL = 3;

/** By cell: its state, and once seen, the cost of entering it, the cost of its way from or to a seed, and the cell before it on that. */
interface Tables {
  states: Uint8Array;
  costs: Float64Array;
  distances: Float64Array;
  next: Int32Array;
}

/** Left by the last search, with every cell unseen again. New ones would cost more than most searches. */
const spareTables: Tables[] = [];

function takeTables(size: number): Tables {
  const spare = spareTables.pop();
  if (spare && spare.states.length >= size) return spare;
  const [costs, distances] = [new Float64Array(size), new Float64Array(size)];
  return { states: new Uint8Array(size), costs, distances, next: new Int32Array(size) };
}

export class Search {
  readonly tables: Tables;
  /** The cells whose way is known, nearest first. */
  readonly settled: number[] = [];
  private readonly layers: readonly TileLayer[];
  private readonly bounds: TileLayer['extent'];
  private readonly stride: number;
  private firstSeen = 2 * MAX_CELLS;
  private lastSeen = 0;

  constructor(private readonly grid: Grid) {
    this.layers = checkGrid(grid);
    this.bounds = boundsOf(grid);
    const width = Math.max(0, this.bounds.right - this.bounds.left);
    const height = Math.max(0, this.bounds.bottom - this.bounds.top);
    const isSmall = Math.max(width, height, width * height) <= MAX_CELLS;
    check(isSmall, 'grid.bounds', 'at most 4096 x 4096 cells', width * height);
    this.stride = (width + 2 * RIM) | 0;
    this.tables = takeTables(this.stride * (height + 2 * RIM));
  }

  /** Call once its results have been read. */
  end(): void {
    this.tables.states.fill(UNSEEN, this.firstSeen, this.lastSeen + 1);
    spareTables[0] = this.tables;
  }

  cellOf(index: number): Point {
    const { bounds, stride } = this;
    const row = (index / stride) | 0;
    return { x: bounds.left - RIM + index - row * stride, y: bounds.top - RIM + row };
  }

  /** -1 for a wall, and beyond the bounds. */
  indexOf({ x, y }: Point): number {
    if (!this.isInBounds(x, y)) return -1;
    const index = this.placeOf(x, y);
    return (this.tables.states[index] || this.see(index, x, y)) === WALL ? -1 : index;
  }

  /**
   * A* from the `seeds` to `goal`; or with none, Dijkstra's search as far as `most`. A walker pays for
   * the cell that it enters, so it matters whether it will be walking away from the seeds or to them.
   */
  run(
    seeds: readonly Point[],
    goal: Point | undefined,
    most: number,
    walks: 'away' | 'back',
  ): void {
    const { grid, stride, settled } = this;
    const { states, costs, distances, next } = this.tables;
    const [layout] = this.layers;
    // Where rows or columns are shifted, the odd and the even ones have their neighbours in different places.
    const offsets = [0, 1].map((odd) =>
      directionsOf(layout, grid.diagonal ?? false).map((steps) => {
        const { x, y } = stepFrom(layout, { x: odd, y: odd }, steps);
        return {
          across: (x - odd) | 0,
          down: (y - odd) | 0,
          stepX: steps.x | 0,
          stepY: steps.y | 0,
        };
      }),
    );
    const [left, top] = [(this.bounds.left - RIM) | 0, (this.bounds.top - RIM) | 0];
    const [goalX, goalY] = [(goal?.x ?? 0) | 0, (goal?.y ?? 0) | 0];
    const isShifted = isStaggered(layout);
    const isByRow = isShifted && layout.staggerAxis !== 'x';
    const isHex = isHexagonal(layout);
    const corner = grid.diagonal ? Math.SQRT2 : 2;
    // With costs of the game's own, a road may be cheaper than any guess.
    const isGuided = goal !== undefined && !grid.cost;
    const frontier = new Frontier();
    for (const index of seeds.map((seed) => this.sow(seed))) {
      if (index < 0) continue;
      distances[index] = 0;
      next[index] = -1;
      frontier.push(index, 0);
    }

    const last = goal ? this.indexOf(goal) : 0;
    const isAway = walks === 'away';

    for (let index = frontier.pop(); index >= 0 && last >= 0; index = frontier.pop()) {
      if (states[index] === SETTLED) continue;
      states[index] = SETTLED;
      settled.push(index);
      if (index === last) return;
      const row = (index / stride) | 0;
      const x = left + index - row * stride;
      const y = top + row;
      const toGo = isShifted && isGuided ? stepsBetween(layout, { x, y }, goal) : undefined;
      const toGoX = toGo ? toGo.x : goalX - x;
      const toGoY = toGo ? toGo.y : goalY - y;
      const around = offsets[(isByRow ? y : x) & 1];
      let walls = 0;
      for (let way = 0; way < around.length; way++) {
        const isCorner = way >= 4 && !isHex;
        if (isCorner && walls & ((1 << (way & 3)) | (1 << ((way + 1) & 3)))) continue;
        const { across, down, stepX, stepY } = around[way];
        const other = index + down * stride + across;
        const state = states[other] || this.see(other, x + across, y + down);
        if (state === WALL) walls |= 1 << way;
        if (state !== OPEN) continue;
        const distance =
          distances[index] + costs[isAway ? other : index] * (isCorner ? Math.SQRT2 : 1);
        if (distance >= distances[other] || distance > most) continue;
        distances[other] = distance;
        next[other] = index;
        const guess = isGuided ? lengthOf(isHex, toGoX - stepX, toGoY - stepY, corner) : 0;
        frontier.push(other, distance + guess);
      }
    }
  }

  /** As `indexOf`. A search may start where a unit stands, though others are kept out by an infinite cost. */
  private sow({ x, y }: Point): number {
    if (!this.isInBounds(x, y) || isWall(this.grid, this.layers, x, y)) return -1;
    const index = this.placeOf(x, y);
    if (this.indexOf({ x, y }) >= 0) return index;
    this.tables.states[index] = OPEN;
    this.tables.costs[index] = 1;
    return index;
  }

  private placeOf(x: number, y: number): number {
    return (y - this.bounds.top + RIM) * this.stride + x - this.bounds.left + RIM;
  }

  private isInBounds(x: number, y: number): boolean {
    const { left, top, right, bottom } = this.bounds;
    return x >= left && y >= top && x < right && y < bottom;
  }

  /** Asks the game about a cell, once. Returns its state. */
  private see(index: number, x: number, y: number): number {
    const { states, costs, distances } = this.tables;
    costs[index] = this.isInBounds(x, y) ? costAt(this.grid, this.layers, x, y) : Infinity;
    distances[index] = Infinity;
    states[index] = costs[index] < Infinity ? OPEN : WALL;
    if (index < this.firstSeen) this.firstSeen = index;
    if (index > this.lastSeen) this.lastSeen = index;
    return states[index];
  }
}
