import { describe, expect, test } from 'vitest';
import { readAseprite } from '../../tools/assets/aseprite/index.ts';
import { isSheet, readSheet } from '../../tools/assets/sheets/json-atlas.ts';
import { aseprite, BLENDS, FLIP } from '../support/aseprite-writer.ts';

const CLEAR = [0, 0, 0, 0];
const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];

const read = (options) => readAseprite(aseprite({ width: 1, height: 1, ...options }));
const pixelsOf = (sprite) => sprite.frames.map((frame) => [...frame.data]);
const draw = (options, ...cels) => pixelsOf(read({ ...options, frames: [{ cels }] }))[0];
const dot = (pixels, options = {}) => ({ pixels, width: 1, height: 1, ...options });
const blanks = (length) => Array.from({ length }, () => ({}));

describe('pixels', () => {
  test('cels are placed, clipped, linked, raw or absent', () => {
    const frames = [
      { duration: 40, cels: [{ x: -1, y: -1, height: 2, pixels: [BLUE, BLUE, BLUE, RED] }] },
      { duration: 0, cels: [{ y: -1, link: 0 }] },
      { cels: [{ x: 1, raw: true, pixels: [GREEN, RED] }] },
      {},
    ];
    const sprite = read({ width: 2, frames });
    expect(pixelsOf(sprite)).toEqual([
      RED.concat(CLEAR),
      BLUE.concat(RED),
      CLEAR.concat(GREEN),
      CLEAR.concat(CLEAR),
    ]);
    expect(sprite.durations).toEqual([40, 100, 100, 100]);
  });

  test('greyscale is value and alpha, and has no colour modes', () => {
    expect(draw({ depth: 16 }, dot([90, 200]))).toEqual([90, 90, 90, 200]);
    const layers = [{}, { blend: 'hue' }];
    expect(draw({ depth: 16, layers }, dot([90, 255]), dot([7, 255]))).toEqual([7, 7, 7, 255]);
  });

  test.each([false, true])('each frame has its palette (old chunk: %s)', (oldPalette) => {
    const link = [{ link: 0 }];
    const frames = [{ cels: [dot([1])] }, { palette: [RED, BLUE], cels: link }, { cels: link }];
    const sprite = read({ depth: 8, oldPalette, palette: [RED, GREEN], frames });
    expect(pixelsOf(sprite)).toEqual([GREEN, BLUE, BLUE]);
  });

  test('indices replace each other, and the transparent one shows only on a background', () => {
    const indexed = { depth: 8, palette: [RED, GREEN, BLUE], transparentIndex: 1 };
    expect(draw(indexed, dot([0]))).toEqual(RED);
    expect(draw(indexed, dot([1]))).toEqual(CLEAR);
    expect(draw(indexed, dot([9]))).toEqual(CLEAR);
    expect(draw({ ...indexed, layers: [{ background: true }] }, dot([1]))).toEqual(GREEN);
    expect(draw({ ...indexed, layers: [{}, { opacity: 9 }] }, dot([0]), dot([2]))).toEqual(BLUE);
  });

  test.each([
    [1, [1, 2, 3, 4]],
    [1 + FLIP.x, [2, 1, 4, 3]],
    [1 + FLIP.y, [3, 4, 1, 2]],
    [1 + FLIP.diagonal, [1, 3, 2, 4]],
    [1 + FLIP.diagonal + FLIP.x, [3, 1, 4, 2]],
    [0, [0, 0, 0, 0]],
    [7, [0, 0, 0, 0]],
  ])('tile %i', (tile, values) => {
    const tiles = [Array(8).fill(0), [1, 2, 3, 4].map((value) => [value, 255])];
    const tilesets = [{ width: 2, height: 2, tiles }];
    const options = {
      width: 2,
      height: 2,
      depth: 16,
      flags: 5,
      tilesets,
      layers: [{ tileset: 0 }],
    };
    const pixels = draw(options, { x: -2, y: -2, tiles: [1, 1, 1, tile] });
    expect(pixels.filter((_, at) => at % 4 === 0)).toEqual(values);
  });
});

