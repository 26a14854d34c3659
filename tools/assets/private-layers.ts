/**
 * A hidden image layer, or a level's background, is often a sketch or photo to trace over. If its image is outside the assets
 * folder, neither the picture nor its path ships, unless the game asks for it.
 */
import type { MapTiles } from '../../src/engine/assets/map.ts';
import type { Imported } from './imported.ts';

/** Stands for the background images of levels, among the names of layers. */
const BACKGROUND = '(background)';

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
    const { backgroundImage, ...map } = asset.map;
    const ships =
      backgroundImage && (backgroundImage.sprite.startsWith(`${folder}/`) || isAsked(BACKGROUND));
    if (ships) used.add(backgroundImage.sprite);
    return { ...asset, map: { ...map, layers, ...(ships && { backgroundImage }) } };
  });
  return cleaned.filter(
    ({ kind, key }) => kind !== 'sprite' || !pictures.has(key) || used.has(key),
  );
}

/** The names that some code passes to `g.map` as `only: ['name']`. */
export function askedLayers(code: string): string[] {
  const lists = [...code.matchAll(/\bonly\s*:\s*\[([^\]]*)\]/g)];
  const names = lists.flatMap(([, list]) =>
    [...list.matchAll(/(['"`])(.*?)\1/g)].map(([, , name]) => name),
  );
  return /\bbackground\s*:\s*true\b/.test(code) ? [...names, BACKGROUND] : names;
}
