/** Flattens a map's tree of layers into the engine's list. */
import type { CellLayout } from '../../../src/engine/assets/cells.ts';
import type { Point } from '../../../src/engine/base/geometry.ts';
import { layoutOf, placeIsometric } from './projection.ts';
import type { LayerInfo, MapData, MapTiles } from '../../../src/engine/assets/map.ts';
import { MAX_CELL, setCell, tileOf, TURN_120 } from '../../../src/engine/assets/tiles.ts';
import { tileLayer } from '../../../src/engine/assets/tile-layer.ts';
import { channelsOf } from '../../../src/engine/base/color.ts';
import { messageOf } from '../../../src/engine/base/errors.ts';
import { parse } from '../files/schema.ts';
import { AssetError, type Source } from '../files/source.ts';
import { checkSides } from '../images/bitmap.ts';
import { propertyReader, type PropertyReader } from './classes.ts';
import { decodeGids } from './cells.ts';
import { LAYER, type TiledLayer, type TiledMap } from './format.ts';
import type { Images, Picture } from './images.ts';
import { checkLimit, storedCells, type Spend } from '../files/limits.ts';
import { ObjectReader } from './objects.ts';
import { colorOf, isRecord } from './properties.ts';
import { cellOfGid, type Tilesets } from './tilesets.ts';

const ROOT: LayerInfo = {
  name: '',
  groups: [],
  x: 0,
  y: 0,
  visible: true,
  alpha: 1,
  tint: 0xffffff,
  parallax: { x: 1, y: 1 },
  properties: {},
};

function multiplyColors(a: number, b: number): number {
  const other = channelsOf(b);
  return channelsOf(a).reduce(
    (color, level, at) => (color << 8) | Math.round((level * other[at]) / 255),
    0,
  );
}

function inherit(layer: TiledLayer, parent: LayerInfo, propertiesOf: PropertyReader): LayerInfo {
  const tint = colorOf(layer.tintcolor || 'ffffff');
  // Before Tiled 0.15, an image layer kept its offset in x and y.
  const old = layer.type === 'imagelayer' ? layer : ROOT;
  return {
    name: layer.name,
    groups: parent === ROOT ? [] : [...parent.groups, parent.name],
    x: parent.x + (layer.offsetx ?? old.x),
    y: parent.y + (layer.offsety ?? old.y),
    visible: parent.visible && layer.visible,
    alpha: parent.alpha * Math.min(1, Math.max(0, layer.opacity)) * tint.alpha,
    tint: multiplyColors(parent.tint, tint.rgb),
    parallax: { x: parent.parallax.x * layer.parallaxx, y: parent.parallax.y * layer.parallaxy },
    properties: propertiesOf(layer.class, layer),
  };
}

/** Runs `work`, and puts the layer's name on any error that names no file. */
function inLayer<T>(json: unknown, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof AssetError) throw cause;
    const name = isRecord(json) && typeof json.name === 'string' ? json.name : '';
    throw new Error(`in the layer "${name}", ${messageOf(cause)}`, { cause });
  }
}

function hasPictures(layer: MapData['layers'][number]): boolean {
  if (layer.kind === 'tiles') return layer.extent.left < layer.extent.right;
  return layer.objects.some(({ visible, picture }) => visible && picture);
}

export class LayerReader {
  /** Where `tileset` is empty, the caller fills in the key of the map's tilesets. */
  readonly layers: MapData['layers'] = [];
  /** Those of them that are tile layers in Tiled, and the offset that it gives each of them. */
  readonly grids: MapTiles[] = [];
  readonly offsets: Point[] = [];
  /** Those of the image layers, by the key of their sprite. */
  readonly pictures = new Map<string, Picture>();
  readonly unreadable: Record<string, string> = {};
  /** The layers that have had their one warning. */
  private readonly warned = new Set<string>();
  private readonly objects: ObjectReader;
  readonly propertiesOf: PropertyReader;

  constructor(
    private readonly source: Source,
    private readonly map: TiledMap,
    private readonly tilesets: Tilesets,
    private readonly images: Images,
    private readonly spend: Spend,
  ) {
    this.propertiesOf = propertyReader(source);
    this.objects = new ObjectReader(source, map, tilesets);
    this.walk(map.layers, ROOT, 'normal', 0);
  }

  private walk(list: unknown[], parent: LayerInfo, parentMode: string, depth: number): void {
    checkLimit('levels of groups', depth);
    this.spend('layers', list.length);
    for (const json of list) {
      const layer = inLayer(json, () => parse(LAYER, json));
      const info = inLayer(json, () => inherit(layer, parent, this.propertiesOf));
      const mode = layer.mode === 'normal' ? parentMode : layer.mode;
      if (layer.type === 'group') this.walk(layer.layers, info, mode, depth + 1);
      else this.layers.push(inLayer(json, () => this.convert(layer, info, mode)));
    }
  }

