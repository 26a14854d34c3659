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

function* listed<Asset>(
  assets: Record<string, Asset>,
  shorten: (asset: Asset) => unknown,
): Generator<string> {
  for (const [at, [key, asset]] of Object.entries(assets).entries()) {
    yield `${at > 0 ? ',' : ''}${JSON.stringify(key)}:${JSON.stringify(shorten(asset))}`;
  }
}

/** Its JSON, an asset at a time, since one text of it all would take several times its size. */
export function* piecesOf({ sprites, maps, ...rest }: Pack): Generator<string> {
  yield '{"sprites":{';
  yield* listed(sprites, withShortFrames);
  yield '},"maps":{';
  yield* listed(maps, (map) => map);
  yield `},${JSON.stringify(rest).slice(1)}`;
}

export function bytesOf(pack: Pack): Buffer {
  let size = 0;
  for (const piece of piecesOf(pack)) size += Buffer.byteLength(piece);
  const bytes = Buffer.alloc(size);
  let at = 0;
  for (const piece of piecesOf(pack)) at += bytes.write(piece, at);
  return bytes;
}
