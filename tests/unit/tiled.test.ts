import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellAt, FLIP_DIAGONAL, FLIP_X, FLIP_Y, tileAt } from '../../src/engine/assets/tiles.ts';
import { Source } from '../../tools/assets/files/source.ts';
import { readTiledMap, tiledKind } from '../../tools/assets/tiled/index.ts';
import { png, writeFiles } from '../support/files.ts';
import { forAll, int } from '../support/properties.ts';
import { tempFolder } from '../support/temp.ts';

/** A pixel's red is its x and its green is its y, so a tile shows where it was cut from. */
const ruler = (width, height) => png(width, height, (x, y) => ((x & 255) << 16) | (y << 8));
const cutAt = ({ data, width, height }) => [data[0], data[1], width, height];
const FILES = {
  'sheet.png': ruler(8, 8),
  'tall.png': ruler(4, 8),
  'set.tsx': '<tileset tilewidth="4" tileheight="4"><image source="sheet.png"/></tileset>',
};
const SET = { firstgid: 1, tilewidth: 4, tileheight: 4, image: 'sheet.png' };
const TALL = { ...SET, tileheight: 8, image: 'tall.png' };

const tmx = (body, attributes = '') =>
  `<?xml version="1.0"?>\n<map width="2" height="2" tilewidth="4" tileheight="4" ${attributes}>
  <tileset firstgid="1" source="set.tsx"/>\n${body}</map>`;
const tmj = (layers, more = {}) => ({
  ...{ width: 2, height: 2, tilewidth: 4, tileheight: 4, tilesets: [SET], layers },
  ...more,
});
const tiles = (data = [1, 2, 3, 4], more = {}) => ({ type: 'tilelayer', name: 'A', data, ...more });
const objects = (list, more = {}) => ({ type: 'objectgroup', name: 'O', objects: list, ...more });
const nest = (count, wrap, core) => Array.from({ length: count }).reduce(wrap, core);

function read(folder, key = 'map') {
  const source = new Source(join(folder, 'map.tmx'), folder);
  const [{ map }, { key: tileset, sprite }, ...images] = readTiledMap(source, key);
  return { map, layers: map.layers, objects: map.layers[0]?.objects, tileset, sprite, images };
}
const load = (map, files = {}, key = 'map') =>
  read(tempFolder({ ...FILES, 'map.tmx': map, ...files }), key);

const GIDS = [0x80000001, 0, 0x40000003, 0x30000004];
const bytesOf = (gids) => Buffer.from(new Uint32Array(gids).buffer);
/** A frame of one raw block. */
const zstd = (bytes) =>
  Buffer.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0x20,
    bytes.length,
    (bytes.length << 3) | 1,
    bytes.length >> 5,
    0,
    ...bytes,
  ]);
