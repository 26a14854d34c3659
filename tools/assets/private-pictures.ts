/**
 * A hidden image layer, or a level's background, is often a sketch or photo to trace over. If its file is outside the assets
 * folder, neither the picture nor its path ships, unless config.ts lists it. An error takes its place, for whatever draws it.
 */
import { posix } from 'node:path';
import type { Imported } from './imported.ts';

/** A build's errors reach players, so they name no file. */
const IN_A_BUILD =
  'Its file must be readable, and in public/assets or listed under "include" in src/game/config.ts.';

const folded = (path: string): string =>
  posix.join('/', path.replaceAll('\\', '/'), '/').normalize().toLowerCase();

/** `assets` are of one file. `places` are the files and folders that may ship, from the project's root. */
export function withoutPrivatePictures(
  assets: Imported[],
  places: readonly string[],
  isBuild: boolean,
): Imported[] {
  const files = new Map(
    assets.flatMap((one) => (one.kind === 'sprite' && one.file ? [[one.key, one.file]] : [])),
  );
  function adviceFor(sprite: string): string | undefined {
    const file = files.get(sprite);
    if (!file || places.some((place) => folded(file).startsWith(folded(place)))) return;
    return `If players may see it, list it in src/game/config.ts: include: ['${file}'].`;
  }

  const used = new Set<string>();
  const cleaned = assets.map((asset): Imported => {
    if (asset.kind !== 'map') return asset;
    const leftOut: Record<string, string> = {};

    /** The key that the map is to draw by. */
    const keyFor = (sprite: string, what: string, isShown: boolean): string => {
      const why = asset.unreadable?.[sprite] ?? adviceFor(sprite);
      if (isShown || !why) {
        used.add(sprite);
        return sprite;
      }
      const key = `${asset.key}#left-out/${Object.keys(leftOut).length}`;
      leftOut[key] = `The ${what} of "${asset.key}" does not ship. ${isBuild ? IN_A_BUILD : why}`;
      return key;
    };

    const layers = asset.map.layers.map((layer) => {
      if (layer.kind !== 'tiles') return layer;
      const what = `picture of the hidden layer "${layer.name}"`;
      return { ...layer, tileset: keyFor(layer.tileset, what, layer.visible) };
    });
    const map = { ...asset.map, layers };
    if (map.backgroundImage) {
      const sprite = keyFor(map.backgroundImage.sprite, 'background image', false);
      map.backgroundImage = { ...map.backgroundImage, sprite };
    }
    return { ...asset, map, leftOut };
  });
  return cleaned.filter(({ kind, key }) => kind !== 'sprite' || !files.has(key) || used.has(key));
}
