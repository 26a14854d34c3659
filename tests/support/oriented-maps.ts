// Seeded Tiled maps in every orientation, with odd sizes, tall tiles, flips, offsets and objects.
import { createRandom } from '../../src/engine';
import { png } from './files.ts';

const STAGGERS = ['x', 'y'].flatMap((axis) => ['odd', 'even'].map((index) => [axis, index]));
const KINDS = [
  ...['staggered', 'hexagonal'].flatMap((name) => STAGGERS.map((stagger) => [name, ...stagger])),
  ...Array(4).fill(['isometric', 'y', 'odd']),
];
const FLIPS = [0, 0, 2 ** 31, 2 ** 30, 2 ** 31 + 2 ** 30];

/** The files of one map, `map-N.tmx`. */
export function orientedMap(number) {
  const { int, pick, chance } = createRandom(number + 1);
  const [orientation, axis, index] = KINDS[number % KINDS.length];
  const [width, height] = [2 * int(5, 9) + (number & 1), 2 * int(3, 6) + ((number >> 1) & 1)];
  const [wide, tall] = [width + pick([0, 0, 3]), height + pick([0, 5, 12])];
  const [columns, rows] = [int(1, 7), int(2, 7)];
  // Three things that Tiled 1.8 itself draws wrongly are left out. It crops an infinite isometric map.
  // On a half pixel, it rounds the other way if a tile is upside down or above the picture. It sizes
  // a hexagon with an odd side otherwise than Tiled does since 1.10.1.
  const infinite = number % 5 === 4 && orientation !== 'isometric';
  const hasHalves = orientation === 'isometric' && height % 2 === 1;
  const flips = hasHalves ? FLIPS.slice(0, 3) : FLIPS;
  const side = int(0, 6) & ~1;
  const size = infinite ? [16, 16] : [columns, rows];
  const gids = (share) =>
    Array.from({ length: size[0] * size[1] }, (_, at) =>
      (at === 0 && share > 0) || chance(infinite ? share / 3 : share) ? int(1, 4) + pick(flips) : 0,
    );
  const data = (share) =>
    infinite ? `<chunk x="-16" y="0" width="16" height="16">${gids(share)}</chunk>` : gids(share);
  const layer = (share, more) =>
    `<layer name="Tiles" width="${columns}" height="${rows}" ${more}><data encoding="csv">${data(share)}</data></layer>`;
  const object = (id) =>
    `<object id="${id}" gid="5" x="${2 * height * int(0, 2)}" y="${2 * height * int(1, 2)}" width="6" height="8"/>`;
  const color = (x, y) =>
    (x + y) % 5 === 0 ? null : 0x202020 + ((x * 0x0b0500 + y * 0x000709) % 0xc0c0c0);
  return {
    [`tiles-${number}.png`]: png(4 * wide, tall, color),
    'post.png': png(6, 8, (x, y) => 0xff0000 + x * 0x2000 + y * 0x10),
    [`map-${number}.tmx`]: `<map version="1.8" orientation="${orientation}" staggeraxis="${axis}" staggerindex="${index}"
      hexsidelength="${side}" width="${columns}" height="${rows}" tilewidth="${width}" tileheight="${height}"
      infinite="${Number(infinite)}" renderorder="${pick(['right-down', 'left-up'])}">
      <tileset firstgid="1" name="tiles" tilewidth="${wide}" tileheight="${tall}">
        <tileoffset x="${pick([0, 0, -2, 3])}" y="${pick([0, 0, 4])}"/><image source="tiles-${number}.png"/></tileset>
      <tileset firstgid="5" name="post" tilewidth="6" tileheight="8"><image source="post.png"/></tileset>
      ${layer(0.9, '')}${layer(hasHalves ? 0 : 0.3, `offsetx="${pick([0, 0, -3, 5])}" offsety="${hasHalves ? -20 : pick([0, -8])}"`)}
      <objectgroup name="Things">${object(1)}${object(2)}</objectgroup></map>`,
  };
}
