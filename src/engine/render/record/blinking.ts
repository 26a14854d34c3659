/**
 * A thing that blinks is new each time that it comes back, so it has no step. Under a camera that
 * follows it, it would then jitter. So what vanishes under a camera is remembered for a moment.
 */
import type { Point } from '../../base/geometry';
import { isSteady } from '../frame';
import { hashOf, Motion, type Thing } from './motion';

const REMEMBERED_TICKS = 30;

interface Hidden {
  /** The object that the game gave as its position, and where that was on the last tick. */
  object: Partial<Point> | undefined;
  position: Point;
  /** Hashes of where it was last drawn, in the world and from the camera. */
  inWorld: number;
  onScreen: number;
  ticksLeft: number;
}

/** The things of one frame, and the index of the thing that is the camera over each. */
export interface Seen {
  motion: Motion;
  cameraOf(index: number): number | undefined;
}

function placesOf(thing: Thing, camera: Thing): Pick<Hidden, 'inWorld' | 'onScreen'> {
  const { kind, x, y } = thing;
  return { inWorld: hashOf(kind, x, y), onScreen: hashOf(kind, x - camera.x, y - camera.y) };
}

export class Blinking {
  private hidden: Hidden[] = [];

  /** Call on each frame, once its things have been matched with those of the frame before. */
  update(now: Seen, before: Seen | undefined): void {
    if (!before) {
      this.hidden = [];
      return;
    }
    if (this.hidden.length === 0 && now.motion.vanished.size === 0) return;
    if (this.hidden.length > 0 && now.motion.appeared.length > 0) this.stepReturning(now);
    for (const index of now.motion.vanished) {
      const camera = before.cameraOf(index);
      if (camera === undefined) continue;
      const thing = before.motion.thing(index);
      const places = placesOf(thing, before.motion.thing(camera));
      this.hidden.push({
        object: thing.object,
        position: thing,
        ...places,
        ticksLeft: REMEMBERED_TICKS,
      });
    }
    for (const hidden of this.hidden) {
      hidden.ticksLeft--;
      hidden.position = {
        x: Math.round(hidden.object?.x ?? NaN),
        y: Math.round(hidden.object?.y ?? NaN),
      };
    }
    this.hidden = this.hidden.filter(({ ticksLeft }) => ticksLeft > 0);
  }

  private stepReturning(now: Seen): void {
    const { motion } = now;
    const byObject = new Map(
      this.hidden.map(({ object, position }) => [object as object, position]),
    );
    const stillInWorld = new Set(this.hidden.map(({ inWorld }) => inWorld));
    const stillOnScreen = new Set(this.hidden.map(({ onScreen }) => onScreen));
    for (const index of motion.appeared) {
      const cameraIndex = now.cameraOf(index);
      if (cameraIndex === undefined) continue;
      const thing = motion.thing(index);
      const camera = motion.thing(cameraIndex);
      const { inWorld, onScreen } = placesOf(thing, camera);
      const last = thing.object && byObject.get(thing.object);
      if (stillInWorld.has(inWorld)) continue;
      if (stillOnScreen.has(onScreen)) {
        motion.setStep(index, { x: Math.round(camera.step.x), y: Math.round(camera.step.y) });
      } else if (last && isSteady(thing.x - last.x, thing.y - last.y, 0, 0)) {
        motion.setStep(index, { x: thing.x - last.x, y: thing.y - last.y });
      }
    }
  }
}
