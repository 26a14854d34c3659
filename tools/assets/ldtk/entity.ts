/** Turns an entity into a map object. */
import type { MapObject } from '../../../src/engine/assets/map.ts';
import type { Context } from './context.ts';
import { readFields } from './fields.ts';
import type { Entity, Layer } from './format.ts';
import { readPicture } from './picture.ts';

export function readEntity(
  entity: Entity,
  index: number,
  layer: Layer,
  context: Context,
): MapObject {
  const { width, height } = entity;
  const def = context.entityDef(entity.defUid);
  const grid = { x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY, size: layer.__gridSize };
  const pivot = { x: grid.x + entity.px[0], y: grid.y + entity.px[1] };
  const picture = readPicture(entity, def, pivot, context.sprites);
  return {
    // There were no iids before LDtk 1.0.
    id: entity.iid ?? `${layer.__identifier}/${index}`,
    name: entity.__identifier,
    type: entity.__identifier,
    shape: def.renderMode === 'Ellipse' ? 'ellipse' : 'rectangle',
    x: pivot.x - width * entity.__pivot[0],
    y: pivot.y - height * entity.__pivot[1],
    width,
    height,
    pivot,
    rotation: 0,
    visible: true,
    properties: readFields(entity.fieldInstances, grid, context),
    ...(picture && { picture }),
  };
}
