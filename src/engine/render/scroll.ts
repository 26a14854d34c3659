/** Where a view's camera puts the world, at one moment between two ticks. */
import type { Place } from './display-list';
import type { Motion } from './motion';

/**
 * How many native pixels the world is scrolled along an axis (0 is x, 1 is y). With `screenScale`,
 * a smooth camera keeps its fraction, in steps of one screen pixel.
 */
export function scrollOf(
  place: Place,
  axis: number,
  motion: Motion,
  lag: number,
  screenScale?: number,
): number {
  const step = motion.step(place.cameraMotion, axis);
  // A camera that moves by whole pixels is following something that does: round as that is.
  const whole = Math.abs(step - Math.round(step)) < 0.01;
  const back = whole ? Math.round(-Math.round(step) * lag) : -step * lag;
  const camera = axis
    ? (place.cameraY + back) * place.factorY + place.biasY
    : (place.cameraX + back) * place.factorX + place.biasX;
  if (!screenScale) return Math.round(Math.round(camera) * place.zoom);
  return Math.round(camera * place.zoom * screenScale) / screenScale;
}

/** The native pixel along an axis that shows the camera's point; with no camera, (0, 0). */
export function anchorOf({ clip, hasCamera }: Place, axis: number): number {
  const half = hasCamera ? (axis ? clip.height : clip.width) >> 1 : 0;
  return (axis ? clip.y : clip.x) + half;
}
