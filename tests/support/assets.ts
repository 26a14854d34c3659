// Imports a folder of assets as the dev server would, and reads pictures back out of the atlas.
import { join } from 'node:path';
import { headless } from '../../src/engine/testing';
import { Catalog } from '../../tools/assets/catalog.ts';
import { describeBadFiles } from '../../tools/assets/finish.ts';
import { buildGroups } from '../../tools/assets/groups.ts';
import { decodeWebp } from '../../tools/assets/images/photos.ts';
import { writeFiles } from './files.ts';
import { tempFolder } from './temp.ts';

export async function importFolder(files, ignore) {
  const root = tempFolder();
  const contents = new Catalog(writeFiles(join(root, 'assets'), files), root, ignore).read();
  const built = buildGroups(contents, []).get('');
  const scenes = { play: (ctx) => ({ state: ctx, draw() {} }) };
  const { assets } = (await headless({ id: 'assets', assets: { '': built.pack }, scenes })).state;

  /** Rows of 0xRRGGBB, with null for what is transparent. */
  function pixels(key, index = 0) {
    const { page, x, y, width, height, left, top, fullWidth, fullHeight } =
      assets.sprite(key).frames[index];
    const image = decodeWebp(built.files.get(built.pack.pages[page].file)(true));
    function colorAt(across, down) {
      if (across < 0 || down < 0 || across >= width || down >= height) return null;
      const color = image.data.readUInt32BE(4 * ((y + down) * image.width + x + across));
      return color & 255 ? color >>> 8 : null;
    }
    return Array.from({ length: fullHeight }, (_, row) =>
      Array.from({ length: fullWidth }, (_, column) => colorAt(column - left, row - top)),
    );
  }
  return { ...contents, report: describeBadFiles(contents), assets, pixels, pack: built.pack };
}

export const tileMap = (
  image,
  more = '',
  layers = '',
) => `<map width="1" height="1" tilewidth="2" tileheight="2" ${more}>
  <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="${image}"/></tileset>
  <layer name="Tiles"><data encoding="csv">1</data></layer>${layers}</map>`;
