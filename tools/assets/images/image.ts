/** Reads an image file, with the normal map beside it if there is one. */
import { basename } from 'node:path';
import { readAseprite } from '../aseprite/index.ts';
import { checkPixels, crop, type Bitmap } from './bitmap.ts';
import { plainSprite, type ImportedSprite } from '../imported.ts';
import { decodePng } from './png.ts';
import type { Source } from '../files/source.ts';

const MAX_FRAMES = 65536;

function decode(source: Source): ImportedSprite {
  return source.reading(() => {
    if (source.extension === 'png') return plainSprite([decodePng(source.bytes())]);
    if (['aseprite', 'ase'].includes(source.extension)) return readAseprite(source.bytes());
    throw new Error('only PNG and Aseprite images can be read; save it as one of those');
  });
}

/** A PNG or Aseprite file with all its frames. */
export function readFrames(source: Source): ImportedSprite {
  const sprite = decode(source);
  const stem = basename(source.file).replace(/(\.\d+x\d+)?\.\w+$/i, '');
  const twin = source.find(`${stem}.normal.aseprite`) ?? source.find(`${stem}.normal.png`);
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

/** A PNG, or the first frame of an Aseprite file. */
export function readImage(source: Source): Bitmap {
  return readFrames(source).frames[0];
}

/** Cuts an image into frames, row by row. */
export function cutGrid(image: Bitmap, width: number, height: number): Bitmap[] {
  const count = (image.width / width) * (image.height / height);
  if (image.width % width !== 0 || image.height % height !== 0) {
    throw new Error(
      `${image.width}x${image.height} is not a whole number of ${width}x${height} frames`,
    );
  }
  if (count > MAX_FRAMES) throw new Error(`it has ${count} frames; the limit is ${MAX_FRAMES}`);
  checkPixels(width, height, count);
  const frames: Bitmap[] = [];
  for (let y = 0; y < image.height; y += height) {
    for (let x = 0; x < image.width; x += width) frames.push(crop(image, { x, y, width, height }));
  }
  return frames;
}
