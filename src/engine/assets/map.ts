/**
 * One model for the maps of Tiled and LDtk, as plain data. Hidden layers are kept, since they often
 * hold the collision.
 *
 *     const cave = ctx.assets.map('maps/cave');
 *     const walls = cave.tiles('Walls');
 *     for (const door of cave.objects('Doors')) open(door.properties.leadsTo);
 */
import type { Point, Rect } from '../base/geometry';
import type { Properties, TileShape } from './sprite';
import type { TileAnimation, TileLayer } from './tiles';

/** What every layer has. A group's offset, opacity, tint, parallax and visibility are folded in. */
export interface LayerInfo extends Point {
  name: string;
  /** The names of the groups that it is in, outermost first. */
  groups: string[];
  visible: boolean;
  alpha: number;
  tint: number;
  /** How far it moves with the camera; 1 is with the world. */
  parallax: Point;
  properties: Properties;
}

/** A layer of tiles. An image layer is one with a single tile, as large as the image. */
export interface MapTiles extends TileLayer, LayerInfo {
  kind: 'tiles';
  /** In a pack, in place of its `chunks`. */
  packedChunks?: string;
}

/**
 * A Tiled object or an LDtk entity. Its rectangle is in the map's pixels, by its top-left corner
 * before any turn, whatever corner the editor counts from. The layer's offset is included.
 */
export interface MapObject extends TileShape {
  /** Tiled's id, or LDtk's iid. */
  id: number | string;
  visible: boolean;
  /** Its look, if it has one: a cell of a tileset, stretched over a rectangle of the map. */
  picture?: Rect & { tileset: string; cell: number; alpha: number; animation?: TileAnimation };
}

/** A layer of objects, in the order that they are drawn. */
export interface MapObjects extends LayerInfo {
  kind: 'objects';
  objects: MapObject[];
}

/** A map as it ships. Its rectangle starts at (0, 0), unless it is an infinite orthogonal Tiled map. */
export interface MapData extends Rect {
  /** From the bottom up, with groups flattened. */
  layers: (MapTiles | MapObjects)[];
  properties: Properties;
  /** The editor's background colour, which `g.map` draws only if asked, as it does an LDtk level's background image. */
  background?: number;
  backgroundImage?: Rect & { sprite: string };
  /** Where the camera is when parallax layers line up with the rest. */
  parallaxOrigin: Point;
  /** Where an LDtk level lies in its world. */
  world?: Point;
}

/** A map's place among the others of an LDtk project or a Tiled world. The rectangle is in the world's pixels. */
export interface Room<Key extends string = string> extends Rect {
  key: Key;
  /** Where the map's own (0, 0) is. */
  origin: Point;
  /** LDtk's world, and the level's depth in it. Rooms connect only if both are the same. */
  world: string;
  depth: number;
}
