/** Firing: the heroes' sparks and the enemies' orbs. */
import { atan2, centerOn, cos, sin, type Point } from '../../engine';
import type { Shot } from '../state';
import type { World } from '../world';

const SHOTS = {
  spark: { size: 6, speed: 4.5, life: 50 },
  orb: { size: 4, speed: 1.5, life: 260 },
};

export interface Fan {
  from: Point;
  aim: Point;
  count: number;
  /** In radians, between one shot and the next. */
  spread: number;
}

export function fan({ state }: World, kind: Shot['kind'], { from, aim, count, spread }: Fan): void {
  const { size, speed, life } = SHOTS[kind];
  for (let at = 0; at < count; at++) {
    const angle = atan2(aim.y, aim.x) + (at - (count - 1) / 2) * spread;
    const box = centerOn(from, { width: size, height: size });
    state.shots.push({ kind, ...box, vx: speed * cos(angle), vy: speed * sin(angle), life });
  }
}
