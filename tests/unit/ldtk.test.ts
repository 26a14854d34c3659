import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellAt, FLIP_X, FLIP_Y, tileAt } from '../../src/engine/assets/tiles.ts';
import { ldtkKind, readLdtkProject } from '../../tools/assets/ldtk/index.ts';
import { Source } from '../../tools/assets/files/source.ts';
import { png, writeFiles } from '../support/files.ts';
import { forAll, int } from '../support/properties.ts';
import { tempFolder } from '../support/temp.ts';

// Each pixel's red is its x and its green is its y, so a picture shows where it was cut from.
const SHEET = png(12, 8, (x, y) => (x << 16) | (y << 8));
const reds = ({ width, data }) => Array.from({ length: width }, (_, x) => data[x * 4]);
const greens = ({ width, height, data }) =>
  Array.from({ length: height }, (_, y) => data[y * width * 4 + 1]);

const tileset = (more) => ({
  uid: 1,
  identifier: 'Cave',
  relPath: 'art/cave.png',
  pxWid: 12,
  pxHei: 8,
  tileGridSize: 4,
  ...more,
});
const ICONS = tileset({ uid: 9, identifier: 'Icons', relPath: null, embedAtlas: 'LdtkIcons' });
const tile = (x, y, t, more) => ({ px: [x, y], t, f: 0, ...more });
const layer = (more) => ({
  __identifier: 'Walls',
  __type: 'Tiles',
  __cWid: 3,
  __cHei: 2,
  __gridSize: 4,
  __tilesetDefUid: 1,
  layerDefUid: 2,
  ...more,
});
const tiles = (...gridTiles) => layer({ gridTiles });
const intGrid = (more) => layer({ __type: 'IntGrid', intGridCsv: [1, 0, 0, 0, 0, 3], ...more });
const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
const entity = (more) => ({
  __identifier: 'Door',
  iid: 'door',
  defUid: 3,
  __pivot: [0.5, 1],
  px: [20, 30],
  width: 8,
  height: 4,
  ...more,
});
const things = (...entityInstances) =>
  layer({ __identifier: 'Things', __type: 'Entities', entityInstances });
const level = (layerInstances, more) => ({
  identifier: 'One',
  iid: 'one',
  pxWid: 12,
  pxHei: 8,
  layerInstances,
  ...more,
});
const DOOR_TILE = { tilesetUid: 1, x: 4, y: 4, w: 4, h: 4 };
const COLORS = [
  { value: 3, color: '#0000FF' },
  { value: 1, color: '#FF8000' },
];

function project(layers, { layerDef, entityDef, tilesets = [tileset(), ICONS], ...more } = {}) {
  return {
    jsonVersion: '1.5.3',
    defs: {
      tilesets,
      layers: [{ uid: 2, intGridValues: COLORS, ...layerDef }],
      entities: [{ uid: 3, ...entityDef }],
    },
    levels: [level(layers)],
    ...more,
  };
}

function readFile(folder) {
  const found = { maps: {}, sprites: {}, worlds: {} };
  for (const one of readLdtkProject(new Source(join(folder, 'world.ldtk'), folder), 'world')) {
    found[`${one.kind}s`][one.key] = one[one.kind];
  }
  const [map] = Object.values(found.maps);
  return { ...found, map, first: map.layers[0] };
}

const read = (json, files) =>
  readFile(tempFolder({ 'world.ldtk': json, 'art/cave.png': SHEET, ...files }));
const external = (path) => project([], { levels: [level(null, { externalRelPath: path })] });

test('tells projects and external levels from other JSON', () => {
  expect(ldtkKind(project([]))).toBe('map');
  expect(ldtkKind(level([]))).toBe('part');
  for (const json of [null, 3, [], { levels: [], defs: {} }])
    expect(ldtkKind(json)).toBeUndefined();
});

