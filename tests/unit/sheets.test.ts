// Atlases, declared grids, numbered files, and the image formats other than PNG.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import encodeJpeg, { init as initJpeg } from '@jsquash/jpeg/encode.js';
import encodeWebp, { init as initWebp } from '@jsquash/webp/encode.js';
import { GifWriter } from 'omggif';
import { expect, test } from 'vitest';
import { keyTypes } from '../../tools/assets/key-types.ts';
import { importFolder, tileMap } from '../support/assets.ts';
import { png } from '../support/files.ts';

const picture = (rows) => png(rows[0].length, rows.length, (x, y) => rows[y][x]);
// The right two columns are a 3x2 picture that was turned clockwise.
const PAGE = picture([
  [7, 4, 1],
  [8, 5, 2],
  [9, 6, 3],
]);
const UPRIGHT = [
  [null, null, null, null],
  [null, 1, 2, 3],
  [null, 4, 5, 6],
];
const turned = {
  frame: { x: 1, y: 0, w: 3, h: 2 },
  rotated: true,
  spriteSourceSize: { x: 1, y: 1, w: 3, h: 2 },
  sourceSize: { w: 4, h: 3 },
};
const pivot = { x: 0.5, y: 1 };
const dot = (y) => ({ frame: { x: 0, y, w: 1, h: 1 } });
const HASH = { 'run_10.png': dot(1), 'run_2.png': dot(0), 'ui/door.PNG': { ...turned, pivot } };
const LIST = Object.entries(HASH).map(([filename, frame]) => ({ filename, ...frame }));
const meta = { image: 'C:\\art\\page.png' };

test.each([
  ['a hash', { 'pack.json': { frames: HASH, meta } }],
  ['an array', { 'pack.json': { frames: LIST, meta } }],
  [
    "Phaser's pages",
    {
      'pack.json': {
        textures: [LIST.slice(0, 1), LIST.slice(1)].map((frames) => ({
          image: 'page.png',
          frames,
        })),
      },
    },
  ],
  [
    "Pixi's pages",
    {
      'pack.json': {
        frames: { 'ui/door.png': { ...turned, anchor: pivot } },
        meta: { ...meta, related_multi_packs: ['more.json'] },
      },
      'more.json': {
        frames: LIST.slice(0, 2),
        meta: { ...meta, related_multi_packs: ['pack.json'] },
      },
    },
  ],
  [
    'Starling',
    {
      'pack.xml': `\ufeff<?xml version="1.0"?>\r\n<TextureAtlas imagePath="PAGE.png">
        <SubTexture name="run_10" x="0" y="1" width="1" height="1"/><SubTexture name="run_2" x="0" y="0" width="1" height="1"/>
        <SubTexture name="ui/door.png" x="1" y="0" width="2" height="3" rotated="true"
          frameX="-1" frameY="-1" frameWidth="4" frameHeight="3" pivotX="2" pivotY="3"/></TextureAtlas>`,
    },
  ],
])('an atlas as %s has its names, tags, turns, trims and pivots', async (_, files) => {
  const { assets, pixels, warnings, report, ...contents } = await importFolder({
    ...files,
    'page.png': PAGE,
  });
  expect([report, warnings]).toEqual([undefined, []]);
  expect(pixels('pack#ui/door')).toEqual(UPRIGHT);
  expect(assets.slice('pack#ui/door', 'pivot').pivot).toEqual({ x: 2, y: 3 });
  const { frames, tags } = assets.sprite('pack');
  expect([frames.length, ...tags.run.frames.map((frame) => pixels('pack', frame))]).toEqual([
    3,
    [[7]],
    [[8]],
  ]);
  expect(
    keyTypes(
      contents.files.flatMap((file) => file.assets),
      [],
    ),
  ).toContain('"pack#run_2"');
});

