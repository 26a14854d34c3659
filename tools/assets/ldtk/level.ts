/** Turns a level into a map. */
import type { LayerInfo, MapData, MapObjects, MapTiles } from '../../../src/engine/assets/map.ts';
import { type Context } from './context.ts';
import { within } from './within.ts';
import { readEntity } from './entity.ts';
import { readFields } from './fields.ts';
import type { Layer, LayerDef, Level } from './format.ts';
import { readTiles } from './tiles.ts';

/** Parallax scaling is on by default, so it counts only where there is something to scale. */
function checkParallax(layer: Layer, def: LayerDef): void {
  if (!def.parallaxScaling || (def.parallaxFactorX === 0 && def.parallaxFactorY === 0)) return;
  const things =
    layer.gridTiles.length + layer.autoLayerTiles.length + layer.entityInstances.length;
  if (things === 0 && !layer.intGridCsv.some(Boolean)) return;
  throw new Error("parallax scaling is not supported; turn it off in the layer's settings");
}

function readLayer(layer: Layer, context: Context): MapTiles | MapObjects {
  const def = context.layerDef(layer.layerDefUid);
  checkParallax(layer, def);
  const info: LayerInfo = {
    name: layer.__identifier,
    groups: [],
    x: layer.__pxTotalOffsetX,
    y: layer.__pxTotalOffsetY,
    visible: layer.visible,
    alpha: layer.__opacity,
    tint: 0xffffff,
    // LDtk's factor is how much the layer follows the camera: 0 is with the world.
    parallax: { x: 1 - def.parallaxFactorX, y: 1 - def.parallaxFactorY },
    properties: {},
  };
  if (layer.__type !== 'Entities') {
    return { kind: 'tiles', ...readTiles(layer, def, context), ...info };
  }
  context.spend('entities', layer.entityInstances.length);
  const objects = layer.entityInstances.map((entity, index) =>
    within('entity', entity.__identifier, () => readEntity(entity, index, layer, context)),
  );
  return { kind: 'objects', ...info, objects };
}

export function readLevel(level: Level, context: Context): MapData {
  if (!level.layerInstances) throw new Error('it has neither layers nor a file that holds them');
  const grid = { x: 0, y: 0, size: context.defaultGridSize };
  return {
    x: 0,
    y: 0,
    width: level.pxWid,
    height: level.pxHei,
    // LDtk lists the top layer first.
    layers: level.layerInstances
      .map((layer) => within('layer', layer.__identifier, () => readLayer(layer, context)))
      .reverse(),
    properties: readFields(level.fieldInstances, grid, context),
    background: level.__bgColor ?? undefined,
    parallaxOrigin: { x: level.pxWid / 2, y: level.pxHei / 2 },
  };
}
