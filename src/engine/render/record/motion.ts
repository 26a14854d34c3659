/**
 * Works out how far each drawn thing has moved since the last tick, so that frames between ticks
 * can blend it. Games give their things no names, so each is looked for among the last tick's:
 *
 * 1. Near the same place in the order of calls. It is the same thing if the game passed the same
 *    object as its position, or if it is where the earlier one was heading.
 * 2. Anywhere in the order, by the same two tests. This catches lists that were sorted or culled.
 * 3. Failing that, it is the nearest leftover of its kind: a fresh `{ x, y }` that has turned.
 *
 * This runs for every sprite, so the things are rows of one typed array.
 */
import type { Point } from '../../base/geometry';
import { isSteady, type Moving } from '../frame';
import { Quads } from '../quads';

/** A sprite's kind is its place in the atlas, a map object's its tile, and a shape's its colour. These are the rest. */
export const THING_KINDS = { camera: 1 << 28, placed: 2 << 28, text: 3 << 28 };

/** Positions are kept as whole numbers of this fraction of a pixel; only cameras have any. */
const UNIT_BITS = 8;
const UNIT = 1 << UNIT_BITS;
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
/** Its index on the tick before; or `NONE`, if it is new or has jumped. */
const EARLIER = 5;
const FIRST_QUAD = 6;
const END_QUAD = 7;
const FIELDS = 8;
const NONE = -1;

/** One number for a kind of thing at a place. */
export function hashOf(kind: number, x: number, y: number): number {
  return (Math.imul(kind, 0x9e3779b1) ^ Math.imul(x, 0x85ebca6b) ^ Math.imul(y, 0xc2b2ae35)) >> 2;
}

/** A thing that was drawn, for the rarer work that is not done row by row. */
export interface Thing extends Moving {
  kind: number;
  object: object | undefined;
  firstQuad: number;
  endQuad: number;
}

/** The things of one frame. */
export class Motion {
  count = 0;
  /** Whether any has a step to blend. */
  moves = false;
  /** After `finish`: the things that are new, and those of the frame before that are gone. */
  appeared: number[] = [];
  vanished = new Set<number>();
  private data = new Int32Array(256 * FIELDS);
  /** What the game passed as each position, unless it reuses that object for many. */
  private readonly objects: (object | undefined)[] = [];
  private lastObject: object | undefined;
  private before: Motion | undefined;
  /** Whether each thing so far is the object that was at its index before, and has its step. */
  private sameOrder = false;

  constructor(private readonly quads: Pick<Quads, 'setStep'>) {}

  /** `before` is of the tick before, if there is one to blend from. */
  reset(before: Motion | undefined): void {
    this.before = before;
    this.sameOrder = before !== undefined;
    this.moves = false;
    this.count = 0;
    this.lastObject = undefined;
    this.appeared = [];
    if (this.vanished.size > 0) this.vanished.clear();
  }

  /** Notes a thing, and the quads that draw it. */
  add(object: object, kind: number, atX: number, atY: number, first: number, end: number): void {
    const x = (atX * UNIT) | 0;
    const y = (atY * UNIT) | 0;
    const index = this.count;
    this.count++;
    const at = index * FIELDS;
    if (at === this.data.length) this.grow();
    const { data, before } = this;
    data[at + KIND] = kind;
    data[at + X] = x;
    data[at + Y] = y;
    data[at + FIRST_QUAD] = first;
    data[at + END_QUAD] = end;
    this.objects[index] = object;
    if (object === this.lastObject) this.forgetIfReused(index);
    this.lastObject = object;

    // By far the commonest case is settled now, while its numbers are at hand.
    this.sameOrder &&= index < before!.count && object === before!.objects[index];
    const stepX = this.sameOrder ? x - before!.data[at + X] : 0;
    const stepY = this.sameOrder ? y - before!.data[at + Y] : 0;
    data[at + STEP_X] = stepX;
    data[at + STEP_Y] = stepY;
    if (this.sameOrder && isSteady(stepX, stepY, 0, 0, UNIT)) {
      data[at + EARLIER] = index;
      this.quads.setStep(first, end, stepX >> UNIT_BITS, stepY >> UNIT_BITS);
      this.moves ||= stepX !== 0 || stepY !== 0;
    } else if (this.sameOrder) {
      this.link(index, before!, index);
      this.apply(at);
    } else data[at + EARLIER] = NONE;
  }

  /** The step to blend. */
  stepOf(index: number): Point {
    const at = index * FIELDS;
    if (this.data[at + EARLIER] === NONE) return { x: 0, y: 0 };
    return { x: this.data[at + STEP_X] / UNIT, y: this.data[at + STEP_Y] / UNIT };
  }

  earlierOf(index: number): number | undefined {
    const earlier = this.data[index * FIELDS + EARLIER];
    return earlier === NONE ? undefined : earlier;
  }

  thing(index: number): Thing {
    const { data } = this;
    const at = index * FIELDS;
    return {
      kind: data[at + KIND],
      object: this.objects[index],
      x: data[at + X] / UNIT,
      y: data[at + Y] / UNIT,
      step: this.stepOf(index),
      firstQuad: data[at + FIRST_QUAD],
      endQuad: data[at + END_QUAD],
    };
  }

