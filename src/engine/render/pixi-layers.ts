/** `g.pixi`: makes, draws and destroys the Pixi containers of scenes. */
import { Container, Matrix, Rectangle, Texture } from 'pixi.js';
import type { TextureSource, WebGLRenderer } from 'pixi.js';
import type { Point, Rect } from '../base/geometry';
import type { PixiLayer } from '../core/draw';
import { Command, DisplayList } from './display-list';
import { isSteady } from './motion';
import type { Textures } from './textures';

declare module '../core/draw' {
  interface PixiTypes {
    container: Container;
    texture: Texture;
  }
}

/** Where a container was on a tick, and the step that took it there. */
interface Course extends Point {
  stepX: number;
  stepY: number;
  blends: boolean;
}

/** One `g.pixi` call of a tick. A layer that is drawn twice may be in two places. */
interface Call {
  command: Command;
  layer: PixiLayer;
  courses: Map<Container, Course>;
}

function walk(container: Container, visit: (container: Container) => void): void {
  for (const child of [...container.children]) walk(child, visit);
  visit(container);
}

export class PixiLayers {
  /** Each layer's container, in a parent of ours so that its own transform counts. */
  private readonly holders = new Map<PixiLayer, Container>();
  private calls: Call[] = [];
  // Filters ignore the `frame` option of `render`, but respect a texture's own frame.
  private readonly window = new Texture({ frame: new Rectangle() });
  private readonly transform = new Matrix();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly textures: Textures,
  ) {}

  /** Makes the layer's container if need be, and brings it up to date. */
  prepare(layer: PixiLayer, sync?: (container: never) => void): Container {
    let holder = this.holders.get(layer);
    if (!holder) {
      holder = new Container();
      holder.addChild(layer.create({ texture: (key, at) => this.textures.pixiTexture(key, at) }));
      this.holders.set(layer, holder);
    }
    sync?.(holder.children[0] as never);
    return holder;
  }

  /** Call on each recorded tick, shown or not: notes how each object has moved since the last. */
  measure({ commands, length, blending, hasPixi }: DisplayList, sameScenes: boolean): void {
    const before = sameScenes ? this.calls : [];
    this.calls = [];
    if (!blending || !hasPixi) return;
    for (const command of commands.slice(0, length).filter(({ kind }) => kind === 'pixi')) {
      const layer = command.subject as PixiLayer;
      const at = before.findIndex((call) => call.layer === layer);
      const earlier = at < 0 ? undefined : before.splice(at, 1)[0].courses;
      const courses = new Map<Container, Course>();
      walk(this.prepare(layer, command.sync), (object) => {
        const x = Math.round(object.x);
        const y = Math.round(object.y);
        const last = earlier?.get(object) ?? { x, y, stepX: 0, stepY: 0 };
        const stepX = x - last.x;
        const stepY = y - last.y;
        courses.set(object, {
          x,
          y,
          stepX,
          stepY,
          blends: isSteady(stepX, stepY, last.stepX, last.stepY),
        });
      });
      this.calls.push({ command, layer, courses });
    }
  }

  /** Moves each object back along its last step, as sprites are. Returns what undoes it. */
  blend(command: Command, lag: number): () => void {
    const moved: [Container, number, number][] = [];
    const courses = this.calls.find((call) => call.command === command)?.courses ?? [];
    for (const [object, { stepX, stepY, blends }] of courses) {
      if (!blends || object.destroyed || (stepX === 0 && stepY === 0)) continue;
      const { x, y } = object;
      moved.push([object, x, y]);
      object.position.set(x + Math.round(-stepX * lag), y + Math.round(-stepY * lag));
    }
    return () => moved.forEach(([object, x, y]) => object.position.set(x, y));
  }

  /** Draws into `clip`, with the world's (0, 0) at the pixel `origin` of the surface. */
  draw(holder: Container, surface: TextureSource, clip: Rect, origin: Point, zoom: number): void {
    const { renderer, window, transform } = this;
    window.source = surface;
    Object.assign(window.frame, clip);
    transform.set(zoom, 0, 0, zoom, origin.x - clip.x, origin.y - clip.y);
    renderer.gl.disable(renderer.gl.SCISSOR_TEST);
    renderer.render({ container: holder, target: window, transform, clear: false });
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
}
