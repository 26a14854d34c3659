/**
 * Draws a particle pool with no work per particle on this side. The pool's own array is uploaded as
 * a texture, and the vertex shader makes a quad of each entry, over the shared quad indices.
 */
import { BufferImageSource } from 'pixi.js';
import { mesh } from '../core/mesh';
import type { Frame } from '../core/pack';
import { MOST_LOOKS, PARTICLES_A_ROW, type ParticleData } from '../core/particle-data';
import { Cache } from './cache';

/** Two numbers to a texel: position, speed, then age and aging. */
const TEXELS = 3;

export const PARTICLE_MESHES = [mesh({ indices: 'quads' })];

/**
 * They follow the quad pipeline's own. `counts` are of frames and colours, then the lag. `boxes` are
 * in the atlas, and `corners` are from the particle.
 */
export const PARTICLE_UNIFORMS = {
  counts: 'vec3',
  boxes: ['vec4', MOST_LOOKS],
  corners: ['vec2', MOST_LOOKS],
  shades: ['color', MOST_LOOKS],
} as const;

export const PARTICLE_VERTEX = `
out vec2 uv;
flat out vec4 paint;
void main() {
  int index = gl_VertexID >> 2;
  ivec2 entry = ivec2(index % ${PARTICLES_A_ROW} * ${TEXELS}, index / ${PARTICLES_A_ROW});
  vec2 at = texelFetch(pool, entry, 0).xy, life = texelFetch(pool, entry + ivec2(2, 0), 0).xy;
  // One born on this tick was nowhere before it.
  if (counts.z > 0. && (life.x > 0. || life.y == 0.)) {
    at -= counts.z * texelFetch(pool, entry + ivec2(1, 0), 0).xy;
  }
  ivec2 look = ivec2(life.x * counts.xy);
  vec2 reach = boxes[look.x].zw * vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1);
  uv = (boxes[look.x].xy + reach) / pageSize;
  paint = vec4(shades[look.y], 1);
  gl_Position = project(floor(at + .5) + corners[look.x] + reach);
}`;

/** Writes `PARTICLE_UNIFORMS` from `start` on. Frames on other pages are left without a size. */
export function setLooks(
  values: Float32Array,
  start: number,
  { colors }: ParticleData,
  frames: readonly Frame[],
  page: number,
  lag: number,
): void {
  const boxes = start + 3;
  const corners = boxes + 4 * MOST_LOOKS;
  const shades = corners + 2 * MOST_LOOKS;
  values[start] = frames.length;
  values[start + 1] = colors.length;
  values[start + 2] = lag;
  for (let at = 0; at < frames.length; at++) {
    const frame = frames[at];
    values[boxes + 4 * at] = frame.x;
    values[boxes + 4 * at + 1] = frame.y;
    values[boxes + 4 * at + 2] = frame.page === page ? frame.width : 0;
    values[boxes + 4 * at + 3] = frame.height;
    values[corners + 2 * at] = frame.left - (frame.fullWidth >> 1);
    values[corners + 2 * at + 1] = frame.top - (frame.fullHeight >> 1);
  }
  for (let at = 0; at < 3 * colors.length; at++) {
    values[shades + at] = ((colors[(at / 3) | 0] >> (16 - 8 * (at % 3))) & 255) / 255;
  }
}

export class ParticleTextures {
  private readonly textures = new Cache(
    ({ data, revision }: ParticleData) => {
      const width = PARTICLES_A_ROW * TEXELS;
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
    const rows = Math.ceil(pool.count / PARTICLES_A_ROW);
    if (entry.revision !== pool.revision) entry.source.update(0, rows * entry.source.width);
    entry.revision = pool.revision;
    return entry.source;
  }

  sweep(): void {
    this.textures.sweep();
  }
}
