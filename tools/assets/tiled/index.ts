/**
 * Imports a Tiled map, in XML or JSON, with the tilesets, templates and images that it refers to.
 * XML is first put in the shape of JSON, so that one schema and one converter serve both.
 */
import type { MapData } from '../../../src/engine/assets/map.ts';
import type { Rect } from '../../../src/engine/base/geometry.ts';
import { checkSides } from '../images/bitmap.ts';
import { plainSprite, type Imported } from '../imported.ts';
import { budget } from '../files/limits.ts';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import { MAP, readTiledFile, type TiledMap } from './format.ts';
import { Images } from './images.ts';
import { LayerReader } from './layers.ts';
import { cellsOf, fitToPicture, layoutOf } from './projection.ts';
import { colorOf, isRecord } from './properties.ts';
import { Tilesets } from './tilesets.ts';

/** Tells a map from Tiled's other files, and both from a game's own data. Old ones lack `type`. */
export function tiledKind(json: unknown): 'map' | 'part' | undefined {
  if (!isRecord(json)) return;
  const has = (...keys: string[]): boolean => keys.every((key) => key in json);
  const lists = (list: unknown, key: string): boolean =>
    Array.isArray(list) && list.length > 0 && list.every((item) => isRecord(item) && key in item);
  const { type, object } = json;
  if (type === 'map' && (has('tiledversion') || has('tilewidth', 'layers'))) return 'map';
  if (has('tilewidth', 'layers', 'tilesets')) return 'map';
  const isPart =
    (type === 'tileset' && has('tilewidth')) ||
    (has('tilewidth', 'tileheight', 'margin', 'spacing') && (has('imagewidth') || has('tiles'))) ||
    (type === 'template' && isRecord(object)) ||
    (type === 'world' && has('onlyShowAdjacentMaps')) ||
    ((type ?? 'world') === 'world' &&
      (lists(json.maps, 'fileName') || lists(json.patterns, 'regexp')));
  return isPart ? 'part' : undefined;
}

/** The map's rectangle, in pixels. Each tile layer is told it in cells. */
function measure(map: TiledMap, { layers, grids, offsets }: LayerReader): Rect {
  // An infinite map's stated size means nothing, so it is as large as its tiles reach.
  const cells = (map.infinite && cellsOf(grids)) || {
    x: 0,
    y: 0,
    width: map.width,
    height: map.height,
  };
  for (const grid of grids) grid.bounds = { ...cells };
  if (map.orientation !== 'orthogonal') {
    return { x: 0, y: 0, ...fitToPicture(map, layers, grids, offsets) };
  }
  return {
    x: cells.x * map.tilewidth,
    y: cells.y * map.tileheight,
    width: cells.width * map.tilewidth,
    height: cells.height * map.tileheight,
  };
}

/** The map, and then the sprites that it draws from. */
export function readTiledMap(source: Source, key: string): Imported[] {
  const tiled = parse(MAP, readTiledFile(source, 'map'));
  // Refuses an orientation that it does not know.
  layoutOf(tiled);
  checkSides({ width: tiled.tilewidth, height: tiled.tileheight });
  const spend = budget();
  const images = new Images(spend);
  const tilesets = new Tilesets(source, tiled.tilesets, images);
  const reader = new LayerReader(source, tiled, tilesets, images, spend);
  const { layers, pictures, unreadable, propertiesOf } = reader;
  const map: MapData = {
    ...measure(tiled, reader),
    layers,
    properties: propertiesOf(tiled.class, tiled),
    parallaxOrigin: { x: tiled.parallaxoriginx, y: tiled.parallaxoriginy },
  };
  if (tiled.backgroundcolor) map.background = colorOf(tiled.backgroundcolor).rgb;

  // The key is known only now, since templates can bring tilesets of their own.
  const tileset = tilesets.key(key);
  for (const layer of layers) {
    if (layer.kind === 'tiles') layer.tileset ||= tileset;
    else for (const { picture } of layer.objects) if (picture) picture.tileset = tileset;
  }
  const imported: Imported[] = [
    { kind: 'map', key, map, unreadable },
    { kind: 'sprite', key: tileset, sprite: tilesets.sprite() },
  ];
  for (const { key, file, bitmap } of pictures.values()) {
    imported.push({ kind: 'sprite', key, sprite: plainSprite([bitmap]), file });
  }
  return imported;
}
