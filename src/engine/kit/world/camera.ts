/**
 * A camera that follows, eases, stays in bounds and shakes. It is plain data, so it can go in
 * `state`.
 *
 *     const camera = createCamera(hero);
 *     const view = ctx.view({ camera });
 *     follow(camera, hero, { ease: 0.1, bounds: map, view }); // in update, after the hero moves
 *
 * The hard part is keeping the target still on the screen. Its sprite is drawn at its rounded
 * position. If the eased camera were rounded separately, the two would step on different ticks, and
 * the sprite would jitter by a pixel. So the camera is placed a whole `lead` behind the sprite's own
 * pixel, and the lead changes only when the easing has moved a whole pixel away from it.
 */
import { check, checkPoint, checkRange, checkSize } from '../../base/checks';
import { clamp, type Point, type Size } from '../../base/geometry';
import { declarePrivate } from '../../base/kinds';
import { nextRandom } from '../../base/random';
import { watch } from '../../base/watch';
import { checkCamera, toWorld, transformOf, type Camera } from '../../draw/camera';
import type { Viewport } from '../../draw/viewports';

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
  /** How far shaking has moved the camera. */
  shaken?: number;
}

/** A camera for `follow` and `shake`. */
export interface FollowCamera extends Camera {
  zoom: number;
  axes: { x: Axis; y: Axis };
  /** How many pixels it is shaking by. */
  shaking: number;
  seed: number;
}

declarePrivate<FollowCamera>({ having: ['x', 'y'], fields: ['axes', 'shaking', 'seed'] });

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
const SIDES = { x: 'width', y: 'height' } as const;

/** Makes a camera that looks at a point. */
export function createCamera(at: Point, options?: Omit<Camera, 'x' | 'y'>): FollowCamera {
  checkPoint('at', at);
  checkCamera({ ...options, x: at.x, y: at.y });
  const axis = (target: number): Axis => {
    return { eased: target, shown: Math.round(target), lead: 0, target, still: 0, pace: 1 };
  };
  const axes = { x: axis(at.x), y: axis(at.y) };
  const zoom = options?.zoom ?? 1;
  return { ...options, zoom, x: axes.x.shown, y: axes.y.shown, axes, shaking: 0, seed: 1 };
}

/** The least and the most that the camera can be along an axis, with all of its view in bounds. */
function limitsOf(
  { zoom }: Camera,
  name: 'x' | 'y',
  { bounds, view }: FollowOptions,
): [number, number] {
  if (!bounds || !view) return [-Infinity, Infinity];
  const { rect } = view;
  const transform = transformOf(rect, { x: 0, y: 0, zoom });
  const near = toWorld(transform, rect);
  const far = toWorld(transform, { x: rect.x + rect.width, y: rect.y + rect.height });
  const start = bounds[name] ?? 0;
  const min = Math.ceil(start - near[name]);
  const max = Math.floor(start + bounds[SIDES[name]] - far[name]);
  const middle = Math.round((min + max) / 2);
  return min <= max ? [min, max] : [middle, middle];
}

/** A slow target moves a pixel only every few ticks. It is at rest once it has missed two such moves. */
function isAtRest(axis: Axis, target: number): boolean {
  axis.still++;
  if (target !== axis.target) {
    axis.pace = Math.abs(target - axis.target) > 1 ? 1 : Math.min(axis.still, SLOWEST_PACE);
    axis.still = 0;
    axis.target = target;
  }
  return axis.still > 2 * axis.pace;
}

function followAxis(
  camera: FollowCamera,
  name: 'x' | 'y',
  target: number,
  options: FollowOptions,
): void {
  const { ease = 1, deadZone } = options;
  const axis = camera.axes[name];
  const [min, max] = limitsOf(camera, name, options);
  const atRest = isAtRest(axis, target);

  // Ease towards the nearest place from which the target is within the dead zone.
  const slack = (deadZone?.[SIDES[name]] ?? 0) / 2;
  const from = axis.eased;
  const goal = clamp(from, target - slack, target + slack);
  const arrived = Math.abs(goal - from) * (1 - ease) < ARRIVED;
  axis.eased = clamp(arrived ? goal : from + (goal - from) * ease, min, max);

  // A moving target keeps its lead until that is a whole pixel out. One at rest cannot jitter.
  const gap = target - axis.eased;
  if (arrived) axis.lead = Math.round(gap + 1e-9);
  else if (atRest) axis.lead = camera.smooth ? gap : Math.round(gap);
  else axis.lead += Math.trunc(gap - axis.lead);

  // Never move against the easing, or the world would slip backwards.
  const wanted = Math.round(target) - axis.lead;
  if ((wanted - axis.shown) * (axis.eased - from) > 0) axis.shown = wanted;
  const atLimit = axis.eased === min || axis.eased === max;
  axis.shown = atLimit ? axis.eased : clamp(axis.shown, min, max);

  const shaken = camera.shaking > 0 ? Math.round(camera.shaking * (2 * nextRandom(camera) - 1)) : 0;
  // It stays in bounds, unless they leave it too little room to shake in.
  const beyond = Math.max(0, Math.round(camera.shaking) - (max - min));
  camera[name] = clamp(axis.shown + shaken, min - beyond, max + beyond);
  if (camera[name] !== axis.shown || axis.shaken) axis.shaken = camera[name] - axis.shown;
}

function checkFollows(camera: FollowCamera): void {
  check(camera?.axes !== undefined, 'camera', 'made by createCamera', camera);
  checkCamera(camera);
}

/** Moves the camera one tick towards a target, and plays out its shaking. Call it on every tick. */
export function follow(camera: FollowCamera, target: Point, options: FollowOptions = {}): void {
  const { ease = 1, deadZone, bounds, view } = options;
  checkFollows(camera);
  checkPoint('target', target);
  if (deadZone) checkSize('deadZone', deadZone);
  if (bounds) {
    checkRange('bounds.x', bounds.x ?? 0);
    checkRange('bounds.y', bounds.y ?? 0);
    checkSize('bounds', bounds);
  }
  check(Number.isFinite(ease) && ease > 0 && ease <= 1, 'ease', 'above 0 and at most 1', ease);
  check(!bounds || view?.rect !== undefined, 'view', 'given with "bounds"', view);
  watch.onUse?.(camera);
  followAxis(camera, 'x', target.x, options);
  followAxis(camera, 'y', target.y, options);
  camera.shaking = camera.shaking < 0.5 ? 0 : camera.shaking * SHAKE_DECAY;
}

/** Starts a shake of up to this many pixels, which `follow` plays out in about a third of a second. */
export function shake(camera: FollowCamera, pixels: number): void {
  checkFollows(camera);
  checkRange('pixels', pixels);
  watch.onShake?.(camera);
  camera.shaking = Math.max(camera.shaking, pixels);
}
