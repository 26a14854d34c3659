import { expect, test } from 'vitest';
import { move } from '../../src/engine';
import { importFolder } from '../support/assets.ts';
import { png } from '../support/files.ts';

/** Where a pixel lands that falls at `x` towards one tile of 8x8, whose shape is a ledge this wide. */
async function landing(x, width) {
  const { assets } = await importFolder({
    'tiles.png': png(8, 8, () => 1),
    'map.tmx': `<map width="1" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/>
        <tile id="0"><objectgroup><object y="2" width="${width}" height="2"/></objectgroup></tile>
      </tileset>
      <layer name="Tiles"><data encoding="csv">1</data></layer></map>`,
  });
  const body = { x, y: -20, width: 1, height: 1 };
  move(body, 0, 40, { tiles: assets.map('map').tiles('Tiles') });
  return body.y;
}

test('a shape that sticks far out of its tile collides to its end, or is an error', async () => {
  expect([await landing(49, 50), await landing(50, 50)]).toEqual([1, 20]);
  await expect(landing(0, 5000)).rejects.toThrow(/sticks out of it by 4992 pixels/);
});
