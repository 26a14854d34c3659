/** Writes a folder like that of a long platformer: at a `share` of 1, 100 maps and 1,100 images. */
import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { seededRandom } from '../scenes/common/world.js';

const TILESETS = 20;

/** Blots of a few colours, with a clear top. */
function image(random, width, height) {
  const png = new PNG({ width, height });
  const colors = Array.from({ length: 12 }, () => ((random() * 0xffffff) << 8) | 255);
  const pixels = new DataView(png.data.buffer, png.data.byteOffset);
  for (let y = height >> 3; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const like = x > 0 && random() < 0.5 ? 4 : 4 * width;
      const at = 4 * (y * width + x);
      const copied = random() < 0.95 && at >= like && pixels.getInt32(at - like);
      pixels.setInt32(at, copied || colors[Math.floor(random() * 12)]);
    }
  }
  return PNG.sync.write(png, { filterType: 0, deflateLevel: 1 });
}

function map(random, backgrounds) {
  const pick = (count) => Math.floor(random() * count);
  const [width, height] = [400 + pick(800), 60];
  const tilesets = [0, 1, 2, 3].map(
    (at) => `<tileset firstgid="${1 + 1024 * at}" source="../tiles/set${5 * at + pick(5)}.tsx"/>`,
  );
  const layers = Array.from({ length: 10 }, (_, layer) => {
    const cells = new Uint32Array(width * height).map(() =>
      random() < 0.6 / (1 + layer) ? 1 + pick(4096) : 0,
    );
    const data = deflateSync(cells).toString('base64');
    return `<layer name="L${layer}" width="${width}" height="${height}"><data encoding="base64" compression="zlib">${data}</data></layer>`;
  });
  const sky = `<imagelayer name="Sky"><image source="../backgrounds/sky${pick(backgrounds)}x.png"/></imagelayer>`;
  return `<map orientation="orthogonal" width="${width}" height="${height}" tilewidth="16" tileheight="16">${tilesets.join('')}${sky}${layers.join('')}</map>`;
}

export function writeBigFolder(write, share) {
  const random = seededRandom();
  const backgrounds = 60 * share;
  const each = (count, work) => Array.from({ length: count }, (_, at) => work(at));
  each(TILESETS, (at) => {
    write(`tiles/set${at}x.png`, image(random, 512, 512));
    write(
      `tiles/set${at}.tsx`,
      `<tileset name="set${at}" tilewidth="16" tileheight="16"><image source="set${at}x.png"/></tileset>`,
    );
  });
  each(backgrounds, (at) =>
    write(`backgrounds/sky${at}x.png`, image(random, 2000 + 66 * (at % 30), 720)),
  );
  each(1020 * share, (at) =>
    write(`sprites/thing${at}x.png`, image(random, 32 + (at % 200), 32 + (at % 97))),
  );
  each(100 * share, (at) => write(`maps/level${at}.tmx`, map(random, backgrounds)));
}
