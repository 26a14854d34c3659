// From editors' files to what a scene gets: tile shapes, rooms, and objects on other grids.
import { expect, test } from 'vitest';
import { cellToWorld, findPath, move, roomBeyond, worldToCell } from '../../src/engine';
import { importFolder } from '../support/assets.ts';
import { png } from '../support/files.ts';

const load = (files) => importFolder({ 'tiles.png': png(16, 16, () => 1), ...files });

function tmx({
  cells = [0],
  rows = 1,
  tiles = '',
  size = [8, 8],
  more = '',
  objects = '',
  image = 'tiles.png',
} = {}) {
  return `<map width="${cells.length / rows}" height="${rows}" tilewidth="8" tileheight="8" ${more}>
    <tileset firstgid="1" tilewidth="${size[0]}" tileheight="${size[1]}"><image source="${image}"/>${tiles}</tileset>
    <layer name="Tiles"><data encoding="csv">${cells}</data></layer><objectgroup name="Things">${objects}</objectgroup></map>`;
}
const shaped = (...shapes) =>
  shapes.map((one, id) => `<tile id="${id}"><objectgroup>${one}</objectgroup></tile>`).join('');

/** Where a falling pixel lands, for each column. */
function skyline(tiles, width) {
  return Array.from({ length: width }, (_, x) => {
    const body = { x, y: -99, width: 1, height: 1 };
    return move(body, 0, 999, { tiles }).y ? body.y + 1 : '-';
  }).join(' ');
}

test.each([
  [
    'a polygon, drawn a little off',
    '<object x="0.2" y="8.1"><polygon points="0,0 7.7,-8.3 7.9,0"/></object>',
    1,
    '7 6 5 4 3 2 1 0',
  ],
  [
    'a flipped one',
    '<object y="8"><polygon points="0,0 8,-8 8,0"/></object>',
    2 ** 31 + 1,
    '0 1 2 3 4 5 6 7',
  ],
  [
    'two rectangles',
    '<object y="5" width="2" height="1"/><object x="6" y="2" width="2" height="6"/>',
    1,
    '5 5 - - - - 2 2',
  ],
  [
    'a rectangle, flipped diagonally',
    '<object x="3" width="1" height="2"/>',
    2 ** 29 + 1,
    '3 3 - - - - - -',
  ],
  [
    'a turned one',
    '<object x="4" y="1" width="5" height="2" rotation="90"/>',
    1,
    '- - 1 1 - - - -',
  ],
  ['an ellipse', '<object width="8" height="8"><ellipse/></object>', 1, '2 1 0 0 0 0 1 2'],
  [
    'only a point, which leaves it a square',
    '<object x="3" y="3"><point/></object>',
    1,
    '0 0 0 0 0 0 0 0',
  ],
])('a tile collides by %s', async (_, shapes, gid, wanted) => {
  const { assets } = await load({ 'map.tmx': tmx({ cells: [gid], tiles: shaped(shapes) }) });
  expect(skyline(assets.map('map').tiles('Tiles'), 8)).toBe(wanted);
});

test("a large tile's shapes reach beyond its cell, JSON has them too, and tileInfo lists them", async () => {
  const objectgroup = { objects: [{ x: 10, y: 2, width: 2, height: 3, type: 'Branch' }] };
  const tileset = {
    firstgid: 1,
    tilewidth: 16,
    tileheight: 16,
    image: 'tiles.png',
    tiles: [{ id: 0, objectgroup }],
  };
  const layers = [{ type: 'tilelayer', name: 'Tiles', data: [1] }];
  const { assets } = await load({
    'map.tmj': { width: 1, height: 1, tilewidth: 8, tileheight: 8, tilesets: [tileset], layers },
  });
  const map = assets.map('map');
  expect(skyline(map.tiles('Tiles'), 13)).toBe('- - - - - - - - - - -6 -6 -');
  expect(map.tileInfo(map.tiles('Tiles'), 1).shapes).toMatchObject([
    { ...objectgroup.objects[0], shape: 'rectangle' },
  ]);
});

