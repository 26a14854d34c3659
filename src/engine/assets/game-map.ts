/** A scene's own copy of a map, so that digging a hole in it lasts only as long as the scene. */
import type { IfDeclared } from '../base/declared';
import { unknownName } from '../base/errors';
import type { LayerName, MapKey, ObjectTypes, TypesIn } from './keys';
import type { Library } from './library';
import type { MapData, MapObject, MapTiles } from './map';
import { unpackCells } from './packing';
import type { Sprite, TileInfo } from './sprite';

type PropertyName = { [Type in keyof ObjectTypes]: keyof ObjectTypes[Type] }[keyof ObjectTypes];

/** The other classes' properties are there as `undefined`, so that a mixed list can be asked for them. */
type ObjectOf<Type> = Type extends keyof ObjectTypes
  ? Omit<MapObject, 'type' | 'properties'> & {
      type: Type;
      properties: ObjectTypes[Type] & {
        [Name in Exclude<PropertyName, keyof ObjectTypes[Type]>]?: undefined;
      };
    }
  : never;

/** A Tiled object or an LDtk entity. With `PixelfitGame`, its `type` and `properties` are as the maps have them. */
export type EditorObject<Type = keyof ObjectTypes> = [keyof ObjectTypes] extends [never]
  ? MapObject
  : IfDeclared<ObjectOf<Type>, MapObject>;

/** A Tiled map or an LDtk level. */
export interface GameMap<Key extends MapKey = MapKey> extends MapData {
  readonly key: string;
  /** The first tile layer of this name, hidden or not. */
  tiles(name: LayerName<Key>): MapTiles;
  /** The objects in the layers or groups of this name; with no name, all of them. */
  objects<Name extends LayerName<Key>>(name?: Name): EditorObject<TypesIn<Name>>[];
  /** The class, properties and shapes that the editor gives a tile of a layer, if any. */
  tileInfo(layer: MapTiles, tile: number): TileInfo | undefined;
}

/** Whether a layer has this name, or is in a group that has. */
export function isNamed(layer: MapData['layers'][number], name: string): boolean {
  return layer.name === name || layer.groups.includes(name);
}

export function checkLayerName({ key, layers }: GameMap, name: string): void {
  for (const layer of layers) if (isNamed(layer, name)) return;
  throw unknownName(
    'layer',
    name,
    layers.map((layer) => layer.name),
    `The map is "${key}".`,
  );
}

/** Every runtime has it, but logic is compiled without their types. */
declare function structuredClone<T>(value: T): T;

function shapesOf(tileset: Sprite | undefined): MapTiles['shapes'] {
  const entries = Object.entries(tileset?.tiles ?? {}).flatMap(([tile, { shapes, offset }]) => {
    if (!shapes) return [];
    const { fullWidth: width, fullHeight: height } = tileset!.frames[Number(tile) - 1];
    return [[tile, { x: offset?.x ?? 0, y: (offset?.y ?? 0) - height, width, height, shapes }]];
  });
  return entries.length > 0 ? structuredClone(Object.fromEntries(entries)) : undefined;
}

export function copyMap(key: string, original: MapData, library: Library): GameMap {
  const copy = structuredClone(original);
  unpackCells(copy);
  const { layers } = copy;
  for (const layer of layers) {
    if (layer.kind !== 'tiles') continue;
    const shapes = shapesOf(library.sprites.get(layer.tileset));
    if (shapes) layer.shapes = shapes;
  }
  const map: GameMap = {
    ...copy,
    key,
    tiles(name) {
      checkLayerName(map, name);
      for (const layer of layers) if (layer.kind === 'tiles' && layer.name === name) return layer;
      throw new Error(`"${name}" in the map "${key}" is not a tile layer.`);
    },
    objects(name) {
      if (name !== undefined) checkLayerName(map, name);
      const named = layers
        .filter((layer) => layer.kind === 'objects')
        .filter((layer) => name === undefined || isNamed(layer, name));
      if (name !== undefined && named.length === 0) {
        throw new Error(`"${name}" in the map "${key}" is not an object layer.`);
      }
      return named.flatMap((layer) => layer.objects) as never;
    },
    tileInfo: (layer, tile) => library.sprite(layer.tileset).tiles?.[tile],
  };
  return map;
}
