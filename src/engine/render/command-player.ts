/** Turns one command into draw calls, on whatever target and view the compositor has set. */
import type { DrawState } from '../core/draw-state';
import type { Library } from '../core/library';
import type { Frame } from '../core/pack';
import type { ParticleData } from '../core/particle-data';
import type { Blend, Pipeline } from '../core/pipeline';
import type { TileLayer } from '../core/tiles';
import type { Point } from '../base/geometry';
import { ANY_PAGE, NO_FLASH, type Command } from './display-list';
import { countOf, type Gpu } from './gpu';
import { PARTICLE_MESHES, ParticleTextures, setLooks } from './particle-draw';
import { MOVING, MULTIPLY, NORMALS, PAINTED, PARTICLES, quadPipeline } from './quad-pipeline';
import type { Quads } from './quads';
import type { Textures } from './textures';
import { TileWindows } from './tile-windows';

/** Quads that share a draw call. `color` is their flash. */
interface Run {
  start: number;
  count: number;
  page: number;
  blend: Blend;
  color: number;
  hasSolids: boolean;
}

/** How many numbers `prepare` sets. */
const QUAD_UNIFORMS = 7;

function firstOnPage(frames: readonly Frame[], page: number): number {
  let at = 0;
  while (frames[at].page !== page) at++;
  return at;
}

export class CommandPlayer {
  /** Counts the frames played. */
  frame = 0;
  private readonly pipelines: Pipeline[] = [];
  private readonly tileWindows: TileWindows;
  private readonly tileRun: Run = {
    start: 0,
    count: 0,
    page: 0,
    blend: 'normal',
    color: NO_FLASH,
    hasSolids: false,
  };
  private readonly particleTextures = new ParticleTextures();
  /** The one frame of a particle with no sprite: beyond any page, so it is solid. */
  private readonly square: Frame[] = [
    {
      page: ANY_PAGE,
      x: 9,
      y: 9,
      width: 1,
      height: 1,
      left: 0,
      top: 0,
      fullWidth: 1,
      fullHeight: 1,
    },
  ];
  private readonly seen = { x: 0, y: 0, width: 0, height: 0 };

  constructor(
    private readonly gpu: Gpu,
    private readonly textures: Textures,
    private readonly library: Library,
  ) {
    this.tileWindows = new TileWindows(library);
  }

  quads(run: Run, quads: Quads, moving: boolean): void {
    const pipeline = this.prepare(run, run.page, run.hasSolids, moving ? MOVING : 0);
    this.gpu.draw(pipeline, moving ? quads.moving : quads.still, run.start * 6, run.count * 6);
  }

  particles(command: Command, lag: number): void {
    const { gpu, square } = this;
    const pool = command.subject as ParticleData;
    const frames = pool.sprite === undefined ? square : this.library.sprite(pool.sprite).frames;
    square[0].width = square[0].height = square[0].fullWidth = square[0].fullHeight = pool.size;
    const data = this.particleTextures.of(pool);
    for (let at = 0; at < frames.length; at++) {
      const { page } = frames[at];
      if (firstOnPage(frames, page) < at) continue;
      const pipeline = this.prepare(command, page, frames === square, PARTICLES);
      setLooks(gpu.uniformsOf(pipeline), QUAD_UNIFORMS, pool, frames, page, lag);
      gpu.texture(2, data);
      gpu.draw(pipeline, PARTICLE_MESHES, 0, command.count * 6);
    }
  }

  /** `origin` is where the layer's (0, 0) is in the target. */
  tiles({ subject, place: { clip, zoom }, time, color }: Command, origin: Point): void {
    const { seen, tileRun } = this;
    seen.x = Math.floor((clip.x - origin.x) / zoom);
    seen.y = Math.floor((clip.y - origin.y) / zoom);
    seen.width = Math.ceil((clip.width + 2) / zoom);
    seen.height = Math.ceil((clip.height + 2) / zoom);
    const { quads, runs } = this.tileWindows.covering(
      subject as TileLayer,
      seen,
      time,
      color,
      this.frame,
    );
    for (let index = 0; index < runs.length; index++) {
      tileRun.page = runs[index].page;
      tileRun.start = runs[index].start;
      tileRun.count =
        (index + 1 < runs.length ? runs[index + 1].start : quads.count) - tileRun.start;
      this.quads(tileRun, quads, false);
    }
  }

  /** A mesh or an effect. */
  shaded({ subject, uniforms, uniformCount, start, count, kind }: Command): void {
    const { gpu } = this;
    const { pipeline, meshes, textures } = subject as DrawState;
    for (let slot = 0; slot < textures.length; slot++) {
      const source = this.textures.input(textures[slot]);
      if (Array.isArray(gpu.bound) ? gpu.bound.includes(source) : gpu.bound === source) {
        throw new Error(
          `The pipeline "${pipeline.name}" reads a target of the pass that it is in.`,
        );
      }
      gpu.texture(slot, source);
    }
    const values = gpu.uniformsOf(pipeline);
    for (let at = 0; at < uniformCount; at++) values[at] = uniforms[at];
    gpu.draw(
      pipeline,
      meshes,
      start,
      kind === 'mesh' && count >= 0 ? count : countOf(meshes) - start,
    );
  }

  sweep(): void {
    this.tileWindows.sweep();
    this.particleTextures.sweep();
  }

  /** Picks a variant of the quad pipeline, and sets its textures and first uniforms. */
  private prepare(
    { blend, color }: Run,
    page: number,
    hasSolids: boolean,
    features: number,
  ): Pipeline {
    const { gpu } = this;
    if (Array.isArray(gpu.bound)) features |= NORMALS;
    if (blend === 'multiply') features |= MULTIPLY;
    if (hasSolids || blend === 'add' || color !== NO_FLASH) features |= PAINTED;
    const pipeline = (this.pipelines[features] ??= quadPipeline(features));
    const textures = this.textures.pages.get(page);
    const art = textures?.color ?? this.textures.nothing;
    gpu.texture(0, art);
    if (features & NORMALS) gpu.texture(1, textures?.normals ?? this.textures.nothing);
    const values = gpu.uniformsOf(pipeline);
    for (let i = 0; i < 3; i++) values[i] = ((color >> (16 - 8 * i)) & 255) / 255;
    values[3] = color === NO_FLASH ? 0 : 1;
    values[4] = blend === 'add' ? 0 : 1;
    values[5] = art.width;
    values[6] = art.height;
    return pipeline;
  }
}
