// Small random worlds of shaped tiles, and a pixel mask of them that shares no code with the engine.
import { createRandom, setTile, tileLayer } from '../../src/engine';

export const SIDE = 8;
const polygon = (...numbers) => ({
  shape: 'polygon',
  ...{ x: 0, y: 0, width: SIDE, height: SIDE, rotation: 0, pivot: { x: 0, y: 0 } },
  points: numbers.flatMap((x, at) => (at % 2 ? [] : { x, y: numbers[at + 1] })),
});

/** By tile, from 2: convex polygons, clockwise. Tile 1 is a full square. */
const SHAPES = [
  [polygon(0, 8, 8, 0, 8, 8)],
  [polygon(0, 8, 8, 4, 8, 8)],
  [polygon(0, 4, 8, 0, 8, 8, 0, 8)],
  [polygon(5, 8, 8, 0, 8, 8)],
  [polygon(1, 2, 4, 2, 4, 3, 1, 3), polygon(6, 5, 11, 5, 11, 8, 6, 8)],
];

export function shapedLayer() {
  const layer = tileLayer({ tileset: 'tiles', tileWidth: SIDE, tileHeight: SIDE });
  const entry = (shapes) => ({ x: 0, y: -SIDE, width: SIDE, height: SIDE, shapes });
  return { ...layer, shapes: Object.fromEntries(SHAPES.map((one, at) => [at + 2, entry(one)])) };
}

const isInConvex = ({ points }, x, y) =>
  points.every((a, at) => {
    const b = points[(at + 1) % points.length];
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x) >= 0;
  });

/** A walled room from -48 to 48, its mirror image about x = 0, and whether a box meets any of its pixels. */
export function randomWorld(seed, count = 24) {
  const { int, chance } = createRandom(seed);
  const cells = new Map();
  for (let placed = 0; placed < count; placed++) {
    const flips = { flipX: chance(0.5), flipY: chance(0.3), flipDiagonal: chance(0.2) };
    const cell = [int(-6, 5), int(-6, 5)];
    cells.set(String(cell), [...cell, int(1, 6), flips]);
  }
  for (let at = -7; at < 7; at++) {
    for (const cell of [
      [at, -7],
      [at, 6],
      [-7, at],
      [6, at],
    ])
      cells.set(String(cell), [...cell, 1, {}]);
  }
  const [tiles, mirrored, solid] = [shapedLayer(), shapedLayer(), new Set()];
  for (const [column, row, tile, flips] of cells.values()) {
    setTile(tiles, column, row, tile, flips);
    setTile(mirrored, -1 - column, row, tile, { ...flips, flipX: !flips.flipX });
    for (let y = -SIDE; y < 2 * SIDE; y++) {
      for (let x = -SIDE; x < 2 * SIDE; x++) {
        const at = [flips.flipX ? SIDE - x - 0.5 : x + 0.5, flips.flipY ? SIDE - y - 0.5 : y + 0.5];
        const shapes = SHAPES[tile - 2] ?? [polygon(0, 0, 8, 0, 8, 8, 0, 8)];
        if (
          !shapes.some((shape) => isInConvex(shape, ...(flips.flipDiagonal ? at.toReversed() : at)))
        )
          continue;
        solid.add(1000 * (row * SIDE + y) + column * SIDE + x);
      }
    }
  }
  function meets({ x, y, width, height }) {
    for (let at = 0; at < width * height; at++) {
      if (solid.has(1000 * (y + Math.floor(at / width)) + x + (at % width))) return true;
    }
    return false;
  }
  return { tiles, mirrored, meets };
}

export const mirror = (box) => ({ ...box, x: 0 - box.x - box.width });

/** A layer from rows of text. A tile's number is its place in `legend`, from 1. */
export function drawn(rows, legend = '#', options = {}) {
  const layer = tileLayer({ tileset: 'tiles', tileWidth: SIDE, tileHeight: SIDE, ...options });
  rows.forEach((row, y) =>
    [...row].forEach((sign, x) => setTile(layer, x, y, legend.indexOf(sign) + 1)),
  );
  return { ...layer, bounds: { x: 0, y: 0, width: rows[0].length, height: rows.length } };
}
