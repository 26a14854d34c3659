/**
 * Works out how far each drawn thing moved since the last tick, so that frames between ticks can
 * blend it. Games name nothing for this, so things are recognised in three steps:
 *
 * 1. Near the same place in the call order, by the object passed or by a steady course.
 * 2. Anywhere in the order, by the same signs. This catches lists that were sorted or culled.
 * 3. What is left, by the nearest leftover of its kind: a fresh literal that changed course.
 *
 * Under a camera, a thing that is no longer drawn is watched for a while, since it may be blinking.
 */

import type { Point } from '../base/geometry';
import { MAX_STRETCH } from './line';
import type { Quads } from './quads';

/** Positions are kept as whole numbers of this fraction of a pixel; only cameras have any. */
const UNIT_BITS = 8;
const UNIT = 1 << UNIT_BITS;
/** A step of more pixels than this, that also differs from the last by more, is a jump. */
const JUMP = 8;
/** How far away a leftover can be and still be the same thing. */
const REACH = 32 * UNIT;
/** How many calls ahead to look. */
const WINDOW = 6;

/** For how many ticks a thing that has vanished is watched. */
const BLINK_TICKS = 30;

// The numbers kept for each thing.
const KIND = 0;
const X = 1;
const Y = 2;
const STEP_X = 3;
const STEP_Y = 4;
/** 0 if the step is a jump or the thing is new. Otherwise 1 more than its index a tick ago, or -1. */
const BLENDS = 5;
const FIRST_QUAD = 6;
const END_QUAD = 7;
const FIELDS = 8;

/** From a thing's position to its far end: the other corner, or the other end of a line. */
export interface Span extends Point {
  kind: 'rect' | 'sprite' | 'line';
  color: number;
}

/** A line whose ends moved differently, and which is therefore drawn afresh on each frame. */
export interface StretchedLine extends Point {
  span: Span;
  nearStep: Point;
  farStep: Point;
  firstQuad: number;
  endQuad: number;
}

/** A thing that was drawn lately, but not on this tick. Its position follows its object. */
interface Vanished extends Point {
  object: Partial<Point> | null;
  /** Hashes of where it was last drawn, in the world and from the camera. */
  inWorld: number;
  onScreen: number;
  ticksLeft: number;
}

/** Whether a step continues the one before, as opposed to being a jump. */
export function isSteady(x: number, y: number, lastX: number, lastY: number, jump = JUMP): boolean {
  const small = Math.abs(x) <= jump && Math.abs(y) <= jump;
  return small || (Math.abs(x - lastX) <= jump && Math.abs(y - lastY) <= jump);
}

function hashOf(kind: number, x: number, y: number): number {
  return (Math.imul(kind, 0x9e3779b1) ^ Math.imul(x, 0x85ebca6b) ^ Math.imul(y, 0xc2b2ae35)) >> 2;
}

/** The things of one drawing. */
export class Motion {
  count = 0;
  readonly lines: StretchedLine[] = [];
  private data = new Int32Array(256 * FIELDS);
  /** What the game passed as each position; null for an object that it reuses for many. */
  private readonly objects: (object | null)[] = [];
  private lastObject: object | undefined;
  private readonly unmatched: number[] = [];
  private readonly skipped: number[] = [];

  private readonly spans = new Map<number, Span>();
  /** From which thing on each camera applies. */
  private readonly cameras: { from: number; camera: number }[] = [];
  private vanished: Vanished[] = [];

  /** The drawing of the tick before, if there is one to blend from. */
  private before: Motion | undefined;
  /** Whether each thing so far is the object that was at its index before, and has its step. */
  private inStep = false;
  private moves = false;

  constructor(private readonly quads: Pick<Quads, 'setStep' | 'setStretch'>) {}

  reset(before: Motion | undefined): void {
    this.before = before;
    this.inStep = before !== undefined;
    this.moves = false;
    this.count = 0;
    this.lastObject = undefined;
    this.lines.length = this.cameras.length = 0;
    this.spans.clear();
    this.vanished = [];
  }

  /** Says which thing is the camera of those that follow; -1 for none. */
  enter(camera: number): void {
    this.cameras.push({ from: this.count, camera });
  }

  /** Gives the next thing a far end. */
  addSpan(span: Span): void {
    this.spans.set(this.count, span);
  }

  /** Notes a thing, and the quads that draw it. Returns its index. */
  add(object: object, kind: number, atX: number, atY: number, first: number, end: number): number {
    const x = (atX * UNIT) | 0;
    const y = (atY * UNIT) | 0;
    const index = this.count++;
    const at = index * FIELDS;
    if (at === this.data.length) {
      const grown = new Int32Array(2 * at);
      grown.set(this.data);
      this.data = grown;
    }
    const { data, objects } = this;
    objects[index] = object;
    if (object === this.lastObject) {
      const elsewhere = x !== data[at - FIELDS + X] || y !== data[at - FIELDS + Y];
      if (elsewhere || !objects[index - 1]) objects[index] = objects[index - 1] = null;
    }
    this.lastObject = object;
    data[at + KIND] = kind;
    data[at + X] = x;
    data[at + Y] = y;
    data[at + STEP_X] = data[at + STEP_Y] = data[at + BLENDS] = 0;
    data[at + FIRST_QUAD] = first;
    data[at + END_QUAD] = end;
    // By far the commonest case is settled now, while its numbers are at hand.
    this.inStep &&= index < this.before!.count && object === this.before!.objects[index];
    if (this.inStep) {
      this.link(index, this.before!, index);
      this.apply(at);
    }
    return index;
  }

