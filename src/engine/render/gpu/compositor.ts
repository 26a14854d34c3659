/**
 * Draws a frame's items into the native-size picture.
 *
 * A smooth camera is the one exception to a single texture. What it sees goes on a layer of its
 * own, a pixel larger, which the presenter shifts by the camera's fraction. What is drawn after it
 * goes on an unshifted layer above.
 */
import type { TextureSource } from 'pixi.js';
import { Cache } from '../../base/cache';
import { overlaps, type Point, type Rect } from '../../base/geometry';
import { fromWorld, type Transform } from '../../draw/camera';
import { BELOW, COVER, QUAD } from '../../draw/shader/effect';
import { pipeline, type Blend } from '../../draw/shader/pipeline';
import {
  positionAt,
  transformAt,
  type Frame,
  type FrameView,
  type Item,
  type ItemOf,
} from '../frame';
import { addLineQuads, padLine } from '../line';
import { createTexture, Gpu } from './device';
import { ItemDrawer } from './items';
import type { PixiSupport } from './pixi/support';
import { Textures } from './textures';

/** A native-size picture, and how it is to be shown. */
export interface Layer {
  surface: TextureSource;
  /** The view with a smooth camera that it holds, if any. */
  smoothView: FrameView | undefined;
  /** The part of the frame that it covers. */
  clip: Rect;
  /** How far its picture is scrolled beyond whole pixels, from 0 to 1. */
  shift: Point;
}

const COPY = pipeline({
  name: 'copy',
  textures: { from: 'sampler2D' },
  vertex: COVER,
  fragment: 'void main() { color = texelFetch(from, ivec2(gl_FragCoord.xy), 0); }',
  blend: 'none',
});

/** The whole pixel that a smooth camera's origin is drawn at. Rounding errors do not count. */
const wholeOf = (origin: number): number => Math.ceil(origin - 1e-6);

/** A smooth view's layer reaches a pixel further right and down, which its shift brings into sight. */
function withMargin(rect: Rect, isSmooth: boolean): Rect {
  return isSmooth ? { ...rect, width: rect.width + 1, height: rect.height + 1 } : rect;
}

function blendOf(item: Item): Blend | undefined {
  if (item.kind === 'quads') return item.blend;
  if (item.kind === 'particles') return item.pool.blend;
  return item.kind === 'mesh' || item.kind === 'effect' ? item.state.pipeline.blend : undefined;
}

/** Draws a line whose ends moved differently as it was `lag` ticks ago, in the quads kept for it. */
function redrawLines({ quads, lines }: Frame, lag: number): void {
  if (lines.length === 0) return;
  const { count } = quads;
  for (const { from, to, color, width, firstQuad, endQuad } of lines) {
    quads.count = firstQuad;
    addLineQuads(quads, positionAt(from, lag), positionAt(to, lag), color, width);
    padLine(quads, endQuad);
  }
  quads.count = count;
  quads.finish();
}

export class Compositor {
  background = 0;
  private readonly surfaces = new Cache<number, TextureSource>(
    () => createTexture(),
    (surface) => surface.destroy(),
  );
  // Of the picture being made.
  private frame!: Frame;
  private lag = 0;
  private screenScale: Point | undefined;
  private layers: Layer[] = [];
  private clipsDrawn: Rect[] = [];
  private pass: { targets: TextureSource[]; layer: Layer } | undefined;

  constructor(
    private readonly gpu: Gpu,
    private readonly drawer: ItemDrawer,
    private readonly textures: Textures,
    private readonly pixi: () => PixiSupport,
  ) {}

  /** Returns the layers, bottom first. With no `screenScale`, smooth cameras move by whole pixels. */
  compose(frame: Frame, lag: number, screenScale?: Point): Layer[] {
    this.frame = frame;
    this.lag = lag;
    this.screenScale = screenScale;
    this.layers = [];
    this.clipsDrawn = [];
    this.pass = undefined;
    this.drawer.tileWindows.countFrame();
    redrawLines(frame, lag);
    this.addLayer(undefined, this.background);
    this.drawAll(frame.items);
    return this.layers;
  }

  /** Draws a frame over what a texture holds. */
  paint(frame: Frame, surface: TextureSource): void {
    const clip = { x: 0, y: 0, width: frame.width, height: frame.height };
    const layer = { surface, smoothView: undefined, clip, shift: { x: 0, y: 0 } };
    this.frame = frame;
    this.lag = 0;
    this.pass = { targets: [surface], layer };
    this.drawer.tileWindows.countFrame();
    this.gpu.bind([surface]);
    this.drawAll(frame.items);
  }

  sweep(): void {
    this.surfaces.sweep();
  }

  private drawAll(items: Item[]): void {
    for (const item of items) {
      const { view } = item;
      const stage = item.kind === 'effect' ? item.state.stage : undefined;
      if (stage === 'screen' || view.clip.width === 0 || view.clip.height === 0) continue;
      // These two change what is under them, on whichever layers that lies.
      if (stage === 'filter') for (const layer of this.layersUnder(view)) this.filter(item, layer);
      else if (blendOf(item) === 'multiply') {
        for (const layer of this.layersUnder(view)) this.multiply(item, layer);
      } else if (item.kind === 'pass') this.drawPass(item, this.layerFor(view));
      else if (item.kind === 'pixi') this.drawPixi(item, this.layerFor(view));
      else this.draw(item, this.aim(item, this.layerFor(view)));
      this.clipsDrawn.push(view.clip);
    }
  }