describe('layers', () => {
  test('hidden layers, hidden groups and reference layers are left out', () => {
    const group = { group: true, visible: false };
    const layers = [{}, { visible: false }, { reference: true }, group, { level: 1 }];
    const cels = [dot(RED), dot(BLUE), dot(BLUE), dot(BLUE, { layer: 4 })];
    expect(draw({ layers }, ...cels)).toEqual(RED);
  });

  test('cel opacity multiplies layer opacity, if the header says that there is any', () => {
    const [layers, cel] = [[{ opacity: 128 }], dot(RED, { opacity: 128 })];
    expect(draw({ layers }, cel)).toEqual([255, 0, 0, 64]);
    expect(draw({ layers, flags: 0 }, cel)).toEqual([255, 0, 0, 128]);
  });

  test("a group's opacity and blend mode count only with header flag 2", () => {
    const group = { group: true, opacity: 128, blend: 'addition' };
    const layers = [{}, group, { level: 1 }, { level: 1 }];
    const cels = [dot(RED), dot(GREEN, { layer: 2 }), dot(BLUE, { layer: 3 })];
    expect(draw({ layers }, ...cels)).toEqual(BLUE);
    expect(draw({ layers, flags: 3 }, ...cels)).toEqual([255, 0, 128, 255]);
  });

  test('z-index moves a cel, wins ties and stays above the background', () => {
    const stack = (layers, low, high) =>
      draw(
        { layers },
        dot(RED, { zIndex: low }),
        dot(BLUE, { zIndex: high, layer: layers.length - 1 }),
      );
    expect(stack(blanks(2), 1, 0)).toEqual(RED);
    expect(stack(blanks(2), 0, -1)).toEqual(RED);
    expect(stack([{}, { group: true }, { level: 1 }], 1, 0)).toEqual(BLUE);
    expect(stack([{ background: true }, {}], 0, -5)).toEqual(BLUE);
  });

  // (60, 180, 220) over (200, 100, 40), by the W3C's formulas.
  const MIXED = {
    normal: [60, 180, 220],
    multiply: [47, 71, 35],
    screen: [213, 209, 225],
    overlay: [171, 141, 69],
    darken: [60, 100, 40],
    lighten: [200, 180, 220],
    colorDodge: [255, 255, 255],
    colorBurn: [21, 35, 6],
    hardLight: [94, 164, 196],
    softLight: [177, 125, 84],
    difference: [140, 80, 180],
    exclusion: [166, 138, 190],
    hue: [35, 155, 195],
    saturation: [200, 100, 40],
    color: [35, 155, 195],
    luminosity: [225, 125, 65],
    addition: [255, 255, 255],
    subtract: [140, 0, 0],
    divide: [255, 142, 46],
  };
  test.each(BLENDS)('blend mode %s', (blend) => {
    const [layers, front] = [[{}, { blend }], dot([60, 180, 220, 255])];
    const pixel = draw({ layers }, dot([200, 100, 40, 255]), front);
    // Aseprite truncates these four, so a whole number can come out one short.
    const slack = ['hue', 'saturation', 'color', 'luminosity'].includes(blend) ? 1 : 0;
    MIXED[blend].forEach((value, at) => expect([value, value - slack]).toContain(pixel[at]));
    expect(draw({ layers }, dot(CLEAR), front)).toEqual(front.pixels);
  });

  test('a blend mode fades into normal over a translucent backdrop', () => {
    const layers = [{}, { blend: 'multiply' }];
    expect(draw({ layers }, dot([0, 0, 0, 128]), dot(RED))).toEqual([63, 0, 0, 255]);
  });
});

describe('tags and slices', () => {
  test.each([
    ['forward', 0, 3, [1, 2, 3]],
    ['forward', 2, 3, [1, 2, 3, 1, 2, 3]],
    ['forward', 0, 99, [1, 2, 3]],
    ['reverse', 1, 3, [3, 2, 1]],
    ['pingpong', 0, 3, [1, 2, 3, 2]],
    ['pingpong', 1, 3, [1, 2, 3]],
    ['pingpong', 3, 3, [1, 2, 3, 2, 1, 2, 3]],
    ['pingpong', 0, 1, [1]],
    ['pingpong_reverse', 0, 3, [3, 2, 1, 2]],
    ['pingpong_reverse', 2, 2, [2, 1, 2]],
  ])('%s, repeat %i, to frame %i', (direction, repeat, to, frames) => {
    const tags = [{ name: 'é', from: 1, to, direction, repeat }];
    expect(read({ frames: blanks(4), tags }).tags).toEqual({ é: { frames, loops: repeat === 0 } });
  });

  test('slices keep their keys, pivots and centres', () => {
    const center = { x: 1, y: 2, width: 3, height: 4 };
    const key = { frame: 0, x: -1, y: 2, width: 8, height: 9, center, pivot: { x: -4, y: 9 } };
    const keys = [key, { ...key, frame: 1, x: 5 }];
    expect(read({ slices: [{ name: 'box', keys }] }).slices).toEqual({ box: keys });
  });

  test('any name is an ordinary key, and the first of a name wins', () => {
    const name = '__proto__';
    const { tags, slices } = read({
      frames: blanks(2),
      tags: [0, 1].map((frame) => ({ name, from: frame, to: frame })),
      slices: [{ name, keys: [{ x: 0, y: 0, width: 1, height: 1 }] }],
    });
    expect(Object.entries(tags)).toEqual([[name, { frames: [0], loops: true }]]);
    expect(Object.keys(slices)).toEqual([name]);
  });
});

