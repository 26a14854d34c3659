/**
 * Moves a ball for one tick, and bounces it. Its whole path is tested, so it passes through nothing.
 *
 *     ball.vy += 0.2;
 *     for (const { shape } of moveBall(ball, { tiles, shapes }, { bounce: 0.6 })) light(shape);
 */
import { checkPoint, checkRange } from '../../base/checks';
import type { Point } from '../../base/geometry';
import {
  dot,
  HAIR,
  lengthOf,
  nearest,
  onwards,
  sweep,
  times,
  unitOf,
  type Approach,
} from '../../shapes/convex';
import { boxAround, type Circle } from '../../shapes/shape';
import { obstaclesIn, type Obstacle, type Struck } from './obstacles';
import { checkSolids, type Solids } from './solids';

/** A circle with a speed, in pixels a tick. */
export interface Ball extends Circle {
  vx: number;
  vy: number;
}

/** Where a ball has met a solid. */
export interface BallHit extends Point, Struck {
  /** Points out of the surface. */
  normal: Point;
  /** How fast the ball was going into it. */
  speed: number;
}

/** What `moveBall` takes. */
export interface BallOptions {
  /** The share of its speed into a surface with which it leaves; 1 by default. */
  bounce?: number;
}

/** `distance` is the gap to it, or how far the ball has to go. */
type Meeting = Obstacle & Approach;

/** The strongest gravity under which a ball comes to rest, in pixels a tick each tick. */
const MAX_PULL = 1;
/** After this many in one tick, it stays where it is until the next. */
const MAX_HITS = 64;
const MAX_PUSHES = 4;
/** How far ahead it looks at first. That doubles while the way is clear. */
const FIRST_LEG = 32;
/** So that even a point has a side of a line to be on. */
const MIN_RADIUS = 0.001;
const STILL = { x: 0, y: 0 };

const radiusOf = (ball: Ball): number => Math.max(MIN_RADIUS, ball.radius);
const speedOf = ({ vx, vy }: Ball): Point => ({ x: vx, y: vy });

function deflect(vector: Point, normal: Point, bounce: number): Point {
  return onwards(vector, normal, -(1 + bounce) * Math.min(0, dot(vector, normal)));
}

function setSpeed(ball: Ball, { x, y }: Point): void {
  ball.vx = x;
  ball.vy = y;
}

function obstaclesOnWay(ball: Ball, to: Point, solids: Solids): Obstacle[] {
  return obstaclesIn(solids, boxAround([{ points: [ball, to], radius: ball.radius + 1 }]), ball);
}

function hitOf(ball: Ball, { normal, struck }: Meeting): BallHit {
  const speed = Math.max(0, -dot(speedOf(ball), normal));
  return { ...onwards(ball, normal, -ball.radius), normal, speed, ...struck };
}

/** What the ball touches or overlaps, the deepest first. */
function contactsOf(ball: Ball, solids: Solids): Meeting[] {
  const contacts: Meeting[] = [];
  for (const obstacle of obstaclesOnWay(ball, ball, solids)) {
    const { distance, normal } = nearest(obstacle.part, ball);
    const isOnTop = normal.y < 0 && distance > 0 && dot(speedOf(ball), normal) <= 0;
    if (distance > radiusOf(ball) + HAIR || (obstacle.oneWay && !isOnTop)) continue;
    contacts.push({ ...obstacle, normal, distance: distance - radiusOf(ball) });
  }
  return contacts.sort((a, b) => a.distance - b.distance);
}

/** How far the ball can go along the unit `way` before it touches this. */
function approachTo({ part, oneWay }: Obstacle, ball: Ball, way: Point): Approach | undefined {
  // Only what it would sink into stops it, so it rolls over the corner where two tiles meet.
  const reach = radiusOf(ball) - HAIR;
  const here = nearest(part, ball);
  if (dot(here.normal, way) > -HAIR / 100) return;
  if (here.distance <= reach) return oneWay ? undefined : { distance: 0, normal: here.normal };
  const entry = sweep(part, ball, way, reach);
  if (!entry || (oneWay && entry.normal.y >= 0)) return;
  const sinking = HAIR / Math.max(HAIR, -dot(entry.normal, way));
  return { distance: Math.max(0, entry.distance - sinking), normal: entry.normal };
}

