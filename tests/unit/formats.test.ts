// Files that their format allows, though few tools write them so.
import iconv from 'iconv-lite';
import { Compiler, CompilerOptions } from 'inkjs/full';
import { GifWriter } from 'omggif';
import { expect, test } from 'vitest';
import { cellToWorld, move, worldToCell } from '../../src/engine';
import { aseprite } from '../support/aseprite-writer.ts';
import { importFolder, tileMap } from '../support/assets.ts';
import { png } from '../support/files.ts';

const PAGE = png(2, 2, () => 0xffffff);

test.each([
  ['y', 32, 37, 19, { x: 640, y: 560 }, [688, 597]],
  ['x', 37, 32, 19, { x: 560, y: 640 }, [597, 688]],
  ['y', 33, 36, 19, { x: 640, y: 540 }, [688, 575]],
  ['y', 32, 37, 18, { x: 640, y: 540 }, [688, 576]],
])(
  'hexagons along %s, of %ix%i with a side of %i, lie as in Tiled 1.10.1',
  async (axis, width, height, side, corner, size) => {
    const { assets } = await importFolder({
      'a.tmx': `<map orientation="hexagonal" staggeraxis="${axis}" hexsidelength="${side}" width="21" height="21"
      tilewidth="${width}" tileheight="${height}"><layer name="A"><data encoding="csv">${Array(441).fill(0)}</data></layer></map>`,
    });
    const map = assets.map('a');
    const [first, last] = [0, 20].map((at) => cellToWorld(map.tiles('A'), { x: at, y: at }));
    expect({ x: last.x - first.x, y: last.y - first.y }).toEqual(corner);
    expect([map.width, map.height]).toEqual(size);
    expect(worldToCell(map.tiles('A'), last)).toEqual({ x: 20, y: 20 });
  },
);

test('a Starling pivot reaches only the later frames of its own animation', async () => {
  const names = ['run0000', 'coin0000', 'run0001', 'coin0001', 'door', 'run0002', 'run0003'];
  const pivots = { run0000: 'pivotX="1" pivotY="2"', run0002: 'pivotX="2" pivotY="2"' };
  const frames = names.map(
    (name) => `<SubTexture name="${name}" x="0" y="0" width="2" height="2" ${pivots[name] ?? ''}/>`,
  );
  const { assets } = await importFolder({
    'a.png': PAGE,
    'a.xml': `<TextureAtlas imagePath="a.png">${frames.join('')}</TextureAtlas>`,
  });
  const pivotOf = (name) => assets.sprite(`a#${name}`).slices.pivot?.[0].pivot.x ?? '-';
  expect(names.map(pivotOf).join(' ')).toBe('1 - 1 - - 2 2');
});

const char = (id, advance, more = '') =>
  `<char id="${id}" x="0" y="0" width="2" height="2" xoffset="0" yoffset="0" xadvance="${advance}" ${more}/>`;
const font = (chars) => `<?xml version="1.0"?><font><info face="R&B"/><common lineHeight="4"/>
  <chars>${chars}</chars><pages><page id="0" file="a&amp;b.png"/></pages></font>`;

test.each(['a.fnt', 'a.xml'])('a BMFont in %s is read as XML', async (name) => {
  const { assets, warnings } = await importFolder({
    'a&b.png': PAGE,
    [name]: font(`${char(65, 3)}<!-- ${char(65, 9)} <TextureAtlas> -->${char('&#54;6', 5)}
      ${char(60, 6, 'letter="<"')}${char(34, 7, 'letter="""')}`),
  });
  expect(warnings).toEqual([]);
  expect([...'AB<"'].map((letter) => assets.font('a').glyphs[letter].advance)).toEqual([
    3, 5, 6, 7,
  ]);
});

test.each([
  ['UTF-16', 'utf-16le', true],
  ['UTF-16', 'utf-16be', true],
  ['UTF-16LE', 'utf-16le', false],
  ['UTF-16BE', 'utf-16be', false],
  ['windows-1252', 'cp1252', false],
])('XML that declares %s is read as %s', async (declared, encoding, addBOM) => {
  const encoded = (xml) =>
    iconv.encode(`<?xml version="1.0" encoding="${declared}"?>${xml}`, encoding, { addBOM });
  const { assets, warnings } = await importFolder({
    'é€.png': PAGE,
    'map.tmx': encoded(tileMap('é€.png')),
    'pack.xml': encoded(
      '<TextureAtlas imagePath="é€.png"><SubTexture name="œuf" x="0" y="0" width="1" height="2"/></TextureAtlas>',
    ),
    'font.xml': encoded(
      `<font><common lineHeight="4"/><pages><page id="0" file="é€.png"/></pages><chars>${char(65, 3)}</chars></font>`,
    ),
  });
  expect(warnings).toEqual([]);
  expect([
    assets.map('map').width,
    assets.sprite('pack#œuf').height,
    assets.font('font').lineHeight,
  ]).toEqual([2, 2, 4]);
});

