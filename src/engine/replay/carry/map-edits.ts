/**
 * Tells which item of a list is which after an edit to a map, by the editor's ids.
 *
 * A game makes an item for each object of some class or layer, always at the same offset from it. Where such
 * a rule holds in the old map and in the new, it leads from an old item to its id, and on to the new item.
 */
import type { MapData, MapObject } from '../../assets/map';
import type { Point, Rect, Size } from '../../base/geometry';
import { isEqual } from '../../base/json';
import { placeOf } from './modules';

/** Before the edit, and after. */
export type Both<T> = [T, T];

/** A map's object, by its map and its id. It may be on one side only. */
export type Versions = Both<MapObject | undefined>;

/** An item's place, size and `id`. */
type Spot = Rect & { id?: unknown };

/** Where a rule looks for an object's item, and how far from there. */
interface Anchor {
  ofObject(object: MapObject): Point;
  ofItem(spot: Spot): Point;
  reach: number;
}

interface Rule {
  group: Versions[];
  anchor: Anchor;
  offset: Point;
}

/** For each old and each new item, the object that it was made from, if that is known. */
export interface Ties {
  objects: Both<Map<number, Versions>>;
  /** Whether an object that has changed lies just where another does. */
  isStacked: boolean;
}

/** How far from its object an item may start, in pixels. */
const MAX_OFFSET = 64;
const MAP_DEPTH = 8;

export const isUnchanged = ([before, after]: Versions): boolean =>
  isEqual(before, after, MAP_DEPTH);

function spotOf(item: unknown): Spot {
  const parts = [item, ...Object.values(Object(item))].filter(
    (one) => Object(one) === one && !placeOf(one as object),
  );
  const spots = parts.map((part) => {
    const { column, row, x = column, y = row, width = 0, height = 0 } = Object(part);
    return { x, y, width, height, id: Object(item).id };
  });
  return spots.find(({ x, y }) => Number.isFinite(x + y)) ?? spots[0];
}

function anchorsOf(cell: Size | undefined): Anchor[] {
  const at =
    (across: number, down: number) =>
    ({ x, y, width, height }: Rect): Point => ({
      x: Math.round(x + across * width),
      y: Math.round(y + down * height),
    });
  const [corner, middle, feet] = [at(0, 0), at(0.5, 0.5), at(0.5, 1)];
  const ids = new Map<unknown, number>();
  function byId({ id }: Spot): Point {
    if (!ids.has(id)) ids.set(id, ids.size);
    return { x: ids.get(id)!, y: 0 };
  }
  const inCell =
    (point: typeof corner) =>
    (object: Rect): Point => {
      const { x, y } = point(object);
      return { x: Math.floor(x / cell!.width), y: Math.floor(y / cell!.height) };
    };
  return [
    { ofObject: byId, ofItem: byId, reach: 0 },
    ...[corner, middle, feet].flatMap((ofObject) =>
      [...new Set([corner, ofObject])].map((ofItem) => ({ ofObject, ofItem, reach: MAX_OFFSET })),
    ),
    ...(cell ? [corner, middle] : []).map((point) => ({
      ofObject: inCell(point),
      ofItem: corner,
      reach: 0,
    })),
  ];
}

export class MapEdit {
  /** Whether objects have come, gone or changed places in their order, which moves the random numbers of the rest. */
  readonly isReordered: boolean;
  /** The size of a tile. */
  readonly cell: Size | undefined;
  /** The objects of all maps, of each layer, and of each class and name in a layer. */
  private readonly groups: Versions[][];
  private readonly anchors: Anchor[];

  constructor(maps: Both<MapData[]>) {
    const all = new Map<string, Versions>();
    const groups = new Map<string, Map<string, Versions>>();
    const orders: Both<string[]> = [[], []];
    maps.forEach((ofSide, side) => {
      ofSide.forEach(({ layers }, map) => {
        for (const layer of layers.filter((one) => one.kind === 'objects')) {
          for (const object of layer.objects) {
            const id = `${map} ${object.id}`;
            const { type, name } = object;
            if (!all.has(id)) all.set(id, [undefined, undefined]);
            all.get(id)![side] = object;
            orders[side].push(id);
            for (const parts of [
              [],
              [layer.name],
              [layer.name, type],
              [layer.name, type, name],
              [null, type],
            ]) {
              const key = JSON.stringify([map, ...parts]);
              if (!groups.has(key)) groups.set(key, new Map());
              groups.get(key)!.set(id, all.get(id)!);
            }
          }
        }
      });
    });
    const tiles = maps[1].flatMap(({ layers }) => layers).find((one) => one.kind === 'tiles');
    this.cell = tiles && { width: tiles.tileWidth, height: tiles.tileHeight };
    this.isReordered = String(orders[0]) !== String(orders[1]);
    this.groups = [...groups.values()].map((group) => [...group.values()]);
    this.anchors = anchorsOf(this.cell);
  }

