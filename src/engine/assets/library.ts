/**
 * The loaded assets of one game, by key.
 *
 *     const { frames } = library.sprite('hero');
 */
import { unknownName } from '../base/errors';
import type { MapData, Room } from './map';
import { DEFAULT_FONT, type BadAsset, type LoopMarker, type Pack } from './pack';
import { joinFonts, type Font, type Sprite } from './sprite';

const KINDS = [
  'sprites',
  'fonts',
  'sounds',
  'markers',
  'maps',
  'worlds',
  'data',
  'leftOut',
] as const;

const HINTS = {
  sprite: 'Sprites are the images and .pixels files in public/assets.',
  font: 'Fonts are the .fnt and .ttf files in public/assets.',
  sound: 'Sounds are the audio files and sfxr .json files in public/assets.',
  map: 'Maps are the Tiled and LDtk files in public/assets.',
  world: 'Worlds are the LDtk projects and Tiled .world files in public/assets.',
  'data file': 'Data files are the other JSON, CSV and ink files in public/assets.',
};

export class Library {
  readonly sprites = new Map<string, Sprite>();
  readonly fonts = new Map<string, Font>();
  readonly sounds = new Map<string, Pack['sounds'][string]>();
  readonly markers = new Map<string, LoopMarker>();
  readonly maps = new Map<string, MapData>();
  readonly worlds = new Map<string, Room[]>();
  readonly data = new Map<string, unknown>();
  private readonly leftOut = new Map<string, string>();
  bad: BadAsset[] = [];
  /** The folders that load later, and whether each has. */
  readonly groups = new Map<string, boolean>();

  /** On the dev server: what to use for an asset that has no file yet, if anything. */
  standIn?: (kind: string, key: string, explain: () => Error) => unknown;

  /** The game's list of fonts, and what has been made of each font with those behind it. */
  private fallbacks: readonly string[] = [];
  private readonly joined = new Map<string | undefined, Font>();

  constructor(groups: readonly string[], fonts: readonly string[] = []) {
    this.reset(groups);
    this.useFonts(fonts);
  }

  useFonts(keys: readonly string[]): void {
    this.fallbacks = keys;
    this.joined.clear();
  }

  /** Empties it. `groups` are the names in the manifest. */
  reset(groups: readonly string[]): void {
    for (const kind of [...KINDS, 'groups'] as const) this[kind].clear();
    this.bad = [];
    for (const group of groups) if (group) this.groups.set(group, false);
  }

  add(pack: Pack): void {
    for (const kind of KINDS) {
      const assets: Map<string, unknown> = this[kind];
      for (const [key, asset] of Object.entries(pack[kind] ?? {})) assets.set(key, asset);
    }
    for (const [key, own] of Object.entries(pack.aliases ?? {})) {
      this.sprites.set(key, pack.sprites[own]);
    }
    this.joined.clear();
    this.bad.push(...(pack.bad ?? []));
    if (pack.group) this.groups.set(pack.group, true);
  }

  sprite(key: string): Sprite {
    return this.sprites.get(key) ?? this.missing('sprite', key, this.sprites);
  }

  /** With the letters that it lacks from the game's other fonts, as far as they have loaded. */
  font(key?: string): Font {
    if (!this.joined.has(key)) {
      const others = this.fallbacks.filter((one) => this.groupAwaited(one) === undefined);
      const keys = [...(key === undefined ? [] : [key]), ...others, DEFAULT_FONT];
      const fonts = keys.map((one) => this.fonts.get(one) ?? this.missing('font', one, this.fonts));
      // With no list, a font is taken as it is.
      this.joined.set(key, this.fallbacks.length > 0 ? joinFonts(fonts) : fonts[0]);
    }
    return this.joined.get(key)!;
  }

  sound(key: string): Pack['sounds'][string] {
    return this.sounds.get(key) ?? this.missing('sound', key, this.sounds);
  }

  map(key: string): MapData {
    return this.maps.get(key) ?? this.missing('map', key, this.maps);
  }

  world(key: string): Room[] {
    return this.worlds.get(key) ?? this.missing('world', key, this.worlds);
  }

  dataFile(key: string): unknown {
    return this.data.has(key) ? this.data.get(key) : this.missing('data file', key, this.data);
  }

  /** The lazy folder of a key, if that has not loaded. */
  private groupAwaited(key: string): string | undefined {
    return [...this.groups].find(
      ([group, loaded]) => !loaded && String(key).startsWith(`${group}/`),
    )?.[0];
  }

  private missing<Asset>(kind: keyof typeof HINTS, key: string, assets: Map<string, Asset>): Asset {
    // Keys have their accents joined to their letters.
    const joined = String(key).normalize();
    if (assets.has(joined)) return assets.get(joined)!;
    if (this.leftOut.has(key)) throw new Error(this.leftOut.get(key));
    const bad = this.bad.find((one) => `${joined}#`.startsWith(`${one.key}#`));
    if (bad) throw new Error(`The ${kind} "${key}" could not be imported. ${bad.message}`);
    const group = this.groupAwaited(key);
    if (group !== undefined) {
      throw new Error(
        `The ${kind} "${key}" is not loaded. Wait until ctx.assets.load("${group}") is 1.`,
      );
    }
    const explain = (): Error => unknownName(kind, key, assets.keys(), HINTS[kind]);
    const standIn = this.standIn?.(kind, key, explain);
    if (!standIn) throw explain();
    return standIn as Asset;
  }
}
