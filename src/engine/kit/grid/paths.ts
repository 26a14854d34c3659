/**
 * Shortest ways over a grid: one path, or a field that leads any number of chasers to their goal.
 *
 *     const path = findPath(knight.cell, target, { tiles: walls, diagonal: true });
 *     const field = distanceField([hero.cell], { tiles: walls });
 *     for (const orc of orcs) orc.cell = stepToward(field, orc.cell) ?? orc.cell;
 */
import { check, checkList, checkRange } from '../../base/checks';
import type { Point, Rect } from '../../base/geometry';
import { declarePrivate } from '../../base/kinds';
import { checkCell } from './cells';
import type { Grid } from './grid';
import { Search } from './search';

/** For each cell of a rectangle, row by row: the cost of its way to a goal, and the index of the next cell on it. */
export interface DistanceField extends Rect {
  distances: Float64Array;
  next: Int32Array;
}

declarePrivate<DistanceField>({
  having: ['width', 'height'],
  fields: ['distances', 'next'],
  summary: ({ distances }) => distances,
});

/** A shortest list of cells, with both ends in it, or undefined if there is no way. */
export function findPath(from: Point, to: Point, grid: Grid): Point[] | undefined {
  checkCell('from', from);
  checkCell('to', to);
  const search = new Search(grid);
  search.run([from], to, Infinity, 'away');
  const last = search.settled.at(-1) === search.indexOf(to) ? search.indexOf(to) : -1;
  const path: Point[] = [];
  for (let at = last; at >= 0; at = search.tables.next[at]) path.push(search.cellOf(at));
  search.end();
  return last < 0 ? undefined : path.reverse();
}

/** The cells that can be reached for a cost of at `most`, cheapest first, each with its `cost`: a unit's move. */
export function cellsInRange(from: Point, most: number, grid: Grid): (Point & { cost: number })[] {
  checkCell('from', from);
  checkRange('most', most, 0, Infinity);
  const search = new Search(grid);
  search.run([from], undefined, most, 'away');
  const cells = search.settled.map((index) => ({
    ...search.cellOf(index),
    cost: search.tables.distances[index],
  }));
  search.end();
  return cells;
}

/** The way from every cell to the nearest goal, as far as it costs at `most`. */
export function distanceField(goals: readonly Point[], grid: Grid, most = Infinity): DistanceField {
  checkList('goals', goals);
  for (const goal of goals) checkCell('goals[]', goal);
  checkRange('most', most, 0, Infinity);
  const search = new Search(grid);
  search.run(goals, undefined, most, 'back');
  const cells = search.settled.map((index) => search.cellOf(index));
  const edge = (axis: 'x' | 'y', pick: typeof Math.min): number =>
    cells.reduce((far, cell) => pick(far, cell[axis]), cells[0]?.[axis] ?? 0);
  const [x, y] = [edge('x', Math.min), edge('y', Math.min)];
  const [width, height] = [edge('x', Math.max) - x + 1, edge('y', Math.max) - y + 1];
  const distances = new Float64Array(width * height).fill(Infinity);
  const field = { x, y, width, height, distances, next: new Int32Array(width * height).fill(-1) };
  search.settled.forEach((index, at) => {
    const next = search.tables.next[index];
    distances[indexIn(field, cells[at])] = search.tables.distances[index];
    if (next >= 0) field.next[indexIn(field, cells[at])] = indexIn(field, search.cellOf(next));
  });
  search.end();
  return field;
}

/** -1 for a cell outside it. */
function indexIn({ x, y, width, height }: Rect, cell: Point): number {
  const isInside = cell.x >= x && cell.y >= y && cell.x < x + width && cell.y < y + height;
  return isInside ? (cell.y - y) * width + cell.x - x : -1;
}

function checkLookup(field: DistanceField, cell: Point): void {
  check(field?.distances !== undefined, 'field', 'made by distanceField', field);
  checkCell('cell', cell);
}

/** What the way from a cell to a goal costs, or Infinity if the field has none. */
export function distanceAt(field: DistanceField, cell: Point): number {
  checkLookup(field, cell);
  return field.distances[indexIn(field, cell)] ?? Infinity;
}

/** The next cell on the way to a goal. Nothing at a goal, or if the field has no way. */
export function stepToward(field: DistanceField, cell: Point): Point | undefined {
  checkLookup(field, cell);
  const next = field.next[indexIn(field, cell)] ?? -1;
  if (next >= 0) {
    return { x: field.x + (next % field.width), y: field.y + Math.floor(next / field.width) };
  }
}
