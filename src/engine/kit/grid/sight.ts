/**
 * Who sees what, cell by cell. Between two open cells, sight is always mutual.
 *
 *     if (lineOfSight(guard.cell, hero.cell, { tiles: walls })) guard.isAlert = true;
 *     for (const { x, y } of fieldOfView(hero.cell, 8, { tiles: walls })) setTile(fog, x, y, 0);
 */
import type { CellLayout } from '../../assets/cells';
import { checkRange } from '../../base/checks';
import type { Point } from '../../base/geometry';
import { checkCell } from './cells';
import { boundsOf, checkGrid, isWall, type Grid } from './grid';
import { directionsOf, isHexagonal, lengthOf, stepFrom, stepsBetween } from './lattice';

/** By steps from the viewer. */
type IsOpaque = (x: number, y: number) => boolean;

/** In cells. */
const MAX_RADIUS = 256;
const MAX_LINE = 1 << 20;
/** A line that runs just between two cells is tried a hair to either side. */
const HAIR = 1e-7;

function roundToHexagon(x: number, y: number): Point {
  const [a, b, c] = [x, y, -x - y].map(Math.round);
  const [offA, offB, offC] = [a - x, b - y, c + x + y].map(Math.abs);
  if (offA > offB && offA > offC) return { x: -b - c, y: b };
  return offB > offC ? { x: a, y: -a - c } : { x: a, y: b };
}

function isClear(layout: CellLayout, to: Point, isOpaque: IsOpaque): boolean {
  const count = lengthOf(isHexagonal(layout), to.x, to.y);
  return [HAIR, -HAIR].some((hair) => {
    let last = { x: 0, y: 0 };
    for (let step = 1; step <= count; step++) {
      const [x, y] = [(to.x * step) / count + hair, (to.y * step) / count + 2 * hair];
      const cell = isHexagonal(layout)
        ? roundToHexagon(x, y)
        : { x: Math.round(x), y: Math.round(y) };
      const isCorner = !isHexagonal(layout) && cell.x !== last.x && cell.y !== last.y;
      // Nothing is seen between two walls that touch at their corners.
      if (isCorner && isOpaque(cell.x, last.y) && isOpaque(last.x, cell.y)) return false;
      if (step < count && isOpaque(cell.x, cell.y)) return false;
      last = cell;
    }
    return true;
  });
}

function wallsAround(from: Point, grid: Grid): [CellLayout, IsOpaque] {
  checkCell('from', from);
  const layers = checkGrid(grid);
  function isOpaque(x: number, y: number): boolean {
    const cell = stepFrom(layers[0], from, { x, y });
    return isWall(grid, layers, cell.x, cell.y);
  }
  return [layers[0], isOpaque];
}

/** Whether no wall lies between the middles of two cells. Either may be a wall itself. */
export function lineOfSight(from: Point, to: Point, grid: Grid): boolean {
  const [layout, isOpaque] = wallsAround(from, grid);
  checkCell('to', to);
  const steps = stepsBetween(layout, from, to);
  checkRange(
    'to, in cells from the start',
    lengthOf(isHexagonal(layout), steps.x, steps.y),
    0,
    MAX_LINE,
  );
  return isClear(layout, steps, isOpaque);
}

/** The cells within `radius` that can be seen from one: open cells by `lineOfSight`, and the walls around those. */
export function fieldOfView(from: Point, radius: number, grid: Grid): Point[] {
  const [layout, findOpaque] = wallsAround(from, grid);
  checkRange('radius', radius, 0, MAX_RADIUS);
  const { left, top, right, bottom } = boundsOf(grid);
  const reach = Math.floor(radius);
  const side = 2 * reach + 3;
  const once = (find: IsOpaque): IsOpaque => {
    const known = new Int8Array(side * side);
    return (x, y) => {
      const index = (y + reach + 1) * side + x + reach + 1;
      known[index] ||= find(x, y) ? 1 : -1;
      return known[index] > 0;
    };
  };
  const isOpaque = once(findOpaque);
  const isInSight = once((x, y) => isClear(layout, { x, y }, isOpaque));
  const farness = (x: number, y: number): number =>
    isHexagonal(layout) ? lengthOf(true, x, y) : Math.sqrt(x * x + y * y);
  // The line to a wall's middle is often hidden by the wall next to it, though its face is not.
  const facesViewer = (x: number, y: number): boolean =>
    directionsOf(layout, true).some((way) => {
      const [a, b] = [x + way.x, y + way.y];
      const isNearer = isHexagonal(layout)
        ? farness(a, b) < farness(x, y)
        : Math.abs(a) <= Math.abs(x) && Math.abs(b) <= Math.abs(y);
      return isNearer && !isOpaque(a, b) && isInSight(a, b);
    });

  const seen: Point[] = [];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cell = stepFrom(layout, from, { x, y });
      const isOnMap = cell.x >= left && cell.x < right && cell.y >= top && cell.y < bottom;
      if (!isOnMap || farness(x, y) > radius) continue;
      if (isInSight(x, y) || (isOpaque(x, y) && facesViewer(x, y))) seen.push(cell);
    }
  }
  return seen;
}
