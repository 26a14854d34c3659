/**
 * Shows frames: the compositor draws one at the native size, and the presenter scales that to the canvas.
 *
 *     renderer.take(frame); // after a tick
 *     renderer.show(output, clock.lag); // on each animation frame
 */
import 'pixi.js/unsafe-eval'; // Despite its name, this removes Pixi's need for eval.
import { TextureStyle, Ticker, WebGLRenderer } from 'pixi.js';
import type { Library } from '../../assets/library';
import type { Size } from '../../base/geometry';
import { isSameFrame, itemsOf, type Frame, type Pages } from '../frame';
import { Compositor } from './compositor';
import { createTexture, Gpu } from './device';
import { ItemDrawer } from './items';
import { pixiSupport, type Page, type PixiSupport } from './pixi/support';
import { Presenter, type Output } from './presenter';
import { Textures } from './textures';

/** What has not been drawn for this many frames is freed, even within a scene. */
const FRAMES_BETWEEN_SWEEPS = 600;
/** Lag goes in steps that the CPU and the GPU multiply alike, so both round a position the same way. */
const LAG_STEPS = 256;

export interface Colors {
  background?: number;
  letterbox?: number;
}

export class Renderer implements Pages {
  readonly gpu: Gpu;
  readonly textures: Textures;
  readonly compositor: Compositor;
  readonly presenter: Presenter;
  /** The last one taken. */
  frame: Frame | undefined;
  private readonly drawer: ItemDrawer;
  /** From the first `g.pixi` on. */
  private pixi: PixiSupport | undefined;
  private hasPixi = false;
  /** Whether the canvas shows something other than the frame; else, the lag that it shows. */
  private stale = true;
  private shownLag = 0;
  private framesToSweep = FRAMES_BETWEEN_SWEEPS;

  static async create(
    canvas: HTMLCanvasElement,
    library: Library,
    colors: Colors,
    page: Page,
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
    // Pixi would run a frame loop of its own, only to free what its objects no longer use. `sweep` has it do that.
    Ticker.system.stop();
    return new Renderer(pixi, library, colors, page);
  }

  private constructor(
    pixi: WebGLRenderer,
    library: Library,
    colors: Colors,
    private readonly page: Page,
  ) {
    this.gpu = new Gpu(pixi);
    this.textures = new Textures(library);
    this.drawer = new ItemDrawer(this.gpu, this.textures, library);
    this.compositor = new Compositor(this.gpu, this.drawer, this.textures, () => this.needPixi());
    this.presenter = new Presenter(this.gpu, this.textures.nothing);
    this.recolor(colors);
    pixi.canvas.addEventListener('webglcontextrestored', () => {
      this.pixi?.restore();
      this.invalidate();
    });
  }

  /** Whether the WebGL context is gone. A shader first used meanwhile would stay broken. */
  get lost(): boolean {
    return this.gpu.renderer.context.isLost;
  }

  get usesPixi(): boolean {
    return this.pixi !== undefined;
  }

  recolor({ background = 0, letterbox = 0 }: Colors): void {
    this.compositor.background = background;
    this.presenter.letterbox = letterbox;
  }

  /** Has the next `show` draw, whatever the frame. */
  invalidate(): void {
    this.stale = true;
  }

  /** Takes the frame to show from now on. */
  take(frame: Frame): void {
    const before = this.frame;
    const pixiItems = itemsOf(frame.items, 'pixi');
    this.frame = frame;
    this.hasPixi = pixiItems.length > 0;
    this.stale ||= !before || this.shownLag > 0 || !isSameFrame(frame, before);
    if (this.hasPixi || this.pixi) this.needPixi().take(frame, pixiItems);
    if (frame.scenes === before?.scenes) return;
    // Now and again after the next frame, which frees all that this frame does not use.
    this.sweep();
    this.framesToSweep = 1;
  }

  /** Shows the frame as it was `exactLag` ticks ago, unless the canvas already does. */
  show(output: Output, exactLag: number): void {
    const { frame, presenter } = this;
    const { picture } = output;
    if (!frame || this.lost || picture.width === 0 || picture.height === 0 || frame.width === 0) {
      return;
    }
    const mayMove = frame.moves || (this.hasPixi && frame.blending);
    const lag = mayMove ? Math.round(exactLag * LAG_STEPS) / LAG_STEPS : 0;
    if (!this.stale && lag === this.shownLag) return;

    const scale = { x: picture.width / frame.width, y: picture.height / frame.height };
    const layers = this.compositor.compose(
      frame,
      lag,
      scale.x > 1 && scale.y > 1 ? scale : undefined,
    );
    const effects = itemsOf(frame.items, 'effect').filter(({ state }) => state.stage === 'screen');
    const isPlain =
      layers.length === 1 && effects.length === 0 && [scale.x, scale.y].every(Number.isInteger);
    const canvas = this.fitCanvas(output, isPlain ? frame : picture);
    presenter.show(layers, canvas);
    for (const effect of effects) {
      presenter.aim(effect.view.clip, canvas, frame);
      this.drawer.shaded(effect);
    }
    this.stale = false;
    this.shownLag = lag;
    this.framesToSweep--;
    if (this.framesToSweep === 0) this.sweep();
  }

  paintPage(page: number, frame: Frame): void {
    const { pages } = this.textures;
    const { width, height } = frame;
    if (this.lost) return;
    if (!pages.has(page)) pages.set(page, { color: createTexture({ width, height }) });
    this.compositor.paint(frame, pages.get(page)!.color);
    this.invalidate();
  }

  freePage(page: number): void {
    this.textures.pages.get(page)?.color.destroy();
    this.textures.pages.delete(page);
  }

  destroy(): void {
    this.pixi?.destroy();
    this.textures.clear();
    this.sweep();
    this.sweep();
    this.gpu.renderer.destroy();
  }

  /**
   * Each pixel of the canvas costs, so it is as small as the page allows: it leaves out the bars, and the
   * browser enlarges it by a whole number. Browsers mix in gamma, so they can do no other scale evenly.
   */
  private fitCanvas(output: Output, { width, height }: Size): Output {
    const { renderer } = this.gpu;
    const canvas = output.isCropped
      ? { width, height, picture: { x: 0, y: 0, width, height } }
      : output;
    if (renderer.width !== canvas.width || renderer.height !== canvas.height) {
      renderer.resize(canvas.width, canvas.height);
    }
    return canvas;
  }

  private needPixi(): PixiSupport {
    this.pixi ??= pixiSupport.create?.(this.gpu.renderer, this.textures, this.page);
    if (!this.pixi) throw new Error("g.pixi needs a file of the game that imports 'pixi.js'.");
    return this.pixi;
  }

  private sweep(): void {
    this.framesToSweep = FRAMES_BETWEEN_SWEEPS;
    Ticker.system.update();
    for (const owner of [this.gpu, this.drawer, this.textures, this.compositor, this.presenter]) {
      owner.sweep();
    }
  }
}