  /** The step to blend along an axis (0 is x, 1 is y); 0 for the index -1. */
  step(index: number, axis: number): number {
    const at = index * FIELDS;
    return index >= 0 && this.data[at + BLENDS] ? this.data[at + STEP_X + axis] / UNIT : 0;
  }

  /** Follows the quads of things `from` up to `to` to another place in the batch. */
  shiftQuads(from: number, to: number, by: number): void {
    this.inStep = false;
    for (let at = from * FIELDS; at < to * FIELDS; at += FIELDS) {
      this.data[at + FIRST_QUAD] += by;
      this.data[at + END_QUAD] += by;
    }
  }

  /** Call when all is drawn: hands each thing's step to its quads. Returns whether anything moves. */
  finish(): boolean {
    const { before } = this;
    if (!this.inStep || this.count !== before?.count) {
      if (before) this.match(before);
      for (let index = 0; index < this.count; index++) this.apply(index * FIELDS);
    }
    if (!before) return this.moves;
    for (const thing of before.vanished) this.watch(thing);
    for (const [index, span] of this.spans) {
      const was = before.spans.get(this.data[index * FIELDS + BLENDS] - 1);
      if (was?.kind === span.kind && (was.x !== span.x || was.y !== span.y))
        this.stretch(index, span, was);
    }
    return this.moves;
  }

  /** Lets each end of a thing that has changed size take its own step, so that a still end is still. */
  private stretch(index: number, span: Span, was: Span): void {
    const at = index * FIELDS;
    const [firstQuad, endQuad] = [this.data[at + FIRST_QUAD], this.data[at + END_QUAD]];
    const nearStep = { x: this.step(index, 0), y: this.step(index, 1) };
    const farStep = { x: nearStep.x + span.x - was.x, y: nearStep.y + span.y - was.y };
    if (span.kind === 'sprite') {
      // Art is never stretched between ticks.
      const still = (axis: 'x' | 'y'): boolean => farStep[axis] === 0;
      this.quads.setStep(
        firstQuad,
        endQuad,
        still('x') ? 0 : nearStep.x,
        still('y') ? 0 : nearStep.y,
      );
      return;
    }
    const isSlight = Math.max(Math.abs(span.x - was.x), Math.abs(span.y - was.y)) <= MAX_STRETCH;
    if (!isSlight) {
      if (farStep.x === 0 && farStep.y === 0) this.quads.setStep(firstQuad, endQuad, 0, 0);
      return;
    }
    this.moves = true;
    if (span.kind === 'rect') return this.quads.setStretch(firstQuad, nearStep, farStep);
    this.quads.setStep(firstQuad, endQuad, 0, 0);
    const [x, y] = [this.data[at + X] / UNIT, this.data[at + Y] / UNIT];
    this.lines.push({ x, y, span, nearStep, farStep, firstQuad, endQuad });
  }

  private cameraOf(index: number): number {
    return this.cameras.findLast(({ from }) => from <= index)?.camera ?? -1;
  }

  /** A hash of a thing's kind and its position from another thing, or from (0, 0). */
  private placeOf(index: number, from = -1): number {
    const { data } = this;
    const offset = (field: number): number =>
      (data[index * FIELDS + field] - (from < 0 ? 0 : data[from * FIELDS + field])) >> UNIT_BITS;
    return hashOf(data[index * FIELDS + KIND], offset(X), offset(Y));
  }

  /** Keeps a vanished thing for another tick, at the place where its object now is. */
  private watch(thing: Vanished): void {
    if (--thing.ticksLeft <= 0) return;
    thing.x = Math.round(thing.object?.x ?? NaN) * UNIT;
    thing.y = Math.round(thing.object?.y ?? NaN) * UNIT;
    this.vanished.push(thing);
  }

  private noteVanished(before: Motion, index: number): void {
    const camera = before.cameraOf(index);
    if (camera < 0) return;
    const [inWorld, onScreen] = [before.placeOf(index), before.placeOf(index, camera)];
    this.watch({
      object: before.objects[index],
      x: 0,
      y: 0,
      inWorld,
      onScreen,
      ticksLeft: BLINK_TICKS,
    });
  }

