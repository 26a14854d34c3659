/** Imports every file in a game's assets folder. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../src/engine/core/errors.ts';
import { checkSides, crop, type Bitmap } from './bitmap.ts';
import { plainSprite, type Imported } from './imported.ts';
import { decodePng } from './png.ts';
import { listFiles } from './scan.ts';

const SOUND_FORMATS = ['ogg', 'opus', 'webm', 'm4a', 'aac', 'mp3', 'flac', 'wav'];

function cutGrid(image: Bitmap, width: number, height: number): Bitmap[] {
  if (image.width % width !== 0 || image.height % height !== 0) {
    throw new Error(
      `${image.width}x${image.height} is not a whole number of ${width}x${height} frames`,
    );
  }
  const frames: Bitmap[] = [];
  for (let y = 0; y < image.height; y += height) {
    for (let x = 0; x < image.width; x += width) frames.push(crop(image, { x, y, width, height }));
  }
  return frames;
}

function importFile(folder: string, path: string): Imported[] {
  const [, key, width, height, extension] = /^(.*?)(?:\.(\d+)x(\d+))?\.(\w+)$/.exec(path) ?? [];
  const format = extension?.toLowerCase();
  if (SOUND_FORMATS.includes(format)) {
    return [{ kind: 'sound', key, sound: { format, bytes: readFileSync(join(folder, path)) } }];
  }
  if (format !== 'png' || key.endsWith('.normal')) return [];
  const image = decodePng(readFileSync(join(folder, path)));
  const normals = join(folder, `${key}.normal.png`);
  if (existsSync(normals)) image.normals = decodePng(readFileSync(normals)).data;
  const frames = width ? cutGrid(image, Number(width), Number(height)) : [image];
  checkSides(frames[0]);
  return [{ kind: 'sprite', key, sprite: plainSprite(frames) }];
}

export function importFolder(folder: string): Imported[] {
  return listFiles(folder).flatMap((path) => {
    try {
      return importFile(folder, path);
    } catch (error) {
      throw new Error(`public/assets/${path}: ${messageOf(error)}.`, { cause: error });
    }
  });
}