const PACKERS = { '': (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd };
const packed = (compression, bytes) =>
  tiles(bytes.toString('base64'), { encoding: 'base64', compression });

describe('tile layers', () => {
  const layer = (attributes, data) => tmx(`<layer><data ${attributes}>\n ${data}\n</data></layer>`);
  test.each([
    ['an array', tmj([tiles(GIDS)])],
    ['signed numbers', tmj([tiles(GIDS.map((gid) => gid | 0))])],
    ['csv', layer('encoding="csv"', GIDS.join(',\n'))],
    [
      'elements',
      layer('', GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile />')).join('')),
    ],
    ...Object.entries(PACKERS).flatMap(([name, pack]) => [
      [`JSON base64 ${name}`, tmj([packed(name, pack(bytesOf(GIDS)))])],
      [
        `XML base64 ${name}`,
        layer(`encoding="base64" compression="${name}"`, pack(bytesOf(GIDS)).toString('base64')),
      ],
    ]),
  ])('reads cells and flips from %s', (_, map) => {
    const cells = [0, 1, 2, 3].map((at) => cellAt(load(map).layers[0], at % 2, at >> 1));
    expect(cells).toEqual([8 | FLIP_X, 0, 24 | FLIP_Y, 32 | FLIP_DIAGONAL]);
  });

  test('an infinite map is as large as its tiles reach', () => {
    const chunk = (x, y, data) => `<chunk x="${x}" y="${y}" width="2" height="1">${data}</chunk>`;
    const data = `<data encoding="csv">${chunk(-16, -3, '0,2')}${chunk(32, 5, '3,0')}</data>`;
    const body = `<layer>${data}</layer><layer><data encoding="base64" compression="zlib"/></layer>`;
    const { map, layers } = load(tmx(body, 'infinite="1"'));
    expect([tileAt(layers[0], -15, -3), tileAt(layers[0], 32, 5)]).toEqual([2, 3]);
    expect(map).toMatchObject({ x: -60, y: -12, width: 192, height: 36 });
  });

  test('groups hand down their looks', () => {
    const body = `<group name="G" offsetx="3" opacity="0.5" tintcolor="#80ff00" parallaxx="0.5">
      <group name="H" visible="0"><layer name="A" offsetx="1" offsety="-2" parallaxx="0.5"
        tintcolor="#3380ffff"><data encoding="csv">1,1,1,1</data></layer></group></group>`;
    const { map, layers } = load(
      tmx(body, 'renderorder="left-up" parallaxoriginx="7" backgroundcolor="#ff102030"'),
    );
    expect(map).toMatchObject({ width: 8, background: 0x102030, parallaxOrigin: { x: 7, y: 0 } });
    expect(layers).toMatchObject([
      { name: 'A', groups: ['G', 'H'], x: 4, y: -2, visible: false, alpha: 0.1, tint: 0x40ff00 },
    ]);
    expect(layers[0]).toMatchObject({ parallax: { x: 0.25, y: 1 }, order: { x: -1, y: -1 } });
  });

  test('an image layer is one tile', () => {
    const body = '<imagelayer repeatx="1"><image source="tall.png"/></imagelayer><imagelayer/>';
    const { layers, images } = load(tmx(body));
    expect(layers[0]).toMatchObject({ tileset: images[0].key, tileHeight: 8, repeatX: true });
    expect(images[0].key).toContain('#');
    expect(layers.map((layer) => tileAt(layer, 0, 0))).toEqual([1, 0]);
  });

  test('three layers of 1024x1024', () => {
    const layer = tiles(
      Array(1 << 20)
        .fill(3)
        .join(),
      { encoding: 'csv' },
    );
    const { layers } = load(tmj([layer, layer, layer], { width: 1024, height: 1024 }));
    expect(tileAt(layers[2], 1023, 1023)).toBe(3);
  }, 20_000);
});

describe('tilesets', () => {
  test('margin, spacing, colour key and offset', () => {
    const { sprite } = load(tmx(''), {
      'set.tsx': `<tileset tilewidth="2" tileheight="3" margin="1" spacing="2">
        <tileoffset x="1" y="-2"/><image source="sheet.png" trans="010100"/></tileset>`,
    });
    expect(sprite.frames.map(cutAt)).toEqual([
      [0, 0, 2, 3],
      [5, 1, 2, 3],
    ]);
    expect([sprite.frames[0].data[3], sprite.frames[0].data[7]]).toEqual([0, 255]);
    expect(sprite.tiles[2].offset).toEqual({ x: 1, y: -2 });
  });

  test('collections have gaps and sub-rectangles, and a grown sheet stops at the next', () => {
    const list = [
      { id: 0, image: '../tall.png', class: 'tree' },
      { id: 2, image: '../sheet.png', x: 1, y: 2, width: 3, height: 5 },
    ];
    const { sprite } = load(tmj([], { tilesets: [{ firstgid: 3, source: 'a/b.tsj' }, SET] }), {
      'a/b.tsj': { tilewidth: 4, tileheight: 8, tiles: list },
    });
    expect(sprite.frames.map(({ height }) => height)).toEqual([4, 4, 8, 0, 5]);
    expect(cutAt(sprite.frames[4])).toEqual([1, 2, 3, 5]);
    expect(sprite.tiles).toEqual({ 3: { type: 'tree' } });
  });

  test('animations and properties, in the JSON of before Tiled 1.2', () => {
    const old = {
      ...SET,
      firstgid: 5,
      tiles: { 1: { animation: [{ tileid: 3, duration: 50 }] } },
      tileproperties: { 2: { cost: '3' } },
      tilepropertytypes: { 2: { cost: 'int' } },
    };
    const map = tmj([objects([{ gid: 6 }]), tiles([6, 0, 0, 0])], { tilesets: [old] });
    const { layers, sprite } = load(map);
    expect(layers[0].objects[0].picture.animation).toEqual([{ tile: 8, duration: 50 }]);
    expect(layers[1].animations).toEqual({ 6: [{ tile: 8, duration: 50 }] });
    expect(sprite.tiles[7].properties).toEqual({ cost: 3 });
  });

  test('maps share a sprite only if it is the same', () => {
    const keyOf = (use, key, files) => load(tmj([], { tilesets: [use] }), files, key).tileset;
    const use = { firstgid: 1, source: 'set.tsx' };
    expect(keyOf(use, 'a')).toContain('#');
    expect(keyOf(use, 'a')).toBe(keyOf(use, 'b', { 'sheet.png': ruler(4, 4) }));
    expect(keyOf(use, 'a')).not.toBe(keyOf({ ...use, firstgid: 2 }, 'a'));
    expect(keyOf(SET, 'a')).not.toBe(keyOf(SET, 'b'));
  });

  test('a BOM, CRLF, backslashes and letter case change nothing', () => {
    const map = tmx('<layer><data encoding="csv">1,2,\n3,4</data></layer>');
    const odd = map.replaceAll('\n', '\r\n\t').replace('set.tsx', '.\\SET.tsx');
    expect(load(`\uFEFF${odd}`)).toEqual(load(map));
  });
});

describe('objects', () => {
  test('shapes include the offset, and are sorted by y', () => {
    const body = `<objectgroup offsetx="10">
      <object id="1" x="1" y="9" width="2" height="3" rotation="90" class="door"><ellipse/></object>
      <object id="2" x="5" y="5"><polygon points="0,0 -2,1 3,-4"/></object>
      <object id="3" y="1" visible="0"><point/></object>
      <object id="4" y="20"><text>Hi</text></object></objectgroup>`;
    const points = [
      { x: 2, y: 4 },
      { x: 0, y: 5 },
      { x: 5, y: 0 },
    ];
    expect(load(tmx(body)).objects).toMatchObject([
      { id: 3, shape: 'point', visible: false },
      { shape: 'polygon', x: 13, y: 1, width: 5, height: 5, pivot: { x: 15, y: 5 }, points },
      { shape: 'ellipse', type: 'door', x: 11, y: 9, height: 3, rotation: Math.PI / 2 },
      { shape: 'rectangle', properties: { text: 'Hi' } },
    ]);
    const listed = load(tmx(body.replace('offsetx', 'draworder="index" offsetx'))).objects;
    expect(listed.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
  });

  test.each([
    [{}, 1, [20, 8, 8, 12]],
    [{ objectalignment: 'center' }, 1, [16, 14, 8, 12]],
    [{ objectalignment: 'topright' }, 1, [12, 20, 8, 12]],
    [{ tileoffset: { x: 1, y: 2 } }, 0x80000001, [22, 14, 8, 12]],
    [{ fillmode: 'preserve-aspect-fit' }, 1, [20, 10, 8, 8]],
    [{}, 0x20000001, [20, 12, 12, 8]],
  ])('places a tile with %j and gid %i', (options, gid, [x, y, width, height]) => {
    const layer = objects([{ gid, x: 20, y: 15, width: 8, height: 12 }], { offsety: 5 });
    const loaded = load(tmj([layer], { tilesets: [{ ...SET, ...options }] }));
    expect(loaded.objects[0]).toMatchObject({
      pivot: { x: 20, y: 20 },
      picture: { x, y, width, height, tileset: loaded.tileset, cell: 8 | (gid >>> 29), alpha: 1 },
    });
  });

  test('an object overrides its template, which overrides its tile', () => {
    const list = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
    const files = {
      't/coin.tx': `<template><tileset firstgid="1" source="../tall.tsj"/>
        <object name="Coin" gid="1" rotation="180"><properties><property name="b" value="t"/>
        <property name="c" value="t"/></properties></object></template>`,
      'tall.tsj': { ...TALL, tiles: [{ id: 0, type: 'loot', properties: list({ a: 1, b: 1 }) }] },
      'known.tj': { tileset: { firstgid: 7, source: 'set.tsx' }, object: { gid: 8 } },
    };
    const body = `<objectgroup><object template="t/coin.tx" rotation="0"><properties>
      <property name="c" value="o"/></properties></object>
      <object template="t/coin.tx" gid="3"/><object template="known.tj"/></objectgroup>`;
    const { objects, sprite, tileset } = load(tmx(body), files);
    expect(objects).toMatchObject([
      { name: 'Coin', type: 'loot', height: 8, rotation: 0, properties: { a: 1, b: 't', c: 'o' } },
      { type: '', rotation: Math.PI },
      {},
    ]);
    expect(objects.map(({ picture }) => picture.cell >> 3)).toEqual([5, 3, 2]);
    expect(sprite.frames).toHaveLength(5);
    expect(tileset).not.toBe(load(tmx('')).tileset);
  });
});

test('properties are typed, and the same in XML and JSON', () => {
  const xml = tmx(`<properties><property name="on" type="bool" value="false"/>
    <property name="note">a\n&lt;<![CDATA[<tile/>]]></property><property name="none" type="color" value=""/>
    <property name="list" type="list"><item type="float" value="1.5"/></property>
    <property name="__proto__" type="class"><properties>
    <property name="glow" type="color" value="#ff102030"/></properties></property></properties>`);
  const properties = [
    { name: 'on', type: 'bool', value: false },
    { name: 'note', value: 'a\n<<tile/>' },
    { name: 'none', type: 'color', value: '' },
    { name: 'list', type: 'list', value: [{ type: 'float', value: 1.5 }] },
    { name: '__proto__', type: 'class', value: { glow: '#ff102030' } },
  ];
  for (const map of [xml, tmj([], { properties })]) {
    const read = load(map).map.properties;
    expect(Object.values(read)).toEqual([false, 'a\n<<tile/>', null, [1.5], { glow: 0x102030 }]);
    expect(read.glow).toBeUndefined();
  }
});

test('tells Tiled files from other JSON', () => {
  const parts = [
    { type: 'tileset', tilewidth: 4 },
    { ...SET, margin: 0, spacing: 0, imagewidth: 8 },
    { type: 'template', object: {} },
    { maps: [{ fileName: 'a.tmx' }] },
  ];
  expect(tiledKind(tmj([]))).toBe('map');
  for (const part of parts) expect(tiledKind(part)).toBe('part');
  for (const data of [null, [], { type: 'map', layers: [] }, { type: 'world', maps: ['a'] }]) {
    expect(tiledKind(data)).toBeUndefined();
  }
});

describe('refusals', () => {
  const withSet = (set, layers = [tiles([1, 0, 0, 0])]) => tmj(layers, { tilesets: [set] });
  const animated = (tileid) => ({ id: 0, image: 'tall.png', animation: [{ tileid, duration: 1 }] });
  const mixed = { ...SET, image: '', tiles: [animated(1), { id: 1, image: 'sheet.png' }] };
  const usingA = tmj([objects([{ template: 'a.tj' }])]);
  const cycle = {
    'a.tj': { object: { template: 'b.tj' } },
    'b.tj': { object: { template: 'a.tj' } },
  };
  const lost = { 'a.tj': { tileset: { source: 'set.tsx' }, object: { gid: 9 } } };
  const wide = { 'sheet.png': ruler(4097, 4) };

  test.each([
    ['it is empty', ' '],
    ['XML is cut short', tmx('').slice(0, -6)],
    ['JSON is cut short', JSON.stringify(tmj([])).slice(0, -6)],
    ['not a Tiled map', FILES['set.tsx']],
    ['"width" is wrong', tmj([], { width: 'wide' })],
    ['oblique maps are not supported', tmx('', 'orientation="oblique"')],
    ['"gone.tsx", which does not exist', withSet({ source: 'gone.tsx' })],
    ['set.tsx: its XML is cut short', tmx(''), { 'set.tsx': '<tileset' }],
    ['layer "A", tile id 5 is out of range', tmj([tiles([1, 2, 3, 5])])],
    ['layer "O", tile id 9 is out of range', tmj([objects([{ gid: 9 }])])],
    ['a.tj: tile id 9 is out of range', usingA, lost],
    ['shows tile id 10, out of range', withSet({ ...SET, tiles: [animated(9)] })],
    ['3 cells where its size calls for 4', tmj([tiles('1,2,3')])],
    ['1.5 is not a tile id', tmj([tiles([1, 1, 1, 1.5])])],
    ['zlib data is damaged', tmj([packed('zlib', deflateSync(Buffer.alloc(1 << 20)))])],
    ['zstd data is damaged', tmj([packed('zstd', zstd(Buffer.alloc(20)))])],
    ['compression "lzma"', tmj([packed('lzma', bytesOf(GIDS))])],
    ['4096 pixels a side', withSet({ ...SET, tilewidth: 4097 }), wide],
    ['4096 pixels a side', tmj([], { tilewidth: 4097 })],
    ['blend mode "add"', tmj([{ type: 'group', mode: 'add', layers: [tiles()] }])],
    ['tilerendersize', withSet({ ...TALL, tilerendersize: 'grid' })],
    ['frames of different sizes', withSet(mixed)],
    ['embedded images', tmx('<imagelayer><image><data>AA==</data></image></imagelayer>')],
    ['templates form a cycle', usingA, cycle],
    ['limit of 33554432 cells', tmj([tiles()], { width: 1e5, height: 1e5 })],
    ['limit of 262144 tiles', withSet({ ...SET, firstgid: 1e8 })],
    ['levels of groups', tmj(nest(100, (layers) => [{ type: 'group', layers }], []))],
    ['levels of properties', tmj([], { properties: nest(100, (a) => ({ a }), 1) })],
    ['levels of XML', tmx('<group>'.repeat(20_000) + '</group>'.repeat(20_000))],
  ])('%s', (cause, map, files = {}) => {
    expect(() => load(map, files)).toThrow(cause);
  });

  test('what is hidden does not block a map', () => {
    const layers = [tiles([1, 0, 0, 0], { mode: 'add' }), { type: 'imagelayer', image: 'no.jpg' }];
    const map = withSet({ ...TALL, tilerendersize: 'grid' }, [
      { type: 'group', visible: false, layers },
    ]);
    expect(load(map).layers.map((layer) => tileAt(layer, 0, 0))).toEqual([1, 0]);
  });

  test('a damaged map loads or gives a cause', () => {
    const layers = [
      ...Object.entries(PACKERS).map(([name, pack]) => packed(name, pack(bytesOf(GIDS)))),
      objects([
        { gid: 1, properties: [{ name: 'a', value: { b: 1 } }] },
        { polygon: [{ x: 1, y: 2 }] },
      ]),
    ];
    const json = JSON.stringify(withSet({ ...SET, tiles: [animated(1)] }, layers));
    const xml = tmx(`<group><layer><data encoding="csv">1,2,3,4</data></layer></group>
      <objectgroup><object gid="2"/><object><polyline points="0,0 1,1"/></object></objectgroup>`);
    const junk = fc.constantFrom(
      '',
      '0',
      '-1',
      '1e99',
      '9999999',
      'null',
      '[]',
      '{}',
      '[null]',
      '"x"',
    );
    const folder = tempFolder(FILES);
    const check = (text, at, word) => {
      const words = text.split(/(\[\]|"[^"]*"(?=[,}])|\w+)/);
      words[at % words.length] = word;
      try {
        read(writeFiles(folder, { 'map.tmx': words.join('') }));
      } catch (error) {
        expect(error.name).toBe('Error');
        expect(error.message).not.toMatch(/Cannot read|not a function|not iterable|call stack/);
      }
    };
    forAll([fc.constantFrom(json, xml), int(0, 9999), junk], check, 600);
  });
});
