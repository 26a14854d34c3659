/** The renderer's way to Pixi objects. Only a game that imports Pixi ships the code for them. */
import type { Container, Texture, TextureSource, WebGLRenderer } from 'pixi.js';
import type { Point, Rect } from '../../../base/geometry';
import type { Transform } from '../../../draw/camera';
import type { PixiTools } from '../../../draw/draw';
import type { Frame, ItemOf } from '../../frame';
import type { Textures } from '../textures';

declare module '../../../draw/draw' {
  interface PixiTypes {
    container: Container;
    texture: Texture;
  }
}

/** What Pixi's objects need of the page. */
export interface Page {
  toNative(clientX: number, clientY: number): Point;
  send: PixiTools['send'];
}

export interface PixiSupport {
  /** Call on each recorded tick, shown or not, with the frame's Pixi items. */
  take(frame: Frame, items: ItemOf<'pixi'>[]): void;
  /** Draws into `clip` of the surface, with each object moved back along its last step as sprites are. */
  draw(
    item: ItemOf<'pixi'>,
    surface: TextureSource,
    clip: Rect,
    transform: Transform,
    lag: number,
  ): void;
  /** Has what was baked into textures baked again, after a lost context. */
  restore(): void;
  destroy(): void;
}

/** layers.ts fills this in, and tools/vite/pixi.ts imports that into each file that imports Pixi. */
export const pixiSupport: {
  create?(renderer: WebGLRenderer, textures: Textures, page: Page): PixiSupport;
} = {};
