/**
 * A hidden image layer is often a sketch or photo to trace over. If its image is outside the assets
 * folder, neither the picture nor its path ships, unless the game asks for the layer.
 */
import type { MapTiles } from '../../src/engine/assets/map.ts';
import type { Imported } from './imported.ts';

/** `assets` are of one file. `folder` is the assets folder, and `isAsked` takes a layer's name. */
export function withoutPrivateLayers(
  assets: Imported[],
  folder: string,
  isAsked: (name: string) => boolean,
): Imported[] {
  const pictures = new Set(
    assets.flatMap((asset) => (asset.kind === 'sprite' && asset.isLayerImage ? asset.key : [])),
  );
  const isPrivate = ({ tileset, visible, name, groups }: MapTiles): boolean =>
    pictures.has(tileset) &&
    !visible &&
    !tileset.startsWith(`${folder}/`) &&
    ![name, ...groups].some(isAsked);

  const used = new Set<string>();
  const cleaned = assets.map((asset) => {
    if (asset.kind !== 'map') return asset;
    const layers = asset.map.layers.map((layer) => {
      if (layer.kind !== 'tiles') return layer;
      if (isPrivate(layer)) return { ...layer, tileset: '', leftOut: true as const };
      used.add(layer.tileset);
      return layer;
    });
    return { ...asset, map: { ...asset.map, layers } };
  });
  return cleaned.filter(
    ({ kind, key }) => kind !== 'sprite' || !pictures.has(key) || used.has(key),
  );
}

/** The names that some code passes to `g.map` as `only: ['name']`. */
export function askedLayers(code: string): string[] {
  const lists = [...code.matchAll(/\bonly\s*:\s*\[([^\]]*)\]/g)];
  return lists.flatMap(([, list]) =>
    [...list.matchAll(/(['"`])(.*?)\1/g)].map(([, , name]) => name),
  );
}
