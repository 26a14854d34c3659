/**
 * Plays a display list into the native-size frame.
 *
 * A smooth camera is the one exception to a single texture. What it sees goes on a layer of its
 * own, a pixel larger, which the presenter shifts by the camera's fraction; what is drawn after it
 * goes on an unshifted layer above.
 */
import type { TextureSource } from 'pixi.js';
import type { PixiLayer } from '../core/draw';
import { BELOW, COVER, QUAD, type Effect } from '../core/effect';
import { pipeline } from '../core/pipeline';
import { overlaps, type Point, type Rect } from '../base/geometry';
import { Cache } from './cache';
import type { CommandPlayer } from './command-player';
import { NO_FLASH, type Command, type DisplayList, type Place } from './display-list';
import { createSurface, type Gpu } from './gpu';
import type { PixiLayers } from './pixi-layers';
import { anchorOf, scrollOf } from './scroll';
import type { Textures } from './textures';

/** A native-size picture, and how it is to be shown. */
export interface Layer {
  surface: TextureSource;
  /** The smooth view that it holds, if any. */
  glide: Place | undefined;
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

export class Compositor {
  /** The first `layerCount` are in use, bottom first. */
  readonly layers: Layer[] = [];
  layerCount = 0;
  background = 0;
  private readonly surfaces = new Cache<number, TextureSource>(
    () => createSurface(),
    (surface) => surface.destroy(),
  );
  /** The targets of the pass that is running. */
  private pass: TextureSource[] | undefined;
  private passLayer!: Layer;
  /** Where the world's (0, 0) is in the bound target. */
  private readonly origin = { x: 0, y: 0 };
  private list!: DisplayList;
  private lag = 0;
  private scale: Point | undefined;

  constructor(
    private readonly gpu: Gpu,
    private readonly player: CommandPlayer,
    private readonly textures: Textures,
    private readonly pixi: PixiLayers,
  ) {}

  /** With no `scale`, smooth cameras move by whole pixels. */
  play(list: DisplayList, lag: number, scale: Point | undefined): void {
    this.list = list;
    this.lag = lag;
    this.scale = scale;
    this.layerCount = 0;
    this.pass = undefined;
    this.player.frame++;
    list.stretchLines(lag);
    this.addLayer(undefined, this.background);
    for (let index = 0; index < list.length; index++) {
      const command = list.commands[index];
      const { kind, place } = command;
      const stage = kind === 'effect' && (command.subject as Effect).stage;
      if (kind === 'end') this.pass = undefined;
      else if (stage === 'screen' || place.clip.width === 0 || place.clip.height === 0) continue;
      else if (stage === 'filter' || command.blend === 'multiply') this.recolor(command);
      else if (kind === 'pass') this.startPass(command, this.layerFor(place, index));
      else if (kind === 'pixi') this.drawPixi(command, this.layerFor(place, index));
      else {
        this.aim(command, this.layerFor(place, index));
        this.run(command);
      }
    }
  }

  sweep(): void {
    this.surfaces.sweep();
  }

  private addLayer(glide: Place | undefined, clear: number | undefined): Layer {
    const { width, height } = this.list;
    const surface = this.surfaces.get(this.layerCount);
    const layer = (this.layers[this.layerCount++] ??= {
      surface,
      glide,
      clip: { x: 0, y: 0, width, height },
      shift: { x: 0, y: 0 },
    });
    layer.surface = surface;
    layer.glide = glide;
    layer.clip.x = glide?.clip.x ?? 0;
    layer.clip.y = glide?.clip.y ?? 0;
    layer.clip.width = glide?.clip.width ?? width;
    layer.clip.height = glide?.clip.height ?? height;
    layer.shift.x = glide ? this.fraction(glide, 0) : 0;
    layer.shift.y = glide ? this.fraction(glide, 1) : 0;
    surface.resize(glide ? width + 1 : width, glide ? height + 1 : height);
    this.gpu.bind(surface);
    this.gpu.clear(clear);
    return layer;
  }

  private fraction(place: Place, axis: number): number {
    const scale = axis ? this.scale!.y : this.scale!.x;
    const scroll = scrollOf(place, axis, this.list.motion, this.lag, scale);
    return scroll - Math.floor(scroll + 1e-6);
  }

  private layerFor(place: Place, index: number): Layer {
    if (this.pass) return this.passLayer;
    const glide = place.smooth && this.scale ? place : undefined;
    for (let at = this.layerCount - 1; at >= 0; at--) {
      if (this.layers[at].glide === glide) return this.layers[at];
      if (overlaps(this.layers[at].clip, place.clip)) break;
    }
    // With nothing under it, a view can be opaque, which lets the presenter mix all its edges exactly.
    let alone = glide !== undefined;
    for (let earlier = 0; earlier < index; earlier++) {
      alone &&= !overlaps(this.list.commands[earlier].place.clip, place.clip);
    }
    return this.addLayer(glide, alone ? this.background : undefined);
  }

