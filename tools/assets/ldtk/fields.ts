/** Turns the fields of a level or entity into properties. */
import type { Properties } from '../../../src/engine/assets/sprite.ts';
import type { Point } from '../../../src/engine/base/geometry.ts';
import { parse } from '../files/schema.ts';
import { type Context } from './context.ts';
import { within } from './within.ts';
import { ColorField, PointField, ReferenceField, type Field } from './format.ts';

/** The grid that points are counted on. */
interface Grid extends Point {
  size: number;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function readValue(type: string, value: unknown, grid: Grid, context: Context): unknown {
  if (value === null || value === undefined) return null;
  if (isNested(value) && Object.values(value).some(isNested)) {
    throw new Error('its value is nested deeper than the limit, a list of flat objects');
  }
  if (type === 'Color') return parse(ColorField, { value }).value;
  if (type === 'Point') {
    const { cx, cy } = parse(PointField, { value }).value;
    return { x: grid.x + (cx + 0.5) * grid.size, y: grid.y + (cy + 0.5) * grid.size };
  }
  if (type !== 'EntityRef') return value;
  const reference = parse(ReferenceField, { value }).value;
  return { ...reference, map: context.mapKeys.get(reference.levelIid) ?? null };
}

export function readFields(fields: Field[], grid: Grid, context: Context): Properties {
  // Unlike assignment, fromEntries makes "__proto__" a property like any other.
  return Object.fromEntries(
    fields.map(({ __identifier: name, __type: type, __value: value }) => {
      const itemType = type.replace(/^Array<(.*)>$/, '$1');
      const read = (item: unknown): unknown =>
        within('field', name, () => readValue(itemType, item, grid, context));
      return [name, Array.isArray(value) ? value.map(read) : read(value)];
    }),
  );
}