describe('sheets', () => {
  // One row, where pixel n has a red of n.
  const data = Uint8Array.from({ length: 12 * 4 }, (_, at) => (at % 4 ? 255 : at / 4));
  const image = { width: 12, height: 1, data, normals: data.map((value) => 255 - value) };
  const entry = (x, options = {}) => ({ frame: { x, y: 0, w: 1, h: 1 }, ...options });
  const load = (frames, meta = {}) => readSheet({ frames, meta }, () => image);
  const twelve = [...Array(12).keys()];

  test('sheets are told from other data', () => {
    expect(isSheet({ frames: [entry(0, { sourceSize: { w: 1, h: 1 } })] })).toBe(true);
    expect(isSheet({ frames: {}, meta: { app: 'https://www.aseprite.org/' } })).toBe(true);
    const others = [null, 3, [], { frames: 3 }, { frames: [1] }, { frames: [{ frame: 1 }] }];
    expect(others.filter(isSheet)).toEqual([]);
  });

  test('trimmed frames go back in their place, with their normals, tags and slices', () => {
    const bounds = { x: 1, y: 0, w: 1, h: 1 };
    const trimmed = { spriteSourceSize: bounds, sourceSize: { w: 2, h: 1 }, duration: 30 };
    const meta = {
      image: 'hero.png',
      frameTags: [{ name: 'run', from: 0, to: 1, direction: 'reverse', repeat: '2' }],
      slices: [{ name: 'hand', keys: [{ frame: 0, bounds, pivot: { x: 1, y: 1 } }] }],
    };
    const sprite = readSheet({ frames: [entry(5, trimmed), entry(6)], meta }, (reference) => {
      expect(reference).toBe('hero.png');
      return image;
    });
    expect(pixelsOf(sprite)[0]).toEqual([...CLEAR, 5, 255, 255, 255]);
    expect([...sprite.frames[0].normals]).toEqual([...CLEAR, 250, 0, 0, 0]);
    expect(sprite.durations).toEqual([30, 100]);
    expect(sprite.tags).toEqual({ run: { frames: [1, 0, 1, 0], loops: false } });
    expect(sprite.slices).toEqual({
      hand: [{ frame: 0, x: 1, y: 0, width: 1, height: 1, pivot: { x: 1, y: 1 } }],
    });
  });

  test('inner padding is taken off', () => {
    const spriteSourceSize = { x: 0, y: 0, w: 1, h: 1 };
    const frame = { x: 0, y: 0, w: 3, h: 3 };
    const frames = [{ frame, spriteSourceSize, sourceSize: { w: 1, h: 1 } }];
    const sprite = readSheet({ frames }, () => ({ width: 3, height: 3, data }));
    expect(pixelsOf(sprite)).toEqual([[4, 255, 255, 255]]);
  });

  test.each([
    (n) => `hero ${n}.aseprite`,
    (n) => `hero2 ${n + 1} v3.ase`,
    (n) => `hero ${n * 3}`,
    (n) => `hero #${n < 4 ? 'walk' : 'idle'} ${n}`,
    (n) => (n < 4 ? `walk ${n}` : `idle ${n - 4}`),
  ])('a hash with sorted keys keeps its frames (names %#)', (nameOf) => {
    const entries = twelve.map((n) => [nameOf(n), entry(n)]);
    const frameTags = [
      { name: 'walk', from: 0, to: 3 },
      { name: 'idle', from: 4, to: 11 },
    ];
    for (const order of [entries, entries.toSorted(), entries.toReversed()]) {
      const sprite = load(Object.fromEntries(order), { frameTags });
      expect(sprite.frames.map((frame) => frame.data[0])).toEqual(twelve);
    }
  });

  test('names that give no order keep their own', () => {
    const sprite = load({ z: entry(0), constructor: entry(1), ['__proto__']: entry(2) });
    expect(sprite.frames.map((frame) => frame.data[0])).toEqual([0, 1, 2]);
  });

  test.each([
    [[], {}, 'no frames'],
    [[entry(12)], {}, 'outside the 12x1 image'],
    [[entry(0.5)], {}, '"frames.0.frame.x" is wrong'],
    [[entry(0, { sourceSize: { w: 1e6, h: 1e6 } })], {}, 'the limit is'],
    [[entry(0)], { frameTags: [{ name: 'run', from: 0, to: 4 }] }, 'tag "run" covers'],
  ])('a bad sheet is refused (%#)', (frames, meta, cause) => {
    expect(() => load(frames, meta)).toThrow(cause);
  });
});

