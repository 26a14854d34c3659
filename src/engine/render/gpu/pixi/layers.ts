/** `g.pixi`: makes, draws and destroys the Pixi containers of scenes. */
import 'pixi.js/filters';
import { Container, Rectangle, Texture } from 'pixi.js';
import type { BitmapText, TextureSource, WebGLRenderer } from 'pixi.js';
import type { Point, Rect } from '../../../base/geometry';
import type { Transform } from '../../../draw/camera';
import type { PixiLayer, PixiTools } from '../../../draw/draw';
import { isSteady, positionAt, type Frame, type ItemOf, type Moving } from '../../frame';
import type { Textures } from '../textures';
import { PixiEvents, place } from './events';
import { PixiFonts } from './fonts';
import { pixiSupport, type Page, type PixiSupport } from './support';
import { spriteTexture, untrim } from './textures';

/** Where a container was on a tick, and its step whether that is blended or not. */
interface Tracked extends Moving {
  blends: boolean;
}

function walk(container: Container, visit: (container: Container) => void): void {
  for (const child of [...container.children]) walk(child, visit);
  visit(container);
}

class PixiLayers implements PixiSupport {
  /** Each layer's container, in a parent of ours that has the view's transform. */
  private readonly holders = new Map<PixiLayer, Container>();
  /** By item, since a layer that is drawn twice may be in two places. */
  private tracked = new Map<ItemOf<'pixi'>, Map<Container, Tracked>>();
  // Filters ignore the `frame` option of `render`, but respect a texture's own frame.
  private readonly window = new Texture({ frame: new Rectangle() });
  private readonly events: PixiEvents;
  private readonly fonts: PixiFonts;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly textures: Textures,
    private readonly page: Page,
  ) {
    this.events = new PixiEvents(renderer, page, this.holders);
    this.fonts = new PixiFonts(textures);
  }

  take({ blending, scenes }: Frame, items: ItemOf<'pixi'>[]): void {
    this.track(blending ? items : []);
    this.keepOnly(scenes);
    this.events.items = items.filter(({ layer }) => layer.owner === scenes.at(-1));
  }

  /** Notes how each object has moved since the last tick. */
  private track(items: ItemOf<'pixi'>[]): void {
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

  draw(
    item: ItemOf<'pixi'>,
    surface: TextureSource,
    clip: Rect,
    transform: Transform,
    lag: number,
  ): void {
    const { renderer, window } = this;
    const container = this.prepare(item);
    const moved = new Map<Container, Point>();
    for (const [object, { step, blends }] of this.tracked.get(item) ?? []) {
      if (object === container || !blends || object.destroyed || (step.x === 0 && step.y === 0)) {
        continue;
      }
      const position = { x: object.x, y: object.y, step };
      moved.set(object, position);
      object.position.copyFrom(positionAt(position, lag));
    }
    window.source = surface;
    Object.assign(window.frame, clip);
    place(container, transform, clip);
    walk(container, (object) => {
      untrim(object, this.textures);
      // Centred by a widget, its letters could fall between pixels, and lose rows.
      if (object.renderPipeId === 'bitmapText') (object as BitmapText).roundPixels = true;
    });
    renderer.gl.disable(renderer.gl.SCISSOR_TEST);
    renderer.render({ container, target: window, clear: false });
    for (const [object, position] of moved) object.position.copyFrom(position);
  }

  restore(): void {
    for (const holder of this.holders.values()) {
      walk(holder, (object) => {
        if (object.isCachedAsTexture) object.updateCacheTexture();
      });
    }
  }

  /** Destroys the layers of scenes that have ended. */
  private keepOnly(owners: readonly unknown[]): void {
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
    this.events.destroy();
    this.fonts.destroy();
  }

  /** Makes the layer's container if need be, and brings it up to date. Returns its holder. */
  private prepare({ layer, sync }: ItemOf<'pixi'>): Container {
    let holder = this.holders.get(layer);
    if (!holder) {
      holder = new Container();
      const tools: PixiTools = {
        texture: (key, at) => spriteTexture(this.textures, key, at),
        font: (key) => this.fonts.styleOf(key),
        send: this.page.send,
      };
      holder.addChild(layer.create(tools));
      this.holders.set(layer, holder);
    }
    sync?.(holder.children[0] as never);
    return holder;
  }
}

pixiSupport.create = (...parts) => new PixiLayers(...parts);
