/** The GPU textures of one game: atlas pages, the targets of passes, and sprites cut out of pages. */
import { BufferImageSource, CanvasSource, ImageSource } from 'pixi.js';
import type { Texture, TextureSource } from 'pixi.js';
import type { Library } from '../../assets/library';
import type { AtlasFrame } from '../../assets/sprite';
import { Cache } from '../../base/cache';
import type { Target, TextureInput } from '../../draw/shader/draw-state';
import { createTexture } from './device';

export interface PageTextures {
  color: TextureSource;
  normals?: TextureSource;
}

export class Textures {
  readonly pages = new Map<number, PageTextures>();
  /** One transparent pixel, for a slot with nothing to hold. */
  readonly nothing = new BufferImageSource({
    resource: new Uint8Array(4),
    width: 1,
    height: 1,
    format: 'rgba8unorm',
  });
  /** By the frame or texture that each was made from. They last as long as the pages. */
  readonly forPixi = new Map<object, Texture>();
  private readonly targets = new Cache<Target, TextureSource>(
    () => createTexture(),
    (source) => source.destroy(),
  );
  private readonly cutOuts = new Cache(
    (frame: AtlasFrame) => this.cutOut(frame),
    (source) => source.destroy(),
  );

  constructor(readonly library: Library) {}

  addPage(id: number, color: ImageBitmap, normals?: ImageBitmap): void {
    const source = (resource: ImageBitmap): TextureSource =>
      new ImageSource({ resource, scaleMode: 'nearest', alphaMode: 'premultiplied-alpha' });
    this.pages.set(id, { color: source(color), normals: normals && source(normals) });
  }

  /** What goes into a texture slot. */
  input(input: TextureInput): TextureSource {
    if (typeof input !== 'string') return this.targets.get(input);
    return this.cutOuts.get(this.library.sprite(input).frames[0]);
  }

  sweep(): void {
    this.targets.sweep();
    this.cutOuts.sweep();
  }

  /** Frees the pages and all that was made from them. */
  clear(): void {
    for (const texture of this.forPixi.values()) texture.destroy();
    for (const source of [...this.pages.values()].flatMap((page) => Object.values(page))) {
      const bitmap = source?.resource as ImageBitmap | undefined;
      source?.destroy();
      bitmap?.close();
    }
    this.forPixi.clear();
    this.pages.clear();
  }

  /** A texture of the frame alone, so that a shader's 0 to 1 spans it, and it can repeat. */
  cutOut({ page, x, y, width, height, left, top, ...full }: AtlasFrame): TextureSource {
    const resource = document.createElement('canvas');
    resource.width = full.fullWidth;
    resource.height = full.fullHeight;
    const image = this.pages.get(page)!.color.resource as ImageBitmap;
    resource.getContext('2d')!.drawImage(image, x, y, width, height, left, top, width, height);
    return new CanvasSource({ resource, scaleMode: 'nearest', addressMode: 'repeat' });
  }
}
