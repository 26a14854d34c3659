/** Turns a level into a map. */
import type { LayerInfo, MapData, MapObjects, MapTiles } from '../../../src/engine/assets/map.ts';
import { type Context } from './context.ts';
import { within } from './within.ts';
import { readEntity } from './entity.ts';
import { readFields } from './fields.ts';
import type { Layer, LayerDef, Level } from './format.ts';
import { readTiles } from './tiles.ts';

const MIN_SCALE = 0.01;

/**
 * With parallax scaling, a layer shrinks as it slows, and lines up with the level when the camera is
 * at the level's corner. Other layers line up at its middle, so this one is shifted to make up for that.
 */
function scaleLayer(layer: MapTiles | MapObjects, def: LayerDef, level: Level): void {
  const { parallaxFactorX, parallaxFactorY } = def;
  const scale = Math.max(MIN_SCALE, 1 - parallaxFactorX);
  const from = { x: layer.x, y: layer.y };
  layer.x += (parallaxFactorX * level.pxWid) / 2;
  layer.y += (parallaxFactorY * level.pxHei) / 2;
  if (layer.kind === 'tiles') layer.scale = scale;
  for (const object of layer.kind === 'objects' ? layer.objects : []) {
    const boxes = object.picture ? [object, object.picture] : [object];
    for (const point of [...boxes, object.pivot]) {
      point.x = layer.x + scale * (point.x - from.x);
      point.y = layer.y + scale * (point.y - from.y);
    }
    for (const box of boxes) {
      Object.assign(box, { width: scale * box.width, height: scale * box.height });
    }
  }
}

function readLayer(layer: Layer, context: Context): MapTiles | MapObjects {
  const def = context.layerDef(layer.layerDefUid);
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
  context.spend('objects', layer.entityInstances.length);
  const objects = layer.entityInstances.map((entity, index) =>
    within('entity', entity.__identifier, () => readEntity(entity, index, layer, context)),
  );
  return { kind: 'objects', ...info, objects };
}

export function readLevel(level: Level, context: Context): MapData {
  if (!level.layerInstances) throw new Error('it has neither layers nor a file that holds them');
  const grid = { x: 0, y: 0, size: context.defaultGridSize };
  const layers = level.layerInstances.map((json) =>
    within('layer', json.__identifier, () => {
      const layer = readLayer(json, context);
      const def = context.layerDef(json.layerDefUid);
      const isEmpty = layer.kind === 'tiles' && layer.revision + layer.stamps.length === 0;
      if (def.parallaxScaling && (def.parallaxFactorX || def.parallaxFactorY) && !isEmpty) {
        scaleLayer(layer, def, level);
      }
      return layer;
    }),
  );
  const backgroundImage = context.sprites.background(level);
  return {
    ...(backgroundImage && { backgroundImage }),
    x: 0,
    y: 0,
    width: level.pxWid,
    height: level.pxHei,
    // LDtk lists the top layer first.
    layers: layers.reverse(),
    properties: readFields(level.fieldInstances, grid, context),
    background: level.__bgColor ?? undefined,
    parallaxOrigin: { x: level.pxWid / 2, y: level.pxHei / 2 },
  };
}
