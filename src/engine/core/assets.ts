/**
 * What a scene can ask about its assets.
 *
 *     const { width, height } = ctx.assets.sprite('hero');
 *     if (ctx.assets.load('boss') === 1) ctx.go('bossFight');
 */
import { copyMap, type GameMap } from '../assets/game-map';
import type {
  DataKey,
  FontKey,
  GroupName,
  MapKey,
  SliceName,
  SpriteKey,
  WorldKey,
} from '../assets/keys';
import type { Room } from '../assets/map';
import type { Font, Slice, Sprite } from '../assets/sprite';
import { checkFinite } from '../base/checks';
import { unknownName } from '../base/errors';
import { copyJson } from '../base/json';
import type { Host, Outside } from './host';

/** The loaded assets, by key. */
export interface Assets {
  /** A sprite's size, frames, durations, tags and slices. */
  sprite(key: SpriteKey): Sprite;
  /** A slice's rectangle, pivot and nine-patch centre, as they are on a frame. */
  slice<Key extends SpriteKey>(key: Key, name: SliceName<Key>, frame?: number): Slice;
  /** This scene's own copy of a map. `g.map` draws it, with any changes. */
  map<Key extends MapKey>(key: Key): GameMap<Key>;
  /** Where each map of an LDtk project or a Tiled world lies. No map is copied, or even needs to have loaded. */
  rooms(key: WorldKey): Room<MapKey>[];
  /** A font, for `layoutText`; the bundled one by default. */
  font(key?: FontKey): Font;
  /** A fresh copy of a JSON file's content. */
  data<Content = unknown>(key: DataKey): Content;
  /** Starts loading a lazy folder if need be. Returns its progress, which is 1 once it is ready. */
  load(group: GroupName): number;
}

export function createAssets(host: Host, outside: Outside): Assets {
  const { library } = host;
  const maps = new Map<string, unknown>();
  const assets: Assets = {
    sprite: (key) => library.sprite(key),
    slice(key, name, frame = 0) {
      checkFinite('frame', frame);
      const { slices } = library.sprite(key);
      if (!Object.hasOwn(slices, name)) {
        throw unknownName('slice', name, Object.keys(slices), `The sprite is "${key}".`);
      }
      return slices[name].findLast((slice) => slice.frame <= frame) ?? slices[name][0];
    },
    map<Key extends MapKey>(key: Key) {
      if (!maps.has(key)) {
        const map = copyMap(key, library.map(key), library);
        maps.set(key, map);
        host.onMap?.(assets, key, map);
      }
      return maps.get(key) as GameMap<Key>;
    },
    rooms: (key) => copyJson(library.world(key)) as Room<MapKey>[],
    font: (key) => library.font(key),
    data: <Content>(key: DataKey) => copyJson(library.dataFile(key)) as Content,
    load(group) {
      if (!library.groups.has(group)) {
        throw unknownName(
          'group',
          group,
          library.groups.keys(),
          'List its folder under "lazy" in config.ts.',
        );
      }
      host.load(group);
      return outside.loaded[group] ?? 0;
    },
  };
  return assets;
}