describe('refusals', () => {
  const one = (cel) => [{ cels: [cel] }];
  const tilemap = { layers: [{ tileset: 0 }], frames: one({ tiles: [1] }) };
  const external = [{ name: 'walls', width: 1, height: 1, external: true }];
  const huge = { width: 8000, height: 8000, pixels: RED };

  test.each([
    ['colour depth of 24', { depth: 24 }],
    ['it is empty', { frames: [] }],
    ['the limit is', { width: 65535, height: 65535 }],
    ['the limit is', { frames: one({ ...huge, width: 65535 }) }],
    ['its layers hold', { frames: [...one(huge), ...Array(9).fill({ cels: [{ link: 0 }] })] }],
    ['65 groups deep', { layers: blanks(70).map((_, level) => ({ group: true, level })) }],
    ['group that does not exist', { layers: [{}, { level: 1 }] }],
    ['blend mode 19', { layers: [{ blend: 19 }] }],
    ['no image layer', { frames: one(dot(RED, { layer: 3 })) }],
    ['links to a cel that does not exist', { frames: one({ link: 0 }) }],
    ['is damaged', { frames: one(dot(Buffer.alloc(1e6))) }],
    ['is cut short', { frames: one(dot([1])) }],
    ['no tileset', tilemap],
    ['tileset "walls" is in an external file', { ...tilemap, tilesets: external }],
    ['direction 4', { tags: [{ name: 'a', from: 0, to: 0, direction: 4 }] }],
    ['over the limit', { frames: blanks(99), tags: [{ name: 'a', from: 0, to: 98, repeat: 6e4 }] }],
  ])('%s', (cause, options) => {
    expect(() => read(options)).toThrow(cause);
  });

  test.each([8, 16, 32])('damage to a %i-bit file gives only clear errors', (depth) => {
    const pixels = Buffer.alloc(depth / 2, 1);
    const whole = aseprite({
      ...{ width: 2, height: 2, depth, flags: 7, palette: [RED, GREEN], oldPalette: depth === 16 },
      tilesets: [{ width: 2, height: 2, tiles: [pixels, pixels] }],
      layers: [{}, { group: true }, { level: 1, blend: 'hue', tileset: 0 }],
      frames: [
        {
          cels: [
            { pixels, raw: true },
            { layer: 2, tiles: [1, 0, 1 + FLIP.x, 1] },
          ],
        },
        { cels: [{ pixels }, { layer: 2, link: 0 }] },
      ],
      tags: [{ name: 'run', from: 0, to: 1, direction: 'pingpong', repeat: 2 }],
      slices: [{ name: 'box', keys: [{ x: 0, y: 0, width: 1, height: 1, pivot: { x: 0, y: 0 } }] }],
    });
    expect(readAseprite(whole).frames).toHaveLength(2);
    for (let length = 0; length < whole.length; length++) {
      expect(() => readAseprite(whole.subarray(0, length))).toThrow(/cut short|not an Aseprite/);
    }

    let seed = depth;
    const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
    for (let round = 0; round < 2000; round++) {
      const bytes = Buffer.from(whole);
      for (let left = below(4); left >= 0; left--) {
        bytes[below(bytes.length)] = [0, 1, 255, below(256)][below(4)];
      }
      try {
        readAseprite(bytes);
      } catch (error) {
        expect(`${error}`, `round ${round}`).toMatch(/^Error: [a-z]/);
      }
    }
  });
});
