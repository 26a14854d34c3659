/** Writes the keys, tags, layers and objects of a game's assets as types. See engine/assets/keys.ts. */
import type { Imported } from './imported.ts';

const union = (names: string[]): string =>
  [...new Set(names)].map((name) => JSON.stringify(name)).join(' | ') || 'never';

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) {
    return `(${[...new Set(value.map(typeOf))].join(' | ') || 'unknown'})[]`;
  }
  return typeof value === 'object' ? shapeOf([value]) : typeof value;
}

/** A field that some of them lack is optional. */
function shapeOf(objects: object[]): string {
  const fields = [...new Set(objects.flatMap(Object.keys))].map((name) => {
    const values = objects.filter((one) => name in one).map((one) => Object(one)[name]);
    const types = [...new Set(values.map(typeOf))].join(' | ');
    return `${JSON.stringify(name)}${values.length < objects.length ? '?' : ''}: ${types}`;
  });
  return fields.length > 0 ? `{ ${fields.join('; ')} }` : '{}';
}

/** The classes of the maps' objects with their properties, and the classes in each layer. */
function objectTypes(assets: Imported[]): string[] {
  const layers = assets
    .flatMap((asset) => (asset.kind === 'map' ? asset.map.layers : []))
    .filter((layer) => layer.kind === 'objects');
  const objects = layers.flatMap((layer) => layer.objects);
  const types = [...new Set(objects.map(({ type }) => type))].sort().map((type) => {
    const ofType = objects.filter((object) => object.type === type);
    return `    ${JSON.stringify(type)}: ${shapeOf(ofType.map(({ properties }) => properties))};`;
  });
  const names = layers.flatMap(({ name, groups, objects }) =>
    objects.length > 0 ? [...groups, name] : [],
  );
  const inLayers = [...new Set(names)].map((name) => {
    const inside = layers.filter((layer) => [...layer.groups, layer.name].includes(name));
    const held = inside.flatMap((layer) => layer.objects.map(({ type }) => type));
    return `    ${JSON.stringify(name)}: ${union(held.sort())};`;
  });
  if (objects.length === 0) return [];
  return ['  objects: {', ...types, '  };', '  objectLayers: {', ...inLayers, '  };'];
}

export function keyTypes(assets: Imported[], lazy: readonly string[]): string {
  const sprites: string[] = [];
  const maps: string[] = [];
  for (const asset of assets) {
    const key = JSON.stringify(asset.key);
    if (asset.kind === 'sprite' && (asset.isNamed || !asset.key.includes('#'))) {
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
    ...objectTypes(assets),
    `  worlds: ${keysOf('world')};`,
    `  sounds: ${keysOf('sound')};`,
    `  fonts: ${keysOf('font')};`,
    `  data: ${keysOf('data')};`,
    `  groups: ${union([...lazy])};`,
    '}\n',
  ].join('\n');
}
