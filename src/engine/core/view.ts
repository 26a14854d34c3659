/**
 * A view is a viewport and a camera. One world can be drawn through several.
 *
 *     const left = ctx.view({ area: { left: -1, bottom: -1, right: 0, top: 1 }, camera });
 *     if (left.contains(pointer)) aim = left.toWorld(pointer); // in update
 *     g.view(left, drawWorld); // in draw
 */
import { check, checkPoint } from '../base/checks';
import { contains, type Point, type Size } from '../base/geometry';
import { MAX_SIDE } from './pack';
import { createViewport, type Area, type Viewport } from './viewports';

/** The world point shown in the middle of a view. It is read live: change it to scroll. */
export interface Camera extends Point {
  /** A whole number to zoom in, or below 1 to zoom out; 1. */
  zoom?: number;
  /** Scrolls by screen pixels instead of native ones, while the world keeps its grid. */
  smooth?: boolean;
}

/** What `ctx.view` takes. */
export interface ViewOptions {
  /** The whole of its parent by default. */
  area?: Area;
  /** With none, (0, 0) is the view's top-left corner. */
  camera?: Camera;
  /** The parent: a view, or a viewport from a stack. The screen by default. */
  inside?: Viewport;
}

/** A part of the screen that shows a part of the world. */
export interface View extends Viewport {
  readonly camera: Camera | undefined;
  /** Whether a point in native pixels is in the view. */
  contains(point: Point): boolean;
  /** From native pixels to the world. */
  toWorld(point: Point): Point;
  /** From the world to native pixels. */
  fromWorld(point: Point): Point;
}

const ZOOMS = `a whole number up to ${MAX_SIDE}, or from 1/${MAX_SIDE} to 1`;

/** A camera's zoom, once the camera is known to be sound. */
export function zoomOf(camera: Camera): number {
  checkPoint('camera', camera);
  const { zoom = 1 } = camera;
  const valid =
    Number.isFinite(zoom) &&
    zoom >= 1 / MAX_SIDE &&
    zoom <= MAX_SIDE &&
    (zoom < 1 || zoom % 1 === 0);
  check(valid, 'camera.zoom', ZOOMS, zoom);
  return zoom;
}

export function createView(screen: Size, { area, camera, inside }: ViewOptions = {}): View {
  if (camera) zoomOf(camera);
  const viewport = createViewport(inside ?? screen, area);

  /** Where the world's (0, 0) is on the screen, and the zoom. */
  function origin(): Point & { zoom: number } {
    const { x, y, width, height } = viewport.rect;
    if (!camera) return { x, y, zoom: 1 };
    const zoom = zoomOf(camera);
    const scroll = (at: number): number =>
      camera.smooth ? at * zoom : Math.round(Math.round(at) * zoom);
    return {
      x: x + Math.floor(width / 2) - scroll(camera.x),
      y: y + Math.floor(height / 2) - scroll(camera.y),
      zoom,
    };
  }

  const conversions: Omit<View, keyof Viewport> = {
    camera,
    contains: (point) => contains(viewport.rect, point),
    toWorld(point) {
      checkPoint('point', point);
      const { x, y, zoom } = origin();
      return { x: (point.x - x) / zoom, y: (point.y - y) / zoom };
    },
    fromWorld(point) {
      checkPoint('point', point);
      const { x, y, zoom } = origin();
      return { x: x + point.x * zoom, y: y + point.y * zoom };
    },
  };
  return Object.assign(viewport, conversions);
}
