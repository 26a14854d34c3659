/** Writes the short forms that src/engine/assets/packing.ts reads. */
import { deflateRawSync } from 'node:zlib';
import type { MapData } from '../../src/engine/assets/map.ts';
import type { Pack } from '../../src/engine/assets/pack.ts';
import type { Sprite } from '../../src/engine/assets/sprite.ts';
import { NUMBERS_PER_CHUNK } from '../../src/engine/assets/packing.ts';

/** Call it as soon as a map is read. As lists of numbers, the cells of a large game would take gigabytes. */
export function packCells({ layers }: MapData): void {
  for (const layer of layers) {
    const chunks = layer.kind === 'tiles' ? Object.entries(layer.chunks) : [];
    if (layer.kind !== 'tiles' || chunks.length === 0) continue;
    const numbers = new Int32Array(chunks.length * NUMBERS_PER_CHUNK);
    chunks.forEach(([key, cells], at) => {
      numbers[at * NUMBERS_PER_CHUNK] = Number(key);
      numbers.set(cells, at * NUMBERS_PER_CHUNK + 1);
    });
    layer.packedChunks = deflateRawSync(numbers, { level: 4 }).toString('base64');
    layer.chunks = {};
  }
}

function withShortFrames(sprite: Sprite): object {
  const frames = sprite.frames.map(
    ({ page, x, y, width, height, left, top, fullWidth, fullHeight }) =>
      [page, x, y, width, height, left, top, fullWidth, fullHeight].join(),
  );
  return { ...sprite, frames: frames.join(' ') };
}

/** An asset at a time, since one text of it all would take several times its size. */
export function bytesOfPack({ sprites, maps, ...rest }: Pack): Buffer {
  const listed = <Asset>(
    assets: Record<string, Asset>,
    shorten: (asset: Asset) => unknown,
  ): Buffer[] =>
    Object.entries(assets).map(([key, asset], at) =>
      Buffer.from(`${at > 0 ? ',' : ''}${JSON.stringify(key)}:${JSON.stringify(shorten(asset))}`),
    );
  return Buffer.concat([
    Buffer.from('{"sprites":{'),
    ...listed(sprites, withShortFrames),
    Buffer.from('},"maps":{'),
    ...listed(maps, (map) => map),
    Buffer.from(`},${JSON.stringify(rest).slice(1)}`),
  ]);
}
