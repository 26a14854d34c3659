/** Turns imported assets into a pack and the files that go with it, named by their content. */
import { createHash } from 'node:crypto';
import type { BadAsset, Pack } from '../../src/engine/assets/pack.ts';
import type { Font, Glyph } from '../../src/engine/assets/sprite.ts';
import { fingerprintOf, packAtlas, paintPage, type Atlas } from './images/atlas.ts';
import { createBitmap, inkBounds, type Bitmap } from './images/bitmap.ts';
import { encodeWebp } from './images/photos.ts';
import type { Imported, ImportedFont, ImportedGlyph } from './imported.ts';
import { bytesOf, piecesOf } from './packing.ts';
import { loopMarkerOf } from './sounds/markers.ts';
import { sampleRateOf } from './sounds/sample-rate.ts';

export interface BuiltPack {
  pack: Pack;
  /** The name of the file that holds `pack`. */
  entry: string;
  /** Each is made when it is first needed: a test needs none, and the dev server only the new. */
  files: Map<string, (isInHaste: boolean) => Buffer>;
}

/** A name that is safe on any server, and that changes when the content does. */
function fileName(key: string, content: Iterable<string | Buffer>, extension: string): string {
  const hash = createHash('sha1');
  for (const piece of content) hash.update(piece);
  return `${key.replace(/[^\w-]+/g, '-').slice(-40)}-${hash.digest('hex').slice(0, 10)}.${extension}`;
}

/** A hollow box the size of the font's capitals, for characters that it lacks. */
function missingGlyph({ glyphs, lineHeight }: ImportedFont): ImportedGlyph {
  const model = glyphs.H ?? glyphs['0'];
  const ink = model
    ? inkBounds(model.bitmap)
    : { y: 1, width: lineHeight >> 1, height: lineHeight - 2 };
  const bitmap = createBitmap(Math.max(3, ink.width), Math.max(3, ink.height));
  const { width, height, data } = bitmap;
  data.fill(255);
  for (let y = 1; y < height - 1; y++) data.fill(0, (y * width + 1) * 4, ((y + 1) * width - 1) * 4);
  return { bitmap, left: 0, top: (model?.top ?? 0) + ink.y, advance: width + 1 };
}

function completeFont(font: ImportedFont): ImportedFont {
  const box = missingGlyph(font);
  const space = { ...box, bitmap: createBitmap(0, 0) };
  return { ...font, glyphs: { ' ': space, ...font.glyphs, '': box } };
}

function placeFont(font: ImportedFont, atlas: Atlas): Font {
  const glyphs: Record<string, Glyph> = {};
  for (const [character, { bitmap, left, top, advance }] of Object.entries(font.glyphs)) {
    const frame = atlas.frameOf(bitmap);
    glyphs[character] = {
      frame: { ...frame, left: frame.left + left, top: frame.top + top },
      advance,
    };
  }
  return { ...font, glyphs };
}

function bitmapsOf(asset: Imported): Bitmap[] {
  if (asset.kind === 'sprite') return asset.sprite.frames;
  return asset.kind === 'font' ? Object.values(asset.font.glyphs).map(({ bitmap }) => bitmap) : [];
}

export function buildPack(
  name: string,
  imported: Imported[],
  firstPage: number,
  group = '',
  bad: BadAsset[] = [],
): BuiltPack {
  const assets = imported.map((asset) =>
    asset.kind === 'font' ? { ...asset, font: completeFont(asset.font) } : asset,
  );
  // Maps with alike tilesets of their own have one sprite between them, under several keys.
  const firstKeys = new Map(
    assets.toReversed().flatMap((one) => (one.kind === 'sprite' ? [[one.sprite, one.key]] : [])),
  );
  const isAlias = (asset: Imported): boolean =>
    asset.kind === 'sprite' && firstKeys.get(asset.sprite) !== asset.key;
  const atlas = packAtlas(assets.filter((asset) => !isAlias(asset)).flatMap(bitmapsOf), firstPage);
  // With no prototype, so that a file may be called "constructor".
  const byKey = <T>(): Record<string, T> => Object.create(null);
  const pack: Pack = {
    group,
    pages: {},
    sprites: byKey(),
    fonts: byKey(),
    maps: byKey(),
    worlds: byKey(),
    aliases: byKey(),
    leftOut: byKey(),
    bad,
    data: byKey(),
    sounds: byKey(),
    markers: byKey(),
  };
  const files: BuiltPack['files'] = new Map();

  for (const page of atlas.pages) {
    const file = fileName(name, [fingerprintOf(page)], 'webp');
    files.set(file, (isInHaste) => encodeWebp(paintPage(page), isInHaste));
    pack.pages[page.id] = { file };
    if (!page.pieces.some(({ trimmed }) => trimmed.bitmap.normals)) continue;
    const normals = `normals-${file}`;
    pack.pages[page.id].normals = normals;
    files.set(normals, (isInHaste) =>
      encodeWebp({ ...page, data: paintPage(page).normals! }, isInHaste),
    );
  }
  for (const asset of assets) {
    const { key } = asset;
    if (asset.kind === 'sprite' && isAlias(asset)) {
      pack.aliases![key] = firstKeys.get(asset.sprite)!;
    } else if (asset.kind === 'sprite') {
      const { frames } = asset.sprite;
      const { width, height } = frames[0];
      pack.sprites[key] = { ...asset.sprite, width, height, frames: frames.map(atlas.frameOf) };
    } else if (asset.kind === 'font') pack.fonts[key] = placeFont(asset.font, atlas);
    else if (asset.kind === 'map') {
      pack.maps[key] = asset.map;
      Object.assign(pack.leftOut!, asset.leftOut);
    } else if (asset.kind === 'world') pack.worlds![key] = asset.rooms;
    else if (asset.kind === 'data') pack.data[key] = asset.data;
    else {
      const { bytes, format } = asset.sound;
      const file = fileName(key, [bytes], format);
      files.set(file, () => bytes);
      const listed = { name: file, bytes: bytes.length, rate: sampleRateOf(bytes) };
      pack.sounds[key] = [...(pack.sounds[key] ?? []), listed];
      const marker = loopMarkerOf(bytes);
      if (marker) pack.markers![key] ??= marker;
    }
  }
  const entry = fileName(name, piecesOf(pack), 'json');
  files.set(entry, () => bytesOf(pack));
  return { pack, entry, files };
}
