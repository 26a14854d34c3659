/** Sorts imported files into the pack that loads at the start, and one for each lazy folder. */
import type { Contents } from './finish.ts';
import type { Imported } from './imported.ts';
import { buildPack, type BuiltPack } from './pack.ts';
import { AssetError } from './files/source.ts';

/** Each group numbers its pages within a range of its own. The bundled font has page 0. */
const PAGES_PER_GROUP = 1000;

export function buildGroups(
  { files, bad }: Contents,
  lazy: readonly string[],
): Map<string, BuiltPack> {
  const groups = new Map(['', ...lazy].map((name) => [name, new Set<Imported>()]));
  const tilesets = new Set<string>();
  for (const { path, assets } of files) {
    const [group = ''] = lazy
      .filter((name) => path.startsWith(`${name}/`))
      .sort()
      .reverse();
    for (const asset of assets) {
      const name = `${group} ${asset.key}`;
      if (asset.kind === 'sprite' && tilesets.has(name)) continue;
      if (asset.kind === 'sprite') tilesets.add(name);
      groups.get(group)!.add(asset);
    }
  }
  const empty = lazy.find(
    (name) => groups.get(name)!.size === 0 && !bad.some(({ key }) => key.startsWith(`${name}/`)),
  );
  if (empty !== undefined) {
    throw new AssetError(
      `"lazy" in config.ts lists "${empty}", but no folder of assets has that path. Write it as in a key, such as 'levels/ice'.`,
    );
  }
  return new Map(
    [...groups].map(([name, assets], index) => [
      name,
      buildPack(name || 'assets', [...assets], 1 + index * PAGES_PER_GROUP, name, name ? [] : bad),
    ]),
  );
}
