/**
 * Checks of arguments. A NaN that gets in spreads in silence or hangs a loop, so each public
 * function stops it at the door. A check that passes builds no text and makes no object.
 *
 *     checkPoint('from', from); // "from.x" must be a number from -1000000000 to 1000000000, not NaN.
 */
// With extensions, because the build's importers run this file too.
import { unknownName, wrongValue } from './errors.ts';

/** The largest position or size, in pixels. The sum of two still fits 32 bits. */
export const MAX_PIXELS = 1e9;

type Fields = Partial<Record<'x' | 'y' | 'width' | 'height', number>>;

export function isWithin(value: unknown, min: number, max: number): boolean {
  return typeof value === 'number' && value >= min && value <= max;
}

/** Throws unless `valid`, naming the argument, what it must be and what it was. */
export function check(valid: boolean, name: string, wanted: string, value: unknown): void {
  if (!valid) throw wrongValue(name, wanted, value);
}

/** Any number but NaN and the infinities. */
export function checkFinite(name: string, value: number): void {
  check(Number.isFinite(value), name, 'a finite number', value);
}

/** Any number but NaN, for where an infinity has a meaning. */
export function checkNumber(name: string, value: number): void {
  check(isWithin(value, -Infinity, Infinity), name, 'a number', value);
}

/** A number from `min` to `max`; by default, one that a position can be. */
export function checkRange(
  name: string,
  value: unknown,
  min = -MAX_PIXELS,
  max = MAX_PIXELS,
): void {
  if (!isWithin(value, min, max)) throw wrongValue(name, `a number from ${min} to ${max}`, value);
}

export function checkWhole(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw wrongValue(name, `a whole number from ${min} to ${max}`, value);
}

export function checkColor(name: string, value: number): void {
  check(Number.isFinite(value), name, 'a colour, as a number such as 0xff8800', value);
}

export function checkFunction(name: string, value: unknown): void {
  check(typeof value === 'function', name, 'a function', value);
}

export function checkList(name: string, value: unknown): void {
  check(Array.isArray(value), name, 'a list', value);
}

export function checkOneOf(name: string, value: string, known: readonly string[]): void {
  if (!known.includes(value)) {
    throw unknownName(name, value, known, `It is one of ${known.join(', ')}.`);
  }
}

export function checkPoint(name: string, point: Fields | undefined): void {
  const x = point?.x;
  const y = point?.y;
  // This runs for every sprite, so it is small enough to be inlined.
  if (typeof x === 'number' && typeof y === 'number' && x * x + y * y <= MAX_PIXELS * MAX_PIXELS) {
    return;
  }
  checkEachCoordinate(name, point);
}

function checkEachCoordinate(name: string, point: Fields | undefined): void {
  check(Object(point) === point, name, 'an object with x and y', point);
  checkRange(`${name}.x`, point?.x);
  checkRange(`${name}.y`, point?.y);
}

/** `min` is the least width and height. */
export function checkSize(name: string, size: Fields | undefined, min = 0): void {
  if (isWithin(size?.width, min, MAX_PIXELS) && isWithin(size?.height, min, MAX_PIXELS)) return;
  check(Object(size) === size, name, 'an object with width and height', size);
  checkRange(`${name}.width`, size?.width, min);
  checkRange(`${name}.height`, size?.height, min);
}

/** A rectangle whose size may be below zero, as that of an empty health bar often is. */
export function checkRect(name: string, rect: Fields | undefined): void {
  checkPoint(name, rect);
  checkSize(name, rect, -MAX_PIXELS);
}

/** A rectangle that collides. */
export function checkBox(name: string, box: Fields | undefined): void {
  checkPoint(name, box);
  checkSize(name, box);
}
