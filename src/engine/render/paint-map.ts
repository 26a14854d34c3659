/** `g.tiles` and `g.map`. Tile layers are commands of their own; tile objects join the batch. */
import { checkPoint, checkRange } from '../base/checks';
import type { Point } from '../base/geometry';
import { TICKS_PER_SECOND } from '../core/clock';
import type { Draw, TileOptions } from '../core/draw';
import { checkLayerName, isNamed } from '../core/game-map';
import type { Library } from '../core/library';
import type { MapData, MapObjects } from '../core/map';
import type { Context } from '../core/scene';
import { animatedTile, checkLayer, FLIP_DIAGONAL, type TileLayer } from '../core/tiles';
import type { Batch } from './batch';
import { packColor } from './quads';
import { lookOf, tileFrame } from './tile-windows';

const ORIGIN: Point = { x: 0, y: 0 };
const NONE: readonly never[] = [];

function isListed(layer: MapData['layers'][number], names: readonly string[]): boolean {
  for (const name of names) if (isNamed(layer, name)) return true;
  return false;
}

export function mapPainter(
  batch: Batch,
  library: Library,
  scene: () => Context,
): Pick<Draw, 'tiles' | 'map'> {
  function timeOf(options?: TileOptions): number {
    const time = options?.time ?? scene().tick;
    checkRange('time', time);
    return Math.floor((time * 1000) / TICKS_PER_SECOND);
  }

  function tiles(layer: TileLayer, options?: TileOptions): void {
    checkLayer('layer', layer);
    library.sprite(layer.tileset);
    const command = batch.command('tiles', layer);
    command.revision = layer.revision;
    command.time = timeOf(options);
    command.color = lookOf(layer, command.time);
    batch.position(command, options?.at);
    command.x += Math.round(layer.x);
    command.y += Math.round(layer.y);
  }

  function objects(layer: MapObjects, at: Point, time: number): void {
    const { quads } = batch.list;
    for (const object of layer.objects) {
      const { picture, rotation } = object;
      if (!picture || !object.visible) continue;
      const { tileset, cell, animation, width, height } = picture;
      const tile = animation ? animatedTile(animation, time) : cell >> 3;
      const frame = tileFrame(library.sprite(tileset), tileset, tile);
      if (frame.width === 0 || width === 0 || height === 0) continue;
      const scaleX = width / (cell & FLIP_DIAGONAL ? frame.fullHeight : frame.fullWidth);
      const scaleY = height / (cell & FLIP_DIAGONAL ? frame.fullWidth : frame.fullHeight);
      const pivot = rotation ? object.pivot : picture;
      const x = Math.round(at.x) + Math.round(pivot.x);
      const y = Math.round(at.y) + Math.round(pivot.y);
      const color = packColor(layer.tint, layer.alpha * picture.alpha);
      batch.use(frame.page);
      quads.flipped(
        frame,
        (picture.x - pivot.x) / scaleX,
        (picture.y - pivot.y) / scaleY,
        color,
        cell & 7,
      );
      quads.transformLast(x, y, scaleX, scaleY, rotation);
      batch.track(object, cell, x, y, quads.count - 1);
    }
  }

  return {
    tiles,
    map(key, options) {
      const map = scene().assets.map(key);
      const at = options?.at ?? ORIGIN;
      checkPoint('at', at);
      const hide = options?.hide ?? NONE;
      for (const name of hide) checkLayerName(key, map, name);
      for (const name of options?.only ?? NONE) checkLayerName(key, map, name);
      const outer = batch.place;
      for (const layer of map.layers) {
        if (
          !(options?.only ? isListed(layer, options.only) : layer.visible) ||
          isListed(layer, hide)
        )
          continue;
        if (layer.kind === 'tiles' && layer.leftOut) {
          throw new Error(
            `The picture of the hidden layer "${layer.name}" of "${key}" does not ship. ` +
              `Ask for it with only: ['${layer.name}'], or move it into public/assets.`,
          );
        }
        const { x, y } = layer.parallax;
        const { parallaxOrigin: origin } = map;
        batch.enter(batch.parallax(outer, x, y, at.x + origin.x, at.y + origin.y));
        if (layer.kind === 'tiles') tiles(layer, options);
        else objects(layer, at, timeOf(options));
      }
      batch.enter(outer);
    },
  };
}