  private draw(item: Item, transform: Transform): void {
    const { drawer, frame, lag } = this;
    if (item.kind === 'quads') drawer.quads(item, frame.quads, frame.moves ? lag : 0);
    if (item.kind === 'tiles') drawer.tiles(item, transform);
    if (item.kind === 'particles') drawer.particles(item, lag);
    if (item.kind === 'mesh' || item.kind === 'effect') drawer.shaded(item);
  }

  private addLayer(smoothView: FrameView | undefined, clear: number | undefined): Layer {
    const whole = { x: 0, y: 0, width: this.frame.width, height: this.frame.height };
    const { x, y } = smoothView ? transformAt(smoothView, this.lag, this.screenScale) : whole;
    const surface = this.surfaces.get(this.layers.length);
    const layer = {
      surface,
      smoothView,
      clip: smoothView?.clip ?? whole,
      shift: { x: wholeOf(x) - x, y: wholeOf(y) - y },
    };
    const { width, height } = withMargin(whole, smoothView !== undefined);
    if (surface.width !== width || surface.height !== height) surface.resize(width, height);
    this.gpu.bind([surface]);
    this.gpu.clear(clear);
    this.layers.push(layer);
    return layer;
  }

  private layersUnder({ clip }: FrameView): Layer[] {
    return this.pass
      ? [this.pass.layer]
      : this.layers.filter((layer) => overlaps(layer.clip, clip));
  }

  private layerFor(view: FrameView): Layer {
    if (this.pass) return this.pass.layer;
    const smoothView = view.camera?.smooth && this.screenScale ? view : undefined;
    for (let at = this.layers.length - 1; at >= 0; at--) {
      if (this.layers[at].smoothView === smoothView) return this.layers[at];
      if (overlaps(this.layers[at].clip, view.clip)) break;
    }
    // With nothing under it, a view can be opaque, which lets the presenter mix all its edges exactly.
    const isAlone = smoothView && !this.clipsDrawn.some((clip) => overlaps(clip, view.clip));
    return this.addLayer(smoothView, isAlone ? this.background : undefined);
  }

  /** Sets the target, the clip and the camera for an item. Returns the transform from its own (0, 0). */
  private aim(item: Item, layer: Layer): Transform {
    const { gpu, lag } = this;
    const isSmooth = layer.smoothView === item.view;
    const { x, y, zoom } = transformAt(item.view, lag, isSmooth ? this.screenScale : undefined);
    const at = 'at' in item ? positionAt(item.at, lag) : { x: 0, y: 0 };
    // At 1/2, 1/4 and so on, pixel centres would fall between texels and pick one by chance.
    const nudge = zoom < 1 && Math.round(1 / zoom) % 2 === 0 ? -zoom / 2 : 0;
    const origin = fromWorld({ x: wholeOf(x) + nudge, y: wholeOf(y) + nudge, zoom }, at);
    gpu.use(this.pass?.targets ?? [layer.surface]);
    gpu.clip(withMargin(item.view.clip, isSmooth));
    gpu.place(origin, { x: zoom, y: zoom });
    return { x: origin.x, y: origin.y, zoom };
  }

  private drawPass({ targets, view, clear, items }: ItemOf<'pass'>, layer: Layer): void {
    const sources = targets.map((target) => this.textures.input(target));
    const { size } = targets[0];
    const { width, height } = size ?? layer.surface;
    for (const source of sources) source.resize(width, height);
    this.gpu.bind(sources);
    if (!size) this.gpu.clip(withMargin(view.clip, layer.smoothView !== undefined));
    this.gpu.clear(clear);
    const outer = this.pass;
    this.pass = { targets: sources, layer };
    this.drawAll(items);
    this.pass = outer;
  }

  private drawPixi(item: ItemOf<'pixi'>, layer: Layer): void {
    const transform = this.aim(item, layer);
    const clip = withMargin(item.view.clip, layer.smoothView === item.view);
    this.pixi().draw(item, this.gpu.targets[0], clip, transform, this.lag);
    this.gpu.forgetTargets();
  }

  /** No shader can read what it writes, so a filter reads a copy. */
  private filter(item: Item, layer: Layer): void {
    const { gpu } = this;
    const surface = this.pass?.targets[0] ?? layer.surface;
    const below = this.textures.input(BELOW);
    below.resize(surface.width, surface.height);
    gpu.bind([below]);
    gpu.draw({ pipeline: COPY, meshes: QUAD, textures: { from: [surface] } });
    const transform = this.aim(item, layer);
    gpu.use([surface]);
    gpu.clip(withMargin(item.view.clip, layer.smoothView !== undefined));
    this.draw(item, transform);
  }

  private multiply(item: Item, layer: Layer): void {
    const { gpu } = this;
    const { gl } = gpu.renderer;
    const transform = this.aim(item, layer);
    const { x, y, width, height } = item.view.clip;
    // The empty parts of a layer stay empty.
    gl.colorMask(true, true, true, false);
    this.draw(item, transform);
    if (layer.smoothView && layer.smoothView !== item.view) {
      // Another view's layer has a margin: carry the item's edge on over it.
      const margins = [
        { clip: { x: x + width, y, width: 1, height }, shiftX: 1, shiftY: 0 },
        { clip: { x, y: y + height, width, height: 1 }, shiftX: 0, shiftY: 1 },
        { clip: { x: x + width, y: y + height, width: 1, height: 1 }, shiftX: 1, shiftY: 1 },
      ];
      for (const { clip, shiftX, shiftY } of margins) {
        gpu.clip(clip);
        gpu.place(
          { x: transform.x + shiftX, y: transform.y + shiftY },
          { x: transform.zoom, y: transform.zoom },
        );
        this.draw(item, transform);
      }
    }
    gl.colorMask(true, true, true, true);
  }
}
