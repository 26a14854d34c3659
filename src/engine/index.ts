/** The engine's entry for game logic. It has no DOM and no Pixi, so it runs anywhere. */
export * from './math/geometry';
export * from './math/portable';
export { createRandom, type Random } from './math/random';

export type { Assets } from './core/assets';
export type { Audio } from './core/audio';
export { TICKS_PER_SECOND } from './core/clock';
export type { Bindings, Device } from './core/controls';
export type { Definition } from './core/definition';
export type { Draw, PixiLayer, PixiTools, SpriteOptions, Text, TextOptions } from './core/draw';
export { SCALE_MODES, type ScaleMode } from './core/fit';
export type { Actions, Input, Pointer } from './core/input';
export type { FontKey, SoundKey, SpriteKey } from './core/keys';
export type { Font, Sprite } from './core/pack';
export type { Context, Scene, SceneFunction } from './core/scene';

export { layoutText } from './kit/text-layout';
