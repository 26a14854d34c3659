/** Tells how much an edit has changed, so that new art or sound need not disturb the game. */
import type { Library } from '../assets/library';
import { contentsOf, objectsIn } from '../base/contents';

/** What a game's logic can depend on, each part as a text. */
export interface Sources {
  maps: string;
  data: string;
  /** The sizes, tags and slices of the sprites, and the fonts' measures. */
  measures: Map<string, string>;
}

/** How often any code has been saved, as of the latest run of main.ts. tools/vite/dev.ts counts that. */
export const codeVersion = (): unknown => Object(globalThis).pixelfitCodeEdits;

/** Leaves out where a frame lies in its atlas, and how it was trimmed. */
function withoutPictures(_key: string, value: unknown): unknown {
  const { page, fullWidth, fullHeight } = Object(value);
  return page === undefined ? value : [fullWidth, fullHeight];
}

export function sourcesOf({ maps, worlds, data, sprites, fonts }: Library): Sources {
  const looks = [...sprites, ...[...fonts].map(([key, font]) => [`font ${key}`, font] as const)];
  return {
    maps: JSON.stringify([[...maps].sort(), [...worlds].sort()]),
    data: JSON.stringify([...data].sort()),
    measures: new Map(looks.map(([key, look]) => [key, JSON.stringify(look, withoutPictures)])),
  };
}

/** `pictures` if only pixels and sounds can differ, or a sprite is new. */
export function changeBetween(before: Sources, after: Sources): 'rules' | 'measures' | 'pictures' {
  if (before.maps !== after.maps || before.data !== after.data) return 'rules';
  const isSame = [...before.measures].every(([key, text]) => after.measures.get(key) === text);
  return isSame ? 'pictures' : 'measures';
}

/** Things with a place that outlive scenes may have been made from a map, by a run that no reload repeats. */
export function mapNotes(before: Sources, after: Sources, shared: object): string[] {
  const hasPlaces = (): boolean =>
    [...objectsIn([shared], contentsOf)].some((one) => 'x' in one && 'y' in one);
  return before.maps !== after.maps && hasPlaces()
    ? ['What ctx.shared already held of the map stays as it is.']
    : [];
}