describe('levels', () => {
  test('have a size, a place, fields, and layers from the bottom up', () => {
    const more = {
      worldX: 24,
      worldY: -8,
      __bgColor: '#102030',
      bgRelPath: 'gone.jpg',
      fieldInstances: [field('dark', 'Bool', true)],
    };
    const { maps } = read(project([], { levels: [level([things(), tiles()], more)] }));
    expect(maps['world#One']).toMatchObject({
      width: 12,
      height: 8,
      world: { x: 24, y: -8 },
      background: 0x102030,
      properties: { dark: true },
      layers: [{ name: 'Walls' }, { name: 'Things' }],
    });
    expect(read(project([], { worldLayout: 'LinearVertical' })).map.world).toBeUndefined();
  });

  test('take their world into their key only when they share a name', () => {
    const worlds = [
      { identifier: 'Day', levels: [level([]), level([], { identifier: 'Two' })] },
      { identifier: 'Night', levels: [level([])] },
    ];
    const { maps } = read(project([], { levels: [], worlds }));
    expect(Object.keys(maps)).toEqual(['world#Day/One', 'world#Two', 'world#Night/One']);
  });

  test('load the same from another file, however it was written', () => {
    const layers = [tiles(tile(4, 0, 2))];
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const odd = (json) => '\uFEFF' + JSON.stringify(json, reversed, 1).replaceAll('\n', '\r\n');
    const json = external('WORLD\\one.ldtkl');
    json.defs.tilesets[0].relPath = 'Art\\CAVE.png';
    expect(read(odd(json), { 'world/One.ldtkl': odd(level(layers)) })).toEqual(
      read(project(layers)),
    );
  });
});

describe('tile layers', () => {
  test('keep their offset, opacity, visibility and parallax', () => {
    const walls = layer({
      __pxTotalOffsetX: 3,
      __pxTotalOffsetY: -2,
      __opacity: 0.5,
      visible: false,
      gridTiles: [tile(0, 0, 0)],
    });
    const layerDef = { parallaxFactorX: 0.25, parallaxFactorY: -1, parallaxScaling: false };
    const { first, map } = read(project([walls], { layerDef }));
    expect(first).toMatchObject({
      x: 3,
      y: -2,
      alpha: 0.5,
      visible: false,
      parallax: { x: 0.75, y: 2 },
    });
    expect(map.parallaxOrigin).toEqual({ x: 6, y: 4 });
  });

  test('hold plain and flipped tiles in cells', () => {
    const { first } = read(
      project([tiles(tile(0, 0, 0), tile(4, 0, 5, { f: 1 }), tile(8, 4, 1, { f: 2 }))]),
    );
    expect([cellAt(first, 0, 0), cellAt(first, 1, 0), cellAt(first, 2, 1)]).toEqual([
      8,
      48 | FLIP_X,
      16 | FLIP_Y,
    ]);
    expect(first.stamps).toEqual([]);
  });

  test('stamp what is stacked, translucent, off the grid, or over one of those', () => {
    const autoLayerTiles = [
      tile(0, 0, 0),
      tile(0, 0, 1),
      tile(4, 0, 2, { a: 0.5 }),
      tile(1, 4, 3),
      tile(4, 4, 4),
      tile(8, 4, 5),
    ];
    const { first } = read(project([layer({ __type: 'AutoLayer', autoLayerTiles })]));
    expect([cellAt(first, 0, 0), cellAt(first, 1, 1), cellAt(first, 2, 1)]).toEqual([8, 0, 48]);
    expect(first.stamps).toEqual([
      { x: 0, y: 0, cell: 16, alpha: 1 },
      { x: 4, y: 0, cell: 24, alpha: 0.5 },
      { x: 1, y: 4, cell: 32, alpha: 1 },
      { x: 4, y: 4, cell: 40, alpha: 1 },
    ]);
  });

  test('align tiles of another size by the pivot', () => {
    const walls = layer({ __gridSize: 2, gridTiles: [tile(2, 2, 0), tile(2, 2, 0, { f: 3 })] });
    const places = (layerDef) =>
      read(project([walls], { layerDef })).first.stamps.map(({ x, y }) => [x, y]);
    expect(places({})).toEqual([
      [2, 4],
      [0, 2],
    ]);
    expect(places({ tilePivotX: 0.5, tilePivotY: 0.5 })[0]).toEqual([1, 3]);
  });

  test('cut an overriding tileset by its padding and spacing, with its tags and data', () => {
    const other = tileset({
      uid: 5,
      identifier: 'Ice',
      tileGridSize: 2,
      padding: 1,
      spacing: 1,
      enumTags: [{ enumValueId: 'Slippery', tileIds: [0, 5] }],
      customData: [{ tileId: 5, data: 'thin' }],
    });
    const { first, sprites } = read(
      project([layer({ overrideTilesetUid: 5 })], {
        tilesets: [tileset({ relPath: 'unused.png' }), other],
      }),
    );
    const { frames, tiles } = sprites[first.tileset];
    expect(first.tileset).toBe('world#tiles/Ice');
    expect([frames.length, reds(frames[5]), greens(frames[5])]).toEqual([8, [4, 5], [4, 5]]);
    expect(tiles).toEqual({
      1: { properties: { Slippery: true } },
      6: { properties: { Slippery: true, data: 'thin' } },
    });
  });

  test('are empty with the built-in icons or no tileset', () => {
    const { map, sprites } = read(
      project([
        layer({ __tilesetDefUid: 9, gridTiles: [tile(0, 0, 99)] }),
        layer({ __tilesetDefUid: null }),
      ]),
    );
    for (const one of map.layers)
      expect([one.chunks, one.stamps, one.tileset in sprites]).toEqual([{}, [], true]);
  });
});