  private convert(layer: TiledLayer, info: LayerInfo, mode: string): MapData['layers'][number] {
    this.offsets.push(info);
    let converted: MapData['layers'][number];
    if (layer.type === 'objectgroup') {
      this.spend('objects', layer.objects.length);
      converted = { ...info, kind: 'objects', objects: this.objects.read(layer, info) };
    } else {
      converted = layer.type === 'imagelayer' ? this.image(layer, info) : this.tiles(layer, info);
    }
    if (mode !== 'normal' && hasPictures(converted)) {
      this.refuse(info, `the blend mode "${mode}" is not supported; set it to Normal`);
    }
    return converted;
  }

  /** A hidden layer may be only data, but a game can draw it too. */
  private refuse({ name, visible, alpha }: LayerInfo, why: string): void {
    if (visible && alpha > 0) throw new Error(why);
    if (this.warned.has(name)) return;
    this.warned.add(name);
    this.source.warn(`the hidden layer "${name}" would not be drawn as in Tiled: ${why}`);
  }

  private grid(info: LayerInfo, tileset: string, layout: CellLayout): MapTiles {
    // A hexagon with an odd side has an odd size, which `tileLayer` takes of no other layer.
    const { tileWidth, tileHeight } = layout;
    return { ...tileLayer({ tileset, tileWidth, tileHeight }), ...layout, ...info, kind: 'tiles' };
  }

  private image(layer: TiledLayer, info: LayerInfo): MapTiles {
    if (!layer.image) return this.grid(info, '', layoutOf(this.map));
    try {
      const picture = this.images.open(this.source, layer.image, layer.transparentcolor);
      const { key, bitmap } = picture;
      checkSides(bitmap);
      const grid = this.grid(info, key, { tileWidth: bitmap.width, tileHeight: bitmap.height });
      setCell(grid, 0, 0, cellOfGid(1));
      this.pictures.set(key, picture);
      return { ...grid, repeatX: layer.repeatx, repeatY: layer.repeaty };
    } catch (error) {
      // A hidden one is often a photo or sketch to trace over, kept outside the project.
      if (info.visible) throw error;
      const key = `#unreadable/${this.layers.length}`;
      this.unreadable[key] = `It cannot be read: ${messageOf(error)}`;
      return this.grid(info, key, layoutOf(this.map));
    }
  }

  private tiles(layer: TiledLayer, info: LayerInfo): MapTiles {
    const { tilewidth, tileheight, renderorder, infinite } = this.map;
    const grid = this.grid(info, '', layoutOf(this.map));
    this.grids.push(grid);
    grid.x += layer.x * tilewidth;
    grid.y += layer.y * tileheight;
    grid.order = {
      x: renderorder.startsWith('left') ? -1 : 1,
      y: renderorder.endsWith('up') ? -1 : 1,
    };
    const { width = this.map.width, height = this.map.height, data } = layer;
    const isBlank = infinite && (Array.isArray(data) ? data : data.trim()).length === 0;
    const chunks = layer.chunks ?? (isBlank ? [] : [{ x: 0, y: 0, width, height, data }]);
    const used = new Set<number>();
    for (const { x, y, width, height, data } of chunks) {
      this.spend('cells', storedCells(width, height));
      if (Math.max(x + width, y + height) > MAX_CELL) {
        throw new Error(`it reaches past the limit of ${MAX_CELL} cells from the origin`);
      }
      const gids = decodeGids(data, layer, width * height);
      for (let at = 0; at < gids.length; at++) {
        let cell = cellOfGid(gids[at]);
        if (cell === 0) continue;
        // A gid has this bit where a cell has.
        if (grid.orientation === 'hexagonal') cell |= gids[at] & TURN_120;
        if (!used.has(tileOf(cell))) this.use(grid, tileOf(cell));
        used.add(tileOf(cell));
        setCell(grid, x + (at % width), y + Math.floor(at / width), cell);
      }
    }
    if (grid.orientation === 'isometric') {
      placeIsometric(
        this.map,
        grid,
        [...used].map((gid) => this.tilesets.tile(gid)),
      );
    }
    return grid;
  }

  /** Notes a tile's animation, and refuses what Tiled would stretch, as tile layers cannot. */
  private use(grid: MapTiles, gid: number): void {
    const { bitmap, tileset } = this.tilesets.tile(gid);
    const animation = this.tilesets.animation(gid);
    if (animation) grid.animations[gid] = animation;
    if (bitmap.width === 0) return;
    const toGrid = tileset.tilerendersize === 'grid';
    const { width, height } = toGrid ? { width: grid.tileWidth, height: grid.tileHeight } : bitmap;
    for (const { tile } of animation ?? [{ tile: gid }]) {
      const shown = this.tilesets.tile(tile).bitmap;
      if (shown.width === width && shown.height === height) continue;
      const why = toGrid ? 'tilerendersize "grid"' : 'an animation with frames of different sizes';
      this.refuse(grid, `${why} would stretch tile id ${gid}, which is not supported`);
    }
  }
}