  private bind(into: TextureSource | TextureSource[]): void {
    if (this.gpu.bound !== into) this.gpu.bind(into);
  }

  /** Sets the target, the clip and the camera for a command. */
  private aim({ place, x, y, motion: index, kind }: Command, layer: Layer): void {
    const motion = kind === 'particles' ? -1 : index;
    const { gpu, lag, origin, pass } = this;
    const glides = layer.glide === place;
    this.bind(pass ? (pass.length > 1 ? pass : pass[0]) : layer.surface);
    gpu.clipTo(place.clip, glides ? 1 : 0);
    origin.x = this.originOf(place, 0, glides, x, motion);
    origin.y = this.originOf(place, 1, glides, y, motion);
    gpu.place(origin.x, origin.y, place.zoom, place.zoom, lag);
  }

  private originOf(place: Place, axis: number, glides: boolean, at: number, index: number): number {
    const { lag, scale } = this;
    const { motion } = this.list;
    const { zoom } = place;
    const scroll = scrollOf(place, axis, motion, lag, glides ? (axis ? scale!.y : scale!.x) : 0);
    const offset = at + Math.round(-motion.step(index, axis) * lag);
    // At 1/2, 1/4 and so on, pixel centres would fall between texels and pick one by chance.
    const nudge = zoom < 1 && Math.round(1 / zoom) % 2 === 0 ? -zoom / 2 : 0;
    return anchorOf(place, axis) - Math.floor(scroll + 1e-6) + offset * zoom + nudge;
  }

  private startPass({ targets, place, color }: Command, layer: Layer): void {
    const { surface, glide } = (this.passLayer = layer);
    const sources = (this.pass = this.textures.ofPass(targets!));
    const { size } = targets![0];
    for (const source of sources)
      source.resize(size?.width ?? surface.width, size?.height ?? surface.height);
    this.gpu.bind(sources.length > 1 ? sources : sources[0]);
    if (!size) this.gpu.clipTo(place.clip, glide ? 1 : 0);
    this.gpu.clear(color === NO_FLASH ? undefined : color);
  }

  private run(command: Command): void {
    const { list, player } = this;
    if (command.kind === 'quads') player.quads(command, list.quads, list.moves && this.lag > 0);
    else if (command.kind === 'tiles') player.tiles(command, this.origin);
    else if (command.kind === 'particles') {
      player.particles(command, list.motion.step(command.motion, 0) > 0 ? this.lag : 0);
    } else player.shaded(command);
  }

  private drawPixi(command: Command, layer: Layer): void {
    const { subject, sync, place } = command;
    this.aim(command, layer);
    const holder = this.pixi.prepare(subject as PixiLayer, sync);
    const undo = this.pixi.blend(command, this.lag);
    const margin = layer.glide === place ? 1 : 0;
    const clip = { ...place.clip };
    clip.width += margin;
    clip.height += margin;
    this.pixi.draw(holder, this.pass?.[0] ?? layer.surface, clip, this.origin, place.zoom);
    undo();
    this.gpu.bound = undefined;
  }

  /** A filter or a multiply changes what is under it, on whichever layers that lies. */
  private recolor(command: Command): void {
    if (this.pass) return this.recolorLayer(command, this.passLayer);
    for (let index = 0; index < this.layerCount; index++) {
      const layer = this.layers[index];
      if (overlaps(layer.clip, command.place.clip)) this.recolorLayer(command, layer);
    }
  }

  private recolorLayer(command: Command, layer: Layer): void {
    if (command.blend === 'multiply') return this.multiply(command, layer);
    const { gpu } = this;
    const surface = this.pass?.[0] ?? layer.surface;
    const below = this.textures.input(BELOW);
    below.resize(surface.width, surface.height);
    gpu.bind(below);
    gpu.texture(0, surface);
    gpu.draw(COPY, QUAD);
    this.aim(command, layer);
    this.bind(surface);
    gpu.clipTo(command.place.clip, layer.glide ? 1 : 0);
    this.run(command);
  }

  private multiply(command: Command, layer: Layer): void {
    const { gpu, origin } = this;
    const { gl } = gpu.renderer;
    const { clip, zoom } = command.place;
    this.aim(command, layer);
    // The empty parts of a layer stay empty.
    gl.colorMask(true, true, true, false);
    this.run(command);
    // Another view's layer reaches a pixel further right and down: carry the edge on over it.
    for (let side = layer.glide && layer.glide !== command.place ? 3 : 0; side > 0; side--) {
      const x = side & 1;
      const y = side >> 1;
      gpu.clip(
        clip.x + x * clip.width,
        clip.y + y * clip.height,
        x || clip.width,
        y || clip.height,
      );
      gpu.place(origin.x + x, origin.y + y, zoom, zoom, this.lag);
      this.run(command);
    }
    gl.colorMask(true, true, true, true);
  }
}
