/** `g.pixi`: makes, draws and destroys the Pixi containers of scenes. */
import { Container, Matrix, Rectangle, Texture } from 'pixi.js';
import type { TextureSource, WebGLRenderer } from 'pixi.js';
import type { Point, Rect } from '../../base/geometry';
import type { Transform } from '../../draw/camera';
import type { PixiLayer } from '../../draw/draw';
import { isSteady, positionAt, type ItemOf, type Moving } from '../frame';
import type { Textures } from './textures';

declare module '../../draw/draw' {
  interface PixiTypes {
    container: Container;
    texture: Texture;
  }
}

/** Where a container was on a tick, and its step whether that is blended or not. */
interface Tracked extends Moving {
  blends: boolean;
}

function walk(container: Container, visit: (container: Container) => void): void {
  for (const child of [...container.children]) walk(child, visit);
  visit(container);
}

export class PixiLayers {
  /** Each layer's container, in a parent of ours so that its own transform counts. */
  private readonly holders = new Map<PixiLayer, Container>();
  /** By item, since a layer that is drawn twice may be in two places. */
  private tracked = new Map<ItemOf<'pixi'>, Map<Container, Tracked>>();
  // Filters ignore the `frame` option of `render`, but respect a texture's own frame.
  private readonly window = new Texture({ frame: new Rectangle() });
  private readonly transform = new Matrix();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly textures: Textures,
  ) {}

  /** Call on each recorded tick, shown or not: notes how each object has moved since the last. */
  track(items: ItemOf<'pixi'>[]): void {
    const before = this.tracked;
    if (items.length === 0 && before.size === 0) return;
    this.tracked = new Map();
    for (const item of items) {
      const earlierItem = [...before.keys()].find(({ layer }) => layer === item.layer) ?? item;
      const earlier = before.get(earlierItem);
      before.delete(earlierItem);
      const objects = new Map<Container, Tracked>();
      walk(this.prepare(item), (object) => {
        const x = Math.round(object.x);
        const y = Math.round(object.y);
        const last = earlier?.get(object) ?? { x, y, step: { x: 0, y: 0 } };
        const step = { x: x - last.x, y: y - last.y };
        objects.set(object, {
          x,
          y,
          step,
          blends: isSteady(step.x, step.y, last.step.x, last.step.y),
        });
      });
      this.tracked.set(item, objects);
    }
  }

  /** Draws into `clip` of the surface, with each object moved back along its last step as sprites are. */
  draw(
    item: ItemOf<'pixi'>,
    surface: TextureSource,
    clip: Rect,
    { x, y, zoom }: Transform,
    lag: number,
  ): void {
    const { renderer, window, transform } = this;
    const container = this.prepare(item);
    const moved = new Map<Container, Point>();
    for (const [object, { step, blends }] of this.tracked.get(item) ?? []) {
      if (!blends || object.destroyed || (step.x === 0 && step.y === 0)) continue;
      const position = { x: object.x, y: object.y, step };
      moved.set(object, position);
      object.position.copyFrom(positionAt(position, lag));
    }
    window.source = surface;
    Object.assign(window.frame, clip);
    transform.set(zoom, 0, 0, zoom, x - clip.x, y - clip.y);
    renderer.gl.disable(renderer.gl.SCISSOR_TEST);
    renderer.render({ container, target: window, transform, clear: false });
    for (const [object, position] of moved) object.position.copyFrom(position);
  }

  /** Has what was baked into textures baked again, after a lost context. */
  restore(): void {
    for (const holder of this.holders.values()) {
      walk(holder, (object) => {
        if (object.isCachedAsTexture) object.updateCacheTexture();
      });
    }
  }

  /** Destroys the layers of scenes that have ended. */
  keepOnly(owners: readonly unknown[]): void {
    for (const [layer, holder] of this.holders) {
      if (owners.includes(layer.owner)) continue;
      this.holders.delete(layer);
      // One at a time and with no options: only then does a Graphics free the shapes it owns.
      walk(holder, (object) => object.destroy());
    }
  }

  destroy(): void {
    this.keepOnly([]);
    this.window.destroy();
  }

  /** Makes the layer's container if need be, and brings it up to date. Returns its holder. */
  private prepare({ layer, sync }: ItemOf<'pixi'>): Container {
    let holder = this.holders.get(layer);
    if (!holder) {
      holder = new Container();
      holder.addChild(layer.create({ texture: (key, at) => this.textures.pixiTexture(key, at) }));
      this.holders.set(layer, holder);
    }
    sync?.(holder.children[0] as never);
    return holder;
  }
}