  /** Gives a new thing a step that was found some other way. */
  setStep(index: number, { x, y }: Point): void {
    const at = index * FIELDS;
    this.data[at + STEP_X] = x * UNIT;
    this.data[at + STEP_Y] = y * UNIT;
    this.quads.setStep(this.data[at + FIRST_QUAD], this.data[at + END_QUAD], x, y);
    this.moves = true;
  }

  /** Follows the quads of things `from` up to `to` to another place in the batch. */
  shiftQuads(from: number, to: number, by: number): void {
    this.sameOrder = false;
    for (let at = from * FIELDS; at < to * FIELDS; at += FIELDS) {
      this.data[at + FIRST_QUAD] += by;
      this.data[at + END_QUAD] += by;
    }
  }

  /** Call when all is drawn: hands each thing's step to its quads. */
  finish(): void {
    const { before } = this;
    if (this.sameOrder && this.count === before?.count) return;
    if (before) {
      this.matchInOrder(before);
      if (this.appeared.length > 0 && this.vanished.size > 0) {
        this.matchAnywhere(before);
        this.matchNearest(before);
      }
    }
    for (let index = 0; index < this.count; index++) this.apply(index * FIELDS);
  }

  private grow(): void {
    const { data } = this;
    this.data = new Int32Array(2 * data.length);
    this.data.set(data);
  }

  /** An object that two things in a row give for different places says nothing of which is which. */
  private forgetIfReused(index: number): void {
    const { data, objects } = this;
    const at = index * FIELDS;
    const isElsewhere =
      data[at + X] !== data[at - FIELDS + X] || data[at + Y] !== data[at - FIELDS + Y];
    if (isElsewhere || !objects[index - 1]) objects.fill(undefined, index - 1, index + 1);
  }

  private apply(at: number): void {
    const { data } = this;
    const blends = data[at + EARLIER] !== NONE;
    const x = blends ? data[at + STEP_X] : 0;
    const y = blends ? data[at + STEP_Y] : 0;
    this.quads.setStep(data[at + FIRST_QUAD], data[at + END_QUAD], x >> UNIT_BITS, y >> UNIT_BITS);
    if (x !== 0 || y !== 0) this.moves = true;
  }

  private matchInOrder(before: Motion): void {
    let next = 0;
    for (let index = 0; index < this.count; index++) {
      const object = this.objects[index];
      const end = Math.min(before.count, next + WINDOW);
      let found = next;
      while (found < end) {
        if (object && object === before.objects[found]) break;
        if (this.missOf(index, before, found) <= UNIT) break;
        found++;
      }
      if (found >= end) {
        this.appeared.push(index);
        continue;
      }
      for (let skipped = next; skipped < found; skipped++) this.vanished.add(skipped);
      this.link(index, before, found);
      next = found + 1;
    }
    for (let skipped = next; skipped < before.count; skipped++) this.vanished.add(skipped);
  }

  private matchAnywhere(before: Motion): void {
    const { data } = this;
    const old = before.data;
    const byObject = new Map<object | undefined, number>();
    const byHeading = new Map<number, number>();
    for (const index of this.vanished) {
      const at = index * FIELDS;
      byObject.set(before.objects[index], index);
      byHeading.set(
        hashOf(old[at + KIND], old[at + X] + old[at + STEP_X], old[at + Y] + old[at + STEP_Y]),
        index,
      );
    }
    byObject.delete(undefined);
    this.appeared = this.appeared.filter((index) => {
      const at = index * FIELDS;
      const found =
        byObject.get(this.objects[index]) ??
        byHeading.get(hashOf(data[at + KIND], data[at + X], data[at + Y]));
      if (found === undefined) return true;
      this.vanished.delete(found);
      this.link(index, before, found);
      return false;
    });
  }

  private matchNearest(before: Motion): void {
    const leftovers = [...this.vanished];
    let next = 0;
    this.appeared = this.appeared.filter((index) => {
      let nearest = NONE;
      let least = REACH + 1;
      for (let at = next; at < Math.min(leftovers.length, next + WINDOW); at++) {
        const miss = this.missOf(index, before, leftovers[at]);
        if (miss >= least) continue;
        nearest = at;
        least = miss;
      }
      if (nearest === NONE) return true;
      this.vanished.delete(leftovers[nearest]);
      this.link(index, before, leftovers[nearest]);
      next = nearest + 1;
      return false;
    });
  }

  /** How far a thing is from where an earlier one was heading; Infinity if of another kind. */
  private missOf(index: number, before: Motion, earlier: number): number {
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
    const x = now[at + X] - old[was + X];
    const y = now[at + Y] - old[was + Y];
    const blends = isSteady(x, y, old[was + STEP_X], old[was + STEP_Y], UNIT);
    now[at + STEP_X] = x;
    now[at + STEP_Y] = y;
    now[at + EARLIER] = blends ? earlier : NONE;
  }
}
