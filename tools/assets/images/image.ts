/** Reads an image file, with the normal map beside it if there is one. */
import { basename } from 'node:path';
import { readAseprite } from '../aseprite/index.ts';
import { checkPixels, MAX_FRAMES, type Bitmap } from './bitmap.ts';
import { plainSprite, type ImportedSprite } from '../imported.ts';
import { decodeGif } from './gif.ts';
import { decodeJpeg, decodeWebp } from './photos.ts';
import { decodePng } from './png.ts';
import { readPixels } from './pixels.ts';
import { partOf, stowed } from './stowed.ts';
import { MEGABYTE, type Source } from '../files/source.ts';

const MAX_TEXT_BYTES = 4 * MEGABYTE;

/** By its first bytes, since a picture saved from the web often has the wrong extension. */
function decodeBytes(source: Source): ImportedSprite {
  const { extension } = source;
  if (extension === 'pixels') return readPixels(source.text(MAX_TEXT_BYTES));
  const bytes = source.bytes();
  const head = bytes.toString('latin1', 0, 12);
  if (['aseprite', 'ase'].includes(extension)) {
    return readAseprite(bytes, (text) => source.warn(text));
  }
  if (head.startsWith('GIF8')) return decodeGif(bytes);
  if (head.startsWith('\xff\xd8\xff')) return plainSprite([decodeJpeg(bytes)]);
  if (head.endsWith('WEBP')) return plainSprite([decodeWebp(bytes)]);
  if (extension === 'png' || head.startsWith('\x89PNG')) return plainSprite([decodePng(bytes)]);
  throw new Error('it is not a PNG, JPEG, WebP, GIF or Aseprite image; save it as one of those');
}

function decode(source: Source): ImportedSprite {
  return source.once(`image ${source.file}`, (file) => {
    const sprite = file.reading(() => decodeBytes(file));
    return { ...sprite, frames: sprite.frames.map(stowed) };
  });
}

/** An image with all its frames. */
export function readFrames(source: Source): ImportedSprite {
  const sprite = decode(source);
  const stem = basename(source.file).replace(/(\.\d+x\d+)?\.\w+$/i, '');
  const twin = ['aseprite', 'png', 'pixels']
    .map((type) => source.find(`${stem}.normal.${type}`))
    .find(Boolean);
  if (!twin) return sprite;
  const normals = decode(twin).frames;
  const shape = (frames: Bitmap[]): string =>
    `${frames.length} of ${frames[0].width}x${frames[0].height}`;
  if (shape(normals) !== shape(sprite.frames)) {
    throw new Error(
      `its frames are ${shape(sprite.frames)}, but those of ${twin.name} are ${shape(normals)}`,
    );
  }
  return {
    ...sprite,
    frames: sprite.frames.map((frame, at) => ({ ...frame, normals: normals[at].data })),
  };
}

/** An image's first frame. Others share it, so copy it before changing it. */
export function readImage(source: Source): Bitmap {
  return readFrames(source).frames[0];
}

/** Cuts an image into frames, row by row. `margin` is around them all, and `spacing` between each two. */
export function cutGrid(
  image: Bitmap,
  width: number,
  height: number,
  margin = 0,
  spacing = 0,
): Bitmap[] {
  const along = (side: number, frame: number): number =>
    Math.floor((side - margin + spacing) / (frame + spacing));
  const [columns, rows] = [along(image.width, width), along(image.height, height)];
  const count = Math.max(0, columns) * Math.max(0, rows);
  if (!(count > 0)) {
    throw new Error(`${image.width}x${image.height} has no room for a frame of ${width}x${height}`);
  }
  if (count > MAX_FRAMES) throw new Error(`it has ${count} frames; the limit is ${MAX_FRAMES}`);
  checkPixels(width, height, count);
  return Array.from({ length: count }, (_, at) => {
    const x = margin + (at % columns) * (width + spacing);
    const y = margin + Math.floor(at / columns) * (height + spacing);
    return partOf(image, { x, y, width, height });
  });
}
