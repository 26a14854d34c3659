/** Turns Tiled's custom properties into plain values. */
import type { Properties } from '../../../src/engine/assets/sprite.ts';
import { checkLimit } from '../files/limits.ts';

/** `#RRGGBB` or `#AARRGGBB`; old files leave out the `#`. */
export const COLOR = /^#?([\da-f]{2})?[\da-f]{6}$/i;

export function colorOf(text: string): { rgb: number; alpha: number } {
  const alpha = COLOR.exec(text)?.[1] ?? 'ff';
  return { rgb: parseInt(text.slice(-6), 16), alpha: parseInt(alpha, 16) / 255 };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Gives the defaults of a class. `depth` is how deep in other properties they go. */
export type Defaults = (className: string, depth: number) => Properties;

/** A class within a class is filled in too. */
export function withDefaults(defaults: Properties, given: Properties): Properties {
  const merged = Object.entries(given).map(([name, value]) => {
    const under = Object.hasOwn(defaults, name) && defaults[name];
    return [name, isRecord(value) && isRecord(under) ? withDefaults(under, value) : value];
  });
  return { ...defaults, ...Object.fromEntries(merged) };
}

function valueOf(name: string, type: unknown, value: unknown, depth: number): unknown {
  checkLimit('levels of properties', depth);
  if (type === 'class' || isRecord(value)) return readProperties(value, undefined, depth + 1);
  if (Array.isArray(value)) {
    return value.map((item) =>
      isRecord(item) && 'value' in item
        ? valueOf(name, item.type, item.value, depth + 1)
        : valueOf(name, undefined, item, depth + 1),
    );
  }
  if (typeof value !== 'string') return value ?? null;
  if (type === 'bool') return value === 'true' || value === '1';
  if (type === 'color') {
    if (value === '') return null;
    if (!COLOR.test(value)) throw new Error(`the property "${name}" is not a colour`);
    return colorOf(value).rgb;
  }
  if (type !== 'int' && type !== 'float' && type !== 'object') return value;
  if (!Number.isFinite(Number(value))) throw new Error(`the property "${name}" is not a number`);
  return Number(value);
}

/**
 * Reads a list of `{ name, type, value }`, or the values by name that JSON has in a class and had
 * everywhere before Tiled 1.2. `fromEntries` makes "__proto__" a key like any other.
 */
export function readProperties(
  written: unknown,
  types?: unknown,
  depth = 1,
  defaults?: Defaults,
): Properties {
  if (written === undefined || written === null) return {};
  if (isRecord(written)) {
    return Object.fromEntries(
      Object.entries(written).map(([name, value]) => {
        // With no project file to give a member's type, a colour is known by its look.
        const isColor = depth > 1 && typeof value === 'string' && /^#[\da-f]{8}$/.test(value);
        const type = isColor ? 'color' : isRecord(types) && types[name];
        return [name, valueOf(name, type, value, depth)];
      }),
    );
  }
  if (!Array.isArray(written)) throw new Error('its custom properties are not a list');
  return Object.fromEntries(
    written.map((one: unknown) => {
      if (!isRecord(one) || typeof one.name !== 'string') throw new Error('a property has no name');
      const value = valueOf(one.name, one.type, one.value, depth);
      const className = one.type === 'class' && (one.propertytype ?? one.propertyType);
      if (typeof className !== 'string' || !defaults) return [one.name, value];
      return [one.name, withDefaults(defaults(className, depth + 1), value as Properties)];
    }),
  );
}
