/** Reads objects, with what they inherit from their templates and tiles. */
import type { MapObject } from '../../../src/engine/assets/map.ts';
import { cellOf, FLIP_DIAGONAL, flipsOf, tileOf } from '../../../src/engine/assets/tiles.ts';
import type { Point, Rect } from '../../../src/engine/base/geometry.ts';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import { OBJECT, readTiledFile, TEMPLATE } from './format.ts';
import type { TiledLayer, TiledMap, TiledObject } from './format.ts';
import { checkLimit } from '../files/limits.ts';
import { projectOutline, projectPoint } from './projection.ts';
import { propertyReader, type Holder, type PropertyReader } from './classes.ts';
import { atSize, boxAround, outlineOf, type Outline } from './shapes.ts';
import { cellOfGid, type Tile, type Tilesets } from './tilesets.ts';

/** An object with its template filled in, and its tile numbered as in the map. */
interface Resolved extends Pick<TiledObject, 'id' | 'name' | 'type' | 'x' | 'y'> {
  width: number;
  height: number;
  rotation: number;
  opacity: number;
  visible: boolean;
  cell: number;
  outline: Outline;
  /** Its templates and then itself, for their properties. */
  holders: Holder[];
}

/** The rectangle of a tile object, which hangs from `pivot` as its tileset says. */
function hang({ bitmap, tileset }: Tile, object: Resolved, pivot: Point, map: TiledMap): Rect {
  const usual = map.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const anchor = tileset.objectalignment.replace('unspecified', usual);
  function share(start: string, end: string): number {
    if (anchor.includes(start)) return 0;
    return anchor.includes(end) ? 1 : 0.5;
  }
  const width = object.width || bitmap.width;
  const height = object.height || bitmap.height;
  const x = pivot.x - width * share('left', 'right');
  return { x, y: pivot.y - height * share('top', 'bottom'), width, height };
}

/** Where a tile is drawn for an object with this rectangle. */
function pictureRect({ bitmap, tileset }: Tile, box: Rect, cell: number): Rect {
  let scaleX = box.width / bitmap.width;
  let scaleY = box.height / bitmap.height;
  let { width, height } = box;
  if (tileset.fillmode === 'preserve-aspect-fit') {
    scaleX = Math.min(scaleX, scaleY);
    scaleY = scaleX;
    [width, height] = [bitmap.width * scaleX, bitmap.height * scaleY];
  }
  // A diagonal flip swaps the sides and keeps the bottom-left corner, as in a tile layer.
  const shift = cell & FLIP_DIAGONAL ? (box.height - box.width) / 2 : 0;
  if (cell & FLIP_DIAGONAL) [width, height] = [height, width];
  return {
    x: box.x + (box.width - width) / 2 + shift + tileset.tileoffset.x * scaleX,
    y: box.y + (box.height - height) / 2 + shift + tileset.tileoffset.y * scaleY,
    width,
    height,
  };
}

export class ObjectReader {
  /** By file. One that is still being read is `undefined`. */
  private readonly templates = new Map<string, Resolved | undefined>();
  private readonly propertiesOf: PropertyReader;

  constructor(
    private readonly source: Source,
    private readonly map: TiledMap,
    private readonly tilesets: Tilesets,
  ) {
    this.propertiesOf = propertyReader(source);
  }

  /** A layer's objects in drawing order. The caller fills in each picture's `tileset`. */
  read(layer: TiledLayer, offset: Point): MapObject[] {
    const objects = layer.objects.map((json) => {
      const object = parse(OBJECT, json);
      return this.resolve(this.source, object, cellOfGid(object.gid ?? 0), 0);
    });
    if (layer.draworder === 'topdown') objects.sort((a, b) => a.y - b.y);
    return objects.map((object) => this.place(object, offset));
  }

  private resolve(from: Source, own: TiledObject, cell: number, depth: number): Resolved {
    const base = own.template ? this.template(from.open(own.template), depth + 1) : undefined;
    return {
      id: own.id,
      x: own.x,
      y: own.y,
      name: own.name || base?.name || '',
      type: own.type || own.class || base?.type || '',
      width: own.width || base?.width || 0,
      height: own.height || base?.height || 0,
      rotation: own.rotation ?? base?.rotation ?? 0,
      opacity: own.opacity ?? base?.opacity ?? 1,
      visible: own.visible ?? base?.visible ?? true,
      cell: cell || base?.cell || 0,
      outline: outlineOf(own) ?? base?.outline ?? { shape: 'rectangle' },
      holders: [...(base?.holders ?? []), own],
    };
  }

  private template(file: Source, depth: number): Resolved {
    const known = this.templates.get(file.name);
    if (known) return known;
    if (this.templates.has(file.name)) throw new Error(`templates form a cycle at ${file.name}`);
    checkLimit('levels of templates', depth);
    this.templates.set(file.name, undefined);
    const resolved = file.reading(() => {
      const { tileset, object } = parse(TEMPLATE, readTiledFile(file, 'template'));
      let cell = cellOfGid(object.gid ?? 0);
      if (cell) {
        if (!tileset) throw new Error('its object has a tile, but it names no tileset');
        const id = tileOf(cell) - tileset.firstgid;
        const first = this.tilesets.borrow(file, tileset);
        if (!this.tilesets.has(first, first + id)) {
          throw new Error(`tile id ${tileOf(cell)} is out of range: its tileset lacks it`);
        }
        cell = cellOf(first + id, flipsOf(cell));
      }
      return this.resolve(file, object, cell, depth);
    });
    this.templates.set(file.name, resolved);
    return resolved;
  }

  private place(object: Resolved, offset: Point): MapObject {
    const { id, name, width, height, visible, cell } = object;
    const { shape, points, text } = cell
      ? object.outline
      : projectOutline(this.map, atSize(object.outline, object), object);
    const { x, y } = projectPoint(this.map, object);
    const pivot = { x: x + offset.x, y: y + offset.y };
    const tile = cell ? this.tilesets.tile(tileOf(cell)) : undefined;
    const type = object.type || tile?.info.type || '';
    const placed: MapObject = {
      id,
      name,
      type,
      shape,
      ...(tile ? hang(tile, object, pivot, this.map) : { ...pivot, width, height }),
      ...(points && (points.length > 0 ? boxAround(points, pivot) : { points })),
      pivot,
      rotation: (object.rotation * Math.PI) / 180,
      visible,
      properties: {
        ...(text !== undefined && { text }),
        ...this.propertiesOf(type, tile?.described ?? {}, ...object.holders),
      },
    };
    if (!tile || tile.bitmap.width * tile.bitmap.height === 0) return placed;
    const alpha = Math.min(1, Math.max(0, object.opacity));
    placed.picture = { ...pictureRect(tile, placed, cell), tileset: '', cell, alpha };
    const animation = this.tilesets.animation(tileOf(cell));
    if (animation) placed.picture.animation = animation;
    return placed;
  }
}
