/**
 * The way of a frame: `draw` → display list → native frame → presenter → screen.
 *
 *     renderer.record(simulation.stack, native, clock.blending); // after a tick
 *     renderer.show(screen, clock.lag); // on each frame
 */
import 'pixi.js/unsafe-eval'; // Despite its name, this removes Pixi's need for eval.
import { TextureStyle, WebGLRenderer } from 'pixi.js';
import type { Effect } from '../core/effect';
import type { Library } from '../core/library';
import type { Size } from '../base/geometry';
import { CommandPlayer } from './command-player';
import { Compositor } from './compositor';
import { DisplayList } from './display-list';
import { Gpu } from './gpu';
import { createPainter, type Drawable, type Painter } from './painter';
import { PixiLayers } from './pixi-layers';
import { Presenter, type Screen } from './presenter';
import { Textures } from './textures';

/** What has not been drawn for this many frames is freed, even within a scene. */
const FRAMES_BETWEEN_SWEEPS = 600;
const NO_SHIFT = { x: 0, y: 0 };

export interface Colors {
  background?: number;
  letterbox?: number;
}

export class Renderer {
  readonly gpu: Gpu;
  readonly textures: Textures;
  readonly compositor: Compositor;
  private readonly player: CommandPlayer;
  private readonly pixi: PixiLayers;
  private readonly presenter: Presenter;
  private readonly painter: Painter;
  /** The last thing drawn. */
  list = new DisplayList();
  private before = new DisplayList();
  private drawn: readonly Drawable[] = [];
  /** Whether the canvas shows something other than the list; else, the lag that it shows. */
  private stale = true;
  private shownLag = 0;
  private framesToSweep = FRAMES_BETWEEN_SWEEPS;
  private readonly scale = { x: 1, y: 1 };

  static async create(
    canvas: HTMLCanvasElement,
    library: Library,
    colors: Colors,
  ): Promise<Renderer> {
    const context = canvas.getContext('webgl2', {
      alpha: false,
      antialias: false,
      depth: false,
      stencil: true,
    });
    if (!context) {
      throw new Error('This game needs WebGL 2, which this browser lacks or has switched off.');
    }
    TextureStyle.defaultOptions.scaleMode = 'nearest';
    const pixi = new WebGLRenderer();
    await pixi.init({ canvas, context, width: 1, height: 1, skipExtensionImports: true });
    return new Renderer(pixi, library, colors);
  }

  private constructor(pixi: WebGLRenderer, library: Library, colors: Colors) {
    this.gpu = new Gpu(pixi);
    this.textures = new Textures(library);
    this.pixi = new PixiLayers(pixi, this.textures);
    this.player = new CommandPlayer(this.gpu, this.textures, library);
    this.compositor = new Compositor(this.gpu, this.player, this.textures, this.pixi);
    this.presenter = new Presenter(this.gpu);
    this.recolor(colors);
    this.painter = createPainter(library);
    pixi.canvas.addEventListener('webglcontextrestored', () => {
      this.pixi.restore();
      this.invalidate();
    });
  }

  /** Whether the WebGL context is gone. A shader first used meanwhile would stay broken. */
  get lost(): boolean {
    return this.gpu.renderer.context.isLost;
  }

  recolor({ background = 0, letterbox = 0 }: Colors): void {
    this.compositor.background = background;
    this.presenter.letterbox = letterbox;
  }

  /** Has the next `show` draw, whatever the list. */
  invalidate(): void {
    this.stale = true;
  }

  /** Runs `draw`. With `blending`, notes how each thing moved since the last call. */
  record(drawables: readonly Drawable[], { width, height }: Size, blending: boolean): void {
    const { list: before, before: list } = this;
    const sameScenes = drawables === this.drawn;
    list.reset(width, height, blending, sameScenes && before.blending ? before : undefined);
    this.painter.paint(list, drawables);
    list.finish();
    this.list = list;
    this.before = before;
    this.pixi.measure(list, sameScenes);
    this.stale ||= !sameScenes || this.shownLag > 0 || !list.equals(before);
    if (sameScenes) return;
    this.drawn = drawables;
    this.pixi.keepOnly(drawables.map(({ ctx }) => ctx));
    // Now and again after the next frame, which frees all that this frame does not use.
    this.sweep();
    this.framesToSweep = 1;
  }

  /** Shows the last list as it was `lag` ticks ago, unless the canvas already does. */
  show(screen: Screen, exactLag: number): void {
    const { list, gpu, compositor, presenter, scale } = this;
    const { picture } = screen;
    // In steps that the CPU and the GPU multiply alike, so both round a position the same way.
    const lag =
      list.moves || (list.hasPixi && list.blending) ? Math.round(exactLag * 256) / 256 : 0;
    if (this.lost || (!this.stale && lag === this.shownLag)) return;
    if (picture.width === 0 || picture.height === 0 || list.width === 0) return;
    if (gpu.renderer.width !== screen.width || gpu.renderer.height !== screen.height) {
      gpu.renderer.resize(screen.width, screen.height);
    }
    scale.x = picture.width / list.width;
    scale.y = picture.height / list.height;
    compositor.play(list, lag, scale.x > 1 && scale.y > 1 ? scale : undefined);
    for (let index = 0; index < compositor.layerCount; index++) {
      presenter.show(compositor.layers[index], index === 0, screen, scale);
    }
    for (let index = 0; index < list.length; index++) {
      const command = list.commands[index];
      if (command.kind !== 'effect' || (command.subject as Effect).stage !== 'screen') continue;
      presenter.aim(command.place.clip, NO_SHIFT, screen, scale);
      this.player.shaded(command);
    }
    this.stale = false;
    this.shownLag = lag;
    if (--this.framesToSweep === 0) this.sweep();
  }

  destroy(): void {
    this.pixi.destroy();
    this.textures.clear();
    this.sweep();
    this.sweep();
    this.gpu.renderer.destroy();
  }

  private sweep(): void {
    this.framesToSweep = FRAMES_BETWEEN_SWEEPS;
    for (const owner of [this.gpu, this.player, this.textures, this.compositor, this.presenter])
      owner.sweep();
  }
}
