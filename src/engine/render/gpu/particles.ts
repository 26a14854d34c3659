/**
 * Draws a particle pool with no work per particle on this side. The pool's own array is uploaded as
 * a texture, and the vertex shader makes a quad of each entry, over the shared quad indices.
 */
import { BufferImageSource } from 'pixi.js';
import type { AtlasFrame } from '../../assets/sprite';
import { Cache } from '../../base/cache';
import { glslColor } from '../../base/color';
import {
  MAX_PARTICLE_STAGES,
  PARTICLE_FIELDS,
  PARTICLES_PER_ROW,
  type ParticleData,
} from '../../draw/particle-data';
import { mesh } from '../../draw/shader/mesh';
import type { FlatUniforms } from '../../draw/shader/uniforms';
import { SOLID_TEXEL } from '../quads';

/** Two numbers to a texel: position, speed, then age and aging. */
const TEXELS = PARTICLE_FIELDS / 2;

export const PARTICLE_MESHES = [mesh({ indices: 'quads' })];

/** `counts` are of frames and colours. `boxes` are in the atlas, and `corners` are from the particle. */
export const PARTICLE_UNIFORMS = {
  counts: 'vec2',
  boxes: ['vec4', MAX_PARTICLE_STAGES],
  corners: ['vec2', MAX_PARTICLE_STAGES],
  shades: ['color', MAX_PARTICLE_STAGES],
} as const;

export const PARTICLE_VERTEX = `
out vec2 uv;
flat out vec4 paint;
void main() {
  int index = gl_VertexID >> 2;
  ivec2 entry = ivec2(index % ${PARTICLES_PER_ROW} * ${TEXELS}, index / ${PARTICLES_PER_ROW});
  vec2 at = texelFetch(pool, entry, 0).xy, life = texelFetch(pool, entry + ivec2(2, 0), 0).xy;
  // One born on this tick was nowhere before it.
  if (lag > 0. && (life.x > 0. || life.y == 0.)) {
    at -= lag * texelFetch(pool, entry + ivec2(1, 0), 0).xy;
  }
  ivec2 stage = ivec2(life.x * counts);
  vec2 reach = boxes[stage.x].zw * vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1);
  uv = (boxes[stage.x].xy + reach) / pageSize;
  paint = vec4(shades[stage.y], 1);
  gl_Position = project(floor(at + .5) + corners[stage.x] + reach);
}`;

/** With no `frames`, particles are squares. Frames that are not on `page` are left without a size. */
export function particleUniforms(
  { colors, size }: ParticleData,
  frames: readonly AtlasFrame[] | undefined,
  page: number | undefined,
): FlatUniforms {
  const square = {
    x: SOLID_TEXEL,
    y: SOLID_TEXEL,
    width: size,
    height: size,
    left: 0,
    top: 0,
    fullWidth: size,
    fullHeight: size,
    page,
  };
  const pictures = frames ?? [square];
  const uniforms: FlatUniforms = {
    counts: [pictures.length, colors.length],
    boxes: [],
    corners: [],
    shades: [],
  };
  for (const picture of pictures) {
    uniforms.boxes.push(
      picture.x,
      picture.y,
      picture.page === page ? picture.width : 0,
      picture.height,
    );
    uniforms.corners.push(
      picture.left - (picture.fullWidth >> 1),
      picture.top - (picture.fullHeight >> 1),
    );
  }
  for (const color of colors) uniforms.shades.push(...glslColor(color));
  return uniforms;
}

export class ParticleTextures {
  private readonly textures = new Cache(
    ({ data, revision }: ParticleData) => {
      const width = PARTICLES_PER_ROW * TEXELS;
      const options = {
        format: 'rg32float',
        scaleMode: 'nearest',
        alphaMode: 'premultiplied-alpha',
      } as const;
      return {
        source: new BufferImageSource({
          resource: data,
          width,
          height: data.length / 2 / width,
          ...options,
        }),
        revision,
      };
    },
    ({ source }) => source.destroy(),
  );

  /** The pool as a texture, with its living particles up to date. */
  of(pool: ParticleData): BufferImageSource {
    const entry = this.textures.get(pool);
    // Whole rows, which go in one call.
    const rows = Math.ceil(pool.count / PARTICLES_PER_ROW);
    if (entry.revision !== pool.revision) entry.source.update(0, rows * entry.source.width);
    entry.revision = pool.revision;
    return entry.source;
  }

  sweep(): void {
    this.textures.sweep();
  }
}
