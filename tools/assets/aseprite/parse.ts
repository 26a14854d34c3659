/** Walks the header, frames and chunks of an Aseprite file. */
import { checkPixels } from '../images/bitmap.ts';
import { readCel, readLayer, readSlice, readTags, readTileset } from './chunks.ts';
import { GREYSCALE, INDEXED, RGBA, type AsepriteFile, type FileFrame } from './file.ts';
import { readOldPalette, readPalette } from './palette.ts';
import { Reader } from './reader.ts';
import { DEFAULT_DURATION } from '../imported.ts';

const FILE_MAGIC = 0xa5e0;
const FRAME_MAGIC = 0xf1fa;
const CHUNK = {
  oldPalette: 0x0004,
  sixBitPalette: 0x0011,
  layer: 0x2004,
  cel: 0x2005,
  tags: 0x2018,
  palette: 0x2019,
  slice: 0x2022,
  tileset: 0x2023,
};

export function parseFile(bytes: Buffer): AsepriteFile {
  if (bytes.length < 6 || bytes.readUInt16LE(4) !== FILE_MAGIC) {
    throw new Error('it is not an Aseprite file');
  }
  const reader = new Reader(bytes, 'the file');
  const { file, frameCount, speed } = readHeader(reader.bytes(128));
  let hasNewPalette = false;

  for (let index = 0; index < frameCount; index++) {
    // Errors count frames from 1, as the editor does.
    const subject = `frame ${index + 1}`;
    const body = reader.block(subject);
    if (body.u16() !== FRAME_MAGIC) throw new Error(`${subject} is damaged`);
    const oldCount = body.u16();
    const frame: FileFrame = {
      duration: body.u16() || speed || DEFAULT_DURATION,
      palette: file.frames.at(-1)?.palette ?? new Uint8Array(256 * 4),
      cels: new Map(),
    };
    body.skip(2);
    file.frames.push(frame);

    for (let left = body.u32() || oldCount; left > 0; left--) {
      const chunk = body.block(`a chunk of ${subject}`);
      const type = chunk.u16();
      // The other chunks (user data, colour profile, masks) change no pixel.
      switch (type) {
        case CHUNK.oldPalette:
        case CHUNK.sixBitPalette:
          if (hasNewPalette) break;
          frame.palette = readOldPalette(chunk, frame.palette, type === CHUNK.sixBitPalette);
          break;
        case CHUNK.palette:
          frame.palette = readPalette(chunk, frame.palette);
          hasNewPalette = true;
          break;
        case CHUNK.layer:
          file.layers.push(readLayer(chunk, file));
          break;
        case CHUNK.cel:
          frame.cels.set(...readCel(chunk, file));
          break;
        case CHUNK.tags:
          for (const tag of readTags(chunk, frameCount)) file.tags.push(tag);
          break;
        case CHUNK.slice:
          file.slices.push(readSlice(chunk));
          break;
        case CHUNK.tileset:
          file.tilesets.set(...readTileset(chunk));
      }
    }
  }
  return file;
}

function readHeader(header: Buffer): { file: AsepriteFile; frameCount: number; speed: number } {
  const [frameCount, width, height, depth, flags, speed] = [6, 8, 10, 12, 14, 18].map((at) =>
    header.readUInt16LE(at),
  );
  if (![INDEXED, GREYSCALE, RGBA].includes(depth)) {
    throw new Error(`a colour depth of ${depth} bits is not supported`);
  }
  if (frameCount * width * height === 0) {
    throw new Error(`it is empty: ${frameCount} frames of ${width}x${height}`);
  }
  checkPixels(width, height, frameCount);
  const file: AsepriteFile = {
    width,
    height,
    depth,
    transparentIndex: header[28],
    hasLayerOpacity: (flags & 1) !== 0,
    composesGroups: (flags & 2) !== 0,
    layers: [],
    frames: [],
    tilesets: new Map(),
    tags: [],
    slices: [],
  };
  return { file, frameCount, speed };
}
