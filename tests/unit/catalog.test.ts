import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { animate, createAnimation } from '../../src/engine';
import { headless } from '../../src/engine/testing';
import { Catalog } from '../../tools/assets/catalog.ts';
import { describeBadFiles } from '../../tools/assets/finish.ts';
import { buildGroups } from '../../tools/assets/groups.ts';
import { keyTypes } from '../../tools/assets/key-types.ts';
import { decodeWebp } from '../../tools/assets/images/photos.ts';
import { aseprite } from '../support/aseprite-writer.ts';
import { png, wav, writeFiles } from '../support/files.ts';
import { buildGame, FIXTURES } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';
import { typeErrors } from '../support/type-errors.ts';

const image = (width = 2, height = 2) => png(width, height, (x) => 0x102030 + (x & 1));
const sound = wav(0.01, () => 0);
const hero = aseprite({
  width: 1,
  height: 1,
  layers: [{ name: 'body' }, { name: 'secret', visible: false }],
  frames: [100, 50, 100].map((duration) => ({
    duration,
    cels: [{ pixels: [[1, 2, 3, 255]] }, { pixels: [[9, 9, 9, 255]] }],
  })),
  tags: [
    { name: 'run', from: 0, to: 2, direction: 'pingpong' },
    { name: 'hit', from: 1, to: 2, repeat: 1 },
  ],
});
const sheet = {
  frames: [{ frame: { x: 0, y: 0, w: 1, h: 2 }, duration: 100 }],
  meta: { app: 'https://www.aseprite.org/', image: 'C:\\art\\hero.png' },
};
const tmx = (
  source = 'Tiles.png',
  name = 'Walls',
) => `<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
  <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="${source}"/></tileset>
  <layer name="${name}" width="1" height="1"><data encoding="csv">1</data></layer></map>`;
const tmj = {
  type: 'map',
  orientation: 'orthogonal',
  width: 9,
  height: 9,
  tilewidth: 2,
  tileheight: 2,
  tilesets: [],
  layers: [],
};

function catalogOf(files) {
  const root = tempFolder();
  return new Catalog(writeFiles(join(root, 'assets'), files), root);
}
const packOf = (files) => buildGroups(catalogOf(files).read(), []).get('').pack;
const reportOf = (catalog) => describeBadFiles(catalog.read());

async function contextOf(files, lazy = []) {
  const groups = buildGroups(catalogOf(files).read(), lazy);
  const assets = Object.fromEntries([...groups].map(([name, { pack }]) => [name, pack]));
  const game = await headless({
    id: 'test',
    assets,
    scenes: { a: (ctx) => ({ state: ctx, draw() {} }) },
  });
  return [game.state, game];
}

test('a source hides its exports, and each kind has its own keys', () => {
  const exports = { 'hero.json': sheet, 'hero.png': image() };
  expect(packOf({ 'hero.aseprite': hero, ...exports }).sprites.hero.frames).toHaveLength(3);
  expect(packOf(exports).sprites.hero).toMatchObject({ width: 1, height: 2 });
  const pack = packOf({
    'cave.tmx': tmx('cave.png'),
    'cave.json': tmj,
    'cave.png': image(),
    'cave.mp3': sound,
    'cave.OGG': sound,
    'ui/Bat Wing.1x2.PNG': image(),
    'constructor.json': '\ufeff{"hp": 3}\r\n',
  });
  expect(pack.maps.cave.width).toBe(2);
  expect(pack.sounds.cave.map(({ name }) => name)).toEqual([
    expect.stringMatching(/\.ogg$/),
    expect.stringMatching(/\.mp3$/),
  ]);
  expect(pack.sprites['ui/Bat Wing'].frames).toHaveLength(2);
  expect({ ...pack.data }).toEqual({ constructor: { hp: 3 } });
});

