/** Plain data as text. */

/** A deep copy of JSON data. */
export function copyJson<T>(data: T): T {
  return JSON.parse(JSON.stringify(data)) as T;
}

/** As `JSON.stringify`, but what it would silently spoil is an error that names the field. */
export function strictJson(data: unknown): string {
  return JSON.stringify(data, function (this: Record<string, unknown>, key, value) {
    const given = this[key];
    const isPlain =
      typeof given === 'object'
        ? !given ||
          Array.isArray(given) ||
          [null, Object.prototype].includes(Object.getPrototypeOf(given))
        : typeof given === 'number'
          ? Number.isFinite(given)
          : typeof given !== 'function' && (given !== undefined || key !== '');
    if (isPlain) return value;
    throw new Error(`${key ? `"${key}"` : 'The data'} is not JSON data: ${String(given)}.`);
  });
}

/** A 32-bit FNV-1a hash of a text's UTF-16 units. */
export function hashText(text: string, hash = 0x811c9dc5): number {
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
