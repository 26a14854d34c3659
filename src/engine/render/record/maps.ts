/** `g.tiles` and `g.map`. A tile layer is an item of its own; tile objects join the batch. */
import { checkLayerName, isNamed, type GameMap } from '../../assets/game-map';
import type { MapKey } from '../../assets/keys';
import { Library } from '../../assets/library';
import type { MapData, MapObjects } from '../../assets/map';
import {
  animatedTile,
  checkLayer,
  FLIP_DIAGONAL,
  flipsOf,
  appearanceOf,
  tileFrame,
  tileOf,
  type TileLayer,
} from '../../assets/tiles';
import { checkPoint, checkRange } from '../../base/checks';
import { packColor } from '../../base/color';
import type { Point } from '../../base/geometry';
import { TICKS_PER_SECOND } from '../../core/clock';
import type { MapOptions, TileOptions } from '../../draw/draw';
import { Batch, parallaxView } from './batch';
import { addRect } from './shapes';
import { addSprite } from './sprites';

/** The tick to show, in milliseconds. */
function millisecondsOf({ time = 0 }: TileOptions): number {
  checkRange('time', time);
  return Math.floor((time * 1000) / TICKS_PER_SECOND);
}

export function addTiles(
  batch: Batch,
  library: Library,
  layer: TileLayer,
  options: TileOptions,
): void {
  checkLayer('layer', layer);
  // A wrong key throws here, at the game's own call.
  if (layer.tileset) library.sprite(layer.tileset);
  const time = millisecondsOf(options);
  const at = batch.place(options.at);
  at.x += Math.round(layer.x);
  at.y += Math.round(layer.y);
  batch.add({
    kind: 'tiles',
    view: batch.view,
    layer,
    at,
    time,
    revision: layer.revision,
    appearance: appearanceOf(layer, time),
  });
}

function addObjects(
  batch: Batch,
  library: Library,
  layer: MapObjects,
  at: Point,
  time: number,
): void {
  const { quads } = batch;
  for (const object of layer.objects) {
    const { picture, rotation } = object;
    if (!picture || !object.visible) continue;
    const { tileset, cell, animation, width, height } = picture;
    const tile = animation ? animatedTile(animation, time) : tileOf(cell);
    const frame = tileFrame(library.sprite(tileset), tileset, tile);
    if (frame.width === 0 || width === 0 || height === 0) continue;
    const scaleX = width / (cell & FLIP_DIAGONAL ? frame.fullHeight : frame.fullWidth);
    const scaleY = height / (cell & FLIP_DIAGONAL ? frame.fullWidth : frame.fullHeight);
    const pivot = rotation ? object.pivot : picture;
    const x = Math.round(at.x) + Math.round(pivot.x);
    const y = Math.round(at.y) + Math.round(pivot.y);
    const color = packColor(layer.tint, layer.alpha * picture.alpha);
    if (batch.pieces) batch.depth = at.y + object.y + object.height;
    batch.use(frame.page);
    quads.flipped(
      frame,
      (picture.x - pivot.x) / scaleX,
      (picture.y - pivot.y) / scaleY,
      color,
      flipsOf(cell),
    );
    quads.transformLast(x, y, scaleX, scaleY, rotation);
    batch.track(object, cell, x, y, quads.count - 1);
  }
}

function addBackground(batch: Batch, library: Library, map: MapData, at: Point): void {
  const { background, backgroundImage: image, width, height } = map;
  const place = ({ x, y }: Point): Point => ({ x: Math.round(at.x) + x, y: Math.round(at.y) + y });
  if (background !== undefined) addRect(batch, { ...place(map), width, height }, background);
  if (!image) return;
  const size = library.sprite(image.sprite);
  const scale = { x: image.width / size.width, y: image.height / size.height };
  addSprite(batch, (key) => library.sprite(key as string), image.sprite, place(image), { scale });
}

export function addMap(
  batch: Batch,
  library: Library,
  map: GameMap,
  options: MapOptions<MapKey>,
): void {
  const { at = { x: 0, y: 0 }, hide = [], only } = options;
  checkPoint('at', at);
  for (const name of [...hide, ...(only ?? [])]) checkLayerName(map, name);
  if (options.background) addBackground(batch, library, map, at);
  const origin = { x: at.x + map.parallaxOrigin.x, y: at.y + map.parallaxOrigin.y };
  for (const layer of map.layers) {
    const isListed = (names: readonly string[]): boolean =>
      names.some((name) => isNamed(layer, name));
    if (!(only ? isListed(only) : layer.visible) || isListed(hide)) continue;
    batch.under(parallaxView(batch.view, layer.parallax, origin), () => {
      if (layer.kind === 'tiles') addTiles(batch, library, layer, options);
      else addObjects(batch, library, layer, at, millisecondsOf(options));
    });
  }
}