describe('an IntGrid', () => {
  test('with rules is data under stamps', () => {
    const { first } = read(
      project([intGrid({ autoLayerTiles: [tile(0, 0, 3, { src: [4, 4] })] })]),
    );
    expect([first.dataOnly, tileAt(first, 0, 0), tileAt(first, 2, 1)]).toEqual([true, 1, 3]);
    expect(first.stamps).toEqual([{ x: 0, y: 0, cell: 40, alpha: 1 }]);
  });

  test('without rules draws in its colours', () => {
    const { first, sprites } = read(project([intGrid({ __tilesetDefUid: null })]));
    expect([first.dataOnly, tileAt(first, 2, 1)]).toEqual([false, 3]);
    expect(sprites[first.tileset].frames.map(({ data }) => [...data.slice(60)])).toEqual([
      [255, 128, 0, 255],
      [0, 0, 0, 0],
      [0, 0, 255, 255],
    ]);
  });
});

describe('entities', () => {
  test('are rectangles with the offset included, and fields', () => {
    const fieldInstances = [
      field('tint', 'Color', '#FF0080'),
      field('path', 'Array<Point>', [{ cx: 1, cy: 2 }, null]),
      field('to', 'EntityRef', { entityIid: 'door', levelIid: 'one' }),
      field('key', 'LocalEnum.Key', 'Gold'),
    ];
    const { first } = read(
      project([{ ...things(entity({ fieldInstances })), __pxTotalOffsetX: 100 }]),
    );
    expect(first.objects[0]).toMatchObject({
      id: 'door',
      type: 'Door',
      x: 116,
      y: 26,
      width: 8,
      height: 4,
      pivot: { x: 120, y: 30 },
    });
    expect(first.objects[0].properties).toEqual({
      tint: 0xff0080,
      path: [{ x: 106, y: 10 }, null],
      to: { entityIid: 'door', levelIid: 'one', map: 'world#One' },
      key: 'Gold',
    });
  });

  test('may have a field named __proto__', () => {
    const fieldInstances = [field('__proto__', 'Tile', { x: 1 })];
    const { properties } = read(project([things(entity({ fieldInstances }))])).first.objects[0];
    expect([Object.keys(properties), properties.x, {}.x]).toEqual([
      ['__proto__'],
      undefined,
      undefined,
    ]);
  });

  test.each([
    ['Stretch', 8, 4, [16, 26, 8, 4], '4567', '4567'],
    ['FitInside', 12, 8, [16, 22, 8, 8], '4567', '4567'],
    ['FullSizeUncropped', 2, 2, [18, 26, 4, 4], '4567', '4567'],
    ['FullSizeCropped', 2, 3, [19, 27, 2, 3], '56', '567'],
    ['Cover', 8, 4, [16, 26, 8, 4], '44556677', '6677'],
    ['Repeat', 6, 5, [17, 25, 6, 5], '456745', '45674'],
    ['NineSlice', 8, 5, [16, 25, 8, 5], '45656567', '45667'],
  ])('show their tile in the mode %s', (tileRenderMode, width, height, rect, across, down) => {
    const entityDef = { tileRenderMode, tileOpacity: 0.5, nineSliceBorders: [2, 1, 1, 1] };
    const { first, sprites } = read(
      project([things(entity({ width, height, __tile: DOOR_TILE }))], { entityDef }),
    );
    const { picture } = first.objects[0];
    const frame = sprites[picture.tileset].frames[(picture.cell >> 3) - 1];
    expect([picture.x, picture.y, picture.width, picture.height, picture.alpha]).toEqual([
      ...rect,
      0.5,
    ]);
    expect([reds(frame).join(''), greens(frame).join('')]).toEqual([across, down]);
  });

  test('share a picture with the form of 0.9, and have none from the built-in icons', () => {
    const old = entity({ iid: undefined, __tile: { tilesetUid: 1, srcRect: [4, 4, 4, 4] } });
    const icon = entity({ __tile: { ...DOOR_TILE, tilesetUid: 9 } });
    const { objects } = read(
      project([things(old, entity({ __tile: DOOR_TILE }), icon)], { jsonVersion: '0.9.3' }),
    ).first;
    expect(objects[0]).toMatchObject({ id: 'Things/0', picture: objects[1].picture });
    expect(objects[2].picture).toBeUndefined();
  });
});

