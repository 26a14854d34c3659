/** A value of a game's state as JSON. */

/** `#12` is node 12, `'text` a text, `n12` a BigInt, and `undefined`, `NaN` or `-0` itself. */
export type Value = string | number | boolean | null;
export type Ref = `#${number}`;

export function isRef(value: unknown): value is Ref {
  return typeof value === 'string' && value[0] === '#';
}

export function encode(value: unknown): Value {
  if (typeof value === 'string') return `'${value}`;
  if (typeof value === 'bigint') return `n${value}`;
  if (Object.is(value, -0)) return '-0';
  const isJson = Number.isFinite(value) || typeof value === 'boolean' || value === null;
  return isJson ? (value as Value) : String(value);
}

/** Of anything but a `Ref`. */
export function decode(value: Value): unknown {
  if (typeof value !== 'string') return value;
  if (value[0] === "'") return value.slice(1);
  if (value[0] === 'n') return BigInt(value.slice(1));
  return value === 'undefined' ? undefined : Number(value);
}

export function isSameList(a: unknown[], b: unknown[]): boolean {
  return a.length === b.length && a.every((value, at) => Object.is(value, b[at]));
}
