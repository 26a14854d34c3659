/** Decides what a file is, and which importer reads it. */
import { MEGABYTE, type Source } from './files/source.ts';
import { readBmFont } from './fonts/bmfont.ts';
import { bakeFontOnce } from './fonts/font-cache.ts';
import { cutGrid, readFrames, readImage } from './images/image.ts';
import { plainSprite, type Claim, type Imported, type ImportedSprite } from './imported.ts';
import { readInk } from './ink.ts';
import { ldtkKind, readLdtkProject } from './ldtk/index.ts';
import { isSheet, looksLikeAtlas, readJsonAtlas } from './sheets/json-atlas.ts';
import { readStarling } from './sheets/starling.ts';
import { warnOfMarker } from './sounds/markers.ts';
import { bakeSfxr, isSfxr } from './sounds/sfxr.ts';
import { readTiledMap, tiledKind } from './tiled/index.ts';

/** In the order that the game tries them: the smallest files first. */
export const SOUND_FORMATS = ['ogg', 'opus', 'webm', 'm4a', 'aac', 'mp3', 'flac', 'wav'];
export const FONT_FORMATS = ['ttf', 'otf', 'woff2', 'woff'];
export const OTHER_IMAGES = ['gif', 'webp', 'jpg', 'jpeg'];
export const DECLARATION = /\.sheet\.json$/i;

const MAX_TEXT_BYTES = 16 * MEGABYTE;

const linesOf = (source: Source): string => source.text(MAX_TEXT_BYTES).replace(/\r\n?/g, '\n');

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
  const atlas = claim('sprite', () => readJsonAtlas(source, key, json));
  if (isSheet(json)) return atlas;
  if (looksLikeAtlas(json, source)) return { ...atlas, isOptional: true };
  if (DECLARATION.test(source.file)) return;
  const { spritemap, sprite, resources, urls = resources, src = urls } = Object(json);
  if ((spritemap ?? sprite) && Array.isArray(src)) {
    source.warn("an audio sprite's cues are only data here; save each cue as a file of its own");
  }
  return claim('data', () => [{ kind: 'data', key, data: json }]);
}

function claimXml(source: Source, key: string): Claim | undefined {
  const text = source
    .bytes()
    .toString('latin1')
    .replaceAll('\0', '')
    .replace(/<!--[^]*?(-->|$)/g, '');
  const claim = { key, format: 'xml', isOptional: true };
  if (/<TextureAtlas[\s>]/.test(text)) {
    return { ...claim, kind: 'sprite', read: () => readStarling(source, key) };
  }
  if (/<font[\s>]/.test(text) && /<char\s/.test(text)) {
    return {
      ...claim,
      kind: 'font',
      read: () => [{ kind: 'font', key, font: readBmFont(source) }],
    };
  }
}

/** What a failed download leaves behind. The game would take it for a fault of the network. */
function readSound(source: Source): Buffer {
  const bytes = source.bytes();
  if (/^\s*(<|$)/.test(bytes.toString('utf8', 0, 256))) {
    throw new Error('it is empty or a web page, not a sound; download it again');
  }
  warnOfMarker(source, bytes);
  return bytes;
}

function readNamedGrid(source: Source, width: number, height: number): ImportedSprite {
  const image = readImage(source);
  if (image.width % width !== 0 || image.height % height !== 0) {
    throw new Error(
      `${image.width}x${image.height} is not a whole number of ${width}x${height} frames; for a margin or spacing, use a .sheet.json`,
    );
  }
  return plainSprite(cutGrid(image, width, height));
}

function claimImage(source: Source, stem: string): Claim | undefined {
  if (/\.normal$/i.test(stem)) return;
  const { extension } = source;
  const isAseprite = extension.startsWith('ase');
  const [, key, width, height] = (!isAseprite && /^(.+)\.(\d+)x(\d+)$/i.exec(stem)) || ['', stem];
  const read = (): Imported[] => [
    {
      kind: 'sprite',
      key,
      sprite: width ? readNamedGrid(source, +width, +height) : readFrames(source),
      isNamed: true,
    },
  ];
  if (OTHER_IMAGES.includes(extension)) {
    return { kind: 'sprite', key, format: extension, read, isOptional: true };
  }
  const format = isAseprite ? 'aseprite' : extension;
  return { kind: 'sprite', key, format: width ? 'grid' : format, read };
}

/** `path` is relative to the assets folder. Tilesets, templates and unknown files claim nothing. */
export function claimOf(source: Source, path: string): Claim | undefined {
  const format = source.extension;
  const key = path.slice(0, -format.length - 1);
  const claim = (kind: Claim['kind'], read: Claim['read']): Claim => ({ kind, key, format, read });

  if (SOUND_FORMATS.includes(format)) {
    return claim('sound', () => [
      { kind: 'sound', key, sound: { format, bytes: readSound(source) } },
    ]);
  }
  // One that has only just been made is as if it were not there yet.
  if (format === 'pixels' && linesOf(source).trim() === '') return;
  if (['png', 'pixels', 'ase', 'aseprite', ...OTHER_IMAGES].includes(format)) {
    return claimImage(source, key);
  }
  if (FONT_FORMATS.includes(format)) {
    const [, name, size] = /^(.+)\.(\d+)px$/i.exec(key) ?? ['', key];
    const options = { size: size ? Number(size) : undefined };
    const read = (): Imported[] => [
      { kind: 'font', key: name, font: bakeFontOnce(source.bytes(), options) },
    ];
    return { ...claim('font', read), key: name };
  }
  switch (format) {
    case 'fnt':
      return claim('font', () => [{ kind: 'font', key, font: readBmFont(source) }]);
    case 'tmx':
    case 'tmj':
      return claim('map', () => readTiledMap(source, key));
    case 'ldtk':
      return claim('map', () => readLdtkProject(source, key));
    case 'json':
      return claimJson(source, key);
    case 'xml':
      return claimXml(source, key);
    case 'csv':
    case 'ink': {
      const data = (): string => (format === 'ink' ? readInk(source, linesOf) : linesOf(source));
      return { ...claim('data', () => [{ kind: 'data', key, data: data() }]), isOptional: true };
    }
  }
}
