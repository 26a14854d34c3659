/** Decodes the gids of a tile layer or chunk, in each of Tiled's encodings. */
import { unzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { messageOf } from '../../../src/engine/base/errors.ts';
import type { TiledLayer } from './format.ts';

/** The window that every zstd decoder is asked to allow. */
const ZSTD_WINDOW = 8 << 20;

/** How much memory a zstd frame asks for, which fzstd would hand over unchecked. */
function zstdWindow(bytes: Buffer): number {
  const flags = bytes[4];
  if (!(flags & 32)) return 2 ** (10 + (bytes[5] >> 3));
  return flags >> 6 < 2 ? 0 : bytes.readUInt32LE(5 + [0, 1, 2, 4][flags & 3]);
}

function unzstd(bytes: Buffer, size: number): Buffer {
  if (zstdWindow(bytes) > Math.max(ZSTD_WINDOW, 2 * size)) throw new Error('too large a window');
  const blocks: Uint8Array[] = [];
  let left = size;
  new Decompress((block) => {
    left -= block.length;
    blocks.push(block);
    // Each block costs a copy of the window, so a tiny one counts as larger.
    if (left < 0 || blocks.length > 16 + size / 512) {
      throw new Error('more than the layer holds');
    }
  }).push(bytes, true);
  return Buffer.concat(blocks);
}

function decompress(bytes: Buffer, compression: string, size: number): Buffer {
  if (compression === '') return bytes;
  if (!['zlib', 'gzip', 'zstd'].includes(compression)) {
    throw new Error(`the compression "${compression}" is not supported`);
  }
  try {
    if (compression === 'zstd') return unzstd(bytes, size);
    return unzipSync(bytes, { maxOutputLength: Math.max(1, size) });
  } catch (cause) {
    throw new Error(`its ${compression} data is damaged (${messageOf(cause)})`, { cause });
  }
}

function checkCount(found: number, count: number): void {
  if (found !== count) throw new Error(`it has ${found} cells where its size calls for ${count}`);
}

function fromCsv(text: string, count: number): Uint32Array {
  if (/[^\d\s,-]/.test(text)) throw new Error('its CSV holds something other than tile ids');
  const gids = new Uint32Array(count);
  const id = /[^\s,]+/g;
  let found = 0;
  for (let match; (match = id.exec(text)); found++) gids[found] = checkGid(Number(match[0]));
  checkCount(found, count);
  return gids;
}

/** Some tools write a flipped gid as a negative number. */
function checkGid(gid: unknown): number {
  if (typeof gid === 'number' && (gid === gid >>> 0 || gid === (gid | 0))) return gid;
  throw new Error(`${typeof gid === 'number' ? gid : 'one of its cells'} is not a tile id`);
}

/** Exactly `count` gids, with their flip bits. */
export function decodeGids(
  data: string | unknown[],
  { encoding, compression }: TiledLayer,
  count: number,
): Uint32Array {
  if (Array.isArray(data)) {
    checkCount(data.length, count);
    return new Uint32Array(count).map((_, at) => checkGid(data[at]));
  }
  if (encoding === '' || encoding === 'csv') return fromCsv(data, count);
  if (encoding !== 'base64') throw new Error(`the encoding "${encoding}" is not supported`);
  if (/[^\w\s+/=-]/.test(data)) throw new Error('its base64 data is damaged');
  const bytes = decompress(Buffer.from(data, 'base64'), compression, 4 * count);
  checkCount(bytes.length / 4, count);
  return new Uint32Array(count).map((_, at) => bytes.readUInt32LE(4 * at));
}
