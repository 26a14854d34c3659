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
type Maps = Listed<'maps', Record<string, string>>;

/** The key of an image or animation. */
export type SpriteKey = keyof Sprites & string;
/** The name of one of a sprite's Aseprite tags. */
export type TagName<Key extends SpriteKey> = Sprites[Key]['tags'] & string;
/** The name of one of a sprite's Aseprite slices. */
export type SliceName<Key extends SpriteKey> = Sprites[Key]['slices'] & string;
/** The key of a Tiled map or an LDtk level. */
export type MapKey = keyof Maps & string;
/** The name of one of a map's layers or groups. */
export type LayerName<Key extends MapKey> = Maps[Key] & string;
/** For each class of object in the maps, its properties. */
export type ObjectTypes = Listed<'objects', object>;
/** The classes of the objects in the layers and groups of this name, in any map. */
export type TypesIn<Layer extends string> =
  Listed<'objectLayers', object> extends Record<Layer, infer Types> ? Types : keyof ObjectTypes;
/** The key of an LDtk project or a Tiled world. */
export type WorldKey = Listed<'worlds', string> & string;
/** The key of a sound. */
export type SoundKey = Listed<'sounds', string> & string;
/** The key of a font. */
export type FontKey = (Listed<'fonts', string> & string) | '';
/** The key of a JSON file of the game's own. */
export type DataKey = Listed<'data', string> & string;
/** A folder that `lazy` in config.ts lists. */
export type GroupName = Listed<'groups', string> & string;
