import { expect, test } from 'vitest';
import { findPath, markersIn, tileAt, tileLayer } from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';
import { importFolder } from '../support/assets.ts';
import { png } from '../support/files.ts';

const [R, K] = [0xb13e53, 0x112233];
const HERO = `// The hero.
r #b13e53 // Red.
# #123

.r
#.

tag walk 80ms
rr
r#

##
..
tag fall once
r.
.r
`;

test.each([
  ['as it is', HERO],
  ['from Windows', `\ufeff\n\n${HERO.replace('b13e53', 'B13E53')}\n\n`.replaceAll('\n', ' \t\r\n')],
  ['indented', HERO.replace(/^/gm, '  ').replace('tag walk', 'Tag   walk')],
  ['as UTF-16', Buffer.from(`\ufeff${HERO}`, 'utf16le')],
  ['with other letters', HERO.replace(/(?<![a-z])r+(?![a-z])/g, (run) => '❤️'.repeat(run.length))],
])('a .pixels file is a sprite with tags: %s', async (_, text) => {
  const { assets, pixels, report } = await importFolder({ 'hero.pixels': text });
  expect(report).toBeUndefined();
  expect([pixels('hero'), pixels('hero', 1)]).toEqual([
    [
      [null, R],
      [K, null],
    ],
    [
      [R, R],
      [R, K],
    ],
  ]);
  expect(assets.sprite('hero')).toMatchObject({
    durations: [100, 80, 80, 100],
    tags: { walk: { frames: [1, 2], loops: true }, fall: { frames: [3], loops: false } },
  });
});

test.each([
  ['r #f00\nrr\nr', 'line 3: this row has 1 pixels'],
  ['r #f00\n\nrR', 'line 3: "R" has no colour'],
  ['r #f00\nr\nr\n\nr', "line 5: this frame's height is 1"],
  ['r #f00\nr r', 'line 2: a row has no spaces'],
  ['r red\nr', 'line 1: "red" is not a colour'],
  ['r #f00\nr #0f0\nr', 'line 2: "r" has a colour already'],
  ['. #f00\n.', 'line 1: a dot is always clear'],
  ['r #f00\nrr rr', 'line 2: a row has no spaces'],
  ['r #f00\nr\ntag end', 'line 3: the tag "end" has no frame'],
  ['tag a fast\n.', 'line 1: after a tag'],
  ['.'.repeat(4097), 'line 1: a frame is over the limit'],
  ['r #f00', 'it has no row'],
  ['r #f00\n//flag\nr', 'line 2: a comment needs a space'],
])('a bad .pixels file names its line: %#', async (text, message) => {
  expect((await importFolder({ 'a.pixels': text })).report).toContain(
    `assets/a.pixels: ${message}`,
  );
});

test('an empty .pixels file is no error, and no sprite yet', async () => {
  const { report, pack } = await importFolder({ 'new.pixels': '' });
  expect([report, pack.sprites.new]).toEqual([undefined, undefined]);
});

test('real art takes over from a .pixels file of its name, with a warning', async () => {
  const { pixels, warnings } = await importFolder({
    'hero.pixels': HERO,
    'hero.png': png(1, 1, () => 7),
  });
  expect([pixels('hero'), warnings]).toEqual([
    [[7]],
    [expect.stringContaining('hero.pixels differs')],
  ]);
});

test('an sfxr preset is the same for one seed, and differs by seed, name and field', async () => {
  const files = {
    'a.json': { sfxr: 'pickupCoin', seed: 1 },
    'same.json': { sfxr: 'PickupCoin' },
    'seed.json': { sfxr: 'pickupCoin', seed: 2 },
    'name.json': { sfxr: 'explosion' },
    'field.json': { sfxr: 'pickupCoin', sound_vol: 0.1 },
  };
  const imported = await importFolder({
    ...files,
    'typo.json': { sfxr: 'coin' },
    'stray.json': { sfxr: 'jump', sead: 1 },
  });
  const sounds = Object.keys(files).map((name) =>
    imported.files.find(({ path }) => path === name).assets[0].sound.bytes.toString('hex'),
  );
  expect([sounds[0] === sounds[1], new Set(sounds).size]).toEqual([true, 4]);
  expect(imported.report).toMatch(/Did you mean "seed"[^]*Did you mean "pickupCoin"/);
});

test('every preset can be baked, whatever its seed', async () => {
  const names =
    'pickupCoin laserShoot explosion powerUp hitHurt jump blipSelect synth tone click random'.split(
      ' ',
    );
  const files = names.flatMap((sfxr) =>
    [1, 2, 3].map((seed) => [`${sfxr}${seed}.json`, { sfxr, seed }]),
  );
  expect((await importFolder(Object.fromEntries(files))).report).toBeUndefined();
});

test('a level is made from rows of text, and its markers are found', () => {
  const tiles = tileLayer({ rows: ['🧱🧱c\r', '@ 🧱c', ''], legend: { '🧱': 2 }, tileWidth: 8 });
  expect([0, 1, 2].map((x) => [tileAt(tiles, x, 0), tileAt(tiles, x, 1)])).toEqual([
    [2, 0],
    [2, 0],
    [0, 2],
  ]);
  tiles.x = 100;
  expect(markersIn(tiles, '@c')).toEqual([
    { letter: 'c', column: 2, row: 0, x: 116, y: 0, width: 8, height: 8 },
    { letter: '@', column: 0, row: 1, x: 100, y: 8, width: 8, height: 8 },
    { letter: 'c', column: 3, row: 1, x: 124, y: 8, width: 8, height: 8 },
  ]);
  expect(findPath({ x: 0, y: 1 }, { x: 3, y: 1 }, { tiles })).toContainEqual({ x: 2, y: 2 });
  expect(() => tileLayer({ rows: '##\n##' })).toThrow('"rows" must be a list');
  expect(() => tileLayer({ rows: [], legend: { wall: 1 } })).toThrow(
    '"legend" must be by single letters',
  );
});

test('a missing sprite or sound still fails a test', async () => {
  const gameOf = (scene) => headless({ id: 'a', scenes: { scene } });
  const game = await gameOf(() => ({ draw: (g) => g.sprite('hero', { x: 0, y: 0 }) }));
  expect(() => game.draw()).toThrow('Unknown sprite "hero"');
  await expect(gameOf((ctx) => ctx.audio.music('theme'))).rejects.toThrow('Unknown sound "theme"');
});

test('muffling lasts through other music, scenes and a replay file', async () => {
  const cave = (ctx) => (ctx.audio.muffle('music', 0.7), { draw() {} });
  const deeper = (ctx) => (ctx.audio.music(null), { draw() {} });
  const definition = { id: 'a', scenes: { cave, deeper } };
  const game = await headless(definition);
  game.go('deeper');
  game.step(3);
  for (const { muffled } of [game, await replay(definition, game.recording())]) {
    expect(muffled).toEqual({ master: 0, music: 0.7, effects: 0 });
  }
});