test.each([
  [
    { 'a.png': image(), 'a.1x1.png': image() },
    /a\.1x1\.png and assets\/a\.png are both the sprite "a"/,
  ],
  [{ 'a.ase': hero, 'a.aseprite': hero }, /a\.ase and assets\/a\.aseprite/],
  [{ 'a.tmj': tmj, 'a.tmx': tmx() }, /a\.tmj and assets\/a\.tmx/],
  [{ 'a.png': image().subarray(0, 50) }, /^assets\/a\.png: the PNG image is cut short/],
  [{ 'a.png': 'oops' }, /a\.png: it is not a PNG/],
  [{ 'a.3x3.png': image() }, /a\.3x3\.png: 2x2 is not a whole number of 3x3/],
  [{ 'a.png': image(4097, 1) }, /a\.png: .*4097x1 is over the limit of 4096/],
  [{ 'a.png': Buffer.from(image()).fill(0x7f, 16, 24) }, /a\.png: .*the limit is/],
  [{ 'a.png': image(), 'a.normal.png': image(3) }, /a\.png: .*2x2.*a\.normal\.png.*3x2/],
  [{ 'a.json': '{"hp": ' }, /^assets\/a\.json: .*JSON/],
  [{ 'a.tmx': tmx() }, /a\.tmx: .*"Tiles\.png", which does not exist/],
  [{ 'a.tmx': tmx('../../a.png') }, /a\.tmx: .*outside the project/],
])('bad input %# names its file and cause', (files, message) => {
  expect(reportOf(catalogOf(files))).toMatch(message);
});

test('an image too large for a texture can still be cut up', () => {
  const { sprites } = packOf({
    'a.tmx': tmx(),
    'tiles.png': image(4098, 2),
    'b.2x2.png': image(4098, 2),
  });
  expect(Object.values(sprites).map(({ frames }) => frames.length)).toEqual([2049, 2049]);
});

test('many images share pages, and each keeps its pixels', () => {
  const colorOf = (n, x, y) => (x + y === 0 ? null : n * 4099 + x * 7 + y);
  const sizes = Array.from({ length: 60 }, (_, n) => [
    1 + ((n * 37) % 700),
    2 + ((n * 91) % 500),
  ]).concat([[2500, 3]]);
  const files = Object.fromEntries(
    sizes.map((size, n) => [`${n}.png`, png(...size, (x, y) => colorOf(n, x, y))]),
  );
  const built = buildGroups(catalogOf(files).read(), []).get('');
  const pages = new Map(
    Object.entries(built.pack.pages).map(([id, { file }]) => [
      +id,
      decodeWebp(built.files.get(file)(true)),
    ]),
  );
  expect(pages.size).toBeOneOf([3, 4]);
  sizes.forEach(([width, height], n) => {
    const { page, x, y, left, top } = built.pack.sprites[n].frames[0];
    const { data, width: stride } = pages.get(page);
    for (const [across, down] of [
      [0, 1],
      [width - 1, height - 1],
    ]) {
      expect(data.readUInt32BE(((y + down - top) * stride + x + across - left) * 4) >>> 8).toBe(
        colorOf(n, across, down),
      );
    }
  });
});

test('only what changed is read again, along with what refers to it', () => {
  const catalog = catalogOf({ 'a.tmx': tmx(), 'b.png': image(), 'tiles.png': image() });
  const before = catalog.read().files;
  writeFiles(catalog.folder, { 'tiles.png': image(4, 2) });
  expect(catalog.read().files.map(({ assets }, at) => assets === before[at].assets)).toEqual([
    false,
    true,
    false,
  ]);
});

test('a file added since the last read is found, in any letter case', () => {
  const catalog = catalogOf({ 'a.tmx': tmx('Late.png') });
  expect(reportOf(catalog)).toMatch(/Late\.png/);
  writeFiles(catalog.folder, { 'late.png': image() });
  expect(catalog.read().files.map(({ path }) => path)).toEqual(['a.tmx', 'late.png']);
});

test('the build warns of a sound that Safari lacks', () => {
  const { warnings } = catalogOf({ 'a.ogg': sound, 'b.ogg': sound, 'b.m4a': sound }).read();
  expect(warnings).toEqual([expect.stringMatching(/Safari.*"a" is only ogg\./)]);
});

