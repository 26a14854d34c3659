// Folders as people really have them.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine';
import { bakeFontOnce } from '../../tools/assets/fonts/font-cache.ts';
import { bakeFont } from '../../tools/assets/fonts/outline-font.ts';
import { keyTypes } from '../../tools/assets/key-types.ts';
import { bakeSfxr } from '../../tools/assets/sounds/sfxr.ts';
import { aseprite } from '../support/aseprite-writer.ts';
import { importFolder, tileMap } from '../support/assets.ts';
import { png, writeFiles } from '../support/files.ts';
import { buildGame, FIXTURES } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';

const require = createRequire(import.meta.url);
const image = (color = 1, width = 2) => png(width, 2, () => color);
const said = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
const BAD = {
  'a.png': 'x',
  'b.json': '{',
  'c.tmx': tileMap('gone.png'),
  'd.fnt': 'x',
  'e.aseprite': 'x',
};

function build(files, config) {
  const root = tempFolder();
  writeFiles(join(root, 'public/assets'), { 'hero.png': image(), ...files });
  const built = buildGame(
    join(FIXTURES, 'one-sprite'),
    join(root, 'public'),
    join(root, 'dist'),
    config,
  );
  return built.then(() => readFileSync(join(root, 'dist/licenses.txt'), 'utf8'));
}

test('a build names every bad file at once; ignored, they do no harm, and credits ship', async () => {
  const { message } = await build(BAD).catch((error) => error);
  for (const name of [...Object.keys(BAD), 'ignore']) expect(message).toContain(name);
  const notes = {
    'art/OFL.txt': 'Open font',
    'Credits.md': '\ufeffBy Zoë',
    LICENSE: 'Be kind',
    'todo.txt': 'Secret',
  };
  const licenses = await build(
    { ...BAD, ...notes, 'drafts/x.png': 'x' },
    { ignore: ['[a-c].*', '*.FNT', './e.aseprite', 'drafts\\'] },
  );
  for (const text of ['## art/OFL.txt\n\nOpen font', '\nBy Zoë', 'Be kind'])
    expect(licenses).toContain(text);
  expect(licenses).not.toContain('Secret');
});

test('a bad file fails only its own key, and what is left out is said once', async () => {
  const { assets, warnings } = await importFolder({
    ...BAD,
    'good.png': image(),
    'logo.svg': '<svg/>',
    'notes.txt': '',
    'x.xml': '<x/>',
  });
  expect(assets.sprite('good').width).toBe(2);
  expect(() => assets.sprite('a')).toThrow(/"a" could not be imported.*a.png: it is not a PNG/);
  expect(() => assets.data('b')).toThrow(/b.json: its JSON/);
  expect(warnings).toEqual(said(/^Left out.*: logo.svg, notes.txt, x.xml\./));
});

test('a file that has moved is found by its name, if only one has it', async () => {
  const files = {
    'maps/a.tmx': tileMap('Dungeon.png'),
    'maps/b.tmx': tileMap('C:\\art\\dungeon.png'),
    'art/dungeon.png': image(5),
  };
  const { assets, pixels, warnings } = await importFolder(files);
  for (const key of ['maps/a', 'maps/b'])
    expect(pixels(assets.map(key).layers[0].tileset)[0]).toEqual([5, 5]);
  expect(warnings).toEqual(
    said(/a.tmx: "Dungeon.png" is not there, so assets.art.dungeon.png/, /b.tmx/),
  );
  const { report } = await importFolder({ ...files, 'old2/dungeon.png': image() });
  expect(report).toMatch(/a.tmx.*art.dungeon.png or assets.old2.dungeon.png/);
});

const bmFont = (
  info,
  id,
) => `<font><info ${info}/><common lineHeight="2"/><pages><page id="0" file="page.png"/></pages>
  <chars><char id="${id}" x="0" y="0" width="2" height="2" xoffset="0" yoffset="0" xadvance="7"/></chars></font>`;

