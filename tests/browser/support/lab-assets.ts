// The assets of the fixture games, with the formulas that tests check pictures against.
import { crc32 } from 'node:zlib';
import { png, wav, withLoop } from '../../support/files.ts';

/** Every pixel differs from its neighbours, and every byte value occurs. */
export const noiseAt = (x, y) => Math.imul(x * 7919 + y * 104729 + 1, 0x9e3779b1) >>> 8;

/** 8x6, lopsided, with a transparent left column and bottom row so that it is trimmed. */
export const heroAt = (x, y) => (x === 0 || y === 5 ? null : 0x200080 + x * 0x180000 + y * 0x2800);

/** The same noise at every alpha, a row for each, as it shows over black. Chromium and WebKit round that down, and Firefox up. */
export const veilAt = (x, y) =>
  [16, 8, 0].reduce(
    (color, bits) => (color << 8) | Math.round((((noiseAt(x, y) >> bits) & 255) * (y & 255)) / 255),
    0,
  );

export const TILE_COLORS = [0x00ff00, 0x0000ff, 0xffff00];

/** Says that the image is linear, which a colour-managed decoder would act on. */
function withGamma(image) {
  const chunk = Buffer.from('\0\0\0\x04gAMA\0\x01\x86\xa0\0\0\0\0', 'latin1');
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 12)), 12);
  return Buffer.concat([image.subarray(0, 33), chunk, image.subarray(33)]);
}

const tone = (hertz) => (time) => 0.5 * Math.sin(2 * Math.PI * hertz * time);

// Its references are written as on Windows.
const ROOM = `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="..\\Tiles.16x16.PNG"/>
    <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile>
  </tileset>
  <tileset firstgid="4" name="hero" tilewidth="8" tileheight="6"><image source="../Hero.png"/></tileset>
  <imagelayer name="Sky" offsety="40" parallaxx="0.5" repeatx="1"><image source="../hero.png"/></imagelayer>
  <layer name="Floor" width="2" height="1"><data encoding="csv">1,2</data></layer>
  <layer name="Walls" width="2" height="1" visible="0"><data encoding="csv">3,0</data></layer>
  <group name="Props" offsetx="40"><layer name="Turned" width="2" height="1"><data encoding="csv">${0xa0000004},0</data></layer>
    <objectgroup name="Things"><object id="1" gid="${0x80000004}" x="20" y="12" width="16" height="12"/></objectgroup>
  </group>
</map>`;

// A 64x32 level: a background at twice its size, and two tiles on a layer that is half as fast and half as large.
const LEVEL = {
  jsonVersion: '1.5.3',
  defs: {
    tilesets: [
      {
        uid: 1,
        identifier: 'Tiles',
        relPath: '../tiles.16x16.png',
        pxWid: 48,
        pxHei: 16,
        tileGridSize: 16,
      },
    ],
    layers: [{ uid: 2, parallaxFactorX: 0.5, parallaxFactorY: 0.5 }],
    entities: [],
  },
  levels: [
    {
      ...{
        identifier: 'One',
        pxWid: 64,
        pxHei: 32,
        __bgColor: '#102030',
        bgRelPath: '../hero.png',
      },
      __bgPos: { topLeftPx: [4, 2], scale: [2, 2], cropRect: [1, 0, 6, 5] },
      layerInstances: [
        {
          ...{
            __identifier: 'Far',
            __type: 'Tiles',
            __cWid: 4,
            __cHei: 2,
            __gridSize: 16,
            __tilesetDefUid: 1,
            layerDefUid: 2,
          },
          gridTiles: [0, 1].map((t) => ({ px: [16 + 16 * t, 16], t })),
        },
      ],
    },
  ],
};

export const labAssets = () => ({
  'icon.png': png(1, 1, () => 0),
  'assets/noise.png': png(640, 512, noiseAt),
  'assets/veil.png': png(480, 320, (x, y) => [noiseAt(x, y), y & 255]),
  'assets/hero.png': png(8, 6, heroAt),
  'assets/dot.png': png(1, 1, () => 0xffffff),
  'assets/palette.png': withGamma(png(4, 4, () => 0x6496c8)),
  'assets/tiles.16x16.png': png(48, 16, (x) => TILE_COLORS[x >> 4]),
  // Its left half faces left, and its right half right.
  'assets/ridge.png': png(16, 16, () => 0x808080),
  'assets/ridge.normal.png': png(16, 16, (x) => (x < 8 ? 0x2680da : 0xda80da)),
  'assets/maps/room.tmx': ROOM,
  'assets/maps/world.ldtk': LEVEL,
  'assets/later/prize.png': png(2, 2, () => 0xabcdef),
  'assets/broken.mp3': 'not a sound',
  'assets/twice.ogg': 'not a sound',
  'assets/twice.wav': wav(0.4, tone(1000)),
  'assets/frame.png': png(6, 6, (x, y) => (x >> 1) * 0x400000 + (y >> 1) * 0x4000 + 0x40),
  'assets/blip.wav': wav(0.4, tone(1000)),
  // Each sample says which it is.
  'assets/ramp.wav': withLoop(
    wav(0.5, (time) => (time * 44100 + 1) / 32767),
    7001,
    15000,
  ),
  'assets/long.wav': wav(11, tone(400), 8000),
  'assets/loop.wav': wav(0.25, tone(400)),
  'assets/other-loop.wav': wav(0.25, tone(2000)),
});