test('a build ships hashed packs, and no sources, hidden layers or strays', async () => {
  const strays = {
    '.DS_Store': 'x',
    'assets/.DS_Store': 'x',
    'assets/hero.png~': 'x',
    'assets/a.tmx.bak': 'x',
    'assets/world/backups/w.ldtk': 'x',
    'assets/art.psd': 'x',
    'assets/a.autosave.tmx': 'x',
  };
  const root = tempFolder();
  const publicDir = writeFiles(join(root, 'public'), {
    'icon.png': image(),
    'assets/hero.aseprite': hero,
    'assets/a.tmx': tmx(),
    'assets/tiles.png': image(),
    ...strays,
  });
  const build = async () => {
    await buildGame(join(FIXTURES, 'one-sprite'), publicDir, join(root, 'dist'));
    return readdirSync(join(root, 'dist'), { recursive: true })
      .map((path) => path.replace('\\', '/'))
      .sort();
  };
  const first = await build();
  expect(first.map((path) => path.replace(/-[\w-]{8,10}\./, '-HASH.')).sort()).toEqual([
    'assets',
    'assets/assets-HASH.json',
    'assets/assets-HASH.webp',
    'assets/boot-HASH.js',
    'assets/font-HASH.json',
    'assets/font-HASH.webp',
    'assets/index-HASH.js',
    'assets/pixi-HASH.js',
    'icon.png',
    'index.html',
    'licenses.txt',
    'sw.js',
  ]);
  const atlas = decodeWebp(
    readFileSync(
      join(
        root,
        'dist',
        first.find((path) => /assets-.*webp/.test(path)),
      ),
    ),
  );
  expect(
    [
      [1, 2, 3, 255],
      [9, 9, 9, 255],
    ].map((color) => atlas.data.includes(Buffer.from(color))),
  ).toEqual([true, false]);

  writeFiles(publicDir, { 'assets/tiles.png': png(2, 2, () => 7) });
  expect((await build()).filter((path) => !first.includes(path))).toHaveLength(3);
  rmSync(join(publicDir, 'assets/tiles.png'));
  await expect(build()).rejects.toThrow(/a\.tmx: .*Tiles\.png/);
});

test('a typo in a key, tag or layer fails tsc', () => {
  const { files } = catalogOf({
    'hero.aseprite': hero,
    'cave.tmx': tmx('tiles.png', 'Wall &quot;A&quot;'),
    'tiles.png': image(),
    'blip.wav': sound,
  }).read();
  const folder = tempFolder({
    'assets.d.ts': keyTypes(
      files.flatMap(({ assets }) => assets),
      [],
    ),
  });
  expect(typeErrors([join(FIXTURES, 'typed-keys.ts'), join(folder, 'assets.d.ts')])).toEqual([]);
});

test('at run time a typo suggests the nearest name, and a lazy key says to wait', async () => {
  const [ctx, game] = await contextOf(
    {
      'hero.aseprite': hero,
      'maps/cave.tmx': tmx(),
      'maps/tiles.png': image(),
      'boss/big.png': image(),
    },
    ['boss'],
  );
  expect(() => ctx.assets.sprite('hreo')).toThrow(
    'Unknown sprite "hreo". Did you mean "hero"? Sprites are the images and .pixels files in public/assets.',
  );
  expect(() => ctx.assets.sprite('hero.png')).toThrow('Did you mean "hero"?');
  expect(() => ctx.assets.map('cave')).toThrow('Did you mean "maps/cave"?');
  expect(() => ctx.assets.map('maps/cave').tiles('wall')).toThrow('Did you mean "Walls"?');
  expect(() => ctx.assets.sprite('boss/big')).toThrow('ctx.assets.load("boss")');
  expect(ctx.assets.load('boss')).toBe(0);
  game.step();
  expect([ctx.assets.load('boss'), ctx.assets.sprite('boss/big').width]).toEqual([1, 2]);
});

test('tags play on ticks, with frame and end callbacks', async () => {
  const [ctx] = await contextOf({ 'hero.aseprite': hero });
  const play = (tag, ticks) => {
    const look = createAnimation('hero');
    let log = '';
    for (let tick = 0; tick < ticks; tick++) {
      animate(ctx, look, tag, { onFrame: () => (log += ' '), onEnd: () => (log += '!') });
      log += look.frame;
    }
    return log;
  };
  expect(play('run', 20)).toBe(' 000000 111 222222 111 !00');
  expect(play('hit', 12)).toBe(' 111 222222!222');
  expect(() => play('rnu', 1)).toThrow('Did you mean "run"?');
});
