// A hexagonal Tiled map. Point at a cell for the cheapest way there, round the woods, and click to go.
import { cellsInRange, cellToWorld, findPath, neighborsOf, worldToCell } from '../src/engine';
import type { Context, Grid, Point, Scene } from '../src/engine';

const [GRASS, WOODS] = [1, 2];

function island(ctx: Context): Scene {
  const tiles = ctx.assets.map('island').tiles('Land');
  const grid: Grid = {
    tiles,
    kindOf: (tile) => (tile === GRASS || tile === WOODS ? 'open' : 'solid'),
    cost: (tile) => (tile === WOODS ? 3 : 1),
  };
  const state = { hero: { x: 2, y: 5 }, path: [] as Point[] };
  return {
    state,
    update() {
      const { pointer } = ctx.input;
      state.path = findPath(state.hero, worldToCell(tiles, pointer), grid) ?? [];
      if (pointer.released) state.hero = state.path.at(-1) ?? state.hero;
    },
    draw(g) {
      g.map('island');
      for (const cell of neighborsOf(tiles, state.hero))
        g.circle(cellToWorld(tiles, cell), 4, 0xf4f1e4, { hollow: true });
      for (const cell of cellsInRange(state.hero, 3, grid))
        g.circle(cellToWorld(tiles, cell), 1, 0xf4f1e4);
      for (const cell of state.path) g.circle(cellToWorld(tiles, cell), 3, 0xffe58a);
      g.sprite('hero', cellToWorld(tiles, state.hero), { origin: 'center' });
    },
  };
}

export default { scenes: { island } };
