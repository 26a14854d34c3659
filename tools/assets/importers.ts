/** Decides what a file is, and which importer reads it. */
import { isSheet, readSheet } from './aseprite/index.ts';
import { readBmFont } from './fonts/bmfont.ts';
import { cutGrid, readFrames, readImage } from './images/image.ts';
import { plainSprite, type Imported } from './imported.ts';
import { ldtkKind, readLdtkProject } from './ldtk/index.ts';
import { bakeFont } from './fonts/outline-font.ts';
import { bakeSfxr, isSfxr } from './sounds/sfxr.ts';
import type { Source } from './files/source.ts';
import { readTiledMap, tiledKind } from './tiled/index.ts';

/** In the order that the game tries them: the smallest files first. */
export const SOUND_FORMATS = ['ogg', 'opus', 'webm', 'm4a', 'aac', 'mp3', 'flac', 'wav'];

/** A file's claim to a key. It is read only if no other file has a better one. */
export interface Claim {
  kind: Imported['kind'];
  key: string;
  /** The extension, or what it stands for. */
  format: string;
  read(): Imported[];
}

function claimJson(source: Source, key: string): Claim | undefined {
  const json = source.json();
  const claim = (kind: Claim['kind'], read: Claim['read']): Claim => ({
    kind,
    key,
    format: 'json',
    read,
  });
  if (tiledKind(json) === 'part' || ldtkKind(json) === 'part') return;
  if (tiledKind(json)) return claim('map', () => readTiledMap(source, key));
  if (ldtkKind(json)) return claim('map', () => readLdtkProject(source, key));
  if (isSfxr(json)) return claim('sound', () => [{ kind: 'sound', key, sound: bakeSfxr(json) }]);
  if (!isSheet(json)) return claim('data', () => [{ kind: 'data', key, data: json }]);

  // Aseprite may write the image's full path on the artist's machine, so its name alone will do.
  const twin = `${key.split('/').pop()}.png`;
  const image = (reference = twin): Source =>
    source.find(reference.split(/[\\/]/).pop()!) ?? source.find(twin) ?? source.open(reference);
  return claim('sprite', () => [
    { kind: 'sprite', key, sprite: readSheet(json, (reference) => readImage(image(reference))) },
  ]);
}

/** `path` is relative to the assets folder. Tilesets, templates and unknown files claim nothing. */
export function claimOf(source: Source, path: string): Claim | undefined {
  const format = source.extension;
  const stem = path.slice(0, -format.length - 1);
  const claim = (kind: Claim['kind'], read: Claim['read'], key = stem, as = format): Claim => {
    return { kind, key, format: as, read };
  };

  if (SOUND_FORMATS.includes(format)) {
    return claim('sound', () => [
      { kind: 'sound', key: stem, sound: { format, bytes: source.bytes() } },
    ]);
  }
  switch (format) {
    case 'png':
    case 'ase':
    case 'aseprite': {
      if (/\.normal$/i.test(stem)) return;
      const [, key, width, height] = (format === 'png' && /^(.+)\.(\d+)x(\d+)$/i.exec(stem)) || [
        '',
        stem,
      ];
      const read = (): Imported[] => {
        const sprite = width
          ? plainSprite(cutGrid(readImage(source), +width, +height))
          : readFrames(source);
        return [{ kind: 'sprite', key, sprite }];
      };
      return claim('sprite', read, key, width ? 'grid' : format.replace(/^ase$/, 'aseprite'));
    }
    case 'ttf':
    case 'otf':
    case 'woff':
    case 'woff2': {
      const [, key, size] = /^(.+)\.(\d+)px$/i.exec(stem) ?? ['', stem];
      const options = { size: size ? Number(size) : undefined };
      return claim(
        'font',
        () => [{ kind: 'font', key, font: bakeFont(source.bytes(), options) }],
        key,
      );
    }
    case 'fnt':
      return claim('font', () => [{ kind: 'font', key: stem, font: readBmFont(source) }]);
    case 'tmx':
    case 'tmj':
      return claim('map', () => readTiledMap(source, stem));
    case 'ldtk':
      return claim('map', () => readLdtkProject(source, stem));
    case 'json':
      return claimJson(source, stem);
  }
}
