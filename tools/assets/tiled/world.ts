/** Reads a `.world` file: which maps lie where. */
import { posix } from 'node:path';
import type { Room } from '../../../src/engine/assets/map.ts';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import type { Imported, ImportedFile } from '../imported.ts';
import { WORLD } from './format.ts';
import { checkLimit } from '../files/limits.ts';

const fold = (path: string): string => path.normalize().toLowerCase();
const stemOf = (path: string): string => path.replace(/\.\w+$/, '');

/**
 * `path` is the world's, within the assets folder. Sizes are the maps' own, since those in the file
 * can be out of date. A map that is not among `files` is left out, and `warn` is told.
 */
export function readWorld(
  source: Source,
  path: string,
  files: ImportedFile[],
  warn: (text: string) => void,
): Imported {
  const { maps: listed, patterns } = parse(WORLD, source.json());
  const folder = posix.dirname(path);
  const maps = files.flatMap((file) =>
    file.assets.flatMap((asset) => (asset.kind === 'map' ? { ...asset, path: file.path } : [])),
  );
  const rooms = new Map<string, Room>();
  function add({ key, map }: (typeof maps)[number], x: number, y: number): void {
    const rect = { x: x + map.x, y: y + map.y, width: map.width, height: map.height };
    rooms.set(key, { key, ...rect, origin: { x, y }, world: '', depth: 0 });
  }

  checkLimit('rooms', listed.length + patterns.length);
  const beside = maps.filter((one) => posix.dirname(one.path) === folder);
  for (const { regexp, multiplierX, multiplierY, offsetX, offsetY } of patterns) {
    const matches = beside.flatMap((map) => {
      const [, x, y] = RegExp(regexp).exec(posix.basename(map.path))?.map(Number) ?? [];
      return Number.isFinite(x + y) ? { map, x, y } : [];
    });
    for (const { map, x, y } of matches) {
      add(map, x * multiplierX + offsetX, y * multiplierY + offsetY);
    }
    if (matches.length === 0) {
      warn(
        `${source.name} has the pattern "${regexp}", which finds two numbers in the name of no map beside it.`,
      );
    }
  }
  for (const { fileName, x, y } of listed) {
    const wanted = stemOf(posix.join(folder, fileName.replaceAll('\\', '/')));
    const map =
      maps.find(({ key }) => key === wanted) ?? maps.find(({ key }) => fold(key) === fold(wanted));
    if (map) add(map, x, y);
    else {
      warn(
        `${source.name} names "${fileName}", which is not a map in the assets folder. That room is left out.`,
      );
    }
  }
  return { kind: 'world', key: stemOf(path), rooms: [...rooms.values()] };
}
