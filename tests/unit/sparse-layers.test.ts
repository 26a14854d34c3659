import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autotile, move, setTile, tileAt, tileLayer, touchedTiles } from '../../src/engine';
import { forAll, int } from '../support/properties.ts';

const FAR = 200_000;
const SET = Array.from({ length: 16 }, (_, at) => at + 1);

function layerOf(cells) {
  const layer = tileLayer({ tileset: 'tiles', tileWidth: 8, tileHeight: 8 });
  for (const [column, row] of cells) setTile(layer, column, row, 1);
  return layer;
}

/** Three tiles at two far corners. It throws once it has been looked at more often than so few deserve. */
function sparse() {
  const layer = layerOf([
    [-3, -3],
    [FAR, FAR],
    [FAR + 1, FAR],
  ]);
  let looks = 0;
  layer.chunks = new Proxy(layer.chunks, {
    get(chunks, key) {
      if (++looks > 2000) throw new Error('It walks the empty cells.');
      return chunks[key];
    },
  });
  return layer;
}

test.each([undefined, { x: -9, y: -9, width: 2 * FAR, height: 2 * FAR }])(
  'autotile works by the tiles, not by the space between them (area: %j)',
  (area) => {
    const layer = sparse();
    autotile(layer, SET, { area });
    const tiles = [tileAt(layer, -3, -3), tileAt(layer, FAR, FAR), tileAt(layer, FAR + 1, FAR)];
    expect(tiles).toEqual([SET[0], SET[2], SET[8]]);
  },
);

test('so do touchedTiles and move, for a box as large as the layer', () => {
  const box = { x: -100, y: 0, width: 9 * FAR, height: 8 * FAR - 5 };
  const layer = sparse();
  expect([move(box, 0, 9, { tiles: layer }).y, box.y]).toEqual([1, 5]);
  expect(touchedTiles({ ...box, y: -50, height: 9 * FAR }, sparse())).toHaveLength(3);
});

test('touchedTiles lists the cells of a box of any size, row by row', () => {
  const cells = fc.uniqueArray(fc.tuple(int(-90, 90), int(-90, 90)), { selector: String });
  forAll([cells, int(-99, 0), int(-99, 0), int(1, 200), int(1, 200)], (all, x, y, across, down) => {
    const wanted = all
      .filter(([column, row]) => column >= x && column < x + across && row >= y && row < y + down)
      .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    const box = { x: 8 * x, y: 8 * y, width: 8 * across, height: 8 * down };
    expect(touchedTiles(box, layerOf(all)).map((cell) => [cell.x, cell.y])).toEqual(wanted);
  });
});
