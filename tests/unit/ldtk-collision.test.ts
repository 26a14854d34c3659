// What logic makes of the LDtk layers that are more than a grid of cells.
import { expect, test } from 'vitest';
import { autotile, cellToWorld, climb, findPath, lineOfSight, move } from '../../src/engine';
import { raycast, setTile, tileAt, touchedTiles, worldToCell } from '../../src/engine';
import { headless } from '../../src/engine/testing';
import { importFolder } from '../support/assets.ts';
import { png } from '../support/files.ts';

const tile = (x, y, t = 0, more = {}) => ({ px: [x, y], t, f: 0, ...more });
const FLOOR = [tile(0, 4), tile(4, 4), tile(8, 4)];

/** A level of 3x2 cells with one layer, which must at least draw. */
async function load(layer, layerDef) {
  const walls = {
    ...{ __identifier: 'Walls', __type: 'Tiles', __cWid: 3, __cHei: 2, __gridSize: 4 },
    ...{ __tilesetDefUid: 1, layerDefUid: 2, gridTiles: FLOOR, ...layer },
  };
  const sheet = { identifier: 'Cave', relPath: 'cave.png', pxWid: 8, pxHei: 4, tileGridSize: 4 };
  const { assets, pack } = await importFolder({
    'cave.png': png(8, 4, () => 1),
    'world.ldtk': {
      jsonVersion: '1.5.3',
      defs: { tilesets: [{ uid: 1, ...sheet }], layers: [{ uid: 2, ...layerDef }], entities: [] },
      levels: [{ identifier: 'One', iid: 'one', pxWid: 12, pxHei: 8, layerInstances: [walls] }],
    },
  });
  const play = () => ({ draw: (g) => g.map('world#One') });
  (await headless({ id: 'walls', assets: { '': pack }, scenes: { play } })).draw();
  return assets.map('world#One').tiles('Walls');
}

const [A, B] = [0, 2].map((x) => ({ x, y: 0 }));
const body = () => ({ x: 5, y: -9, width: 2, height: 2 });
const kindOf = () => 'solid';
const SET = Array.from({ length: 16 }, (_, at) => at + 1);

const CALLS = {
  move: (tiles) => move(body(), 0, 20, { tiles }),
  climb: (tiles) => climb(body(), 1, { tiles }),
  raycast: (tiles) => raycast(A, B, { tiles: [tiles] }),
  findPath: (tiles) => findPath(A, B, { tiles }),
  lineOfSight: (tiles) => lineOfSight(A, B, { tiles }),
  moveByKind: (tiles) => move(body(), 0, 20, { tiles, kindOf }),
  pathByCost: (tiles) => findPath(A, B, { tiles, cost: () => 1 }),
  tileAt: (tiles) => tileAt(tiles, 1, 1),
  touchedTiles: (tiles) => touchedTiles(body(), tiles),
  autotile: (tiles) => autotile(tiles, SET),
  worldToCell: (tiles) => worldToCell(tiles, A),
  cellToWorld: (tiles) => cellToWorld(tiles, A),
};
const BY_TILE = ['moveByKind', 'pathByCost', 'tileAt', 'touchedTiles', 'autotile'];

/** The calls that throw, each naming the layer and the way out. */
function refused(layer) {
  return Object.keys(CALLS).filter((name) => {
    try {
      CALLS[name](layer);
      return false;
    } catch ({ message }) {
      expect(message).toMatch(/^The layer "Walls" .* In LDtk, /);
      return true;
    }
  });
}

test.each([
  ['off the grid', { gridTiles: [...FLOOR, tile(5, 1)] }],
  ['translucent', { gridTiles: [...FLOOR, tile(4, 0, 0, { a: 0.5 })] }],
  ['larger than a cell', { __gridSize: 2 }],
])(
  'a layer with a tile that is %s is drawn, and refused by what would miss it',
  async (_, more) => {
    const blind = ['move', 'climb', 'raycast', 'findPath', 'lineOfSight', ...BY_TILE];
    expect(refused(await load(more))).toEqual(blind);
  },
);

test('a stack is a wall like any other, but has no one tile', async () => {
  const tiles = await load({ gridTiles: [...FLOOR, tile(4, 4, 1)] });
  const hero = body();
  move(hero, 0, 20, { tiles });
  expect([hero.y, refused(tiles)]).toEqual([2, BY_TILE]);
  setTile(tiles, 1, 1, 2);
  expect([tileAt(tiles, 1, 1), refused(tiles)]).toEqual([2, []]);
});

test('a scaled layer has cells, but no place in the world', async () => {
  const tiles = await load({}, { parallaxScaling: true, parallaxFactorX: 0.5 });
  expect(tileAt(tiles, 1, 1)).toBe(1);
  const placed = ['move', 'climb', 'raycast', 'moveByKind', 'touchedTiles'];
  expect(refused(tiles)).toEqual([...placed, 'worldToCell', 'cellToWorld']);
});

test("an IntGrid's values collide, whatever its auto tiles do", async () => {
  const autoLayerTiles = [tile(1, 1), tile(1, 1, 1)];
  const tiles = await load({ __type: 'IntGrid', intGridCsv: [0, 0, 0, 1, 1, 1], autoLayerTiles });
  const hero = body();
  move(hero, 0, 20, { tiles });
  expect([hero.y, refused(tiles)]).toEqual([2, []]);
});