  /** `items` are plain data, or objects of the game. */
  tie(items: Both<unknown[]>): Ties {
    const spots = items.map((list) => list.map(spotOf));
    const places = new Map(
      this.anchors.map((anchor) => [anchor, spots.map((list) => placesOf(list, anchor))]),
    );
    const ties: Ties = { objects: [new Map(), new Map()], isStacked: false };
    const tied = new Set<Versions>();
    /** The objects that are tied at an offset, which proves little by itself. */
    const loose = new Set<Versions>();

    function apply({ group, anchor, offset }: Rule): void {
      const found: Both<Map<number, Versions>> = [new Map(), new Map()];
      let isStacked = false;
      for (const versions of group) {
        for (const [side, object] of versions.entries()) {
          if (!object) continue;
          const { x, y } = anchor.ofObject(object);
          const there = places.get(anchor)![side].get(`${x + offset.x} ${y + offset.y}`) ?? [];
          const item = there.find((one) => !found[side].has(one) && !ties.objects[side].has(one));
          if (item === undefined || tied.has(versions)) return;
          found[side].set(item, versions);
          isStacked ||= there.length > 1 && !isUnchanged(versions);
        }
      }
      ties.isStacked ||= isStacked;
      found.forEach((ofSide, side) =>
        ofSide.forEach((versions, item) => ties.objects[side].set(item, versions)),
      );
      for (const versions of group) tied.add(versions);
      if (lengthOf(offset) > 0) for (const versions of group) loose.add(versions);
    }

    this.rulesFor(spots).forEach(apply);
    if (ties.objects.every(({ size }, side) => size === items[side].length)) return ties;
    for (const ofSide of ties.objects) {
      for (const [item, versions] of ofSide) if (loose.has(versions)) ofSide.delete(item);
    }
    return ties;
  }

  /** Those that fit each group's first object: the ones that would explain most, and the plainest, first. */
  private rulesFor(spots: Spot[][]): Rule[] {
    const rules: Rule[] = [];
    const groups = this.groups.filter(({ length }) => length <= spots[0].length + spots[1].length);
    for (const anchor of this.anchors) {
      const points = spots.map((list) => list.map(anchor.ofItem));
      for (const group of groups) {
        const side = group[0][0] ? 0 : 1;
        const from = anchor.ofObject(group[0][side]!);
        for (const { x, y } of points[side]) {
          const offset = { x: x - from.x, y: y - from.y };
          if (lengthOf(offset) <= anchor.reach) rules.push({ group, anchor, offset });
        }
      }
    }
    const weights = new Map(groups.map((group) => [group, group.flat().filter(Boolean).length]));
    return rules.sort(
      (a, b) =>
        weights.get(b.group)! - weights.get(a.group)! || lengthOf(a.offset) - lengthOf(b.offset),
    );
  }
}

const lengthOf = ({ x, y }: Point): number => Math.max(Math.abs(x), Math.abs(y));

/** The items at each place. */
function placesOf(spots: Spot[], anchor: Anchor): Map<string, number[]> {
  const places = new Map<string, number[]>();
  spots.map(anchor.ofItem).forEach(({ x, y }, item) => {
    places.set(`${x} ${y}`, [...(places.get(`${x} ${y}`) ?? []), item]);
  });
  return places;
}

/** Nothing if the maps are the same. */
export function mapEditOf(maps: Both<MapData[]>): MapEdit | undefined {
  const [before, after] = maps.map((list) => list.map(({ layers }) => layers));
  return isEqual(before, after, MAP_DEPTH) ? undefined : new MapEdit(maps);
}