describe('refuses', () => {
  const one = [tiles(tile(0, 0, 5))];
  const door = (more, entityDef) => project([things(entity(more))], { entityDef });
  const huge = layer({ __cWid: 2048, __cHei: 2048 });
  test.each([
    ['its JSON is cut short', JSON.stringify(project(one)).slice(0, 99)],
    ['LDtk 0.6.2 cannot be read', project([], { jsonVersion: '0.6.2' })],
    ['it has no levels', project([], { levels: [] })],
    ['two levels are named "World/One"', project([], { levels: [level([]), level([])] })],
    ['level "One": it refers to "gone.ldtkl", which does not exist', external('gone.ldtkl')],
    ['cut.ldtkl: its JSON is cut short', external('cut.ldtkl')],
    ['neither layers nor a file', project(null)],
    [
      'tileset "Cave": it refers to "gone.png"',
      project(one, { tilesets: [tileset({ relPath: 'gone.png' })] }),
    ],
    ['"Cave" has no image', project(one, { tilesets: [tileset({ relPath: null })] })],
    ['no tileset with the uid 1', project(one, { tilesets: [] })],
    ['layer "Walls": tile id 6 is out of range', project([tiles(tile(0, 0, 6))])],
    ['tile id 5 is not on the 12x8 image', project(one, { tilesets: [tileset({ pxWid: 24 })] })],
    ['1 IntGrid values for 3x2 cells', project([intGrid({ intGridCsv: [1] })])],
    [
      'value 1 is not defined',
      project([intGrid({ __tilesetDefUid: null })], { layerDef: { intGridValues: [] } }),
    ],
    [
      'tile pivot on an auto layer',
      project([intGrid({ autoLayerTiles: [tile(0, 0, 0)] })], { layerDef: { tilePivotX: 1 } }),
    ],
    ['render mode "Spiral"', door({ __tile: DOOR_TILE }, { tileRenderMode: 'Spiral' })],
    ['is outside the tileset', door({ __tile: { ...DOOR_TILE, x: 12 } })],
    ['4096 pixels a side', door({ __tile: DOOR_TILE, width: 1e9 }, { tileRenderMode: 'Repeat' })],
    [
      'field "deep": its value is nested',
      door({ fieldInstances: [field('deep', 'Int', [[[1]]])] }),
    ],
    ['60000x60000 cells; the limit', project([layer({ __cWid: 60000, __cHei: 60000 })])],
    ['limit of 33554432 cells', project(Array(9).fill(huge))],
    ['limit of 256 items', project(Array(257).fill(layer()))],
    ['the limit is 1 to 65536', project(one, { tilesets: [tileset({ pxWid: 1e9 })] })],
  ])('with: %s', (message, json) => {
    expect(() => read(json, { 'cut.ldtkl': '{"identifier":' })).toThrow(message);
  });
});

test('a damaged project loads or is refused in words', () => {
  const fieldInstances = [
    field('tint', 'Color', '#FF0080'),
    field('at', 'Point', { cx: 1, cy: 1 }),
  ];
  const layers = [
    things(entity({ __tile: DOOR_TILE, fieldInstances })),
    tiles(tile(0, 0, 1)),
    intGrid({ __tilesetDefUid: null }),
    intGrid({ autoLayerTiles: [tile(1, 0, 1, { src: [4, 0] })] }),
  ];
  const text = JSON.stringify(project(layers, { entityDef: { tileRenderMode: 'Cover' } }));
  const junk = fc.constantFrom(undefined, null, -1, 0, 0.5, 7, 1e9, 1e300, '', '\0', [], [[]], {});
  const folder = tempFolder({ 'art/cave.png': SHEET });
  let count = 0;
  JSON.parse(text, (_, value) => (count++, value));
  forAll(
    [int(0, count - 2), junk],
    (target, replacement) => {
      let at = 0;
      const json = JSON.parse(text, (_, value) => (at++ === target ? replacement : value));
      try {
        readFile(writeFiles(folder, { 'world.ldtk': json }));
      } catch (error) {
        for (let cause = error; cause; cause = cause.cause) expect(cause.name).toBe('Error');
        expect(error.message).not.toMatch(/Cannot read|is not a function|is not iterable/);
      }
    },
    600,
  );
});

test('the example project loads', () => {
  const { first, map } = readFile(resolve(import.meta.dirname, '../../examples/public/assets'));
  expect([map.width, map.height, first.name, map.layers[1].objects.length]).toEqual([
    960,
    320,
    'Ground',
    13,
  ]);
});