test('a .fnt goes before a .ttf, and a BMFont may be .xml, in any character set', async () => {
  const { assets, warnings } = await importFolder({
    'page.png': image(),
    'a.fnt': bmFont('unicode="1" charset="RUSSIAN"', 223),
    'a.ttf': 'never read',
    'b.xml': bmFont('unicode="0" charset="RUSSIAN"', 223),
    'c.xml': bmFont('unicode="0" charset=""', 128),
    'd.xml': bmFont('unicode="0" charset=""', 0x3042),
  });
  const letters = [...'abcd'].map((key) => Object.keys(assets.font(key).glyphs).join('').trim());
  expect(letters).toEqual([...'ßЯ€あ']);
  expect(warnings).toEqual(said(/a.ttf is hidden by assets.a.fnt/));
});

test.each([
  ['its first frame', png(1, 1, () => 0x010101), []],
  ['all its frames', png(2, 1, (x) => 0x010101 * (x + 1)), []],
  [
    'retouched',
    png(2, 1, (x) => 0x010101 * (3 * x + 1)),
    [/crab.png differs from assets.crab.aseprite/],
  ],
])('an export that is %s', async (_, exported, wanted) => {
  const frames = [1, 2].map((level) => ({ cels: [{ pixels: [[level, level, level, 255]] }] }));
  const source = aseprite({ width: 1, height: 1, layers: [{ name: 'shell' }], frames });
  expect((await importFolder({ 'crab.aseprite': source, 'crab.png': exported })).warnings).toEqual(
    said(...wanted),
  );
});

test("a map's export is warned of only if it differs", async () => {
  const tmj = (data) => ({
    ...{ type: 'map', width: 1, height: 1, tilewidth: 2, tileheight: 2 },
    tilesets: [{ firstgid: 1, tilewidth: 2, tileheight: 2, image: 't.png' }],
    layers: [{ type: 'tilelayer', name: 'Tiles', data }],
  });
  const files = {
    't.png': image(),
    'a.tmx': tileMap('t.png'),
    'a.json': tmj([1]),
    'b.tmx': tileMap('t.png'),
    'b.json': tmj([0]),
  };
  expect((await importFolder(files)).warnings).toEqual(said(/b.json differs from assets.b.tmx/));
});

test('sounds bake after Mutate', () => {
  const { Params } = require('jsfxr');
  const { random } = Math;
  Math.random = createRandom(1).next;
  const saved = Array.from({ length: 40 }, () =>
    JSON.stringify(new Params().pickupCoin().mutate().mutate()),
  );
  Math.random = random;
  expect(saved.join()).toMatch(/null[^]*"p_lpf_freq":1\.0/);
  for (const json of saved) expect(bakeSfxr(JSON.parse(json)).bytes.length).toBeGreaterThan(44);
});