/** Moves the ball by `step`. At each solid, `onMeet` turns what is left of that. */
function travel(
  ball: Ball,
  step: Point,
  solids: Solids,
  onMeet: (met: Meeting, left: Point) => Point,
): void {
  let leg = FIRST_LEG;
  for (let count = 0; count < MAX_HITS && lengthOf(step) > 0;) {
    const [way, length] = [unitOf(step), lengthOf(step)];
    const ahead = Math.min(leg, length);
    let first: Meeting | undefined;
    for (const obstacle of obstaclesOnWay(ball, onwards(ball, way, ahead), solids)) {
      const approach = approachTo(obstacle, ball, way);
      if (approach && approach.distance < (first?.distance ?? ahead + HAIR)) {
        first = { ...obstacle, ...approach };
      }
    }
    const share = Math.min(1, (first?.distance ?? ahead) / length);
    Object.assign(ball, onwards(ball, step, share));
    step = times(step, 1 - share);
    leg = first ? FIRST_LEG : 2 * leg;
    if (!first) continue;
    step = onMeet(first, step);
    count++;
  }
}

/** Gets the ball out of what has been moved into it, and stops it pressing on what it rests on. Returns those hits. */
function settle(ball: Ball, solids: Solids): BallHit[] {
  const pushers = new Set<unknown>();
  const solidOf = ({ struck }: Meeting): unknown => struck.box ?? struck.shape ?? struck;
  let contacts = contactsOf(ball, solids);
  for (let push = 0; push < MAX_PUSHES && contacts[0]?.distance < -HAIR; push++) {
    const { normal, distance } = contacts[0];
    pushers.add(solidOf(contacts[0]));
    travel(ball, times(normal, -distance), solids, (met, left) => deflect(left, met.normal, 0));
    contacts = contactsOf(ball, solids);
  }
  const hits = contacts.map((contact) => hitOf(ball, contact));
  const isResting = hits.every(({ speed }) => speed <= MAX_PULL + HAIR);
  if (isResting) {
    // The nearest speed that leads into none of them.
    const speed = speedOf(ball);
    const free = [speed, ...contacts.map(({ normal }) => deflect(speed, normal, 0))].find((one) =>
      contacts.every(({ normal }) => dot(one, normal) > -HAIR / 100),
    );
    setSpeed(ball, free ?? STILL);
  }
  return hits.filter(({ speed }, at) =>
    speed > 0 ? isResting : pushers.has(solidOf(contacts[at])),
  );
}

/** Moves a ball by its speed, bouncing off the true surfaces of the solids. Returns its hits, in order. */
export function moveBall(ball: Ball, solids: Solids, { bounce = 1 }: BallOptions = {}): BallHit[] {
  checkPoint('ball', ball);
  checkRange('ball.radius', ball.radius, 0);
  checkRange('ball.vx', ball.vx);
  checkRange('ball.vy', ball.vy);
  checkRange('bounce', bounce, 0, 100);
  checkSolids(solids);
  const hits = settle(ball, solids);
  travel(ball, speedOf(ball), solids, (met, left) => {
    const hit = hitOf(ball, met);
    hits.push(hit);
    setSpeed(ball, deflect(speedOf(ball), met.normal, bounce));
    // Gravity comes a whole tick at a time, which can make up what a small bounce loses, for ever.
    // So such a bounce leaves the surface only on the next tick, and so does one in a hollow.
    const isFading = bounce < 1 && hit.speed * (1 - bounce) <= MAX_PULL;
    if (isFading && hits.length > 1 && lengthOf(speedOf(ball)) <= MAX_PULL) return STILL;
    return deflect(left, met.normal, isFading ? 0 : bounce);
  });
  return hits;
}
