/** The engine's entry for game logic. It has no DOM and no Pixi, so it runs anywhere. */
export {
  approach,
  clamp,
  contains,
  direction,
  distance,
  lerp,
  magnitude,
  overlaps,
} from './base/geometry';
export type { Point, Rect, Size } from './base/geometry';
export { mixColors } from './base/color';
export * from './base/portable';
export { createRandom, type Random } from './base/random';

export type { Assets } from './core/assets';
export type { Audio, Bus, PlayOptions } from './core/sound/audio';
export type { Loop } from './core/sound/loop';
export type { SoundOptions } from './core/sound/place';
export type { Language, Languages, Word } from './core/language';
export type { Typed } from './input/state';
export { DEFAULT_FONT } from './assets/pack';
export { TICKS_PER_SECOND } from './core/clock';
export type { ActionName, Bindings, Device } from './input/controls';
export type { Definition } from './core/definition';
export type {
  Cursor,
  Draw,
  Palette,
  PixiLayer,
  PixiTools,
  SpriteOptions,
  Surface,
  Text,
  TextOptions,
  TextRun,
} from './draw/draw';
export { SCALE_MODES, type ScaleMode } from './core/fit';
export type { Actions, Input } from './input/input';
export type { Pointer } from './input/pointer';
export type { SceneName } from './core/names';
export type { Requested } from './core/requests';
export type { Saves, Slot } from './core/slots';
export type { Comfort, Screen } from './core/screen';
export { Signal } from './core/signal';
export { wait, type Coroutine, type Task } from './core/tasks';
export { transitionTo } from './kit/effects/transition-to';
export type { TouchControl } from './input/touch';
export type { EditorObject as MapObject, GameMap } from './assets/game-map';
export type {
  FontKey,
  LayerName,
  MapKey,
  SoundKey,
  SpriteKey,
  TagName,
  WorldKey,
} from './assets/keys';
export type { MapTiles, Room } from './assets/map';
export type { Font, Slice, Sprite } from './assets/sprite';
export type { Context, Scene, SceneFunction } from './core/scene';

export { markersIn, tileLayer, type Marker } from './assets/tile-layer';
export { setTile, tileAt, type TileLayer } from './assets/tiles';
export { unshaken, type Camera } from './draw/camera';
export { flash, transition, type TransitionShape } from './kit/effects/transition';
export type { View, ViewOptions } from './draw/view';
export { viewportStack, type Area, type Viewport, type ViewportStack } from './draw/viewports';

export { drawState, target, type DrawState, type Target } from './draw/shader/draw-state';
export { effect, type Effect } from './draw/shader/effect';
export { mesh, type Layout, type Mesh } from './draw/shader/mesh';
export { pipeline, type Pipeline } from './draw/shader/pipeline';

export { animate, createAnimation, type Animation } from './kit/motion/animation';
export {
  createCamera,
  follow,
  shake,
  type FollowCamera,
  type FollowOptions,
} from './kit/world/camera';
export { move, type Body, type Contact } from './kit/world/collision';
export { moveSolid } from './kit/world/moving-solids';
export {
  climb,
  dropThrough,
  isAtLedge,
  roundCorner,
  touchedTiles,
  touchesTile,
} from './kit/world/platforming';
export { roomBeyond } from './kit/world/rooms';
export type { Slope, TileKind } from './kit/world/tile-shapes';
export type { Solids } from './kit/world/solids';
export { moveBall, type Ball, type BallHit } from './kit/world/ball';
export { angleBetween, reflect, rotate } from './shapes/angles';
export { collide, type Collision } from './kit/world/collide';
export { drawShape } from './kit/world/draw-shape';
export type { Box, Circle, Polygon, Segment, Shape } from './shapes/shape';
export { autotile } from './kit/grid/autotile';
export { cellToWorld, neighborsOf, worldToCell } from './kit/grid/cells';
export type { Grid } from './kit/grid/grid';
export {
  cellsInRange,
  distanceAt,
  distanceField,
  findPath,
  stepToward,
  type DistanceField,
} from './kit/grid/paths';
export { fieldOfView, lineOfSight } from './kit/grid/sight';
export { crt } from './kit/effects/crt';
export { lit, type Light, type Lighting } from './kit/effects/lights';
export { paletteLock, paletteSwap } from './kit/effects/palette';
export { createParticles, type Particles } from './kit/motion/particles';
export { centerOn, feetOf, middleOf } from './kit/world/boxes';
export { countDown, updateAll } from './kit/motion/ticking';
export { raycast, type RayHit } from './kit/world/raycast';
export { createSpatialHash, type SpatialHash } from './kit/world/spatial-hash';
export { layoutText } from './draw/text-layout';
export { pressBuffer, type PressBuffer } from './kit/motion/press-buffer';
export { ease, type Easing } from './kit/motion/easing';
export { noise } from './kit/motion/noise';
export { together, tween, tweenColor } from './kit/motion/tween';

export { anchor, type Anchor } from './kit/ui/anchor';
export { createDialogue, type Dialogue, type Speaker } from './kit/words/dialogue';
export { createTextField, type TextField } from './kit/words/text-field';
export { createList, type List } from './kit/ui/list';
export { createMenu, type Menu, type MenuOptions } from './kit/ui/menu';
export { fillSprite } from './kit/ui/fill';
export { updatePicker } from './kit/ui/picker';
export { createPicker, topmost, type Picker } from './kit/ui/tracker';
export { drawButton, measureText } from './kit/ui/buttons';
export { cutColumns, cutGrid, cutRows, inset, rowHeight } from './kit/ui/layout';
export { createQuestion } from './kit/ui/question';
export { createScrollArea, type ScrollArea } from './kit/ui/scroll-area';
export { createTabs, type Tabs } from './kit/ui/tabs';
export { createTooltip, type Tooltip } from './kit/ui/tooltip';
export { panel } from './kit/ui/panel';
export { DEFAULT_THEME, UI_ACTIONS, type Theme } from './kit/ui/theme';
export { button, choice, label, note, slider, toggle, type Widget } from './kit/ui/widgets';

export { SCREEN_ACTIONS } from './kit/screens/common';
export { pausable } from './kit/screens/pausable';
export { createScreens, type Screens } from './kit/screens/screens';
