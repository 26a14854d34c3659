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
export * from './base/portable';
export { createRandom, type Random } from './base/random';

export type { Assets } from './core/assets';
export type { Audio, Bus, PlayOptions } from './core/audio';
export { TICKS_PER_SECOND } from './core/clock';
export type { Bindings, Device } from './core/controls';
export type { Definition } from './core/definition';
export type { Draw, PixiLayer, PixiTools, SpriteOptions, Text, TextOptions } from './core/draw';
export { SCALE_MODES, type ScaleMode } from './core/fit';
export type { Actions, Input } from './core/input';
export type { Pointer } from './core/pointer';
export type { Saves, Slot } from './core/saves/saves';
export type { Screen } from './core/screen';
export { wait, type Coroutine, type Task } from './core/tasks';
export type { TouchControl } from './core/touch';
export type { GameMap } from './core/game-map';
export type { FontKey, LayerName, MapKey, SoundKey, SpriteKey, TagName } from './core/keys';
export type { MapObject, MapTiles } from './core/map';
export type { Font, Slice, Sprite } from './core/pack';
export type { Context, Scene, SceneFunction } from './core/scene';

export { setTile, tileAt, tileLayer, type TileLayer } from './core/tiles';
export type { Camera, View, ViewOptions } from './core/view';
export { viewportStack, type Area, type Viewport, type ViewportStack } from './core/viewports';

export { drawState, target, type DrawState, type Target } from './core/draw-state';
export { effect, type Effect } from './core/effect';
export { mesh, type Layout, type Mesh } from './core/mesh';
export { pipeline, type Pipeline } from './core/pipeline';

export { animate, createAnimation, type Animation } from './kit/animation';
export { createCamera, follow, shake, type FollowCamera, type FollowOptions } from './kit/camera';
export { move, type Body, type Contact, type Solids } from './kit/collision';
export { crt } from './kit/effects/crt';
export { lit, type Light, type Lighting } from './kit/effects/lights';
export { paletteLock, paletteSwap } from './kit/effects/palette';
export { transition, type TransitionShape } from './kit/effects/transition';
export { createParticles, type Particles } from './kit/particles';
export { raycast, type RayHit } from './kit/raycast';
export { createSpatialHash, type SpatialHash } from './kit/spatial-hash';
export { layoutText } from './kit/text-layout';
export { pressBuffer, type PressBuffer } from './kit/press-buffer';
export { tween, type Easing } from './kit/tween';

export { anchor, type Anchor } from './kit/ui/anchor';
export { createDialogue, type Dialogue } from './kit/ui/dialogue';
export { createMenu, type Menu, type MenuOptions } from './kit/ui/menu';
export { panel } from './kit/ui/panel';
export { DEFAULT_THEME, UI_ACTIONS, type Theme } from './kit/ui/theme';
export { button, choice, label, slider, toggle, type Widget } from './kit/ui/widgets';