test('JSON and CSV are read from UTF-16 too', async () => {
  const encoded = (text) => iconv.encode(text, 'utf-16le', { addBOM: true });
  const { assets } = await importFolder({ 'a.json': encoded('["猫"]'), 'b.csv': encoded('猫,1') });
  expect([assets.data('a'), assets.data('b')]).toEqual([['猫'], '猫,1']);
});

/** Each frame is its colours, from the top down, and its options. */
function gif(...frames) {
  const bytes = Buffer.alloc(999);
  const writer = new GifWriter(bytes, 1, frames[0][0].length, { palette: [...Array(16).keys()] });
  for (const [column, options] of frames) writer.addFrame(0, 0, 1, column.length, column, options);
  return bytes.subarray(0, writer.end());
}
const FIRST_BLOCK = 13 + 3 * 16;

test('a GIF ends at its trailer, and a frame with no control block has none', async () => {
  const bytes = gif([[0, 1], { transparent: 0, delay: 5, disposal: 2 }], [[0, 2]], [[3]]);
  const plainText = Buffer.from([0x21, 0x01, 12, ...Array(12).fill(0), 1, 65, 0]);
  const { assets, pixels, warnings } = await importFolder({
    'a.gif': Buffer.concat([
      ...[bytes.subarray(0, FIRST_BLOCK), plainText, bytes.subarray(FIRST_BLOCK)],
      Buffer.alloc(500, 7),
    ]),
  });
  expect(warnings).toEqual([]);
  expect([0, 1, 2].map((frame) => pixels('a', frame).flat())).toEqual([
    [null, 1],
    [0, 2],
    [3, 2],
  ]);
  expect(assets.sprite('a').durations).toEqual([50, 100, 100]);
});

test.each([[[0, 1]], [[0, 2, 1, 3]], [[0, 8, 4, 2, 6, 1, 3, 5, 7]]])(
  'an interlaced GIF has its rows %j in order',
  async (rows) => {
    const bytes = gif([rows]);
    bytes[FIRST_BLOCK + 9] |= 0x40;
    const { pixels } = await importFolder({ 'a.gif': bytes });
    expect(pixels('a').flat()).toEqual([...rows.keys()]);
  },
);

test("a world's pattern that matches no map is warned of", async () => {
  const patterns = ['room-(\\d+)-(\\d+)', 'cave-(\\d+)-(\\d+)', 'room-(\\d+)'];
  const { assets, warnings } = await importFolder({
    'a.png': PAGE,
    'room-1-2.tmx': tileMap('a.png'),
    'a.world': { patterns: patterns.map((regexp) => ({ regexp })) },
  });
  expect(assets.rooms('a')).toHaveLength(1);
  expect(warnings).toEqual(
    patterns.slice(1).map((one) => expect.stringContaining(`a.world has the pattern "${one}"`)),
  );
});

const STORY = {
  'main.ink': `INCLUDE parts/inn.ink // The first.\r
    /* \nINCLUDE gone.ink\n */
    You have {coins} coins.
    -> inn
    === road ===
    {double(coins)} miles. -> sign`,
  'parts/inn.ink': `INCLUDE parts/rules.ink
    Night falls.
    === inn ===
    = door
    Knock. -> road`,
  'parts/rules.ink': `VAR coins = 3
    Once upon a time.
    = sign
    The end. -> END
    === function double(x) ===
    ~ return 2 * x`,
};

test('an ink story plays with its INCLUDEs, as ink itself joins them', async () => {
  const { assets, warnings } = await importFolder(STORY);
  const fileHandler = {
    ResolveInkFilename: (name) => name,
    LoadInkFileContents: (name) => STORY[name],
  };
  const byInk = new Compiler(
    STORY['main.ink'],
    new CompilerOptions(null, [], false, null, fileHandler),
  );
  const told = new Compiler(assets.data('main')).Compile().ContinueMaximally();
  expect(told).toBe(byInk.Compile().ContinueMaximally());
  expect(told).toMatch(
    /^Once upon a time.\nNight falls.\nYou have 3 coins.\nKnock. 6 miles. The end/,
  );
  expect(warnings).toEqual([]);
});

