/** The timed scenes: who runs each, by which path, and what its picture must hold. */
import { BOX, COLORS, HEIGHT, WIDTH } from '../scenes/common/world.js';

/** `scene` is a key in scenes/<engine>/index.js. */
const by = (engine, path, scene, more) => ({ engine, path, scene, ...more });

const SPRITES = [
  by('pixelfit', 'g.sprite', 'sprites'),
  by('pixelfit', 'g.sprite, blending', 'sprites', { hertz: 61.5, note: 'On a 61.5 Hz display' }),
  by('pixelfit', 'createParticles', 'particles', { note: 'They die and are born, not bounce' }),
  by('pixi', 'Sprite', 'sprites'),
  by('pixi', 'ParticleContainer', 'particles'),
  by('phaser', 'Image', 'sprites'),
  by('phaser', 'Blitter', 'blitter'),
  by('phaser', 'SpriteGPULayer', 'gpuLayer', { note: 'Moved by patchMember' }),
  by('excalibur', 'Actor', 'sprites'),
  by('excalibur', 'drawImage', 'direct'),
  by('kaplay', 'game objects', 'sprites'),
  by('kaplay', 'drawSprite', 'direct'),
  by('littlejs', 'EngineObject', 'sprites'),
  by('littlejs', 'drawTile', 'direct'),
  by('littlejs', 'glDraw', 'lowLevel'),
];

function sprites(size) {
  const share = 1 - Math.exp((-64 * size) / (WIDTH * HEIGHT));
  return {
    name: `sprites-${size}`,
    size,
    after: `sprites-${size / 10}`,
    growth: 10,
    cases: SPRITES,
    covers: [{ colors: [COLORS.fill, COLORS.edge], least: 0.88 * share, most: 1.12 * share }],
    primitives: 0.95 * size,
  };
}

const styled = {
  name: 'styled-1000',
  about: 'Sprites that mix plain, outline, flash and palette.',
  size: 1000,
  cases: [by('pixelfit', 'plain', 'sprites'), by('pixelfit', 'styled', 'styled')],
  covers: [{ colors: [COLORS.fill, COLORS.edge], least: 0.3, most: 0.45 }],
  primitives: 950,
};

const BY_HAND = { note: 'The game picks the tiles in view' };
const tooLarge = (why) => ({ tooLarge: { size: 1024, why } });
const MAPS = [
  by('pixelfit', 'g.tiles', 'map'),
  by('pixi', 'render groups', 'map', { note: 'The game picks the chunks in view' }),
  by('phaser', 'TilemapLayer', 'map'),
  by('phaser', 'TilemapGPULayer', 'gpuMap'),
  by('excalibur', 'TileMap', 'map'),
  by('excalibur', 'drawImage', 'directMap', BY_HAND),
  by('kaplay', 'addLevel', 'map', tooLarge('1.6 million game objects')),
  by('kaplay', 'drawSprite', 'directMap', BY_HAND),
  by('littlejs', 'TileLayer', 'map', tooLarge('a texture of 1 GB for each layer')),
  by('littlejs', 'drawTile', 'directMap', BY_HAND),
];

const map = (size) => ({
  name: `map-${size}`,
  about: 'Three scrolling layers of 16x16 tiles.',
  size,
  cases: MAPS,
  covers: [
    { colors: [COLORS.layers[0]], least: 0.65, most: 0.85 },
    { colors: [COLORS.layers[1]], least: 0.1, most: 0.22 },
    { colors: [COLORS.layers[2]], least: 0.02, most: 0.06 },
  ],
});

const BOXES = [
  ['pixelfit', 'createSpatialHash', 'The game parts each pair and swaps speeds'],
  ['phaser', 'Arcade', 'The engine parts each pair and bounces them'],
  ['excalibur', 'arcade solver', 'The engine parts, stops and sends events; the game turns them'],
  ['kaplay', 'area and body', 'The engine parts as polygons and sends events; the game turns them'],
  ['littlejs', 'setCollision', 'The engine bounces each pair, and nudges apart what overlaps'],
].map(([engine, path, note]) => by(engine, path, 'boxes', { note }));

function boxes(size) {
  const share = (size * BOX * BOX) / (WIDTH * HEIGHT);
  return {
    name: `boxes-${size}`,
    about: 'Boxes of 4x4 that fill a fifth of their field, moved, collided and drawn.',
    size,
    after: `boxes-${size / 10}`,
    growth: 10,
    cases: BOXES,
    // Boxes that passed through each other would cover 90% of this.
    covers: [{ colors: [COLORS.fill, COLORS.edge], least: 0.93 * share, most: 1.05 * share }],
    primitives: size,
  };
}

const AS_BOXES = {
  note: 'It collides no circles, so these are its boxes',
  picture: { covers: boxes(2000).covers },
};
const DISCS = (2000 * 12) / (WIDTH * HEIGHT);
const circles = {
  name: 'circles-2000',
  about: 'As the boxes, but circles 4 across.',
  size: 2000,
  cases: [
    by('pixelfit', 'createSpatialHash and collide', 'circles', {
      note: 'The game parts each pair and swaps speeds',
    }),
    by('phaser', 'Arcade', 'circles'),
    by('excalibur', 'arcade solver', 'circles'),
    by('kaplay', 'area and body', 'boxes', AS_BOXES),
    by('littlejs', 'setCollision', 'boxes', AS_BOXES),
  ],
  // Circles that passed through each other would cover 92.5% of this.
  covers: [{ colors: [COLORS.fill], least: 0.945 * DISCS, most: 1.05 * DISCS }],
  primitives: 2000,
};

const menu = {
  name: 'menu',
  about: 'Five buttons, and no input. Draw calls include those to a 2D canvas.',
  cases: [
    by('pixelfit', 'createMenu', 'menu', {
      picture: { covers: [{ colors: [0], least: 0.7, most: 0.98 }] },
    }),
    ...['pixi', 'phaser', 'excalibur', 'kaplay', 'littlejs'].map((engine) =>
      by(engine, '', 'menu'),
    ),
  ],
  still: true,
  // The buttons alone would cover 15.6%, so less means that they have their text.
  covers: [{ colors: [COLORS.button], least: 0.1, most: 0.154 }],
};

const game = {
  name: 'game',
  about:
    'A scrolling map of three layers, 500 animated actors that collide with it and are sorted by depth, 600 particles and a line of text.',
  cases: [
    by('pixelfit', '', 'game'),
    by('pixelfit', 'blending', 'game', { hertz: 61.5, note: 'On a 61.5 Hz display' }),
    by('pixi', '', 'game', { note: 'The game has its own collision and particles' }),
    ...['phaser', 'excalibur', 'kaplay', 'littlejs'].map((engine) => by(engine, '', 'game')),
  ],
  covers: [
    { colors: [COLORS.layers[0]], least: 0.5, most: 0.75 },
    { colors: [COLORS.layers[1]], least: 0.08, most: 0.22 },
    { colors: [COLORS.layers[2]], least: 0.02, most: 0.09 },
    { colors: [COLORS.fill], least: 0.07, most: 0.14 },
    { colors: [COLORS.spark], least: 0.001, most: 0.02 },
  ],
};

export const SCENES = [
  game,
  ...[1000, 10_000, 100_000].map(sprites),
  styled,
  ...[64, 1024].map(map),
  ...[200, 2000].map(boxes),
  circles,
  menu,
];
