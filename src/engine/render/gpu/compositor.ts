/** Draws a frame's items onto its layers, at the native size. */
import type { TextureSource } from 'pixi.js';
import { Cache } from '../../base/cache';
import { intersection, overlaps, type Point, type Rect, type Size } from '../../base/geometry';
import { fromWorld, isFractional, type Transform } from '../../draw/camera';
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
import { redrawLines } from '../line';
import { createTexture, Gpu } from './device';
import { ItemDrawer } from './items';
import {
  isOnGrid,
  marginOf,
  pixelAt,
  placeFor,
  plainLayer,
  rectOn,
  UNMOVED,
  type Layer,
} from './layer';
import type { PixiSupport } from './pixi/support';
import { Textures } from './textures';

/** A clip or a mask that is being drawn within. */
interface Group {
  /** The layer that it began on, and the part of that which it allows. */
  layer: Layer;
  area: Rect;
  mask: Layer | undefined;
  /** The layers from this index on were begun within it. */
  firstLayer: number;
}

const COPY = pipeline({
  name: 'copy',
  textures: { from: 'sampler2D', unless: 'sampler2D' },
  vertex: COVER,
  fragment: `void main() {
    vec2 uv = gl_FragCoord.xy / pfSize;
    if (texture(unless, uv) != vec4(0)) discard;
    color = texture(from, uv);
  }`,
  blend: 'none',
});

function blendOf(item: Item): Blend | undefined {
  if (item.kind === 'quads') return item.blend;
  if (item.kind === 'particles') return item.pool.blend;
  return item.kind === 'mesh' || item.kind === 'effect' ? item.state.pipeline.blend : undefined;
}

export class Compositor {
  background = 0;
  private readonly surfaces = new Cache<string, TextureSource>(
    () => createTexture(),
    (surface) => surface.destroy(),
  );
  // Of the picture being made.
  private frame!: Frame;
  private lag = 0;
  private screenScale: Point | undefined;
  private layers: Layer[] = [];
  private surfacesInUse = 0;
  private clipsDrawn: Rect[] = [];
  private pass: { targets: TextureSource[]; layer: Layer } | undefined;
  private group: Group | undefined;

  constructor(
    private readonly gpu: Gpu,
    private readonly drawer: ItemDrawer,
    private readonly textures: Textures,
    private readonly pixi: () => PixiSupport,
  ) {}

  /** Returns the layers, bottom first. With no `screenScale`, smooth cameras move by whole pixels. */
  compose(frame: Frame, lag: number, screenScale?: Point): Layer[] {
    this.begin(frame, lag);
    this.screenScale = screenScale;
    redrawLines(frame, lag);
    this.addLayer(undefined, this.background);
    this.drawAll(frame.items);
    return this.layers;
  }

  /** Draws a frame over what a texture holds. */
  paint(frame: Frame, surface: TextureSource): void {
    this.begin(frame, 0);
    this.pass = { targets: [surface], layer: plainLayer(surface) };
    this.gpu.bind([surface]);
    this.drawAll(frame.items);
  }

  sweep(): void {
    this.surfaces.sweep();
  }