  /** Gives a step to each new thing that is a vanished one come back. */
  private matchReturns(before: Motion, newcomers: number[]): void {
    const { data } = this;
    const byObject = new Map<object | null, Vanished>(
      before.vanished.map((thing) => [thing.object, thing]),
    );
    const inWorld = new Set(before.vanished.map((thing) => thing.inWorld));
    const onScreen = new Set(before.vanished.map((thing) => thing.onScreen));
    byObject.delete(null);
    for (const index of newcomers) {
      const at = index * FIELDS;
      const camera = this.cameraOf(index);
      if (camera < 0 || inWorld.has(this.placeOf(index))) continue;
      const thing = byObject.get(this.objects[index]);
      if (onScreen.has(this.placeOf(index, camera))) {
        data[at + STEP_X] = Math.round(this.step(camera, 0)) * UNIT;
        data[at + STEP_Y] = Math.round(this.step(camera, 1)) * UNIT;
        data[at + BLENDS] = -1;
      } else if (
        thing &&
        isSteady(data[at + X] - thing.x, data[at + Y] - thing.y, 0, 0, JUMP * UNIT)
      ) {
        data[at + STEP_X] = data[at + X] - thing.x;
        data[at + STEP_Y] = data[at + Y] - thing.y;
        data[at + BLENDS] = -1;
      }
    }
  }

  private apply(at: number): void {
    const { data } = this;
    const x = data[at + BLENDS] ? data[at + STEP_X] : 0;
    const y = data[at + BLENDS] ? data[at + STEP_Y] : 0;
    this.quads.setStep(data[at + FIRST_QUAD], data[at + END_QUAD], x >> UNIT_BITS, y >> UNIT_BITS);
    if (x !== 0 || y !== 0) this.moves = true;
  }

  /** Finds each thing in the drawing of the tick before. */
  private match(before: Motion): void {
    const { objects, unmatched, skipped } = this;
    unmatched.length = skipped.length = 0;
    let next = 0;
    for (let index = 0; index < this.count; index++) {
      const object = objects[index];

      const end = Math.min(before.count, next + WINDOW);
      let found = next;
      for (; found < end; found++) {
        if (object && object === before.objects[found]) break;
        if (this.offCourse(index, before, found) <= UNIT) break;
      }
      if (found >= end) unmatched.push(index);
      else {
        while (next < found) skipped.push(next++);
        this.link(index, before, next++);
      }
    }
    while (next < before.count) skipped.push(next++);
    const free = new Set(skipped);
    const newcomers =
      unmatched.length > 0 && free.size > 0 ? this.matchLeftovers(before, free) : unmatched;
    if (newcomers.length > 0 && before.vanished.length > 0) this.matchReturns(before, newcomers);
    for (const index of free) this.noteVanished(before, index);
  }

  /** Takes what it matches out of `free`, and returns the things that are left. */
  private matchLeftovers(before: Motion, free: Set<number>): number[] {
    const { data, objects } = this;
    const old = before.data;
    const bySign = new Map<object | number | null, number>();
    for (const index of free) {
      const at = index * FIELDS;
      const [x, y] = [old[at + X] + old[at + STEP_X], old[at + Y] + old[at + STEP_Y]];
      bySign.set(hashOf(old[at + KIND], x, y), index).set(before.objects[index], index);
    }
    bySign.delete(null);
    const strangers = this.unmatched.filter((index) => {
      const at = index * FIELDS;
      const found =
        bySign.get(objects[index]) ??
        bySign.get(hashOf(data[at + KIND], data[at + X], data[at + Y]));
      if (found === undefined) return true;
      free.delete(found);
      this.link(index, before, found);
      return false;
    });

    const rest = [...free];
    let next = 0;
    return strangers.filter((index) => {
      let nearest = -1;
      let least = REACH + 1;
      for (let at = next; at < Math.min(rest.length, next + WINDOW); at++) {
        const off = this.offCourse(index, before, rest[at]);
        if (off < least) [nearest, least] = [at, off];
      }
      if (nearest < 0) return true;
      this.link(index, before, rest[nearest]);
      free.delete(rest[nearest]);
      next = nearest + 1;
      return false;
    });
  }

  /** How far a thing is from where an earlier one was heading; Infinity if of another kind. */
  private offCourse(index: number, before: Motion, earlier: number): number {
    const now = this.data;
    const old = before.data;
    const at = index * FIELDS;
    const was = earlier * FIELDS;
    if (now[at + KIND] !== old[was + KIND]) return Infinity;
    return Math.max(
      Math.abs(now[at + X] - old[was + X] - old[was + STEP_X]),
      Math.abs(now[at + Y] - old[was + Y] - old[was + STEP_Y]),
    );
  }

  private link(index: number, before: Motion, earlier: number): void {
    const now = this.data;
    const old = before.data;
    const at = index * FIELDS;
    const was = earlier * FIELDS;
    const x = (now[at + STEP_X] = now[at + X] - old[was + X]);
    const y = (now[at + STEP_Y] = now[at + Y] - old[was + Y]);
    now[at + BLENDS] = isSteady(x, y, old[was + STEP_X], old[was + STEP_Y], JUMP * UNIT)
      ? earlier + 1
      : 0;
  }
}
