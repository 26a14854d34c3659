/** Reads the short forms in which cells and frames ship, of which a large game has millions. tools/assets/packing.ts writes them. */
import { inflateSync, strToU8 } from 'fflate';
import type { MapData } from './map';
import type { Pack } from './pack';
import type { AtlasFrame } from './sprite';

/** Every runtime has it, but logic is compiled without their types. */
declare function atob(text: string): string;

/** A layer's `packedChunks` are 32-bit numbers, deflated, in base64: for each chunk its key, and then its cells. */
export const NUMBERS_PER_CHUNK = 1 + 16 * 16;

export function unpackCells({ layers }: MapData): void {
  for (const layer of layers) {
    if (layer.kind !== 'tiles' || !layer.packedChunks) continue;
    const numbers = new Int32Array(
      inflateSync(strToU8(atob(layer.packedChunks), true)).slice().buffer,
    );
    for (let at = 0; at < numbers.length; at += NUMBERS_PER_CHUNK) {
      layer.chunks[numbers[at]] = [...numbers.subarray(at + 1, at + NUMBERS_PER_CHUNK)];
    }
    delete layer.packedChunks;
  }
}

function frameOf(text: string): AtlasFrame {
  const [page, x, y, width, height, left, top, fullWidth, fullHeight] = text.split(',').map(Number);
  return { page, x, y, width, height, left, top, fullWidth, fullHeight };
}

/** A pack's file is JSON, in which each sprite's frames are one text of numbers. */
export function packOf(text: string): Pack {
  const pack: Pack = JSON.parse(text);
  for (const sprite of Object.values(pack.sprites)) {
    sprite.frames = String(sprite.frames).split(' ').map(frameOf);
  }
  return pack;
}
