/** People keep exports beside their sources. This settles which of the files that claim a key gets it. */
import { cutGrid } from './images/image.ts';
import type { Bitmap } from './images/bitmap.ts';
import { hashOf } from './images/atlas.ts';
import type { Claim, Imported } from './imported.ts';
import { FONT_FORMATS, OTHER_IMAGES, SOUND_FORMATS } from './importers.ts';

/** The first wins. A format that is not here cannot be told from any other, and clashes. */
const PRECEDENCE: Partial<Record<Claim['kind'], string[]>> = {
  sprite: ['aseprite', 'json', 'xml', 'png', 'pixels', ...OTHER_IMAGES],
  map: ['tmx', 'json'],
  font: ['fnt', ...FONT_FORMATS, 'xml'],
  data: ['json', 'csv', 'ink'],
  // These do not hide each other: they are one sound, and each browser takes the first it can play.
  sound: SOUND_FORMATS,
};

const rankOf = ({ kind, format }: Claim): number => PRECEDENCE[kind]?.indexOf(format) ?? -1;

export function compareClaims(a: Claim, b: Claim): number {
  return rankOf(a) - rankOf(b);
}

/** Whether nothing says which of two claims to one key is the better. */
export function isClash(a: Claim, b: Claim): boolean {
  if (a.isOptional || b.isOptional) return false;
  return rankOf(a) < 0 || rankOf(b) < 0 || rankOf(a) === rankOf(b);
}

/** Without its normals, or the colours of what is transparent. */
function pixelsHashOf({ width, height, data }: Bitmap): string {
  return hashOf({ width, height, data: data.map((byte, at) => (data[at | 3] ? byte : 0)) });
}

/** An exported image may be one frame, or all of them in a grid. */
function showsSame(source: Bitmap[], exported: Bitmap[]): boolean {
  const [{ width, height }] = source;
  const [image] = exported;
  const hashes = new Set(source.map(pixelsHashOf));
  const isGrid = exported.length === 1 && image.width % width === 0 && image.height % height === 0;
  const frames = isGrid ? cutGrid(image, width, height) : exported;
  const found = new Set(frames.map(pixelsHashOf));
  const blank = pixelsHashOf({ width: 0, height: 0, data: new Uint8Array() });
  if (frames.length === 1) return hashes.has([...found][0]);
  return (
    [...found].every((hash) => hashes.has(hash) || hash === blank) &&
    [...hashes].every((hash) => found.has(hash) || hash === blank)
  );
}

/** Whether a file that has lost its key holds nothing that the winner lacks. */
export function isSameAsset(winners: Imported[], losers: Imported[]): boolean {
  const [[winner], [loser]] = [winners, losers];
  if (winner.kind === 'sprite' && loser.kind === 'sprite') {
    const keys = new Set(winners.map(({ key }) => key));
    const hasNames = winners.length === 1 || losers.every(({ key }) => keys.has(key));
    return hasNames && showsSame(winner.sprite.frames, loser.sprite.frames);
  }
  if (winner.kind !== 'map' || loser.kind !== 'map') return false;
  // An export may have its tilesets embedded, which changes their key.
  const [a, b] = [winner, loser].map(({ map }) =>
    JSON.stringify(map, (key, value) => (key === 'tileset' ? '' : value)),
  );
  return a === b;
}
