/**
 * A camera that follows, eases, stays in bounds and shakes. It is plain data, so it can go in
 * `state`.
 *
 *     const camera = createCamera(hero);
 *     const view = ctx.view({ camera });
 *     follow(camera, hero, { ease: 0.1, bounds: map, view }); // in update, after the hero moves
 *
 * A sprite is drawn at its rounded position. Rounding an eased camera separately would make the two
 * disagree by a pixel now and then, so the camera is kept at a steady distance from the sprite's
 * own pixel instead.
 */
import { check, checkPoint, checkRange, checkSize } from '../base/checks';
import { clamp, type Point, type Size } from '../base/geometry';
import { nextRandom } from '../base/random';
import { zoomOf, type Camera } from '../core/view';
import type { Viewport } from '../core/viewports';

/** What the camera remembers along one axis. */
interface Axis {
  /** Where the easing has got to, and where the camera is before shaking. */
  eased: number;
  shown: number;
  /** How far the target's pixel is held from the camera. */
  lead: number;
  /** The target's last position, the ticks since it moved, and the ticks between its moves. */
  target: number;
  still: number;
  pace: number;
}

/** A camera for `follow` and `shake`. */
export interface FollowCamera extends Camera {
  axes: { x: Axis; y: Axis };
  /** How many pixels it is shaking by. */
  shaking: number;
  seed: number;
}

/** What `follow` takes. */
export interface FollowOptions {
  /** The share of the distance covered on each tick; 1, which locks on. */
  ease?: number;
  /** A box around the middle, in which the target moves without moving the camera. */
  deadZone?: Size;
  /** The part of the world to stay within, from (0, 0) unless it says otherwise. Needs `view`. */
  bounds?: Size & Partial<Point>;
  /** The view that shows this camera. */
  view?: Viewport;
}

/** Nearer than this, in pixels, easing has arrived. */
const ARRIVED = 0.02;
const SHAKE_DECAY = 0.85;
const SLOWEST_PACE = 30;

/** Makes a camera that looks at a point. */
export function createCamera(at: Point, options?: Omit<Camera, 'x' | 'y'>): FollowCamera {
  checkPoint('at', at);
  zoomOf({ ...options, x: at.x, y: at.y });
  const axis = (target: number): Axis => {
    return { eased: target, shown: Math.round(target), lead: 0, target, still: 0, pace: 1 };
  };
  const axes = { x: axis(at.x), y: axis(at.y) };
  return { ...options, x: axes.x.shown, y: axes.y.shown, axes, shaking: 0, seed: 1 };
}

function followAxis(
  camera: FollowCamera,
  name: 'x' | 'y',
  target: number,
  options: FollowOptions,
): void {
  const { ease = 1, deadZone, bounds, view } = options;
  const axis = camera.axes[name];
  const side = name === 'x' ? 'width' : 'height';
  const slack = (deadZone?.[side] ?? 0) / 2;
  let least = -Infinity;
  let most = Infinity;
  if (bounds && view) {
    const size = view.rect[side];
    const start = bounds[name] ?? 0;
    least = Math.ceil(start + (size >> 1) / zoomOf(camera));
    most = Math.floor(start + bounds[side] - (size - (size >> 1)) / zoomOf(camera));
    if (least > most) least = most = Math.round((least + most) / 2);
  }

  axis.still++;
  if (target !== axis.target) {
    axis.pace = Math.abs(target - axis.target) > 1 ? 1 : Math.min(axis.still, SLOWEST_PACE);
    axis.still = 0;
    axis.target = target;
  }
  const from = axis.eased;
  const goal = clamp(from, target - slack, target + slack);
  const arrived = Math.abs(goal - from) * (1 - ease) < ARRIVED;
  axis.eased = clamp(arrived ? goal : from + (goal - from) * ease, least, most);

  const gap = target - axis.eased;
  const resting = axis.still > 2 * axis.pace;
  if (arrived) axis.lead = Math.round(gap + 1e-9);
  else if (resting) axis.lead = camera.smooth ? gap : Math.round(gap);
  else axis.lead += Math.trunc(gap - axis.lead);

  const wanted = Math.round(target) - axis.lead;
  // Never against the easing, or the world would slip backwards.
  if ((wanted - axis.shown) * (axis.eased - from) > 0) axis.shown = wanted;
  const atBound = axis.eased === least || axis.eased === most;
  axis.shown = atBound ? axis.eased : clamp(axis.shown, least, most);
  const tremor = camera.shaking && Math.round(camera.shaking * (2 * nextRandom(camera) - 1));
  camera[name] = clamp(axis.shown + tremor, least, most);
}

function checkCamera(camera: FollowCamera): void {
  check(camera?.axes !== undefined, 'camera', 'made by createCamera', camera);
}

const LOCKED: FollowOptions = {};

/** Moves the camera one tick towards a target, and plays out its shaking. Call it on every tick. */
export function follow(camera: FollowCamera, target: Point, options = LOCKED): void {
  const { ease = 1, deadZone, bounds, view } = options;
  checkCamera(camera);
  checkPoint('target', target);
  if (deadZone) checkSize('deadZone', deadZone);
  if (bounds) {
    checkRange('bounds.x', bounds.x ?? 0);
    checkRange('bounds.y', bounds.y ?? 0);
    checkSize('bounds', bounds);
  }
  check(Number.isFinite(ease) && ease > 0 && ease <= 1, 'ease', 'above 0 and at most 1', ease);
  check(!bounds || view?.rect !== undefined, 'view', 'given with "bounds"', view);
  followAxis(camera, 'x', target.x, options);
  followAxis(camera, 'y', target.y, options);
  camera.shaking = camera.shaking < 0.5 ? 0 : camera.shaking * SHAKE_DECAY;
}

/** Starts a shake of up to this many pixels, which `follow` plays out in about a third of a second. */
export function shake(camera: FollowCamera, pixels: number): void {
  checkCamera(camera);
  checkRange('pixels', pixels);
  camera.shaking = Math.max(camera.shaking, pixels);
}
