/**
 * The one transform between the world and the screen. Drawing, the pointer and the dev overlay all
 * use it, so they never disagree.
 *
 * A camera names the world point that shows in the middle of its view. That point is rounded to a
 * world pixel before it is zoomed, and each thing in the world is rounded by itself, so things keep
 * their distances exactly as the camera moves. Only a smooth camera keeps its fraction.
 */
import { MAX_SIDE } from '../assets/sprite';
import { checkPoint, checkRange } from '../base/checks';
import type { Point, Rect } from '../base/geometry';

/** The world point shown in the middle of a view. It is read live: change it to scroll. */
export interface Camera extends Point {
  /** Above 1 to zoom in, or below 1 to zoom out; 1 by default. */
  zoom?: number;
  /** Scrolls by screen pixels instead of native ones, while the world keeps its grid. */
  smooth?: boolean;
}

/** Where the world's (0, 0) is in native pixels, and how many of those a world pixel takes. */
export interface Transform extends Point {
  zoom: number;
}

/** Whether world pixels take more than one native pixel, but no whole number of them. */
export const isFractional = (zoom: number): boolean => zoom > 1 && !Number.isInteger(zoom);

export function checkCamera(camera: Camera): void {
  checkPoint('camera', camera);
  const { zoom = 1 } = camera;
  checkRange('camera.zoom', zoom, 1 / MAX_SIDE, MAX_SIDE);
}

/** Where a camera is, but for its shaking. */
export function unshaken(camera: Camera): Point {
  checkPoint('camera', camera);
  // The kit's `follow` notes it there.
  const { axes } = camera as { axes?: Record<'x' | 'y', { shaken?: number }> };
  return { x: camera.x - (axes?.x.shaken ?? 0), y: camera.y - (axes?.y.shaken ?? 0) };
}

/** `rect` is the view's place on the screen. With no camera, its corner is the world's (0, 0). */
export function transformOf(rect: Rect, camera: Camera | undefined): Transform {
  if (!camera) return { x: rect.x, y: rect.y, zoom: 1 };
  const { zoom = 1, smooth } = camera;
  function scroll(at: number): number {
    if (smooth) return at * zoom;
    return zoom < 1 ? Math.round(Math.round(at) * zoom) : Math.round(at) * zoom;
  }
  return {
    x: rect.x + Math.floor(rect.width / 2) - scroll(camera.x),
    y: rect.y + Math.floor(rect.height / 2) - scroll(camera.y),
    zoom,
  };
}

export function toWorld({ x, y, zoom }: Transform, point: Point): Point {
  return { x: (point.x - x) / zoom, y: (point.y - y) / zoom };
}

export function fromWorld({ x, y, zoom }: Transform, point: Point): Point {
  return { x: x + point.x * zoom, y: y + point.y * zoom };
}
