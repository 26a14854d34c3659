/** `findPath` beside the `pathfinding` package's A*, under Node, on the same random grids. */
import { join } from 'node:path';
import { build } from 'vite';

const SIDE = 128;

/** Bundled as a game ships it. A module runner would add to each call between files. */
async function loadEngine(root) {
  const lib = { entry: join(root, 'src/engine/index.ts'), formats: ['es'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, minify: false, lib },
  });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export default {
  name: 'paths',
  async run({ root, median }) {
    const { default: PF } = await import('pathfinding');
    const { createRandom, findPath, setTile, tileLayer } = await loadEngine(root);
    const random = createRandom(1);
    const walls = Array.from({ length: SIDE }, () =>
      Array.from({ length: SIDE }, () => Number(random.chance(0.25))),
    );
    const tiles = tileLayer({ tileset: 'walls', tileWidth: 16, tileHeight: 16 });
    walls.forEach((row, y) => row.forEach((wall, x) => setTile(tiles, x, y, wall)));
    const open = walls.flatMap((row, y) => row.flatMap((wall, x) => (wall ? [] : { x, y })));
    const trips = Array.from({ length: 100 }, () => [random.pick(open), random.pick(open)]);

    return [false, true].map((diagonal) => {
      const { Never, OnlyWhenNoObstacles } = PF.DiagonalMovement;
      const finder = new PF.AStarFinder({
        diagonalMovement: diagonal ? OnlyWhenNoObstacles : Never,
      });
      const grid = new PF.Grid(walls);
      const rounds = Array.from({ length: 7 }, () => {
        const ours = timed(() =>
          trips.forEach(([from, to]) => findPath(from, to, { tiles, diagonal })),
        );
        // Its search spoils the grid, so each needs a copy.
        let searching = 0;
        const theirs = timed(() => {
          for (const [from, to] of trips) {
            const copy = grid.clone();
            searching += timed(() => finder.findPath(from.x, from.y, to.x, to.y, copy));
          }
        });
        return { each: ours / trips.length, whole: ours / theirs, part: ours / searching };
      });
      const [each, ratio, part] = ['each', 'whole', 'part'].map((key) =>
        median(rounds.map((round) => round[key])),
      );
      return {
        measure: `findPath / the pathfinding package, ${SIDE}x${SIDE}, ${diagonal ? 8 : 4} ways`,
        value: `${ratio.toFixed(2)}x (${each.toFixed(2)} ms; ${part.toFixed(2)}x if its copy of the grid is free)`,
        target: 'at most 0.5x',
        met: ratio <= 0.5,
      };
    });
  },
};
