/** The game's sprites as Pixi textures. */
import { Rectangle, Texture, type Container, type TilingSprite } from 'pixi.js';
import { frameOf, type AtlasFrame } from '../../../assets/sprite';
import type { Textures } from '../textures';

const frames = new WeakMap<Texture, AtlasFrame>();

export function spriteTexture(
  { library, pages, forPixi }: Textures,
  key: string,
  index = 0,
): Texture {
  const frame = frameOf(library.sprite(key), index);
  let texture = forPixi.get(frame);
  if (!texture) {
    const { x, y, width, height } = frame;
    texture = new Texture({
      source: pages.get(frame.page)!.color,
      frame: new Rectangle(x, y, width, height),
      trim: new Rectangle(frame.left, frame.top, width, height),
      orig: new Rectangle(0, 0, frame.fullWidth, frame.fullHeight),
    });
    forPixi.set(frame, texture);
    frames.set(texture, frame);
  }
  return texture;
}

/** Pixi would repeat only what is left after trimming, so a tiling sprite gets a texture of the whole frame. */
export function untrim(object: Container, textures: Textures): void {
  const tiling = object as TilingSprite;
  const frame = tiling.renderPipeId === 'tilingSprite' && frames.get(tiling.texture);
  if (!frame) return;
  let whole = textures.forPixi.get(tiling.texture);
  if (!whole) {
    const source = textures.cutOut(frame);
    whole = new Texture({ source }).once('destroy', () => source.destroy());
    textures.forPixi.set(tiling.texture, whole);
  }
  tiling.texture = whole;
}
