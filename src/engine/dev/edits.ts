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

/** Before a font's key. No sprite's can have it. */
const FONT = '/font/';

/** Leaves out where a frame lies in its atlas, and how it was trimmed. */
function withoutPictures(_key: string, value: unknown): unknown {
  const { page, fullWidth, fullHeight } = Object(value);
  return page === undefined ? value : [fullWidth, fullHeight];
}

export function sourcesOf({ maps, worlds, data, sprites, fonts }: Library): Sources {
  const looks = [...sprites, ...[...fonts].map(([key, font]) => [FONT + key, font] as const)];
  return {
    maps: JSON.stringify([[...maps].sort(), [...worlds].sort()]),
    data: JSON.stringify([...data].sort()),
    measures: new Map(looks.map(([key, look]) => [key, JSON.stringify(look, withoutPictures)])),
  };
}

/** Whether only art and sound have changed. `asked` are the sprites and fonts whose measures the game's logic has used. */
export function isOnlyArt(before: Sources, after: Sources, asked: Set<string>): boolean {
  // A tileset's shapes go into its maps.
  const matters = (key: string, text = ''): boolean =>
    asked.has(key.startsWith(FONT) ? FONT : key) || text.includes('"tiles":');
  const isSame = (key: string): boolean => {
    const [was, now] = [before.measures.get(key), after.measures.get(key)];
    return (
      now === was || !(was === undefined ? asked.has(key) : matters(key, was) || matters(key, now))
    );
  };
  const keys = [...before.measures.keys(), ...after.measures.keys()];
  return before.maps === after.maps && before.data === after.data && keys.every(isSame);
}

/** The same library, which tells of each sprite or font that it is asked for. */
export function noting(library: Library, onAsked: (key: string) => void): Library {
  return Object.assign(Object.create(library), {
    sprite(key: string) {
      onAsked(String(key).normalize());
      return library.sprite(key);
    },
    font(key?: string) {
      onAsked(FONT);
      return library.font(key);
    },
  });
}

/** Things with a place that outlive scenes may have been made from a map, by a run that no reload repeats. */
export function mapNotes(before: Sources, after: Sources, shared: object): string[] {
  const hasPlaces = (): boolean =>
    [...objectsIn([shared], contentsOf)].some((one) => 'x' in one && 'y' in one);
  return before.maps !== after.maps && hasPlaces()
    ? ['What ctx.shared already held of the map stays as it is.']
    : [];
}
