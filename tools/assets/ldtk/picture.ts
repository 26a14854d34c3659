/** Bakes an entity's tile as its tile render mode shows it, so that the game only stretches it. */
import type { MapObject } from '../../../src/engine/assets/map.ts';
import type { Point } from '../../../src/engine/base/geometry.ts';
import type { Entity, EntityDef } from './format.ts';
import { bake, type Axis } from './resample.ts';
import type { Sprites } from './sprites.ts';

/** `scales` are those that fit the tile to the entity's width, and to its height. */
function layOut(
  mode: string,
  tile: number,
  entity: number,
  pivot: number,
  scales: number[],
  [before, after]: number[],
): Axis {
  const whole = (shown: number): Axis => ({ shown, pixels: tile, from: (at) => at });
  const baked = (pixels: number, from: Axis['from']): Axis => ({ shown: pixels, pixels, from });
  const cropped = (pixels: number, scale: number): Axis =>
    baked(pixels, (at) => Math.floor((tile - pixels / scale) * pivot + (at + 0.5) / scale));
  switch (mode) {
    case 'Stretch':
      return whole(entity);
    case 'FitInside':
      return whole(tile * Math.min(...scales));
    case 'FullSizeUncropped':
      return whole(tile);
    case 'Cover':
      return cropped(entity, Math.max(...scales));
    case 'FullSizeCropped':
      return cropped(Math.min(tile, entity), 1);
    case 'Repeat':
      return baked(entity, (at) => at % tile);
    case 'NineSlice':
      return baked(entity, (at) => {
        if (at >= entity - after) return tile - (entity - at);
        if (at < before) return at;
        const middle = tile - before - after;
        return middle > 0 ? before + ((at - before) % middle) : -1;
      });
    default:
      throw new Error(`the tile render mode "${mode}" is not supported`);
  }
}

export function readPicture(
  { __tile: tile, __pivot: [pivotX, pivotY], width, height }: Entity,
  { tileRenderMode: mode, nineSliceBorders, tileOpacity }: EntityDef,
  at: Point,
  sprites: Sprites,
): MapObject['picture'] {
  if (!tile || width === 0 || height === 0) return;
  const tileset = sprites.open(tile.tilesetUid);
  if (!tileset) return;
  const { image, def } = tileset;
  if (tile.x >= image.width || tile.y >= image.height) {
    throw new Error(`its tile at ${tile.x},${tile.y} is outside the tileset "${def.identifier}"`);
  }
  const [top = 0, right = 0, bottom = 0, left = 0] = nineSliceBorders;
  const scales = [width / tile.w, height / tile.h];
  const across = layOut(mode, tile.w, width, pivotX, scales, [left, right]);
  const down = layOut(mode, tile.h, height, pivotY, scales, [top, bottom]);
  const size = { width: across.pixels, height: down.pixels };
  const recipe = JSON.stringify([tile, mode, size, pivotX, pivotY, nineSliceBorders]);
  return {
    x: at.x - across.shown * pivotX,
    y: at.y - down.shown * pivotY,
    width: across.shown,
    height: down.shown,
    ...sprites.picture(recipe, size, () => bake(image, tile, across, down)),
    alpha: tileOpacity,
  };
}