test.each([
  ['INCLUDE gone.ink', /a.ink: it refers to "gone.ink", which does not exist/],
  ['INCLUDE a.ink', /a.ink: "a.ink" is included twice/],
])('a story that says %s is named', async (story, message) => {
  const { assets } = await importFolder({ 'a.ink': story });
  expect(() => assets.data('a')).toThrow(message);
});

test('a capsule has round ends, in a map and in a tile', async () => {
  const capsule = (size) =>
    `<objectgroup><object x="0" y="0" ${size}><capsule/></object></objectgroup>`;
  const { assets } = await importFolder({
    'a.png': png(16, 16, () => 0),
    'a.tmx': `<map width="1" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>
        <tile id="0">${capsule('width="16" height="8"')}</tile></tileset>
      <layer name="A"><data encoding="csv">1</data></layer>${capsule('width="5" height="9"')}</map>`,
  });
  const map = assets.map('a');
  expect(map.objects()).toMatchObject([{ shape: 'polygon', x: 0, y: 0, width: 5, height: 9 }]);
  const landings = [0, 8, 15].map((x) => {
    const body = { x, y: -9, width: 1, height: 1 };
    move(body, 0, 99, { tiles: map.tiles('A') });
    return body.y + 1;
  });
  expect(landings).toEqual([2, 0, 2]);
});

test("in JSON, a class's members have the types that the project gives them", async () => {
  const members = [
    { name: 'code', type: 'string', value: '' },
    { name: 'tint', type: 'color', value: '#ff000001' },
    { name: 'glow', type: 'color', value: '#ff000001' },
  ];
  const value = { code: '#ff102030', tint: '#ff102030', glow: '' };
  const { assets } = await importFolder({
    'a.tiled-project': { propertyTypes: [{ name: 'Door', members }] },
    'a.tmj': {
      ...{ width: 1, height: 1, tilewidth: 1, tileheight: 1, layers: [] },
      properties: [{ name: 'door', type: 'class', propertytype: 'Door', value }],
    },
  });
  expect(assets.map('a').properties.door).toEqual({
    code: '#ff102030',
    tint: 0x102030,
    glow: null,
  });
});

const tag = (from) => ({ name: 'run', from, to: from });
const sheet = (numbers, frameTags) => ({
  frames: numbers.map((at) => ({ filename: `a ${at}.ase`, frame: { x: 0, y: 0, w: 1, h: 1 } })),
  meta: { app: 'aseprite', image: 'page.png', frameTags },
});
const ICONS = {
  jsonVersion: '1.5.3',
  defs: {
    tilesets: [
      { uid: 1, identifier: 'Icons', pxWid: 1, pxHei: 1, tileGridSize: 1, embedAtlas: 'LdtkIcons' },
    ],
    layers: [{ uid: 2 }],
    entities: [],
  },
  levels: [
    {
      ...{ identifier: 'A', pxWid: 1, pxHei: 1 },
      layerInstances: [
        {
          ...{ __identifier: 'A', __type: 'Tiles', __cWid: 1, __cHei: 1, __gridSize: 1 },
          ...{ __tilesetDefUid: 1, layerDefUid: 2, gridTiles: [{ px: [0, 0], t: 0, f: 0 }] },
        },
      ],
    },
  ],
};

test.each([
  [
    'a.ase',
    /two tags are named "run"/,
    aseprite({ width: 1, height: 1, frames: [{}, {}], tags: [tag(0), tag(1)] }),
  ],
  ['a.json', /two tags are named "run"/, sheet([0, 1], [tag(0), tag(1)])],
  ['a.json', /Ignore Empty/, sheet([0, 2, 3], [tag(2)])],
  ['a.ldtk', /built-in icons/, ICONS],
  [
    'a.tmx',
    /hidden layer "Glow".*blend mode/,
    tileMap(
      'page.png',
      '',
      '<layer name="Glow" visible="0" mode="add"><data encoding="csv">1</data></layer>',
    ),
  ],
])('what %s loses is warned of: %s', async (name, message, content) => {
  const { warnings, report } = await importFolder({ 'page.png': PAGE, [name]: content });
  expect([report, warnings]).toEqual([undefined, [expect.stringMatching(message)]]);
});
