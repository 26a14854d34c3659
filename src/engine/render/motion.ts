/**
 * Works out how far each drawn thing moved since the last tick, so that frames between ticks can
 * blend it. Games name nothing for this, so things are recognised in three steps:
 *
 * 1. Near the same place in the call order, by the object passed or by a steady course.
 * 2. Anywhere in the order, by the same signs. This catches lists that were sorted or culled.
 * 3. What is left, by the nearest leftover of its kind: a fresh literal that changed course.
 */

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

// The numbers kept for each thing.
const KIND = 0;
const X = 1;
const Y = 2;
const STEP_X = 3;
const STEP_Y = 4;
/** 1 if the step is to be blended, 0 if it is a jump or the thing is new. */
const BLENDS = 5;
const FIRST_QUAD = 6;
const END_QUAD = 7;
const FIELDS = 8;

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
  private data = new Int32Array(256 * FIELDS);
  /** What the game passed as each position; null for an object that it reuses for many. */
  private readonly objects: (object | null)[] = [];
  private lastObject: object | undefined;
  private readonly unmatched: number[] = [];
  private readonly skipped: number[] = [];

  /** The drawing of the tick before, if there is one to blend from. */
  private before: Motion | undefined;
  /** Whether each thing so far is the object that was at its index before, and has its step. */
  private inStep = false;
  private moves = false;

  constructor(private readonly quads: Pick<Quads, 'setStep'>) {}

  reset(before: Motion | undefined): void {
    this.before = before;
    this.inStep = before !== undefined;
    this.moves = false;
    this.count = 0;
    this.lastObject = undefined;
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
    return index < 0 ? 0 : (this.data[at + STEP_X + axis] * this.data[at + BLENDS]) / UNIT;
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
    if (this.inStep) return this.moves;
    if (this.before) this.match(this.before);
    for (let index = 0; index < this.count; index++) this.apply(index * FIELDS);
    return this.moves;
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
    if (unmatched.length > 0 && skipped.length > 0) this.matchLeftovers(before);
  }

  private matchLeftovers(before: Motion): void {
    const { data, objects } = this;
    const old = before.data;
    const free = new Set(this.skipped);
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
    for (const index of strangers) {
      let nearest = -1;
      let least = REACH + 1;
      for (let at = next; at < Math.min(rest.length, next + WINDOW); at++) {
        const off = this.offCourse(index, before, rest[at]);
        if (off < least) [nearest, least] = [at, off];
      }
      if (nearest < 0) continue;
      this.link(index, before, rest[nearest]);
      next = nearest + 1;
    }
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
    now[at + BLENDS] = isSteady(x, y, old[was + STEP_X], old[was + STEP_Y], JUMP * UNIT) ? 1 : 0;
  }
}
