/** Turns one item of a frame into draw calls, on whatever target and view the compositor has set. */
import { BufferImageSource, type TextureSource } from 'pixi.js';
import { Library } from '../../assets/library';
import { Cache } from '../../base/cache';
import type { Rect } from '../../base/geometry';
import { toWorld, type Transform } from '../../draw/camera';
import { INDICES_PER_QUAD } from '../../draw/shader/mesh';
import type { Pipeline } from '../../draw/shader/pipeline';
import type { ItemOf, QuadRun } from '../frame';
import { Quads } from '../quads';
import { TEXELS_PER_QUAD, TEXELS_PER_ROW, type Styles } from '../styles';
import { Gpu, type DrawCall } from './device';
import { PARTICLE_MESHES, ParticleTextures, particleUniforms } from './particles';
import { PAINTS, QUAD_BLENDS, quadPipeline, SOURCES, type QuadVariant } from './quad-pipeline';
import { Textures } from './textures';
import { TileWindows } from './tile-windows';

export class ItemDrawer {
  private readonly pipelines = new Map<number, Pipeline>();
  private readonly particleTextures = new ParticleTextures();
  private readonly styleTextures = new Cache(
    (resource: Float32Array) => {
      const size = { width: TEXELS_PER_ROW, height: resource.length / 4 / TEXELS_PER_ROW };
      const options = {
        format: 'rgba32float',
        scaleMode: 'nearest',
        alphaMode: 'premultiplied-alpha',
      } as const;
      return { source: new BufferImageSource({ resource, ...size, ...options }), revision: -1 };
    },
    ({ source }) => source.destroy(),
  );
  readonly tileWindows: TileWindows;

  constructor(
    private readonly gpu: Gpu,
    private readonly textures: Textures,
    private readonly library: Library,
  ) {
    this.tileWindows = new TileWindows(library);
  }

  /** With a `lag` of 0, steps are left out altogether. */
  quads(run: QuadRun, quads: Quads, lag: number): void {
    const { pipeline, uniforms, textures } = this.quadCall(run, lag > 0 ? 'moving' : 'still', lag);
    if (run.firstStyle !== undefined) {
      const table = [this.textureOf(quads.styles)];
      Object.assign(textures, { styles: table, swaps: table });
      uniforms.styleShift = [run.firstStyle - TEXELS_PER_QUAD * run.start];
    }
    this.gpu.draw({
      pipeline,
      uniforms,
      textures,
      meshes: lag > 0 ? quads.moving : quads.still,
      start: run.start * INDICES_PER_QUAD,
      count: run.count * INDICES_PER_QUAD,
    });
  }

  particles({ pool, moved }: ItemOf<'particles'>, lag: number): void {
    const frames = pool.sprite === undefined ? undefined : this.library.sprite(pool.sprite).frames;
    const pages: (number | undefined)[] = frames ? [] : [undefined];
    for (const { page } of frames ?? []) if (!pages.includes(page)) pages.push(page);
    for (const page of pages) {
      const run = {
        page,
        hasSolids: !frames,
        blend: pool.blend ?? 'normal',
        firstStyle: undefined,
      };
      const { pipeline, uniforms, textures } = this.quadCall(run, 'particles', moved ? lag : 0);
      Object.assign(uniforms, particleUniforms(pool, frames, page));
      textures.pool = [this.particleTextures.of(pool)];
      this.gpu.draw({
        pipeline,
        meshes: PARTICLE_MESHES,
        uniforms,
        textures,
        count: pool.count * INDICES_PER_QUAD,
      });
    }
  }

  /** `transform` is from the layer's own pixels to the target's. */
  tiles(item: ItemOf<'tiles'>, transform: Transform, clip: Rect): void {
    const corner = toWorld(transform, clip);
    // With pixels to spare for rounding.
    const seen = {
      x: Math.floor(corner.x),
      y: Math.floor(corner.y),
      width: Math.ceil((clip.width + 2) / transform.zoom),
      height: Math.ceil((clip.height + 2) / transform.zoom),
    };
    const { quads, runs } = this.tileWindows.covering(item, seen);
    for (const run of runs) this.quads(run, quads, 0);
  }

  shaded(item: ItemOf<'mesh' | 'effect'>): void {
    const { pipeline, meshes, textures: inputs } = item.state;
    const sources = inputs.map((input) => this.textures.input(input));
    if (sources.some((source) => this.gpu.targets.includes(source))) {
      throw new Error(`The pipeline "${pipeline.name}" reads a target of the pass that it is in.`);
    }
    const textures: Record<string, TextureSource[]> = {};
    for (const { name, offset, length } of pipeline.textures) {
      textures[name] = sources.slice(offset, offset + length);
    }
    const range = item.kind === 'mesh' ? { start: item.start, count: item.count } : {};
    this.gpu.draw({ pipeline, meshes, uniforms: item.uniforms, textures, ...range });
  }

  sweep(): void {
    this.tileWindows.sweep();
    this.particleTextures.sweep();
    this.styleTextures.sweep();
  }

  private textureOf({ data, count, revision }: Styles): TextureSource {
    const entry = this.styleTextures.get(data);
    if (entry.revision !== revision) {
      entry.source.update(0, Math.ceil(count / TEXELS_PER_ROW) * TEXELS_PER_ROW);
    }
    entry.revision = revision;
    return entry.source;
  }

  /** The variant of the quad pipeline that a run needs, with its textures and uniforms. */
  private quadCall(
    { page, hasSolids, blend, firstStyle }: Omit<QuadRun, 'start' | 'count'>,
    source: QuadVariant['source'],
    lag: number,
  ): Required<Pick<DrawCall, 'pipeline' | 'uniforms' | 'textures'>> {
    const normals = this.gpu.targets.length > 1;
    let paint: QuadVariant['paint'] = hasSolids || blend === 'add' ? 'painted' : 'plain';
    if (firstStyle !== undefined) paint = 'styled';
    const mode = blend === 'add' ? 'normal' : blend;
    const key =
      SOURCES.indexOf(source) * 18 +
      PAINTS.indexOf(paint) * 6 +
      QUAD_BLENDS.indexOf(mode) * 2 +
      Number(normals);
    if (!this.pipelines.has(key)) {
      this.pipelines.set(key, quadPipeline({ source, normals, blend: mode, paint }));
    }

    const { nothing, pages } = this.textures;
    const art = page === undefined ? undefined : pages.get(page);
    const color = art?.color ?? nothing;
    return {
      pipeline: this.pipelines.get(key)!,
      uniforms: {
        cover: [blend === 'add' ? 0 : 1],
        lag: [lag],
        pageSize: [color.width, color.height],
      },
      textures: normals ? { page: [color], normals: [art?.normals ?? nothing] } : { page: [color] },
    };
  }
}
