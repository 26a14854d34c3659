/**
 * Asset keys as types. The Vite plugin fills `PixelfitAssets` from the files in public/assets, so
 * a typo fails `tsc`. Until it has, any string passes.
 */
declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface PixelfitAssets {}
}

type Listed<Kind extends string, Otherwise> =
  PixelfitAssets extends Record<Kind, infer Names> ? Names : Otherwise;
type Sprites = Listed<'sprites', Record<string, { tags: string; slices: string }>>;

/** The key of an image or animation. */
export type SpriteKey = keyof Sprites & string;
/** The key of a sound. */
export type SoundKey = Listed<'sounds', string> & string;
/** The key of a font. */
export type FontKey = Listed<'fonts', string> & string;