test("Pixi's animations are tags, and a game's own data with frames stays data", async () => {
  const animations = { blink: ['run_10.png', 'run_2.png', 'run_10.png'], lost: ['gone.png'] };
  const { assets, pixels, warnings } = await importFolder({
    'pack.json': { frames: HASH, animations },
    'pack.png': PAGE,
    'boxes.json': { frames: LIST.slice(0, 1) },
  });
  expect(
    assets.sprite('pack').tags.blink.frames.map((frame) => pixels('pack', frame)[0][0]),
  ).toEqual([8, 7, 8]);
  expect(warnings).toEqual([expect.stringMatching(/pack.json: the animation "lost" is left out/)]);
  expect(assets.data('boxes').frames).toHaveLength(1);
});

test('a declared grid has a margin, spacing, tags and timing, and its image is still a tileset', async () => {
  const { assets, pixels, warnings } = await importFolder({
    'bat.png': png(7, 5, (x, y) => (x % 2 && y % 2 ? 10 * y + x : 0xff)),
    'bat.sheet.json': {
      ...{ frameWidth: 1, frameHeight: 1, margin: 1, spacing: 1, count: 5, duration: 80 },
      tags: { fly: { from: 2, to: 4, direction: 'pingpong', duration: 50 } },
    },
    'cave.tmx': tileMap('bat.png'),
  });
  expect(warnings).toEqual([]);
  expect(assets.sprite('bat')).toMatchObject({
    durations: [80, 80, 50, 50, 50],
    tags: { fly: { frames: [2, 3, 4, 3] } },
  });
  expect([0, 1, 2, 3, 4].map((frame) => pixels('bat', frame)[0][0])).toEqual([11, 13, 15, 31, 33]);
  expect(pixels(assets.map('cave').tiles('Tiles').tileset)).toEqual([
    [0xff, 0xff],
    [0xff, 11],
  ]);
});

test.each([
  [{ frameWidht: 1 }, /a.sheet.json: "frameWidht"/],
  [{ frameWidth: 9 }, /no room for a frame of 9x3/],
  [{ frameWidth: 1, tags: { run: { from: 1, to: 3 } } }, /tag "run".*0 to 2/],
  [{ frameWidth: 1, duration: [1] }, /1 durations for 3 frames/],
])('a wrong declaration is named: %j', async (declaration, message) => {
  expect((await importFolder({ 'a.png': PAGE, 'a.sheet.json': declaration })).report).toMatch(
    message,
  );
});

test('a grid that cuts part of its image off is warned of', async () => {
  const { warnings } = await importFolder({ 'a.png': PAGE, 'a.sheet.json': { frameWidth: 2 } });
  expect(warnings).toEqual([expect.stringMatching(/leaves out part of the 3x3 image/)]);
});

test('numbered files are also one animation, unless its key is taken', async () => {
  const numbered = (...names) =>
    Object.fromEntries(names.map((name, at) => [name, picture([[at]])]));
  const { assets, pixels, warnings } = await importFolder({
    ...numbered(
      'bat-1.png',
      'bat-2.png',
      'bat-10.png',
      'owl/0.png',
      'owl/1.png',
      'cat1.png',
      'cat2.png',
      'cat.png',
    ),
    'owl.sheet.json': { duration: 40 },
  });
  expect([0, 1, 2].map((frame) => pixels('bat', frame)[0][0])).toEqual([0, 1, 2]);
  expect([pixels('bat-2'), pixels('cat'), assets.sprite('owl').durations]).toEqual([
    [[1]],
    [[7]],
    [40, 40],
  ]);
  expect(warnings).toEqual(['Numbered images are also played as one sprite: "bat".']);
});

function gif() {
  const bytes = Buffer.alloc(999);
  const writer = new GifWriter(bytes, 3, 1, { palette: [0, 1, 2, 3] });
  writer.addFrame(0, 0, 3, 1, [1, 1, 0], { transparent: 0, delay: 5, disposal: 1 });
  writer.addFrame(1, 0, 1, 1, [2], { delay: 0, disposal: 3 });
  writer.addFrame(0, 0, 1, 1, [3], { delay: 20, disposal: 2 });
  writer.addFrame(2, 0, 1, 1, [2], { delay: 2 });
  return bytes.subarray(0, writer.end());
}