  private begin(frame: Frame, lag: number): void {
    this.frame = frame;
    this.lag = lag;
    this.layers = [];
    this.surfacesInUse = 0;
    this.clipsDrawn = [];
    this.pass = undefined;
    this.group = undefined;
    this.drawer.tileWindows.countFrame();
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
      } else this.draw(item, this.layerFor(view));
      this.clipsDrawn.push(view.clip);
    }
  }

  /** `clip` is in the layer's pixels, and so is `shift`, by which the item is moved. */
  private draw(item: Item, layer: Layer, clip = this.clipOf(item, layer), shift?: Point): void {
    const { gpu, drawer, frame, lag, group } = this;
    const area = group?.layer === layer ? intersection(clip, group.area) : clip;
    if (item.kind === 'pass') return this.drawPass(item, layer, clip);
    if (area.width === 0 || area.height === 0) return;
    const transform = this.transformOf(item, layer, shift);
    gpu.use(this.targetsOf(layer));
    gpu.clip(clip, area);
    gpu.place(transform, { x: transform.zoom, y: transform.zoom });
    if (item.kind === 'quads') drawer.quads(item, frame.quads, frame.moves ? lag : 0);
    if (item.kind === 'tiles') drawer.tiles(item, transform, clip);
    if (item.kind === 'particles') drawer.particles(item, lag);
    if (item.kind === 'mesh' || item.kind === 'effect') drawer.shaded(item);
    if (item.kind === 'clip') this.drawClipped(item, layer, area, transform);
    if (item.kind === 'mask') this.drawMasked(item, layer, area);
    if (item.kind === 'pixi') {
      this.pixi().draw(item, gpu.targets[0], area, transform, lag);
      gpu.forgetTargets();
    }
  }

  private targetsOf(layer: Layer): TextureSource[] {
    return this.pass?.targets ?? [layer.surface];
  }

  private clipOf({ view }: Item, layer: Layer): Rect {
    const isOwn = layer.view?.camera === view.camera || isOnGrid(layer, view);
    return rectOn(layer, view.clip, isOwn ? marginOf(layer) : 0);
  }

  /** From an item's own (0, 0) to the layer's pixels. */
  private transformOf(item: Item, layer: Layer, shift: Point = { x: 0, y: 0 }): Transform {
    const world = this.worldOf(item.view, layer.view);
    const { x, y } = pixelAt(layer, world);
    const zoom = world.zoom / layer.place.zoom;
    const at = 'at' in item ? positionAt(item.at, this.lag) : { x: 0, y: 0 };
    // At 1/2, 1/4 and so on, pixel centres would fall between texels and pick one by chance.
    const nudge = zoom < 1 && Math.round(1 / zoom) % 2 === 0 ? -zoom / 2 : 0;
    const origin = { x: x + nudge + shift.x, y: y + nudge + shift.y, zoom };
    return { ...fromWorld(origin, at), zoom };
  }

  /** A smooth camera keeps its fraction only on a layer of its own. */
  private worldOf(view: FrameView, own: FrameView | undefined): Transform {
    const isSmooth = view === own && view.camera?.smooth;
    return transformAt(view, this.lag, isSmooth ? this.screenScale : undefined);
  }

  /** A texture that nothing else uses for now. */
  private borrow({ width, height }: Size): TextureSource {
    const surface = this.surfaces.get(`${this.surfacesInUse} ${width - this.frame.width}`);
    this.surfacesInUse++;
    surface.resize(width, height);
    return surface;
  }

  private addLayer(view: FrameView | undefined, clear: number | undefined): Layer {
    const { frame, group } = this;
    const whole = { x: 0, y: 0, width: frame.width, height: frame.height };
    const place = view ? placeFor(view.clip, this.worldOf(view, view)) : UNMOVED;
    const margin = marginOf({ view, place });
    const surface = this.borrow({ width: frame.width + margin, height: frame.height + margin });
    const layer: Layer = { surface, view, place, shown: view?.clip ?? whole };
    if (group) {
      const { place, shown, mask } = group.layer;
      const { width, height } = group.area;
      const allowed = {
        ...fromWorld(place, group.area),
        width: width * place.zoom,
        height: height * place.zoom,
      };
      layer.shown = intersection(layer.shown, intersection(shown, allowed));
      layer.mask = group.mask ?? mask;
    }
    this.gpu.bind([surface]);
    this.gpu.clear(clear);
    this.layers.push(layer);
    return layer;
  }

  /** Whether what is drawn on a layer now would show just where the clips and masks say. */
  private isOpen(layer: Layer): boolean {
    const { group, layers } = this;
    return group ? layer === group.layer || layers.indexOf(layer) >= group.firstLayer : true;
  }

  private layersUnder({ clip }: FrameView): Layer[] {
    return this.pass
      ? [this.pass.layer]
      : this.layers.filter((layer) => overlaps(layer.shown, clip) && this.isOpen(layer));
  }

  private layerFor(view: FrameView): Layer {
    const { pass, group, layers } = this;
    if (pass) return pass.layer;
    // The presenter takes one mask for a layer.
    if (group?.mask && group.layer.mask) return group.layer;
    const { smooth, zoom = 1 } = view.camera ?? {};
    const own = (smooth && this.screenScale) || isFractional(zoom) ? view : undefined;
    for (const layer of layers.toReversed()) {
      if (isOnGrid(layer, own) && !layer.isClosed && this.isOpen(layer)) return layer;
      if (overlaps(layer.shown, view.clip)) break;
    }
    // With nothing under it, a view can be opaque, which lets the presenter mix all its edges exactly.
    const isAlone = own && !this.clipsDrawn.some((clip) => overlaps(clip, view.clip));
    return this.addLayer(own, isAlone ? this.background : undefined);
  }

  private drawPass({ targets, clear, items }: ItemOf<'pass'>, layer: Layer, clip: Rect): void {
    const { pass, group } = this;
    const sources = targets.map((target) => this.textures.input(target));
    const { size } = targets[0];
    const { width, height } = size ?? layer.surface;
    for (const source of sources) source.resize(width, height);
    this.gpu.bind(sources);
    if (!size) this.gpu.clip(clip);
    this.gpu.clear(clear);
    this.pass = { targets: sources, layer: size ? plainLayer(sources[0]) : layer };
    this.group = undefined;
    this.drawAll(items);
    this.pass = pass;
    this.group = group;
  }

  private drawWithin(items: Item[], layer: Layer, area: Rect, mask: Layer | undefined): void {
    const { group, layers } = this;
    const firstLayer = layers.length;
    this.group = { layer, area, mask, firstLayer };
    this.drawAll(items);
    this.group = group;
    for (const inner of layers.slice(firstLayer)) inner.isClosed = true;
  }

  private maskOn(layer: Layer): Layer | undefined {
    return this.group?.layer === layer ? this.group.mask : undefined;
  }

  private drawClipped(item: ItemOf<'clip'>, layer: Layer, area: Rect, transform: Transform): void {
    // A pixel is in if its middle is, as for all that is drawn.
    const [from, to] = [item.from, item.to]
      .map((corner) => fromWorld(transform, positionAt(corner, this.lag)))
      .map(({ x, y }) => ({ x: Math.ceil(x - 0.5), y: Math.ceil(y - 0.5) }));
    const rect = { ...from, width: to.x - from.x, height: to.y - from.y };
    this.drawWithin(item.items, layer, intersection(area, rect), this.maskOn(layer));
  }

  /** Draws as usual, and then puts back what was there wherever the mask is empty. So every blend works. */
  private drawMasked({ shape, items }: ItemOf<'mask'>, layer: Layer, area: Rect): void {
    const { gpu, pass, layers, surfacesInUse } = this;
    const { length } = layers;
    const targets = this.targetsOf(layer);
    const mask = { ...layer, surface: this.borrow(targets[0]) };
    const before = targets.map((target) => this.copy(target, this.borrow(target), area));
    gpu.bind([mask.surface]);
    gpu.clip(area);
    gpu.clear();
    this.pass = { targets: [mask.surface], layer };
    this.drawWithin(shape, layer, area, undefined);
    this.pass = pass;
    const outer = this.maskOn(layer);
    if (outer) this.copy(this.textures.nothing, mask.surface, area, outer.surface);
    this.drawWithin(items, layer, area, mask);
    targets.forEach((target, at) => this.copy(before[at], target, area, mask.surface));
    // A layer that was begun within it needs the mask until the frame is shown.
    if (layers.length === length) this.surfacesInUse = surfacesInUse;
  }

  /** Leaves alone the pixels at which `unless` has paint. */
  private copy(
    from: TextureSource,
    to: TextureSource,
    area: Rect,
    unless: TextureSource = this.textures.nothing,
  ): TextureSource {
    this.gpu.bind([to]);
    this.gpu.clip(area);
    this.gpu.draw({ pipeline: COPY, meshes: QUAD, textures: { from: [from], unless: [unless] } });
    return to;
  }

  /** No shader can read what it writes, so a filter reads a copy. */
  private filter(item: Item, layer: Layer): void {
    const { pass } = this;
    const [surface] = this.targetsOf(layer);
    const clip = rectOn(layer, item.view.clip);
    const below = this.textures.input(BELOW);
    below.resize(surface.width, surface.height);
    this.copy(surface, below, clip);
    this.pass = { targets: [surface], layer };
    this.draw(item, layer, clip);
    this.pass = pass;
  }

  private multiply(item: Item, layer: Layer): void {
    const { gl } = this.gpu.renderer;
    const clip = this.clipOf(item, layer);
    const { x, y, width, height } = clip;
    const margin = rectOn(layer, item.view.clip).width - width;
    // The empty parts of a layer stay empty.
    gl.colorMask(true, true, true, false);
    this.draw(item, layer);
    // Another view's layer has a margin: carry the item's edge on over it.
    for (const [right, down] of margin > 0
      ? [
          [margin, 0],
          [0, margin],
          [margin, margin],
        ]
      : []) {
      const corner = { x: right ? x + width : x, y: down ? y + height : y };
      this.draw(
        item,
        layer,
        { ...corner, width: right || width, height: down || height },
        { x: right, y: down },
      );
    }
    gl.colorMask(true, true, true, true);
  }
}
