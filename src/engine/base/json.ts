/** Plain data as text. */
import { describe } from './errors.ts';

/** Deeper than this is a circle of references. */
const MAX_DEPTH = 1000;

/** A deep copy of JSON data. */
export function copyJson<T>(data: T): T {
  return JSON.parse(JSON.stringify(data)) as T;
}

/** Compares lists and plain objects by their contents, down to `depth` levels, and all else by `===`. */
export function isEqual(a: unknown, b: unknown, depth = 3): boolean {
  if (a === b) return true;
  if (depth === 0 || !isPlain(a) || !isPlain(b)) return false;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  for (const key in a) if (!isEqual(a[key], b[key], depth - 1)) return false;
  for (const key in b) if (!(key in a) && b[key] !== undefined) return false;
  return true;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || value?.constructor === Object;
}

function isJsonValue(value: unknown): boolean {
  if (typeof value !== 'object') {
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  }
  if (value === null) return true;
  if (Array.isArray(value)) return Object.keys(value).length <= value.length;
  return [null, Object.prototype].includes(Object.getPrototypeOf(value));
}

function checkJson(value: unknown, path: (string | number)[]): void {
  if (path.length > MAX_DEPTH) {
    throw new Error(`"${path[0]}" holds itself, or nests more than ${MAX_DEPTH} deep.`);
  }
  if (!isJsonValue(value)) {
    const where = path.length > 0 ? `"${path.join('.')}"` : 'The data';
    const what = Array.isArray(value) ? 'a list with named fields' : describe(value);
    const hint = value === undefined ? ' Use null for nothing, and leave no gaps in a list.' : '';
    throw new Error(`${where} is not JSON data: ${what}.${hint}`);
  }
  if (typeof value !== 'object' || value === null) return;
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    checkJson(item, path);
    path.pop();
  }
}

/** As `JSON.stringify`, but what it would silently spoil is an error that names the field. */
export function strictJson(data: unknown): string {
  checkJson(data, []);
  return JSON.stringify(data);
}

/** A 32-bit FNV-1a hash of a text's UTF-16 units. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
