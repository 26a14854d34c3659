/**
 * A frame is usually one native-size picture. What a smooth camera sees, or one at a zoom such as 1.5,
 * does not lie on that picture's pixels. So it is drawn on a layer with a grid of its own, which the
 * presenter shifts and scales. What is drawn after it goes on a plain layer above.
 */
import type { TextureSource } from 'pixi.js';
import type { Point, Rect } from '../../base/geometry';
import { isEqual } from '../../base/json';
import { isFractional, toWorld, type Transform } from '../../draw/camera';
import type { FrameView } from '../frame';

export interface Layer {
  surface: TextureSource;
  /** The view whose grid it has, if not the frame's. */
  view?: FrameView;
  /** From its pixels to the frame's. */
  place: Transform;
  /** The part of the frame that it covers; and there, only where `mask` has paint. */
  shown: Rect;
  mask?: Layer;
  /** Whether it was begun within a clip or a mask that has ended. */
  isClosed?: boolean;
}

/** Rounding errors do not count. */
const SLACK = 1e-6;

export const UNMOVED: Transform = { x: 0, y: 0, zoom: 1 };

export function plainLayer(surface: TextureSource): Layer {
  const { width, height } = surface;
  return { surface, place: UNMOVED, shown: { x: 0, y: 0, width, height } };
}

/** Of a layer on which the world's pixels are whole, and the view's corner is in the same pixel as in the frame. */
export function placeFor(clip: Rect, world: Transform): Transform {
  const zoom = isFractional(world.zoom) ? world.zoom : 1;
  const along = (corner: number, origin: number): number =>
    origin - zoom * (corner + Math.ceil((origin - corner) / zoom - SLACK));
  return { x: along(clip.x, world.x), y: along(clip.y, world.y), zoom };
}

/** Whether a view has the layer's grid. Unless it is smooth, that depends on its zoom and place alone. */
export function isOnGrid({ view: own }: Layer, view: FrameView | undefined): boolean {
  if (!own || !view || own.camera!.smooth || view.camera?.smooth) return own === view;
  return own.camera!.zoom === view.camera?.zoom && isEqual(own.clip, view.clip);
}

/** How many more pixels it needs, right and down, for those that are only partly in sight. */
export function marginOf({ view, place }: Pick<Layer, 'view' | 'place'>): number {
  return Number(view !== undefined) + Number(place.zoom > 1);
}

/** The layer's pixel at a point of the frame. */
export function pixelAt({ place }: Layer, point: Point): Point {
  const { x, y } = toWorld(place, point);
  return { x: Math.floor(x + SLACK), y: Math.floor(y + SLACK) };
}

/** A rectangle of the frame, in the layer's pixels. */
export function rectOn(layer: Layer, rect: Rect, margin = marginOf(layer)): Rect {
  const side = (length: number): number => Math.floor(length / layer.place.zoom) + margin;
  return { ...pixelAt(layer, rect), width: side(rect.width), height: side(rect.height) };
}