async function photos() {
  const wasm = (path) =>
    new WebAssembly.Module(
      readFileSync(createRequire(import.meta.url).resolve(`@jsquash/${path}.wasm`)),
    );
  await initJpeg(wasm('jpeg/codec/enc/mozjpeg_enc'));
  await initWebp(wasm('webp/codec/enc/webp_enc_simd'));
  const image = {
    width: 32,
    height: 2,
    data: new Uint8ClampedArray(Buffer.alloc(256, Buffer.from([200, 100, 50, 255]))),
  };
  return [await encodeJpeg(image, { quality: 100 }), await encodeWebp(image, { lossless: 1 })].map(
    (bytes) => Buffer.from(bytes),
  );
}

test('a GIF has its frames, as a browser builds them up, and their timing', async () => {
  const { assets, pixels } = await importFolder({ 'a.GIF': gif() });
  expect([0, 1, 2, 3].map((frame) => pixels('a', frame)[0])).toEqual([
    [1, 1, null],
    [1, 2, null],
    [3, 1, null],
    [null, 1, 2],
  ]);
  expect(assets.sprite('a').durations).toEqual([50, 100, 200, 20]);
});

test('JPEG and WebP are sprites, tilesets and image layers, whatever their extension', async () => {
  const [jpeg, webp] = await photos();
  const { assets, pixels, warnings } = await importFolder({
    'sky.jpeg': jpeg,
    'rock.webp': webp,
    'saved.png': webp,
    'cave.tmx': tileMap(
      'rock.webp',
      '',
      '<imagelayer name="Sky"><image source="sky.jpeg"/></imagelayer>',
    ),
  });
  const [tiles, sky] = assets.map('cave').layers.map(({ tileset }) => pixels(tileset)[0][0]);
  expect([warnings, pixels('rock')[1][31], pixels('saved')[0][0], tiles]).toEqual([
    [],
    0xc86432,
    0xc86432,
    0xc86432,
  ]);
  [200, 100, 50].forEach((level, at) =>
    expect(Math.abs(((sky >> (16 - 8 * at)) & 255) - level)).toBeLessThan(3),
  );
});

test('the other formats never beat a PNG, clash, or stop a build', async () => {
  const [jpeg, webp] = await photos();
  const huge = Buffer.from(gif()).fill(0xff, 6, 10);
  const wide = Buffer.from(jpeg);
  wide.fill(
    0xf0,
    wide.indexOf(Buffer.from([0xff, 0xc2])) + 5,
    wide.indexOf(Buffer.from([0xff, 0xc2])) + 9,
  );
  const { pixels, report, warnings, assets } = await importFolder({
    ...{
      'a.1x1.png': PAGE,
      'a.jpg': jpeg,
      'b.jpg': jpeg,
      'b.jpeg': jpeg,
      'c.gif': huge,
      'd.jpg': wide,
    },
    ...{
      'e.jpg': jpeg.subarray(0, -9),
      'f.webp': webp.subarray(0, 30),
      'g.gif': gif().subarray(0, -5),
    },
    ...{ 'h.png': PAGE, 'h.xml': '<TextureAtlas><SubTexture' },
  });
  expect([report, pixels('a'), pixels('h').length]).toEqual([undefined, [[7]], 3]);
  const causes = [
    /a.jpg differs from/,
    /c.gif.*limit/,
    /d.jpg.*limit/,
    /e.jpg.*cut short/,
    /f.webp.*cut short/,
    /g.gif.*cut short/,
    /h.xml.*cut short/,
  ];
  expect(warnings).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(() => assets.sprite('e')).toThrow(/could not be imported.*cut short/);
});
