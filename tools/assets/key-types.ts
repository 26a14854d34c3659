/** Writes the keys, tags and layer names of a game's assets as types. See engine/assets/keys.ts. */
import type { Imported } from './imported.ts';

const union = (names: string[]): string =>
  [...new Set(names)].map((name) => JSON.stringify(name)).join(' | ') || 'never';

export function keyTypes(assets: Imported[], lazy: readonly string[]): string {
  const sprites: string[] = [];
  const maps: string[] = [];
  for (const asset of assets) {
    const key = JSON.stringify(asset.key);
    if (asset.kind === 'sprite' && !asset.key.includes('#')) {
      const { tags, slices } = asset.sprite;
      sprites.push(
        `    ${key}: { tags: ${union(Object.keys(tags))}; slices: ${union(Object.keys(slices))} };`,
      );
    } else if (asset.kind === 'map') {
      maps.push(
        `    ${key}: ${union(asset.map.layers.flatMap(({ name, groups }) => [...groups, name]))};`,
      );
    }
  }
  const keysOf = (kind: Imported['kind']): string =>
    union(assets.filter((asset) => asset.kind === kind).map(({ key }) => key));
  return [
    '// Written from public/assets by the dev server, the build and the tests. Commit it; do not edit it.',
    'interface PixelfitAssets {',
    ...['  sprites: {', ...sprites, '  };'],
    ...['  maps: {', ...maps, '  };'],
    `  sounds: ${keysOf('sound')};`,
    `  fonts: ${keysOf('font')};`,
    `  data: ${keysOf('data')};`,
    `  groups: ${union([...lazy])};`,
    '}\n',
  ].join('\n');
}