test('CSV and ink are text, a decomposed name has the key that is typed, and cues are warned of', async () => {
  const { assets, warnings } = await importFolder({
    'waves.CSV': '\ufeffbat,3\r\nowl,1\r\n',
    'story.ink': 'Hello\n* [Bye]',
    'cafe\u0301.png': image(),
    'fx.json': { resources: ['fx.mp3'], spritemap: { hit: { start: 0, end: 1 } } },
  });
  expect([assets.data('waves'), assets.data('story')]).toEqual([
    'bat,3\nowl,1\n',
    'Hello\n* [Bye]',
  ]);
  expect(['caf\u00e9', 'cafe\u0301'].map((key) => assets.sprite(key).width)).toEqual([2, 2]);
  expect(warnings).toEqual(said(/fx.json: an audio sprite's cues/));
});

test("a Tiled project's class defaults fill in maps, layers, objects and classes within classes", async () => {
  const member = (name, type, value, propertyType) => ({ name, type, value, propertyType });
  const propertyTypes = [
    { name: 'Stats', members: [member('hp', 'int', 3), member('speed', 'float', 1.5)] },
    {
      name: 'Bat',
      members: [member('tint', 'color', '#ff102030'), member('stats', 'class', { hp: 5 }, 'Stats')],
    },
    { name: 'Way', type: 'enum', values: ['up'] },
  ];
  const objects = `<objectgroup name="Things" class="Stats"><object type="Bat"/><object class="Bat"><properties>
    <property name="stats" type="class" propertytype="Stats"><properties><property name="speed" type="float" value="9"/></properties></property>
    </properties></object></objectgroup>`;
  const { assets, warnings } = await importFolder({
    '../game.tiled-project': { propertyTypes },
    't.png': image(),
    'cave.tmx': tileMap('t.png', 'class="Stats"', objects),
  });
  const map = assets.map('cave');
  expect([
    warnings,
    ...[map, map.layers[1], ...map.objects()].map(({ properties }) => properties),
  ]).toEqual([
    [],
    { hp: 3, speed: 1.5 },
    { hp: 3, speed: 1.5 },
    { tint: 0x102030, stats: { hp: 5, speed: 1.5 } },
    { tint: 0x102030, stats: { hp: 5, speed: 9 } },
  ]);
});

test('a class that holds itself is refused', async () => {
  const members = [{ name: 'next', type: 'class', propertyType: 'Loop', value: {} }];
  const files = {
    'a.tiled-project': { propertyTypes: [{ name: 'Loop', members }] },
    't.png': image(),
    'a.tmx': tileMap('t.png'),
  };
  expect((await importFolder(files)).warnings).toEqual(said(/class defaults are left out.*limit/));
});

test('maps that each embed the same tileset ship it once', async () => {
  const { pack, assets } = await importFolder({
    't.png': image(1, 8),
    'a.tmx': tileMap('t.png'),
    'b.tmx': tileMap('t.png'),
  });
  expect(Object.keys(pack.sprites)).toHaveLength(2);
  expect(
    ['a', 'b'].map((key) => assets.sprite(assets.map(key).layers[0].tileset).frames.length),
  ).toEqual([4, 4]);
});

test('a font from the cache is the font as it is baked, for each size', () => {
  const bytes = readFileSync(require.resolve('galmuri/dist/Galmuri7.ttf'));
  for (const size of [8, 16, 8]) {
    expect(bakeFontOnce(bytes, { size, keep: /[A-Z]/ })).toEqual(
      bakeFont(bytes, { size, keep: /[A-Z]/ }),
    );
  }
});

test('what a pack often holds is read rightly, or its fault is named', async () => {
  const starling = (names) =>
    `<TextureAtlas imagePath="old.png">${names.map((name) => `<SubTexture name="${name}" x="0" y="0" width="2" height="2"/>`).join('')}</TextureAtlas>`;
  const frame = { frame: { x: 0, y: 0, w: 2, h: 2 }, sourceSize: { w: 2, h: 2 } };
  const { assets, warnings, report, files } = await importFolder({
    'empty.wav': '',
    'page.mp3': '<html>404</html>',
    'foe.png': image(),
    'foe.xml': starling(['attack10000', 'attack10001', 'attack20000', 'run00001', 'run00002']),
    'star.png': image(),
    'star.json': { frames: { one: frame }, meta: { image: 'star.png', size: { w: 4, h: 4 } } },
    'star.xml': starling(['other']),
    'ship #1.png': image(),
    'tile_2x2.png': image(),
    'tile_2x4.png': image(),
    'px.png': image(),
    'px.fnt':
      'common lineHeight=2\npage id=0 file="a_0.png"\nchar id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2',
  });
  expect(report).toMatch(/empty.wav: it is empty[^]*page.mp3: it is empty or a web page/);
  expect(Object.keys(assets.sprite('foe').tags)).toEqual(['attack1', 'attack2', 'run']);
  expect(assets.font('px').glyphs.A.advance).toBe(2);
  const all = files.flatMap((file) => file.assets);
  expect(keyTypes(all, [])).toContain('"ship #1"');
  expect(warnings).toEqual(
    said(/star.xml differs/, /"old.png" is not there/, /"a_0.png" is not there/, /4x4.*now 2x2/),
  );
});
