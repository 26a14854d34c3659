/** The parts of LDtk's JSON that are read. Defaults stand in for what older versions leave out. */
import * as v from 'valibot';
import { MAX_SIDE } from '../../../src/engine/assets/sprite.ts';
import { LIMITS } from '../files/limits.ts';

type Schema<T> = v.GenericSchema<unknown, T>;

function between(min: number, max: number): Schema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

function whole(min: number, max: number): Schema<number> {
  return v.pipe(between(min, max), v.integer());
}

/** An array whose length is checked before its items are. */
function list<Item extends v.GenericSchema>(
  item: Item,
  limit = 65536,
): Schema<v.InferOutput<Item>[]> {
  const fits = (input: unknown): boolean => !Array.isArray(input) || input.length <= limit;
  return v.pipe(
    v.unknown(),
    v.check(fits, `it is over the limit of ${limit} items`),
    v.array(item),
  );
}

const FAR = 2 ** 31;
const uid = v.number();
const position = between(-FAR, FAR);
const length = whole(0, FAR);
const side = whole(1, MAX_SIDE);
const fraction = between(0, 1);
const tileId = whole(-FAR, FAR);
const path = v.pipe(v.string(), v.excludes('\0', 'a path cannot hold a null character'));

const Color = v.pipe(
  v.string(),
  v.regex(/^#[\da-f]{6}$/i, 'a colour is written #RRGGBB'),
  v.transform((text) => parseInt(text.slice(1), 16)),
);

export const ColorField = v.object({ value: Color });
export const PointField = v.object({ value: v.object({ cx: position, cy: position }) });
export const ReferenceField = v.object({
  value: v.object({
    entityIid: v.string(),
    layerIid: v.optional(v.string()),
    levelIid: v.string(),
    worldIid: v.optional(v.string()),
  }),
});

const Field = v.object({ __identifier: v.string(), __type: v.string(), __value: v.unknown() });

const TilesetDef = v.object({
  uid,
  identifier: v.string(),
  relPath: v.nullish(path),
  embedAtlas: v.nullish(v.string()),
  pxWid: length,
  pxHei: length,
  tileGridSize: side,
  padding: v.nullish(length, 0),
  spacing: v.nullish(length, 0),
  enumTags: v.nullish(list(v.object({ enumValueId: v.string(), tileIds: list(tileId) })), []),
  customData: v.nullish(list(v.object({ tileId, data: v.string() })), []),
});

const LayerDef = v.object({
  uid,
  parallaxFactorX: v.nullish(position, 0),
  parallaxFactorY: v.nullish(position, 0),
  parallaxScaling: v.nullish(v.boolean(), true),
  tilePivotX: v.nullish(position, 0),
  tilePivotY: v.nullish(position, 0),
  intGridValues: v.nullish(
    list(v.object({ value: v.nullish(whole(1, LIMITS['tiles in a tileset'])), color: Color })),
    [],
  ),
});

const EntityDef = v.object({
  uid,
  renderMode: v.nullish(v.string()),
  tileRenderMode: v.nullish(v.string(), 'FitInside'),
  tileOpacity: v.nullish(fraction, 1),
  nineSliceBorders: v.nullish(list(length, 4), []),
});

const TileRect = v.union([
  v.object({ tilesetUid: uid, x: length, y: length, w: side, h: side }),
  // Before LDtk 1.0.
  v.pipe(
    v.object({ tilesetUid: uid, srcRect: v.tuple([length, length, side, side]) }),
    v.transform(({ tilesetUid, srcRect: [x, y, w, h] }) => ({ tilesetUid, x, y, w, h })),
  ),
]);

const Entity = v.object({
  __identifier: v.string(),
  __pivot: v.tuple([position, position]),
  __tile: v.nullish(TileRect),
  iid: v.nullish(v.string()),
  defUid: uid,
  px: v.tuple([position, position]),
  width: length,
  height: length,
  fieldInstances: v.nullish(list(Field), []),
});

const Tile = v.object({
  px: v.tuple([position, position]),
  src: v.nullish(v.tuple([position, position])),
  t: tileId,
  f: v.nullish(whole(0, 3), 0),
  a: v.nullish(fraction, 1),
});

const Layer = v.object({
  __identifier: v.string(),
  __type: v.picklist(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  __cWid: whole(0, 65536),
  __cHei: whole(0, 65536),
  __gridSize: side,
  __opacity: v.nullish(fraction, 1),
  __pxTotalOffsetX: v.nullish(position, 0),
  __pxTotalOffsetY: v.nullish(position, 0),
  __tilesetDefUid: v.nullish(uid),
  overrideTilesetUid: v.nullish(uid),
  layerDefUid: uid,
  visible: v.nullish(v.boolean(), true),
  intGridCsv: v.nullish(
    list(whole(0, LIMITS['tiles in a tileset']), LIMITS['cells in a layer']),
    [],
  ),
  gridTiles: v.nullish(list(Tile, LIMITS['tiles, placed or in tilesets']), []),
  autoLayerTiles: v.nullish(list(Tile, LIMITS['tiles, placed or in tilesets']), []),
  entityInstances: v.nullish(list(Entity, LIMITS.objects), []),
});

export const Level = v.object({
  identifier: v.string(),
  iid: v.nullish(v.string()),
  pxWid: whole(1, FAR),
  pxHei: whole(1, FAR),
  worldX: v.nullish(position, 0),
  worldY: v.nullish(position, 0),
  worldDepth: v.nullish(position, 0),
  __bgColor: v.nullish(Color),
  bgRelPath: v.nullish(path),
  bgPos: v.nullish(v.string()),
  bgPivotX: v.nullish(position, 0.5),
  bgPivotY: v.nullish(position, 0.5),
  __bgPos: v.nullish(
    v.object({
      topLeftPx: v.tuple([position, position]),
      scale: v.tuple([position, position]),
      cropRect: v.tuple([position, position, position, position]),
    }),
  ),
  externalRelPath: v.nullish(path),
  fieldInstances: v.nullish(list(Field), []),
  layerInstances: v.nullish(list(Layer, LIMITS['layers in a level'])),
});

const world = { worldLayout: v.nullish(v.string()), levels: list(Level, LIMITS.levels) };

export const Project = v.object({
  jsonVersion: v.pipe(
    v.string(),
    v.regex(/^(0\.[89]|1\.)/, (issue) => `LDtk ${issue.input} cannot be read; save it with 1.5`),
  ),
  defaultGridSize: v.nullish(side, 16),
  defs: v.object({ tilesets: list(TilesetDef), layers: list(LayerDef), entities: list(EntityDef) }),
  ...world,
  worlds: v.nullish(list(v.object({ identifier: v.string(), ...world }), LIMITS.levels), []),
});

export type Field = v.InferOutput<typeof Field>;
export type TilesetDef = v.InferOutput<typeof TilesetDef>;
export type LayerDef = v.InferOutput<typeof LayerDef>;
export type EntityDef = v.InferOutput<typeof EntityDef>;
export type TileRect = v.InferOutput<typeof TileRect>;
export type Entity = v.InferOutput<typeof Entity>;
export type Tile = v.InferOutput<typeof Tile>;
export type Layer = v.InferOutput<typeof Layer>;
export type Level = v.InferOutput<typeof Level>;
export type Project = v.InferOutput<typeof Project>;