test("a path stays in the map's rectangle, though its walls reach less far", async () => {
  const { assets } = await load({
    'map.tmx': tmx({ cells: [0, 1, 0, 0, 1, 0, 0, 0, 0], rows: 3 }),
  });
  expect(
    findPath({ x: 0, y: 0 }, { x: 2, y: 0 }, { tiles: assets.map('map').tiles('Tiles') }),
  ).toHaveLength(7);
});

test("an isometric map's objects lie on their cells", async () => {
  const objects =
    '<object x="20" y="4"><point/></object><object x="8" y="8" width="8" height="8"/>';
  const { assets } = await load({
    'map.tmx': tmx({ cells: Array(6).fill(1), rows: 2, more: 'orientation="isometric"', objects }),
  });
  const map = assets.map('map');
  const [point, square] = map.objects('Things');
  expect(cellToWorld(map.tiles('Tiles'), { x: 2, y: 0 })).toEqual({ x: point.x, y: point.y });
  expect(square).toMatchObject({ shape: 'polygon', x: 4, y: 8, width: 8, height: 8 });
  expect(worldToCell(map.tiles('Tiles'), { x: 8, y: 12 })).toEqual({ x: 1, y: 1 });
});

test('a .world file lists rooms by name and by pattern, and names a map that is missing', async () => {
  const room = tmx({ cells: [0, 0, 0, 0], rows: 2 });
  const { assets, warnings } = await load({
    'land_0_1.tmx': room,
    'land_-1_1.tmx': room,
    'caves/deep.tmx': tmx({ image: '../tiles.png' }),
    'land.world': {
      maps: [{ fileName: 'Caves\\Deep.tmx', x: 4, y: 32, width: 999 }, { fileName: 'gone.tmx' }],
      patterns: [{ regexp: 'land_(-?\\d+)_(-?\\d+)\\.tmx', multiplierX: 16, multiplierY: 16 }],
    },
  });
  const rooms = assets.rooms('land');
  expect(rooms.map(({ key, x, y, width }) => [key, x, y, width]).sort()).toEqual([
    ['caves/deep', 4, 32, 8],
    ['land_-1_1', -16, 16, 16],
    ['land_0_1', 0, 16, 16],
  ]);
  expect(warnings).toEqual([expect.stringMatching(/land.world names "gone.tmx"/)]);
  const beyond = (x, y) => roomBeyond(rooms, 'land_0_1', { x, y, width: 4, height: 4 });
  expect([beyond(-2, 3), beyond(-3, 3), beyond(5, 14), beyond(12, 14)]).toEqual([
    undefined,
    { key: 'land_-1_1', x: 13, y: 3 },
    { key: 'caves/deep', x: 1, y: -2 },
    undefined,
  ]);
  expect(() => assets.rooms('lnad')).toThrow(/Did you mean "land"/);
});

test.each([
  ['Free', { key: 'game#C', x: 1, y: 15 }],
  ['LinearHorizontal', { key: 'game#B', x: 1, y: 5 }],
  ['LinearVertical', undefined],
])("an LDtk project's levels connect in a %s layout, at one depth", async (worldLayout, wanted) => {
  const level = (identifier, worldX, worldY, worldDepth) => ({
    identifier,
    worldX,
    worldY,
    worldDepth,
    pxWid: 32,
    pxHei: 32,
    layerInstances: [],
  });
  const levels = [
    level('A', 0, 0, 0),
    level('B', 32, 0, Number(worldLayout === 'Free')),
    level('C', 32, -10, 0),
  ];
  const { assets } = await load({
    'game.ldtk': {
      jsonVersion: '1.5.3',
      worldLayout,
      levels,
      defs: { tilesets: [], layers: [], entities: [] },
    },
  });
  expect(roomBeyond(assets.rooms('game'), 'game#A', { x: 33, y: 5 })).toEqual(wanted);
});
